package dev.ladder.cli.solve;

import dev.ladder.banded.BandShape;
import dev.ladder.banded.Bandwidths;
import dev.ladder.block.BlockShape;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.MatrixSymmetry;
import java.util.Optional;
import java.util.stream.IntStream;

/** Puts what the library finds out about a matrix's structure into words. */
final class Structure {
    static final String WIDER_BAND = "banded";

    /** The most diagonals on one side that make a band narrow, and the most that the banded method takes on request. */
    private static final int NARROW = 32;

    private static final int WIDEST = 256;

    private Structure() {}

    static String name(BandShape shape) {
        return switch (shape) {
            case TRIDIAGONAL -> "tridiagonal";
            case PERIODIC -> "periodic tridiagonal";
            case PENTADIAGONAL -> "pentadiagonal";
        };
    }

    /**
     * Names the pattern's kind of band, unless every matrix of this order has it. One that is wider than pentadiagonal
     * must be narrow, span under half of a row, and be at least half full.
     */
    static Optional<String> tellingBand(SparsePattern pattern) {
        Optional<BandShape> named = BandShape.of(pattern);
        if (named.isPresent()) {
            return named.filter(shape -> pattern.rows() > (shape == BandShape.TRIDIAGONAL ? 2 : 3))
                    .map(Structure::name);
        }
        Bandwidths widths = Bandwidths.of(pattern);
        long diagonals = 1L + widths.below() + widths.above();
        boolean telling = Math.max(widths.below(), widths.above()) <= NARROW
                && 2 * diagonals < pattern.rows()
                && 2L * pattern.entries() >= diagonals * pattern.rows();
        return telling ? Optional.of(WIDER_BAND) : Optional.empty();
    }

    /** Returns why the banded method does not take a matrix without stored zeros, if it does not. */
    static Optional<String> bandMisfit(Matrix nonzeros) {
        SparsePattern pattern = nonzeros.pattern();
        return IntStream.range(0, pattern.entries())
                .filter(k -> Math.abs(pattern.column(k) - pattern.row(k)) > WIDEST)
                .mapToObj(k -> "the matrix is not a narrow band: entry " + nonzeros.position(k) + " lies outside the "
                        + WIDEST + " diagonals on each side; use --method lu")
                .findFirst();
    }

    /** Returns why the matrix is not block tridiagonal, if it is not. */
    static Optional<String> blockMisfit(Matrix matrix, int blockSize) {
        int n = matrix.order();
        if (n % blockSize != 0) {
            return Optional.of("the order " + n + " is not a multiple of --block-size " + blockSize);
        }
        if (3.0 * n * blockSize * matrix.parts() > Integer.MAX_VALUE - 8) {
            return Optional.of("blocks of size " + blockSize + " would hold more numbers than an array can");
        }
        Matrix nonzeros = matrix.withoutZeros();
        return new BlockShape(blockSize)
                .firstOutside(nonzeros.pattern()).stream()
                        .mapToObj(k -> "the matrix is not block tridiagonal with --block-size " + blockSize + ": entry "
                                + nonzeros.position(k) + " lies outside the blocks")
                        .findFirst();
    }

    static String symmetry(Matrix matrix) {
        MatrixSymmetry symmetry = matrix.symmetry();
        if (symmetry.hermitian()) {
            return matrix.parts() == 1 ? "symmetric" : "Hermitian";
        }
        if (symmetry.symmetric()) {
            return "complex symmetric";
        }
        return symmetry.unmatchedEntries() == 0
                ? "unsymmetric, with a symmetric pattern"
                : "unsymmetric; " + Math.ceilDiv(100L * symmetry.unmatchedEntries(), matrix.entries())
                        + "% of the entries have none across the diagonal";
    }

    /** Names the pair of entries that is farthest from Hermitian, if there is one. */
    static Optional<String> asymmetry(Matrix matrix) {
        int k = matrix.symmetry().leastHermitianEntry();
        if (k < 0) {
            return Optional.empty();
        }
        SparsePattern pattern = matrix.pattern();
        String mirror = IntStream.range(0, matrix.entries())
                .filter(other -> pattern.row(other) == pattern.column(k) && pattern.column(other) == pattern.row(k))
                .mapToObj(matrix::value)
                .findFirst()
                .orElse("absent");
        String rule = pattern.row(k) == pattern.column(k)
                ? "the diagonal must be real"
                : "(" + (pattern.column(k) + 1) + ", " + (pattern.row(k) + 1) + ") is " + mirror;
        return Optional.of((matrix.parts() == 1 ? "not symmetric" : "not Hermitian") + ": entry " + matrix.position(k)
                + " is " + matrix.value(k) + ", but " + rule);
    }
}
