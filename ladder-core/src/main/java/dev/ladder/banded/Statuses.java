package dev.ladder.banded;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;

/** Checks, clears and reads the status of a call. */
final class Statuses {
    private Statuses() {}

    static BatchStatus allocate(Backend backend, int count) {
        return BatchStatus.wrap(backend.allocate(ElementType.INT32, count));
    }

    /** Returns the codes of a status that suits {@code count} matrices on the back end. */
    static Buffer<Int32> codes(Backend backend, BatchStatus status, int count) {
        if (status.count() != count) {
            throw new IllegalArgumentException(
                    "status has " + status.count() + " members, but must have " + count + ", one for each matrix");
        }
        Buffer<Int32> codes = status.codes();
        Arguments.writable(backend, "status", codes);
        return codes;
    }

    static void requireApart(Buffer<Int32> codes, String name, Operand<?> operand) {
        for (int i = 0; i < operand.buffers().size(); i++) {
            Arguments.disjoint("status", codes, name, operand.buffer(i));
        }
    }

    static void clear(Buffer<Int32> codes) {
        codes.copyFrom(Buffer.wrap(new int[(int) codes.length()]));
    }

    static void requireSuccess(BatchStatus status, boolean pivoted) {
        int member = status.firstFailure();
        if (member >= 0) {
            throw failure(status.count() == 1 ? "the matrix" : "matrix " + member, status.pivot(member), pivoted);
        }
    }

    /** Describes a zero at a pivot, or an infinity or NaN if the pivot is -1. */
    private static BreakdownException failure(String matrix, int pivot, boolean pivoted) {
        if (pivot < 0) {
            return new BreakdownException(
                    BreakdownException.Reason.NOT_FINITE,
                    pivot,
                    matrix + " or its right-hand side holds an infinity or NaN, or the elimination overflowed");
        }
        return pivoted
                ? new BreakdownException(
                        BreakdownException.Reason.SINGULAR, pivot, matrix + " is singular: pivot " + pivot + " is zero")
                : new BreakdownException(
                        BreakdownException.Reason.ZERO_PIVOT,
                        pivot,
                        "pivot " + pivot + " of " + matrix + " is zero without pivoting");
    }
}
