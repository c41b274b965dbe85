package dev.ladder.internal.front;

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
import dev.ladder.internal.memory.Region;
import java.util.function.Consumer;
import java.util.function.Function;

/** Checks, clears and reads the status of a call. */
public final class Statuses {
    private Statuses() {}

    public static BatchStatus allocate(Backend backend, int count) {
        return BatchStatus.wrap(backend.allocate(ElementType.INT32, count));
    }

    /** Returns the codes of a status that suits {@code count} matrices on the back end. */
    public static Buffer<Int32> codes(Backend backend, BatchStatus status, int count) {
        if (status.count() != count) {
            throw new IllegalArgumentException(
                    "status has " + status.count() + " members, but must have " + count + ", one for each matrix");
        }
        Buffer<Int32> codes = status.codes();
        Arguments.writable(backend, "status", codes);
        return codes;
    }

    /** Requires that no code lies on an entry of the operand. It allocates only if the two share a buffer's memory. */
    public static void requireApart(Buffer<Int32> codes, String name, Operand<?> operand) {
        for (int i = 0; i < operand.buffers().size(); i++) {
            if (Region.of("status", codes).intersects(Region.of(name, operand.buffer(i)))) {
                Arguments.disjoint("status", codes.as(Layout.vector((int) codes.length())), name, operand);
                return;
            }
        }
    }

    /** Reports success for every member of an empty problem. */
    public static void clear(Buffer<Int32> codes) {
        codes.copyFrom(Buffer.wrap(new int[(int) codes.length()]));
    }

    /** Solves with a status of its own, and throws for the first matrix that fails. */
    public static void solveOrThrow(Backend backend, int count, boolean pivoted, Consumer<BatchStatus> solve) {
        try (BatchStatus status = allocate(backend, count)) {
            solve.accept(status);
            if (!status.allSucceeded()) {
                throw firstFailure(status, pivoted);
            }
        }
    }

    /** Factors with a status of its own. If a matrix fails, it closes the factors and throws. */
    public static <F> F factorOrThrow(
            Backend backend, int count, boolean pivoted, Function<BatchStatus, F> factor, Consumer<F> close) {
        try (BatchStatus status = allocate(backend, count)) {
            F factors = factor.apply(status);
            if (!status.allSucceeded()) {
                close.accept(factors);
                throw firstFailure(status, pivoted);
            }
            return factors;
        }
    }

    private static BreakdownException firstFailure(BatchStatus status, boolean pivoted) {
        int member = status.firstFailure();
        int pivot = status.pivot(member);
        String matrix = status.count() == 1 ? "the matrix" : "matrix " + member;
        if (pivot < 0) {
            return new BreakdownException(
                    Reason.NOT_FINITE,
                    pivot,
                    matrix + " or its right-hand side holds an infinity or NaN, or the elimination overflowed");
        }
        return pivoted
                ? new BreakdownException(Reason.SINGULAR, pivot, matrix + " is singular: pivot " + pivot + " is zero")
                : new BreakdownException(
                        Reason.ZERO_PIVOT, pivot, "pivot " + pivot + " of " + matrix + " is zero without pivoting");
    }
}
