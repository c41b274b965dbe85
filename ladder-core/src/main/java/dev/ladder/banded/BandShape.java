package dev.ladder.banded;

import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.front.PackedEntries;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The shapes that the banded solvers take, narrowest first, and the way to them from a square sparse matrix. */
public enum BandShape {
    /** One diagonal on each side of the main one. */
    TRIDIAGONAL(1),
    /** The same, and the two corners. */
    PERIODIC(1),
    /** Two diagonals on each side. */
    PENTADIAGONAL(2);

    private final int halfBandwidth;

    BandShape(int halfBandwidth) {
        this.halfBandwidth = halfBandwidth;
    }

    /** Returns the narrowest shape that holds every entry. */
    public static Optional<BandShape> of(SparsePattern pattern) {
        return Stream.of(values())
                .filter(shape -> shape.firstOutside(pattern).isEmpty())
                .findFirst();
    }

    /** Returns the first entry that this shape does not hold. */
    public OptionalInt firstOutside(SparsePattern pattern) {
        return IntStream.range(0, pattern.entries())
                .filter(entry -> place(pattern, entry) < 0)
                .findFirst();
    }

    /**
     * Returns the diagonals one after another, lowest first, in host memory.
     *
     * @throws IllegalArgumentException if an entry outside this shape is not zero
     */
    public <T extends Scalar> Buffer<T> pack(SparseMatrix<T> matrix) {
        long length = (2L * halfBandwidth + 1) * matrix.pattern().rows();
        return PackedEntries.of(matrix, "the band", length, entry -> place(matrix.pattern(), entry));
    }

    /** Returns the matrix over what {@link #pack} gave, or over a copy of that in the context's memory. */
    public <T extends Scalar> BandedMatrix<T> over(Context context, Buffer<T> packed) {
        int diagonals = 2 * halfBandwidth + 1;
        int order = Math.toIntExact(packed.length() / diagonals);
        Arguments.length("packed", packed, (long) diagonals * order);
        List<Buffer<T>> d = IntStream.range(0, diagonals)
                .mapToObj(k -> packed.slice((long) k * order, order))
                .toList();
        Layout layout = Layout.vector(order);
        if (this == PENTADIAGONAL) {
            return Pentadiagonal.batch(context, layout, d.get(0), d.get(1), d.get(2), d.get(3), d.get(4));
        }
        Tridiagonal<T> open = Tridiagonal.batch(context, layout, d.get(0), d.get(1), d.get(2));
        return this == PERIODIC ? open.periodic() : open;
    }

    private long place(SparsePattern pattern, int entry) {
        int offset = pattern.column(entry) - pattern.row(entry);
        if (this == PERIODIC && Math.abs(offset) > 1 && Math.abs(offset) == pattern.rows() - 1) {
            offset = -Integer.signum(offset);
        }
        return Math.abs(offset) > halfBandwidth
                ? -1
                : (long) (halfBandwidth + offset) * pattern.rows() + pattern.row(entry);
    }
}
