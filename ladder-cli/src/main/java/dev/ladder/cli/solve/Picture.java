package dev.ladder.cli.solve;

import dev.ladder.cli.support.Figures;
import dev.ladder.data.SparsePattern;
import dev.ladder.io.AtomicFile;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import javax.imageio.ImageIO;

/** Draws sparsity patterns side by side. Where entries share a pixel, it is the darker the more there are. */
final class Picture {
    static final Color MATRIX = new Color(0x22303C);
    static final Color LOWER = new Color(0x0B5CAD);
    static final Color UPPER = new Color(0xC8500A);

    private static final int SIDE = 720;
    private static final int MARGIN = 24;
    private static final int CAPTION = 32;
    private static final int GUTTER = 112;
    private static final int TICK = 5;
    private static final int MAX_TICKS = 6;
    private static final Font CAPTION_FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 18);
    private static final Font INDEX_FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
    private static final double LIGHTEST = 0.4;

    record Layer(SparsePattern pattern, Color color) {}

    record Panel(String caption, List<Layer> layers) {}

    private Picture() {}

    static void write(Path file, List<Panel> panels) throws IOException {
        BufferedImage image = new BufferedImage(
                2 * MARGIN + panels.size() * (GUTTER + SIDE), SIDE + 3 * MARGIN + CAPTION, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setColor(Color.WHITE);
        graphics.fillRect(0, 0, image.getWidth(), image.getHeight());
        graphics.translate(GUTTER, MARGIN + CAPTION);
        for (Panel panel : panels) {
            graphics.setColor(MATRIX);
            graphics.setFont(CAPTION_FONT);
            graphics.drawString(panel.caption(), 0, -CAPTION / 2);
            panel.layers().forEach(layer -> draw(graphics, layer));
            drawAxes(graphics, panel.layers().getFirst().pattern());
            graphics.translate(SIDE + GUTTER, 0);
        }
        graphics.dispose();
        AtomicFile.replace(file, bytes -> bytes.write(png(image)));
    }

    private static byte[] png(BufferedImage image) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, "png", bytes);
        return bytes.toByteArray();
    }

    /** Numbers the rows on the left and the columns below, from 1. */
    private static void drawAxes(Graphics2D graphics, SparsePattern pattern) {
        long extent = extent(pattern);
        int bottom = (int) ((long) pattern.rows() * SIDE / extent) + 2;
        graphics.setColor(MATRIX);
        graphics.setFont(INDEX_FONT);
        FontMetrics font = graphics.getFontMetrics();
        for (long index : ticks(extent)) {
            int middle = (int) ((2 * index - 1) * SIDE / (2 * extent));
            String label = Figures.count(index);
            if (index <= pattern.rows()) {
                graphics.drawLine(-2 - TICK, middle, -2, middle);
                graphics.drawString(label, -2 * TICK - font.stringWidth(label), middle + font.getAscent() / 2 - 1);
            }
            if (index <= pattern.columns()) {
                graphics.drawLine(middle, bottom, middle, bottom + TICK);
                graphics.drawString(label, middle - font.stringWidth(label) / 2, bottom + TICK + font.getHeight());
            }
        }
    }

    /** Returns 1 and the multiples of a step, which is 1, 2 or 5 times a power of ten. */
    private static long[] ticks(long extent) {
        long step = 1;
        for (int k = 0; extent / step > MAX_TICKS; k++) {
            step = k % 3 == 1 ? step * 5 / 2 : step * 2;
        }
        long chosen = step;
        return LongStream.rangeClosed(0, extent / step)
                .map(k -> Math.max(k * chosen, 1))
                .distinct()
                .toArray();
    }

    private static long extent(SparsePattern pattern) {
        return Math.max(Math.max(pattern.rows(), pattern.columns()), 1);
    }

    private static void draw(Graphics2D graphics, Layer layer) {
        SparsePattern pattern = layer.pattern();
        long extent = extent(pattern);
        int cells = (int) Math.min(extent, SIDE / 2);
        int[] counts = new int[cells * cells];
        int most = 1;
        for (int k = 0; k < pattern.entries(); k++) {
            long row = (long) pattern.row(k) * cells / extent;
            long column = (long) pattern.column(k) * cells / extent;
            most = Math.max(most, ++counts[(int) (row * cells + column)]);
        }
        for (int cell = 0; cell < counts.length; cell++) {
            if (counts[cell] > 0) {
                double weight = most == 1 ? 1 : Math.log(counts[cell]) / Math.log(most);
                int alpha = (int) (255 * (LIGHTEST + (1 - LIGHTEST) * weight));
                graphics.setColor(new Color((layer.color().getRGB() & 0xFFFFFF) | (alpha << 24), true));
                fillCell(graphics, cell / cells, cell % cells, cells);
            }
        }
        graphics.setColor(Color.LIGHT_GRAY);
        graphics.drawRect(
                -2,
                -2,
                (int) ((long) pattern.columns() * SIDE / extent) + 3,
                (int) ((long) pattern.rows() * SIDE / extent) + 3);
    }

    private static void fillCell(Graphics2D graphics, int row, int column, int cells) {
        int gap = SIDE / cells >= 6 ? 1 : 0;
        int x = column * SIDE / cells;
        int y = row * SIDE / cells;
        graphics.fillRect(x, y, (column + 1) * SIDE / cells - x - gap, (row + 1) * SIDE / cells - y - gap);
    }
}
