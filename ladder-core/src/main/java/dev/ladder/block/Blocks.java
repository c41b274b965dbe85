package dev.ladder.block;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.front.Statuses;

/** Checks the three operands of a block tridiagonal matrix, and what is written beside them. */
final class Blocks {
    private Blocks() {}

    static <T> BlockSystem<T> checked(Backend backend, Operand<T> lower, Operand<T> diagonal, Operand<T> upper) {
        BlockSystem<T> system = new BlockSystem<>(lower, diagonal, upper);
        int size = system.blockSize();
        if (size * system.blocks() != system.order()) {
            throw new IllegalArgumentException(
                    "diagonal is " + size + " x " + system.order() + ", which is not a row of square blocks");
        }
        int columns = Math.max(system.order() - size, 0);
        Arguments.type("lower", lower.type(), diagonal.type());
        Arguments.type("upper", upper.type(), diagonal.type());
        Arguments.shape("lower", lower, size, columns, system.count());
        Arguments.shape("upper", upper, size, columns, system.count());
        requireReadable(backend, system);
        return system;
    }

    private static void requireReadable(Backend backend, BlockSystem<?> system) {
        backend.requireOpen();
        Arguments.readable(backend, "lower", system.lower());
        Arguments.readable(backend, "diagonal", system.diagonal());
        Arguments.readable(backend, "upper", system.upper());
    }

    static void requireApart(Operand<?> x, BlockSystem<?> system) {
        Arguments.disjoint("x", x, "lower", system.lower());
        Arguments.disjoint("x", x, "diagonal", system.diagonal());
        Arguments.disjoint("x", x, "upper", system.upper());
    }

    static void requireApart(Buffer<Int32> codes, BlockSystem<?> system) {
        Statuses.requireApart(codes, "lower", system.lower());
        Statuses.requireApart(codes, "diagonal", system.diagonal());
        Statuses.requireApart(codes, "upper", system.upper());
    }
}
