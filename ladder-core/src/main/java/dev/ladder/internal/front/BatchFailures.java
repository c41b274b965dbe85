package dev.ladder.internal.front;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.BreakdownException.Reason;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.memory.Memory;

/** Turns the first failure in the status of a banded or block call into an exception that locates it. */
public final class BatchFailures {
    private BatchFailures() {}

    static BreakdownException ofFactorization(BatchStatus status, PivotMode mode) {
        int member = status.firstFailure();
        return ofFactorization(member, status.count(), status.pivot(member), mode);
    }

    /** The column is negative unless a pivot is to blame. */
    static BreakdownException ofFactorization(int member, int count, int column, PivotMode mode) {
        String matrix = matrix(count, member);
        if (column < 0) {
            return new BreakdownException(
                    Reason.NOT_FINITE,
                    -1,
                    member,
                    -1,
                    matrix + " holds an infinity or NaN, or its elimination overflowed");
        }
        if (!mode.isPivoted()) {
            return new BreakdownException(
                    Reason.ZERO_PIVOT,
                    column,
                    member,
                    -1,
                    "pivot " + column + " of " + matrix + " is zero without pivoting");
        }
        return new BreakdownException(
                Reason.SINGULAR,
                column,
                member,
                -1,
                matrix + " is singular to working precision: column " + column
                        + " depends on the others. The usual cure is"
                        + " to fix one unknown; allowingSingular() solves it as it is");
    }

    public static BreakdownException ofSolve(Backend backend, BatchStatus status, PivotMode mode, Operand<?> x) {
        int member = status.firstFailure();
        if (status.pivot(member) >= 0) {
            return ofFactorization(status, mode);
        }
        Operand<?> lines = status.count() == 1 ? x : Copies.member(x, member);
        long line = firstUnsolved(backend, lines);
        int columns = x.layout().columns();
        String side = lines.count() == 1 && columns == 1
                ? "its right-hand side"
                : "right-hand side " + line
                        + (lines.count() > 1 && columns > 1
                                ? " (member " + line / columns + " of x, column " + line % columns + ")"
                                : "");
        String matrix = matrix(status.count(), member);
        return status.outcome(member) == BatchStatus.Outcome.INACCURATE
                ? new BreakdownException(
                        Reason.INACCURATE,
                        -1,
                        member,
                        line,
                        "no method gave a small backward error for " + matrix + " and " + side)
                : new BreakdownException(
                        Reason.NOT_FINITE,
                        -1,
                        member,
                        line,
                        matrix + " or " + side + " holds an infinity or NaN, or the solution overflowed");
    }

    private static String matrix(int count, int member) {
        return count == 1 ? "the matrix" : "matrix " + member;
    }

    /** A line that is not solved is all NaN. */
    private static long firstUnsolved(Backend backend, Operand<?> lines) {
        try (Copies copies = new Copies(backend)) {
            Operand<?> row = copies.onHost(copies.oneAfterAnother(Copies.firstRow(lines)));
            Memory entries = (Memory) row.buffer(0);
            long last = row.layout().requiredLength() - 1;
            long line = 0;
            while (line < last && !Double.isNaN(entries.real(line * row.type().parts()))) {
                line++;
            }
            return line;
        }
    }
}
