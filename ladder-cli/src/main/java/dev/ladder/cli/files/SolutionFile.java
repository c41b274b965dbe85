package dev.ladder.cli.files;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ladder.data.Buffer;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.io.AtomicFile;
import dev.ladder.io.MatrixMarket;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** Writes solutions in the format that the file's name asks for, with digits that read back exactly. */
public final class SolutionFile {
    private SolutionFile() {}

    /** Finds a mistaken name before the work is done. */
    public static void requireUsable(Path file, List<Path> matrices) throws IOException {
        OutputFile.requireUsable(file, matrices);
        Format.ofOutput(file);
    }

    /** Writes {@code x}, whose values {@code typed} holds in the precision that they were computed in. */
    public static void write(Path file, Columns x, Buffer<? extends Scalar> typed) throws IOException {
        boolean single = typed.type().isSinglePrecision();
        switch (Format.ofOutput(file)) {
            case NUMPY -> AtomicFile.replace(file, bytes -> NumpyArray.write(bytes, x, single));
            case TEXT -> AtomicFile.replace(file, bytes -> writeText(bytes, x, single, separator(file)));
            default -> MatrixMarket.write(file, typed.as(Layout.matrix(x.rows(), x.count())));
        }
    }

    private static char separator(Path file) {
        return Format.extension(file.toString()).equals("csv") ? ',' : '\t';
    }

    /** No cell needs quotes. A complex one is 1.0+2.0j, which NumPy and MATLAB read. */
    private static void writeText(OutputStream bytes, Columns x, boolean single, char separator) throws IOException {
        try (Writer text = new BufferedWriter(new OutputStreamWriter(bytes, US_ASCII))) {
            for (int i = 0; i < x.rows(); i++) {
                for (int j = 0; j < x.count(); j++) {
                    int at = x.parts() * (j * x.rows() + i);
                    text.write(digits(x.values()[at], single));
                    if (x.parts() == 2) {
                        String imaginary = digits(x.values()[at + 1], single);
                        text.write((imaginary.startsWith("-") ? "" : "+") + imaginary + "j");
                    }
                    text.write(j + 1 < x.count() ? separator : '\n');
                }
            }
        }
    }

    private static String digits(double value, boolean single) {
        return single ? Float.toString((float) value) : Double.toString(value);
    }
}
