package dev.ladder.io;

import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/**
 * Reads and writes the Matrix Market format (Boisvert, Pozo and Remington, NISTIR 5935, 1996). A file whose name ends
 * in {@code .gz} is gzip-compressed.
 *
 * <p>Any file can be read as sparse or as dense. Reading gives the whole matrix: the other triangle of a symmetric form
 * is filled in, each line of a pattern file counts as 1, and entries at one position are summed. A vector is one
 * column. Stored zeros, NaN and infinities are kept. What is broken or ambiguous, or does not fit the heap, throws
 * {@link MatrixMarketException}.
 *
 * <p>A matrix may have up to 2,147,483,639 rows, columns and entries (half as many complex entries), and a line up to
 * 1 MiB.
 *
 * <p>Writing replaces the file in one atomic step, so a failure leaves it as it was. Numbers read back exactly.
 *
 * <p>All methods are thread-safe, and none depends on the locale.
 */
public final class MatrixMarket {
    private MatrixMarket() {}

    /** How a file lists its entries. */
    public enum Format {
        /** Each entry with its row and column. */
        COORDINATE,
        /** Values alone, column after column. */
        ARRAY
    }

    /** What a file's values are. */
    public enum Field {
        /** Real numbers. */
        REAL,
        /** Whole numbers. */
        INTEGER,
        /** Pairs of a real and an imaginary part. */
        COMPLEX,
        /** Absent: the file gives positions alone. */
        PATTERN
    }

    /** How the entries that a file leaves out follow from those that it lists. */
    public enum Symmetry {
        /** None is left out. */
        GENERAL,
        /** A(j, i) = A(i, j). */
        SYMMETRIC,
        /** A(j, i) = -A(i, j). */
        SKEW_SYMMETRIC,
        /** A(j, i) is the conjugate of A(i, j). */
        HERMITIAN
    }

    /**
     * What a file's banner and size line say. A header is immutable.
     *
     * @param format how entries are listed
     * @param field what the values are
     * @param symmetry which entries are left out
     * @param rows the number of rows
     * @param columns the number of columns
     * @param entries the number of entries listed, before the other triangle is filled in and repeats are summed
     */
    public record Header(Format format, Field field, Symmetry symmetry, int rows, int columns, long entries) {}

    /** Returns a file's header, without reading its entries. */
    public static Header readHeader(Path file) throws IOException {
        try (Tokens tokens = Tokens.open(file)) {
            return Preamble.read(tokens).header();
        }
    }

    /**
     * Returns the header of the text that {@link #readSparse(InputStream, long, Path, ElementType)} takes. The stream
     * stays open, at some place after the header.
     */
    public static Header readHeader(InputStream text, long length, Path name) throws IOException {
        return Preamble.read(Tokens.of(text, length, name)).header();
    }

    /** Returns a real matrix in double precision, as {@link #readSparse(Path, ElementType)} does. */
    public static SparseMatrix<Float64> readSparse(Path file) throws IOException {
        return readSparse(file, ElementType.FLOAT64);
    }

    /**
     * Returns a sparse matrix with its entries ordered by column, then by row. So files with the same positions give
     * equal patterns, in whatever order they list them. A real file can be read as complex, but not the reverse.
     */
    public static <T extends Scalar> SparseMatrix<T> readSparse(Path file, ElementType<T> type) throws IOException {
        try (Tokens tokens = Tokens.open(file)) {
            return MatrixReader.readSparse(tokens, type);
        }
    }

    /**
     * Returns a sparse matrix from uncompressed text, such as a member of an archive. The stream stays open.
     *
     * @param length an upper bound on the stream's bytes
     * @param name what messages call the stream
     */
    public static <T extends Scalar> SparseMatrix<T> readSparse(
            InputStream text, long length, Path name, ElementType<T> type) throws IOException {
        return MatrixReader.readSparse(Tokens.of(text, length, name), type);
    }

    /** Returns a real matrix in double precision, as {@link #readDense(Path, ElementType)} does. */
    public static Operand<Float64> readDense(Path file) throws IOException {
        return readDense(file, ElementType.FLOAT64);
    }

    /** Returns a column-major matrix without padding, in one host buffer that holds nothing else. */
    public static <T extends Scalar> Operand<T> readDense(Path file, ElementType<T> type) throws IOException {
        return MatrixReader.readDense(file, type);
    }

    /** Writes a sparse matrix in general coordinate format, with its entries in the pattern's order. */
    public static void write(Path file, SparseMatrix<?> matrix) throws IOException {
        MatrixWriter.writeSparse(file, matrix);
    }

    /**
     * Writes a dense matrix, in any layout and memory, in general array format.
     *
     * @throws IllegalArgumentException if the operand does not have exactly one member
     */
    public static void write(Path file, Operand<? extends Scalar> matrix) throws IOException {
        if (matrix.count() != 1) {
            throw new IllegalArgumentException("matrix has " + matrix.count() + " members, but a file holds one");
        }
        MatrixWriter.writeDense(file, matrix);
    }
}
