package dev.ladder.banded;

import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.front.PackedEntries;
import java.util.ArrayList;
import java.util.List;

/**
 * The shape of a {@link GeneralBand}, and the way to it from a square sparse matrix.
 *
 * @param below the number of diagonals below the main one
 * @param above the number above it
 */
public record Bandwidths(int below, int above) {
    /** Requires that neither is negative. */
    public Bandwidths {
        Arguments.atLeast("below", below, 0);
        Arguments.atLeast("above", above, 0);
    }

    /** Returns the narrowest shape that holds every entry. */
    public static Bandwidths of(SparsePattern pattern) {
        int below = 0;
        int above = 0;
        for (int entry = 0; entry < pattern.entries(); entry++) {
            int offset = pattern.column(entry) - pattern.row(entry);
            below = Math.max(below, -offset);
            above = Math.max(above, offset);
        }
        return new Bandwidths(below, above);
    }

    /**
     * Returns the diagonals one after another, lowest first and each padded at its end to the order, in host memory.
     *
     * @throws IllegalArgumentException if an entry outside this shape is not zero
     */
    public <T extends Scalar> Buffer<T> pack(SparseMatrix<T> matrix) {
        SparsePattern pattern = matrix.pattern();
        return PackedEntries.of(matrix, "the band", width() * pattern.rows(), entry -> place(pattern, entry));
    }

    /** Returns the matrix over what {@link #pack} gave, or over a copy of that in the context's memory. */
    public <T extends Scalar> GeneralBand<T> over(Context context, Buffer<T> packed) {
        return GeneralBand.of(context, below, diagonals(packed));
    }

    <T> List<Operand<T>> diagonals(Buffer<T> packed) {
        int order = Math.toIntExact(packed.length() / width());
        Arguments.length("packed", packed, width() * order);
        List<Operand<T>> diagonals = new ArrayList<>();
        for (int offset = -below; offset <= above; offset++) {
            Layout inside = Layout.vector(Math.max(order - Math.abs(offset), 0));
            diagonals.add(packed.as(inside.withOffset((long) diagonals.size() * order)));
        }
        return diagonals;
    }

    private long width() {
        return 1L + below + above;
    }

    private long place(SparsePattern pattern, int entry) {
        int row = pattern.row(entry);
        int column = pattern.column(entry);
        long diagonal = (long) below + column - row;
        return diagonal < 0 || diagonal >= width() ? -1 : diagonal * pattern.rows() + Math.min(row, column);
    }
}
