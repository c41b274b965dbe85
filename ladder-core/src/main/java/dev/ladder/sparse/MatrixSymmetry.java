package dev.ladder.sparse;

import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.pivoting.Scalars;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * How a square matrix compares with its transpose, exactly, once repeated entries are summed.
 *
 * @param symmetric whether A = Aᵀ
 * @param positiveDiagonal whether every diagonal entry has a positive real part
 * @param unmatchedEntries how many positions have no entry across the diagonal
 * @param leastHermitianEntry the entry that is relatively farthest from the conjugate of its mirror, or -1 if A = Aᴴ
 */
public record MatrixSymmetry(
        boolean symmetric, boolean positiveDiagonal, int unmatchedEntries, int leastHermitianEntry) {
    /** Compares the matrix with its transpose, in memory that follows the entries and not the order. */
    public static MatrixSymmetry of(SparseMatrix<?> matrix) {
        SparsePattern pattern = matrix.pattern();
        SparseAnalysis.requireSquare(pattern);
        long[] positions = IntStream.range(0, pattern.entries())
                .mapToLong(entry -> position(pattern.row(entry), pattern.column(entry)))
                .sorted()
                .distinct()
                .toArray();
        // The last sum stays zero, for a mirror that is absent.
        Scalars sums = new Scalars(positions.length + 1L, matrix.type().isComplex());
        int[] entries = new int[positions.length];
        Memory values = (Memory) matrix.values();
        values.requireOpen("the buffer of the matrix's values");
        for (int entry = 0; entry < pattern.entries(); entry++) {
            int k = Arrays.binarySearch(positions, position(pattern.row(entry), pattern.column(entry)));
            long at = (long) entry * matrix.type().parts();
            sums.set(k, sums.re(k) + values.real(at), sums.isComplex() ? sums.im(k) + values.real(at + 1) : 0);
            entries[k] = entry;
        }

        boolean symmetric = true;
        int positive = 0;
        int unmatched = 0;
        int leastHermitian = -1;
        double farthest = -1;
        for (int k = 0; k < positions.length; k++) {
            int mirror = Arrays.binarySearch(positions, Long.rotateLeft(positions[k], Integer.SIZE));
            if (mirror < 0) {
                unmatched++;
                mirror = positions.length;
            }
            positive += mirror == k && sums.re(k) > 0 ? 1 : 0;
            symmetric &= sums.re(k) == sums.re(mirror) && sums.im(k) == sums.im(mirror);
            if (sums.re(k) != sums.re(mirror) || sums.im(k) != -sums.im(mirror)) {
                double distance = Math.hypot(sums.re(k) - sums.re(mirror), sums.im(k) + sums.im(mirror))
                        / (sums.abs(k) + sums.abs(mirror));
                if (leastHermitian < 0 || distance > farthest) {
                    farthest = distance;
                    leastHermitian = entries[k];
                }
            }
        }
        return new MatrixSymmetry(symmetric, positive == pattern.rows(), unmatched, leastHermitian);
    }

    private static long position(int row, int column) {
        return ((long) column << Integer.SIZE) | row;
    }

    /** Returns whether A = Aᴴ, which for a real matrix means symmetric. */
    public boolean hermitian() {
        return leastHermitianEntry < 0;
    }

    /** Returns whether the matrix is Hermitian with a positive diagonal, as a positive definite one is. */
    public boolean invitesCholesky() {
        return hermitian() && positiveDiagonal;
    }
}
