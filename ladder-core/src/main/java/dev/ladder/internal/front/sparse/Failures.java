package dev.ladder.internal.front.sparse;

import dev.ladder.BreakdownException;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.symbolic.matching.StructurallySingularException;

/** Turns the lower floors' reports of numerical trouble into the public ones. */
public final class Failures {
    private Failures() {}

    public static RuntimeException exception(Breakdown breakdown) {
        return exception(breakdown, 0, -1, "");
    }

    /** For one matrix of a batch. */
    static RuntimeException ofMember(Breakdown breakdown, int member, int line) {
        return exception(breakdown, member, line, "member " + member + ": ");
    }

    /** For a solve with one matrix and an x of this shape. */
    static RuntimeException ofSolve(Breakdown breakdown, int members, int columns) {
        String place = members > 1
                ? "column " + breakdown.line() + " of member " + breakdown.member() + " of x: "
                : "column " + breakdown.line() + " of x: ";
        long line = (long) breakdown.member() * columns + breakdown.line();
        return exception(breakdown, 0, line, members > 1 || columns > 1 ? place : "");
    }

    private static RuntimeException exception(Breakdown breakdown, int member, long line, String place) {
        String message = place + breakdown.getMessage();
        BreakdownException.Reason reason = switch (breakdown.blame()) {
            case DEPENDENT -> BreakdownException.Reason.SINGULAR;
            case NOT_POSITIVE -> BreakdownException.Reason.NOT_POSITIVE_DEFINITE;
            case NOT_HERMITIAN -> null;
            case NONE ->
                breakdown.code() == Codes.NOT_FINITE
                        ? BreakdownException.Reason.NOT_FINITE
                        : BreakdownException.Reason.INACCURATE;
        };
        return reason == null
                ? new IllegalArgumentException(message)
                : new BreakdownException(reason, breakdown.column(), member, line, message);
    }

    public static BreakdownException exception(StructurallySingularException singular) {
        return new BreakdownException(
                BreakdownException.Reason.STRUCTURALLY_SINGULAR,
                singular.column(),
                "the matrix is " + singular.getMessage());
    }

    static int code(BreakdownException failure) {
        return switch (failure.reason()) {
            case NOT_FINITE -> Codes.NOT_FINITE;
            case INACCURATE -> Codes.INACCURATE;
            default -> Codes.breakdownAt(failure.index());
        };
    }
}
