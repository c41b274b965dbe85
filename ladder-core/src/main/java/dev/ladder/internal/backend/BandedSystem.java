package dev.ladder.internal.backend;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import java.util.List;

/**
 * A batch of tridiagonal or pentadiagonal matrices A, and how to eliminate them.
 *
 * <p>Of w diagonals, number k holds A(i, i + k - w / 2) in its row i. Entries outside the matrix are never read, except
 * in a periodic matrix: there the column is taken modulo the order, and entries that then coincide add up. A back end
 * is asked to solve only tridiagonal ones. Each diagonal has a layout of its own. For the CPU back end alone, an off-diagonal may be
 * shorter than the order, by leaving out its entries outside the matrix.
 */
public record BandedSystem<T>(List<Operand<T>> diagonals, boolean pivoted, boolean periodic) {
    public ElementType<T> type() {
        return diagonals.getFirst().type();
    }

    public Operand<T> mainDiagonal() {
        return diagonals.get(diagonals.size() / 2);
    }

    public int order() {
        return mainDiagonal().layout().rows();
    }

    public int count() {
        return diagonals.getFirst().count();
    }
}
