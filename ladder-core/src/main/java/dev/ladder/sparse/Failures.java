package dev.ladder.sparse;

import dev.ladder.BreakdownException;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.symbolic.StructurallySingularException;

/** Turns the lower floors' reports of numerical trouble into the public ones. */
final class Failures {
    private Failures() {}

    static RuntimeException exception(Breakdown breakdown) {
        String message = String.valueOf(breakdown.getMessage());
        int column = breakdown.column();
        return switch (breakdown.kind()) {
            case SINGULAR -> new BreakdownException(BreakdownException.Reason.SINGULAR, column, message);
            case NOT_FINITE -> new BreakdownException(BreakdownException.Reason.NOT_FINITE, column, message);
            case NOT_POSITIVE_DEFINITE ->
                new BreakdownException(BreakdownException.Reason.NOT_POSITIVE_DEFINITE, column, message);
            case INACCURATE -> new BreakdownException(BreakdownException.Reason.INACCURATE, column, message);
            case NOT_HERMITIAN -> new IllegalArgumentException(message);
        };
    }

    static BreakdownException exception(StructurallySingularException singular) {
        return new BreakdownException(
                BreakdownException.Reason.STRUCTURALLY_SINGULAR,
                singular.column(),
                "the matrix is " + singular.getMessage());
    }

    /** Returns the status code of a batch's member. A breakdown that no column explains is put down to the last pivot. */
    static int code(Breakdown breakdown, int lastPivot) {
        if (breakdown.kind() == Breakdown.Kind.NOT_FINITE) {
            return Codes.NOT_FINITE;
        }
        if (breakdown.kind() == Breakdown.Kind.INACCURATE) {
            return Codes.INACCURATE;
        }
        return Codes.breakdownAt(breakdown.column() < 0 ? lastPivot : breakdown.column());
    }
}
