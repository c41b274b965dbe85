package dev.ladder.cli.solve;

import dev.ladder.data.SparsePattern;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The shapes that the banded solvers take, narrowest first. */
enum Band {
    TRIDIAGONAL("tridiagonal", 1),
    PERIODIC("periodic tridiagonal", 1),
    PENTADIAGONAL("pentadiagonal", 2);

    final String label;
    /** The number of diagonals on each side of the main one. */
    final int width;

    Band(String label, int width) {
        this.label = label;
        this.width = width;
    }

    static Optional<Band> of(SparsePattern pattern) {
        return Stream.of(values())
                .filter(band -> band.firstOutside(pattern).isEmpty())
                .findFirst();
    }

    /** Returns the diagonal that holds entry k: 0 is the main one, and upper ones are positive. */
    int diagonal(SparsePattern pattern, int k) {
        int offset = pattern.column(k) - pattern.row(k);
        boolean corner = Math.abs(offset) > 1 && Math.abs(offset) == pattern.rows() - 1;
        return this == PERIODIC && corner ? -Integer.signum(offset) : offset;
    }

    OptionalInt firstOutside(SparsePattern pattern) {
        return IntStream.range(0, pattern.entries())
                .filter(k -> Math.abs(diagonal(pattern, k)) > width)
                .findFirst();
    }

    /** Returns whether every matrix of this order has this shape, which then says nothing about it. */
    boolean isFull(int order) {
        return order <= (this == TRIDIAGONAL ? 2 : 3);
    }

    /** Row exchanges double the width of U. A periodic matrix is eliminated as a reordered pentadiagonal one. */
    long factorEntries(int order) {
        int below = this == TRIDIAGONAL ? 1 : 2;
        return IntStream.rangeClosed(-below, 2 * below)
                .mapToLong(offset -> Math.max(order - Math.abs(offset), 0))
                .sum();
    }
}
