package dev.ladder.internal.backend;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Solves tridiagonal and pentadiagonal batches in place.
 *
 * <p>x has the system's order as rows and any number of columns. It has as many members as the system, or the system
 * has one member, which serves them all. A line, which is one column of one member, is either solved or filled with NaN.
 * {@code codes} gets one of the {@link Codes} per member of the system, the worst of its lines'.
 *
 * <p>With pivoting, a kernel writes only the lines that it can vouch for, and leaves the others to the {@link Referee}.
 * Without, the code is that of the first exactly zero pivot; else NOT_FINITE if a pivot or a solution is not finite.
 */
public interface BandedKernels {
    /** Overwrites x with A^-1 x, or with A^-T x, which is found by eliminating A^T. */
    <T> void solve(BandedSystem<T> system, boolean transposed, Operand<T> x, Buffer<Int32> codes, Referee<T> referee);

    /** Factors A, or A^T. The diagonals stay as they are until the factors are closed. */
    <T> KernelFactors<T> factor(BandedSystem<T> system, boolean transposed, Buffer<Int32> codes, Referee<T> referee);

    /** The same, in memory from the recycler if this back end can use that. */
    default <T> KernelFactors<T> factor(
            BandedSystem<T> system, boolean transposed, Buffer<Int32> codes, Referee<T> referee, Recycler memory) {
        return factor(system, transposed, codes, referee);
    }

    /**
     * Advances those members that need no exchanges, if this back end has a kernel for that, and returns them. Nothing is
     * written for the others.
     */
    default <T> BitSet stepInOrder(Step<T> step) {
        return new BitSet();
    }

    /**
     * Advances all lines and sets the codes, if this back end has a kernel that vouches for every matrix, and returns
     * whether it has. Otherwise the result is not written. It waits for a device to learn which.
     */
    default <T> boolean stepAll(TridiagonalStep<T> step, Buffer<Int32> codes) {
        return false;
    }

    /** Returns a bound on the work space that {@link #solve} takes for any layouts of this shape. */
    long workspaceBytes(Shape shape);

    /** The sizes of a solve: {@code count} systems with {@code columns} sides each. A periodic one counts as pentadiagonal. */
    record Shape(ElementType<?> type, int halfBandwidth, int order, int count, int columns, boolean pivoted) {}

    /**
     * So many steps A x' = B x + c, from members of one column to a result, which may be x. A and B have their count, or
     * are one for all.
     */
    record Step<T>(
            BandedSystem<T> a,
            boolean transposed,
            List<ProductKernels.Strand<T>> b,
            @Nullable Operand<T> c,
            Operand<T> x,
            Operand<T> result,
            int steps) {}

    /** The same for tridiagonal A and B, both periodic or neither, with any columns, and a c that may be one for all. */
    record TridiagonalStep<T>(
            BandedSystem<T> a,
            boolean aIsTransposed,
            BandedSystem<T> b,
            boolean bIsTransposed,
            @Nullable Operand<T> c,
            Operand<T> x,
            Operand<T> result,
            int steps) {}
}
