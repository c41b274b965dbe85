package dev.ladder.block;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.BreakdownException.Reason;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BlockSystem;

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

    static void requireReadable(Backend backend, BlockSystem<?> system) {
        backend.requireOpen();
        Arguments.readable(backend, "lower", system.lower());
        Arguments.readable(backend, "diagonal", system.diagonal());
        Arguments.readable(backend, "upper", system.upper());
    }

    static void requireApart(String name, Operand<?> written, BlockSystem<?> system) {
        Arguments.disjoint(name, written, "lower", system.lower());
        Arguments.disjoint(name, written, "diagonal", system.diagonal());
        Arguments.disjoint(name, written, "upper", system.upper());
    }

    /** Returns the codes of a status that suits {@code count} members. */
    static Buffer<Int32> codes(Backend backend, BatchStatus status, int count) {
        if (status.count() != count) {
            throw new IllegalArgumentException("status has " + status.count() + " members, but must have " + count);
        }
        Buffer<Int32> codes = status.codes();
        Arguments.writable(backend, "status", codes);
        return codes;
    }

    static Operand<Int32> asOperand(Buffer<Int32> codes) {
        return codes.as(Layout.vector((int) codes.length()));
    }

    /** Reports success for every member of an empty problem. */
    static void succeed(Backend backend, Buffer<Int32> codes) {
        try (Buffer<Int32> zeros = backend.allocate(ElementType.INT32, codes.length())) {
            codes.copyFrom(zeros);
        }
    }

    /** Throws for the first member that failed. */
    static void requireSuccess(BatchStatus status, boolean pivoted) {
        int member = status.firstFailure();
        if (member < 0) {
            return;
        }
        String subject = status.count() == 1 ? "the matrix" : "member " + member;
        int pivot = status.pivot(member);
        if (pivot < 0) {
            throw new BreakdownException(
                    Reason.NOT_FINITE, -1, "solving with " + subject + " met an infinity or NaN, or overflowed");
        }
        if (pivoted) {
            throw new BreakdownException(
                    Reason.SINGULAR, pivot, subject + " is singular: column " + pivot + " has no nonzero pivot");
        }
        throw new BreakdownException(
                Reason.ZERO_PIVOT, pivot, "pivot " + pivot + " of " + subject + " is zero; pivoting may solve it");
    }
}
