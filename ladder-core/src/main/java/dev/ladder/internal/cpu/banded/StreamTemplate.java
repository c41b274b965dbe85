package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** The loops of {@link StreamKernel}. */
@Template(anyMemory = true)
final class StreamTemplate implements StreamKernel {
    @Override
    public boolean forward(Streams streams, Band band, int row) {
        Memory lowers = streams.lower().memory();
        Memory diagonals = streams.diagonal().memory();
        Memory uppers = streams.upper().memory();
        Memory x = streams.x().memory();
        Memory pivots = band.memory;
        long lowerRow = streams.lower().row(row);
        long diagonalRow = streams.diagonal().row(row);
        long upperAbove = streams.upper().row(row - 1);
        long xRow = streams.x().row(row);
        long xAbove = streams.x().row(row - 1);
        int pivotRow = band.diagonal(0) + row * band.width;
        int pivotAbove = pivotRow - band.width;
        int count = streams.count();
        boolean pivoted = band.pivoted;
        for (int k = 0; k < count; k += Value.lanes()) {
            Value pivot = Value.loadPack(pivots, pivotAbove + k);
            Value lower = Value.load(lowers, lowerRow + k);
            if (pivoted && InOrder.exceeds(lower, pivot).any()) {
                return false;
            }
            Value multiplier = lower.dividedBy(pivot);
            Value.load(diagonals, diagonalRow + k)
                    .minusProduct(multiplier, Value.load(uppers, upperAbove + k))
                    .storePack(pivots, pivotRow + k);
            Value.load(x, xRow + k)
                    .minusProduct(multiplier, Value.load(x, xAbove + k))
                    .store(x, xRow + k);
        }
        return true;
    }

    @Override
    public double touch(Rows rows, int count, int fromRow, int toRow) {
        double sum = 0;
        for (int row = fromRow; row < toRow; row++) {
            long start = Value.parts() * rows.row(row);
            sum += Real.read(rows.memory(), start) + Real.read(rows.memory(), start + Value.parts() * (count - 1L));
        }
        return sum;
    }

    @Override
    public boolean backward(Streams streams, Band band, int row) {
        Memory uppers = streams.upper().memory();
        Memory x = streams.x().memory();
        Memory pivots = band.memory;
        long upperRow = streams.upper().row(row);
        long xRow = streams.x().row(row);
        long xBelow = streams.x().row(row + 1);
        int pivotRow = band.diagonal(0) + row * band.width;
        int count = streams.count();
        boolean last = row == band.order - 1;
        Value zero = Value.constant(0);
        Value witness = zero;
        for (int k = 0; k < count; k += Value.lanes()) {
            Value y = Value.load(x, xRow + k);
            if (!last) {
                y = y.minusProduct(Value.load(uppers, upperRow + k), Value.load(x, xBelow + k));
            }
            Value pivot = Value.loadPack(pivots, pivotRow + k);
            Value solved = y.dividedBy(pivot);
            solved.plus(zero).store(x, xRow + k);
            witness = witness.plusProduct(pivot, solved);
        }
        return witness.isFinite().all();
    }
}
