package dev.ladder.benchmarks.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;

/** Draws speed-ups as SVG bars on a logarithmic axis, from a line that marks the peer's speed. */
final class Chart {
    private static final int ROW = 22;
    private static final int LABELS = 440;
    private static final int BARS = 340;

    private Chart() {}

    static void draw(Path folder, String title, Map<String, Double> speedUps) {
        double low = Math.log(Math.min(0.8, Collections.min(speedUps.values())));
        double high = Math.log(Math.max(2, Collections.max(speedUps.values())));
        double scale = BARS / (high - low);
        double even = LABELS - low * scale;
        int height = (speedUps.size() + 2) * ROW;
        StringBuilder svg = new StringBuilder(format(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>"
                        + "%n<rect width='100%%' height='100%%' fill='white'/>"
                        + "%n<text x='8' y='18' font-weight='bold'>%s: speed-up over the fastest peer</text>%n",
                LABELS + BARS + 70, height, escape(title)));
        int y = ROW + 8;
        for (Map.Entry<String, Double> row : speedUps.entrySet()) {
            double length = Math.log(row.getValue()) * scale;
            svg.append(format(
                    "<text x='%d' y='%d' text-anchor='end'>%s</text><rect x='%.1f' y='%d' width='%.1f' height='16'"
                            + " fill='%s'/><text x='%.1f' y='%d'>%s</text>%n",
                    LABELS - 8,
                    y + 12,
                    escape(row.getKey()),
                    even + Math.min(length, 0),
                    y,
                    Math.abs(length),
                    length < 0 ? "#c4622d" : "#2b6cb0",
                    even + Math.max(length, 0) + 4,
                    y + 12,
                    Report.ratio(row.getValue())));
            y += ROW;
        }
        svg.append(format("<path d='M%.1f %d V%d' stroke='black'/>%n</svg>%n", even, ROW + 4, y));
        String name = title.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-") + ".svg";
        try {
            Files.writeString(Files.createDirectories(folder).resolve(name), svg);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String template, Object... arguments) {
        return String.format(Locale.ROOT, template, arguments);
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
