package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.runtime.Variants;

/** The loops of {@link EliminationKernel}, for one number of subdiagonals. */
@Template(parameters = {1, 2})
final class EliminationTemplate implements EliminationKernel {
    private static final int HALF = Variants.parameter();

    @Override
    public int factorInOrder(Band band, int from, int to) {
        return InOrder.factor(HALF, band, from, to);
    }

    @Override
    public void factorExchanging(Band band, int from, int to) {
        Exchanging.factor(HALF, band, from, to);
    }

    @Override
    public void forwardInOrder(Band band, Sides sides, int from, int to) {
        InOrder.forward(HALF, band, sides, from, to);
    }

    @Override
    public void forwardExchanging(Band band, Sides sides, int from, int to) {
        Exchanging.forward(HALF, band, sides, from, to);
    }

    @Override
    public boolean backwardInOrder(Band band, Sides sides, int from, int to) {
        return BackSubstitution.solve(HALF, band, sides, from, to);
    }

    @Override
    public boolean backwardExchanging(Band band, Sides sides, int from, int to) {
        return BackSubstitution.solve(2 * HALF, band, sides, from, to);
    }
}
