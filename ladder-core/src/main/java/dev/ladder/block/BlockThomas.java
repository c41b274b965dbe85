package dev.ladder.block;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.front.Statuses;

/**
 * The block Thomas algorithm, without pivoting, on factors that stay in the caller's memory in a fixed format. Use it
 * to save memory or to exchange factors with other libraries, and {@link BlockTridiagonal} otherwise.
 *
 * <p>The operands are those of {@link BlockTridiagonal}. With their blocks called A, B and C from lower to upper, the
 * factors are E(0) = B(0), F(k) = E(k)^-1 C(k) and E(k + 1) = B(k + 1) - A(k) F(k). The methods are thread-safe, and do
 * not wait for a GPU. {@code status} gets each member's outcome; a failed member's results are unspecified.
 */
public final class BlockThomas {
    private BlockThomas() {}

    /**
     * Overwrites C(k) with F(k), and B(k) with the LU factors of E(k): the unit lower one strictly below the diagonal,
     * and the upper one in the rest. A member breaks down at its first pivot that is exactly zero.
     */
    public static <T extends Scalar> void factorInPlace(
            Context context, Operand<T> lower, Operand<T> diagonal, Operand<T> upper, BatchStatus status) {
        Backend backend = Backend.of(context);
        BlockSystem<T> system = Blocks.checked(backend, lower, diagonal, upper);
        Arguments.writable(backend, "diagonal", diagonal);
        Arguments.writable(backend, "upper", upper);
        Arguments.disjoint("diagonal", diagonal, "lower", lower);
        Arguments.disjoint("diagonal", diagonal, "upper", upper);
        Arguments.disjoint("upper", upper, "lower", lower);
        Buffer<Int32> codes = Statuses.codes(backend, status, system.count());
        Blocks.requireApart(codes, system);
        if (diagonal.isEmpty()) {
            Statuses.clear(codes);
        } else {
            backend.blocks().factorInPlace(system, codes);
        }
    }

    /**
     * Overwrites right-hand sides with the solutions, given factors in the format of {@link #factorInPlace}, made
     * anywhere. For r right-hand sides, a member of x is nb x (r N): its N block rows, each nb x r, side by side. A
     * member whose solution is not finite reports so.
     */
    public static <T extends Scalar> void solveInPlace(
            Context context,
            Operand<T> lower,
            Operand<T> diagonal,
            Operand<T> upper,
            Operand<T> x,
            BatchStatus status) {
        Backend backend = Backend.of(context);
        BlockSystem<T> system = Blocks.checked(backend, lower, diagonal, upper);
        int columns = x.layout().columns();
        if (system.blockSize() > 0 && (system.blocks() == 0 ? columns : columns % system.blocks()) != 0) {
            throw new IllegalArgumentException(
                    "x has " + columns + " columns, which is not a multiple of the " + system.blocks() + " blocks");
        }
        Arguments.type("x", x.type(), system.type());
        Arguments.shape("x", x, system.blockSize(), columns, system.count());
        Arguments.writable(backend, "x", x);
        Blocks.requireApart(x, system);
        Buffer<Int32> codes = Statuses.codes(backend, status, system.count());
        Blocks.requireApart(codes, system);
        Statuses.requireApart(codes, "x", x);
        if (x.isEmpty()) {
            Statuses.clear(codes);
        } else {
            backend.blocks().solveFactored(system, x, codes);
        }
    }
}
