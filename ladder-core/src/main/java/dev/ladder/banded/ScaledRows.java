package dev.ladder.banded;

import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.WideBand;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.front.Copies;
import dev.ladder.internal.front.Matrices;
import java.util.ArrayList;
import java.util.List;

/**
 * A copy of banded matrices in which each row is multiplied by a power of two that brings it near 1. A right-hand side
 * in those units is about as large as its solution, so it is in range if that is.
 */
record ScaledRows<T extends Scalar>(Matrices<T> matrices, Operand<T> exponents) {
    /** The copy is freed with the others. */
    static <T extends Scalar> ScaledRows<T> of(Backend backend, Matrices<T> a, Copies copies) {
        int order = a.order();
        int below = a.operands().size() / 2;
        int above = below;
        if (a instanceof WideBands<T> wide) {
            below = Math.min(wide.bands().below(), order - 1);
            above = Math.min(wide.bands().above(), order - 1);
        }
        boolean shared = Operands.areShared(a.operands());
        Operand<T> like = a.operands().getFirst();
        for (Operand<T> diagonal : a.operands()) {
            like = Operands.isShared(diagonal) ? like : diagonal;
        }
        Operand<T> planes = copies.planesLike(like, order, below + above + 2, shared ? 1 : a.count());
        backend.products().scaleRows(Strands.of(a), below, planes);

        List<Operand<T>> diagonals = new ArrayList<>();
        for (int offset = -below; offset <= above; offset++) {
            int outside = a instanceof WideBands<T> ? Math.abs(offset) : 0;
            Operand<T> plane = plane(planes, below + offset, offset < 0 ? outside : 0, order - outside);
            diagonals.add(
                    plane.count() == a.count()
                            ? plane
                            : plane.buffer(0)
                                    .as(Copies.member(plane, 0).layout().batched(a.count(), 0)));
        }
        Matrices<T> scaled = a instanceof BandedMatrices<T> narrow
                ? new BandedMatrices<>(new OperandDiagonals<>(backend, diagonals), a.mode(), false, narrow.periodic())
                : new WideBands<>(backend, new WideBand<>(diagonals, below, false), a.mode());
        return new ScaledRows<>(scaled, plane(planes, below + above + 1, 0, order));
    }

    private static <T> Operand<T> plane(Operand<T> planes, int column, int firstRow, int rows) {
        long step = planes.layout().increment();
        return Copies.view(planes, column * planes.layout().leadingDimension() + firstRow * step, rows, step, 1, 0);
    }
}
