package dev.ladder.internal.backend;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;

/**
 * Solves tridiagonal and pentadiagonal batches in place.
 *
 * <p>x has the system's order as rows and any number of columns. It has as many members as the system, or the system
 * has one member, which serves them all. {@code codes} gets one of the {@link Codes} per member of the system: the
 * first exactly zero pivot that sequential elimination meets; else NOT_FINITE if a pivot or a solution entry is not
 * finite; else OK. A failed member's x is unspecified, and the other members are unaffected.
 *
 * <p>With pivoting, each lower row in turn replaces the best so far if its entry is larger by |re| + |im|, and is also
 * a larger share of its row's largest current entry or would replace a zero.
 */
public interface BandedKernels {
    /** Overwrites x with A^-1 x, or with A^-T x, which is found by eliminating A^T. */
    <T> void solve(BandedSystem<T> system, boolean transposed, Operand<T> x, Buffer<Int32> codes);

    /** Factors A, or A^T, into memory of the factors' own, so that the diagonals may change afterwards. */
    <T> Factors<T> factor(BandedSystem<T> system, boolean transposed, Buffer<Int32> codes);

    /** Returns a bound on the work space that {@link #solve} takes for any layouts of this shape. */
    long workspaceBytes(Shape shape);

    /**
     * The sizes of a solve: {@code count} systems of {@code width} diagonals, each with {@code columns} sides. A
     * periodic system counts as five diagonals.
     */
    record Shape(ElementType<?> type, int width, int order, int count, int columns, boolean pivoted) {}

    /** Factors in a format of the back end's choosing. Solves may run concurrently. */
    interface Factors<T> extends AutoCloseable {
        /** A member that failed to factor reports that code again. */
        void solve(Operand<T> x, Buffer<Int32> codes);

        @Override
        void close();
    }
}
