package dev.ladder.io;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.zip.GZIPOutputStream;

/** Prints matrices, each number with the fewest digits that read back to it. */
final class MatrixWriter {
    private static final int BLOCK_BYTES = 1 << 16;

    private MatrixWriter() {}

    static void writeSparse(Path file, SparseMatrix<?> matrix) throws IOException {
        SparsePattern pattern = matrix.pattern();
        IntFunction<String> values = digitsOf(matrix.values());
        AtomicFile.replace(file, bytes -> {
            try (Writer text = open(file, bytes)) {
                text.write(banner("coordinate", matrix.type()));
                text.write(pattern.rows() + " " + pattern.columns() + " " + pattern.entries() + "\n");
                for (int k = 0; k < pattern.entries(); k++) {
                    text.write((pattern.row(k) + 1) + " " + (pattern.column(k) + 1) + " " + values.apply(k) + "\n");
                }
            }
        });
    }

    static void writeDense(Path file, Operand<?> matrix) throws IOException {
        Layout layout = matrix.layout();
        IntFunction<String> values = digitsOf(matrix.buffer(0));
        AtomicFile.replace(file, bytes -> {
            try (Writer text = open(file, bytes)) {
                text.write(banner("array", matrix.type()));
                text.write(layout.rows() + " " + layout.columns() + "\n");
                for (int j = 0; j < layout.columns() && layout.rows() > 0; j++) {
                    long column = matrix.offset(0) + j * layout.leadingDimension();
                    for (int i = 0; i < layout.rows(); i++) {
                        text.write(values.apply((int) (column + i * layout.increment())));
                        text.write('\n');
                    }
                }
            }
        });
    }

    private static Writer open(Path file, OutputStream bytes) throws IOException {
        OutputStream packed = Tokens.isGzip(file) ? new GZIPOutputStream(bytes, BLOCK_BYTES) : bytes;
        return new BufferedWriter(new OutputStreamWriter(packed, US_ASCII), BLOCK_BYTES);
    }

    private static String banner(String format, ElementType<?> type) {
        return "%%MatrixMarket matrix " + format + (type.isComplex() ? " complex" : " real") + " general\n";
    }

    private static IntFunction<String> digitsOf(Buffer<?> buffer) {
        IntFunction<String> part;
        if (buffer.type().isSinglePrecision()) {
            float[] floats = buffer.toFloatArray();
            part = i -> Float.toString(floats[i]);
        } else {
            double[] doubles = buffer.toDoubleArray();
            part = i -> Double.toString(doubles[i]);
        }
        return buffer.type().isComplex() ? k -> part.apply(2 * k) + " " + part.apply(2 * k + 1) : part;
    }
}
