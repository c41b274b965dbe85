package dev.ladder.powsybl;

import com.powsybl.math.matrix.MatrixException;
import dev.ladder.BreakdownException;

/** Turns Ladder's failures into the one that PowSyBl catches. */
final class Refusals {
    private Refusals() {}

    static MatrixException of(String context, BreakdownException cause) {
        String cure = cause.reason() == BreakdownException.Reason.SINGULAR
                ? "; new LadderMatrixFactory(options) takes it"
                : "";
        MatrixException refusal = new MatrixException(context + cause.getMessage() + cure);
        refusal.initCause(cause);
        return refusal;
    }
}
