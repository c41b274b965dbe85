package dev.ladder.io;

import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.io.MatrixMarket.Header;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A Jazzer target: any bytes are refused with a line and a cause, or give a matrix that is the same read as dense. */
public final class ReaderFuzzer {
    private static Path plain;
    private static Path packed;

    private ReaderFuzzer() {}

    public static void fuzzerInitialize() throws IOException {
        plain = Files.createTempFile("fuzz", ".mtx");
        packed = Files.createTempFile("fuzz", ".mtx.gz");
    }

    public static void fuzzerTearDown() throws IOException {
        Files.deleteIfExists(plain);
        Files.deleteIfExists(packed);
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Path file = Files.write(input.length > 0 && input[0] == 0x1f ? packed : plain, input);
        check(file, ElementType.FLOAT32);
        check(file, ElementType.COMPLEX128);
    }

    private static <T extends Scalar> void check(Path file, ElementType<T> type) throws IOException {
        SparseMatrix<T> sparse;
        try {
            sparse = MatrixMarket.readSparse(file, type);
        } catch (MatrixMarketException e) {
            // The fuzzer's inputs are far too small to fill the heap.
            if (e.line() < 1 || e.problem().contains("does not fit")) {
                throw new AssertionError(e);
            }
            return;
        }
        Header header = MatrixMarket.readHeader(file);
        if ((long) header.rows() * header.columns() > 100_000) {
            return;
        }
        var dense = MatrixMarket.readDense(file, type).buffer(0);
        for (int k = 0; k < sparse.pattern().entries(); k++) {
            int position = sparse.pattern().column(k) * header.rows()
                    + sparse.pattern().row(k);
            if (dense.slice(position, 1)
                            .segment()
                            .mismatch(sparse.values().slice(k, 1).segment())
                    >= 0) {
                throw new AssertionError("entry " + k + " differs between the sparse and the dense matrix");
            }
        }
    }
}
