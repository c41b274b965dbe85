package dev.ladder.cli.solve;

import dev.ladder.banded.BandShape;
import dev.ladder.block.BlockShape;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.MatrixSymmetry;
import java.util.Optional;
import java.util.stream.IntStream;

/** Puts what the library finds out about a matrix's structure into words. */
final class Structure {
    private Structure() {}

    static String name(BandShape shape) {
        return switch (shape) {
            case TRIDIAGONAL -> "tridiagonal";
            case PERIODIC -> "periodic tridiagonal";
            case PENTADIAGONAL -> "pentadiagonal";
        };
    }

    /** Returns the pattern's shape, unless every matrix of this order has it. */
    static Optional<BandShape> tellingBand(SparsePattern pattern) {
        return BandShape.of(pattern).filter(shape -> pattern.rows() > (shape == BandShape.TRIDIAGONAL ? 2 : 3));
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
