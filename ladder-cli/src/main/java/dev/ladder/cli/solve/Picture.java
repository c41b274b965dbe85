package dev.ladder.cli.solve;

import dev.ladder.data.SparsePattern;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import javax.imageio.ImageIO;

/** Draws sparsity patterns side by side. Where entries share a pixel, it is the darker the more there are. */
final class Picture {
    static final Color MATRIX = new Color(0x22303C);
    static final Color LOWER = new Color(0x0B5CAD);
    static final Color UPPER = new Color(0xC8500A);

    private static final int SIDE = 720;
    private static final int MARGIN = 24;
    private static final int CAPTION = 32;
    private static final double LIGHTEST = 0.4;

    record Layer(SparsePattern pattern, Color color) {}

    record Panel(String caption, List<Layer> layers) {}

    private Picture() {}

    static void write(Path file, List<Panel> panels) throws IOException {
        BufferedImage image = new BufferedImage(
                MARGIN + panels.size() * (SIDE + MARGIN), SIDE + 2 * MARGIN + CAPTION, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 18));
        graphics.setColor(Color.WHITE);
        graphics.fillRect(0, 0, image.getWidth(), image.getHeight());
        graphics.translate(MARGIN, MARGIN + CAPTION);
        for (Panel panel : panels) {
            graphics.setColor(MATRIX);
            graphics.drawString(panel.caption(), 0, -CAPTION / 2);
            panel.layers().forEach(layer -> draw(graphics, layer));
            graphics.translate(SIDE + MARGIN, 0);
        }
        graphics.dispose();
        Path draft = file.resolveSibling(".ladder-" + UUID.randomUUID() + ".tmp");
        try {
            try (OutputStream bytes = Files.newOutputStream(draft)) {
                ImageIO.write(image, "png", bytes);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void draw(Graphics2D graphics, Layer layer) {
        SparsePattern pattern = layer.pattern();
        long extent = Math.max(Math.max(pattern.rows(), pattern.columns()), 1);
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
