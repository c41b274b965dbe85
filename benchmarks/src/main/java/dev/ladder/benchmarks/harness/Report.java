package dev.ladder.benchmarks.harness;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prints Markdown tables that set Ladder beside its fastest peer and the memory floor. */
public final class Report implements AutoCloseable {
    private final Pattern only;
    private final @Nullable Path charts;
    private final Map<String, Double> speedUps = new LinkedHashMap<>();
    private String title = "";
    private String conditions = "";
    private boolean headed;

    public Report(Pattern only, @Nullable Path charts) {
        this.only = only;
        this.charts = charts;
    }

    /** Returns whether the user asked for this row. Suites ask before they set it up. */
    public boolean wants(String work) {
        return only.matcher(work).find();
    }

    /** Starts a table, whose title names its chart too. */
    public void table(String newTitle, String newConditions) {
        close();
        title = newTitle;
        conditions = newConditions;
    }

    /** Prints a row for Ladder's timing, which comes first, and returns the speed-up over the best of the rest. */
    public double row(String work, List<Timing> timings) {
        return row(work, timings, Double.NaN);
    }

    public double row(String work, List<Timing> timings, double floorSeconds) {
        if (!headed) {
            System.out.println("\n### " + title + "\n\n" + conditions
                    + "\n\n| Work | Ladder | Against | Speed-up | Over floor |\n|---|---|---|---|---|");
            headed = true;
        }
        double ours = timings.getFirst().seconds();
        List<Timing> peers = timings.subList(1, timings.size()).stream()
                .sorted(Comparator.comparingDouble(Timing::seconds))
                .toList();
        double speedUp = peers.isEmpty() ? Double.NaN : peers.getFirst().seconds() / ours;
        String against = String.join(
                ", ",
                peers.stream()
                        .map(peer -> peer.name() + " " + time(peer.seconds()))
                        .toList());
        System.out.println("| "
                + String.join(" | ", work, time(ours), against, ratio(speedUp), ratio(ours / floorSeconds)) + " |");
        if (!peers.isEmpty()) {
            speedUps.put(work, speedUp);
        }
        return speedUp;
    }

    /** Ends the table with the geometric mean of its speed-ups. */
    public void geometricMean() {
        speedUps.values().stream()
                .mapToDouble(Math::log)
                .average()
                .ifPresent(
                        mean -> System.out.println("| **Geometric mean** | | | **" + ratio(Math.exp(mean)) + "** | |"));
    }

    /** Prints a paragraph, or a table of another form, after the current table. */
    public void text(String markdown) {
        close();
        System.out.println("\n" + markdown);
    }

    public static String time(double seconds) {
        int step = Math.clamp((int) Math.ceil(-Math.log10(seconds) / 3), 0, 3);
        double scaled = seconds * Math.pow(1000, step);
        String digits = scaled < 10 ? "%.2f " : scaled < 100 ? "%.1f " : "%.0f ";
        return String.format(Locale.ROOT, digits, scaled)
                + List.of("s", "ms", "us", "ns").get(step);
    }

    public static String ratio(double ratio) {
        return Double.isNaN(ratio) ? "" : String.format(Locale.ROOT, ratio < 100 ? "%.2fx" : "%.0fx", ratio);
    }

    /** Ends the current table. */
    @Override
    public void close() {
        if (charts != null && !speedUps.isEmpty()) {
            Chart.draw(charts, title, speedUps);
        }
        speedUps.clear();
        headed = false;
    }
}
