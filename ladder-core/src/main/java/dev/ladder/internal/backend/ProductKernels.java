package dev.ladder.internal.backend;

import dev.ladder.data.Operand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Multiplies by banded and block matrices. x, y and the addend have one shape, and y is apart from all that is read.
 * The matrices and the addend have the count of x and y, or there is one for all. Each product is added by a fused operation.
 */
public interface ProductKernels {
    /** Overwrites y with the addend, or 0, plus the products of each strand in turn. */
    <T> void multiply(List<Strand<T>> strands, Operand<T> x, @Nullable Operand<T> addend, Operand<T> y);

    /**
     * Copies banded matrices with each row multiplied by 2^e. The row's largest part then lies in [1/4, 1/2), unless
     * that would take an entry below the normal range. Column k of {@code scaled} gets the entries (i, i + k - below)
     * in row i, or 0 outside the matrix, and a further, last column gets e. It may have one member, if all are the same.
     */
    <T> void scaleRows(List<Strand<T>> strands, int below, Operand<T> scaled);

    /**
     * As the product of strands, with each row multiplied by 2 to such an exponent. Only a term that is out of range
     * after this scaling underflows or overflows.
     */
    <T> void multiplyScaled(
            List<Strand<T>> strands, Operand<T> x, @Nullable Operand<T> addend, Operand<T> exponents, Operand<T> y);

    /** Overwrites y with A x. A row is summed from left to right. */
    <T> void multiply(BlockSystem<T> system, Operand<T> x, Operand<T> y);

    /**
     * A stretch of one diagonal, which is not empty: entry k, conjugated or not, is A(row + k, column + k).
     *
     * @param offset {@code column - row}, but for a multiple of the order where a periodic diagonal has wrapped around
     */
    record Strand<T>(Operand<T> entries, int row, int column, int offset, boolean conjugate) {
        public int length() {
            return entries.layout().rows();
        }

        public boolean reaches(int matrixRow) {
            return matrixRow >= row && matrixRow - row < length();
        }

        public boolean wraps() {
            return column - row != offset;
        }

        public Strand<T> transposed() {
            return new Strand<>(entries, column, row, -offset, conjugate);
        }
    }
}
