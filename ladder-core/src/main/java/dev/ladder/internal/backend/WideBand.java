package dev.ladder.internal.backend;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import java.util.List;

/**
 * A batch of bands of any width. The diagonals come lowest first, and hold only entries that are inside the matrix.
 *
 * @param main the index of the main diagonal
 * @param mirrored whether the diagonals are one triangle, whose adjoint is the other
 */
public record WideBand<T>(List<Operand<T>> diagonals, int main, boolean mirrored) {
    public ElementType<T> type() {
        return diagonal(0).type();
    }

    public int order() {
        return diagonal(0).layout().rows();
    }

    public int count() {
        return diagonal(0).count();
    }

    /** Returns the number of the matrix's diagonals below the main one. */
    public int below() {
        return mirrored ? diagonals.size() - 1 : main;
    }

    public int above() {
        return diagonals.size() - 1 - (mirrored ? 0 : main);
    }

    /** Returns the larger of the two, without diagonals that are empty. */
    public int halfBandwidth() {
        return Math.min(Math.max(below(), above()), order() - 1);
    }

    /** Returns the entries (i, i + offset), or their conjugates if {@link #isMirrorImage}. */
    public Operand<T> diagonal(int offset) {
        return diagonals.get(main + (isMirrorImage(offset) ? -offset : offset));
    }

    public boolean isMirrorImage(int offset) {
        return main + offset < 0 || main + offset >= diagonals.size();
    }

    public WideBand<T> transposed() {
        return new WideBand<>(diagonals.reversed(), diagonals.size() - 1 - main, mirrored);
    }
}
