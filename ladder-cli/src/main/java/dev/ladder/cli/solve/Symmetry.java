package dev.ladder.cli.solve;

import dev.ladder.data.SparsePattern;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/** Compares a square matrix with its transpose. Entries must come by column, then by row, as the reader gives them. */
final class Symmetry {
    private final Matrix matrix;
    private final long[] positions;

    Symmetry(Matrix matrix) {
        this.matrix = matrix;
        SparsePattern pattern = matrix.pattern();
        this.positions = IntStream.range(0, matrix.entries())
                .mapToLong(k -> position(pattern.row(k), pattern.column(k)))
                .toArray();
    }

    private static long position(int row, int column) {
        return ((long) column << Integer.SIZE) | row;
    }

    /** Returns the entry across the diagonal from entry k, or a negative number. */
    private int mirror(int k) {
        SparsePattern pattern = matrix.pattern();
        return Arrays.binarySearch(positions, position(/* row= */ pattern.column(k), /* column= */ pattern.row(k)));
    }

    private IntStream entries() {
        return IntStream.range(0, matrix.entries());
    }

    private boolean mirrors(int k, int imaginarySign) {
        int mirror = mirror(k);
        return mirror < 0
                ? matrix.isZero(k)
                : matrix.re(k) == matrix.re(mirror) && matrix.im(k) == imaginarySign * matrix.im(mirror);
    }

    private boolean isHermitian() {
        return entries().allMatch(k -> mirrors(k, -1));
    }

    /** Names the pair that is relatively farthest from Hermitian, which for a real matrix means symmetric. */
    Optional<String> violation() {
        return entries()
                .filter(k -> !mirrors(k, -1))
                .boxed()
                .max(Comparator.comparingDouble(this::asymmetry))
                .map(this::explain);
    }

    private double asymmetry(int k) {
        int mirror = mirror(k);
        double re = mirror < 0 ? 0 : matrix.re(mirror);
        double im = mirror < 0 ? 0 : matrix.im(mirror);
        return Math.hypot(matrix.re(k) - re, matrix.im(k) + im)
                / (Math.hypot(matrix.re(k), matrix.im(k)) + Math.hypot(re, im));
    }

    private String explain(int k) {
        int mirror = mirror(k);
        SparsePattern pattern = matrix.pattern();
        String other = mirror == k
                ? "the diagonal must be real"
                : "(" + (pattern.column(k) + 1) + ", " + (pattern.row(k) + 1) + ") is "
                        + (mirror < 0 ? "absent" : matrix.value(mirror));
        return (matrix.parts() == 1 ? "not symmetric" : "not Hermitian") + ": entry " + matrix.position(k) + " is "
                + matrix.value(k) + ", but " + other;
    }

    /** Returns whether the matrix is Hermitian with a positive diagonal, as a positive definite one is. */
    boolean invitesCholesky() {
        SparsePattern pattern = matrix.pattern();
        long positive = entries()
                .filter(k -> pattern.row(k) == pattern.column(k) && matrix.re(k) > 0)
                .count();
        return positive == matrix.order() && isHermitian();
    }

    String describe() {
        if (isHermitian()) {
            return matrix.parts() == 1 ? "symmetric" : "Hermitian";
        }
        if (entries().allMatch(k -> mirrors(k, 1))) {
            return "complex symmetric";
        }
        long unmatched = entries().filter(k -> mirror(k) < 0).count();
        return unmatched == 0
                ? "unsymmetric, with a symmetric pattern"
                : "unsymmetric; " + Math.ceilDiv(100 * unmatched, matrix.entries())
                        + "% of the entries have none across the diagonal";
    }
}
