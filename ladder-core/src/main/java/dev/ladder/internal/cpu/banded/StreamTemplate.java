package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** The loop of {@link StreamKernel}. */
final class StreamTemplate implements StreamKernel {
    @Override
    public boolean eliminate(Rows[] streams, int row, int count, Band band, Sides sides) {
        Memory lowers = streams[0].memory();
        Memory diagonals = streams[1].memory();
        Memory uppers = streams[2].memory();
        Memory b = streams[3].memory();
        long lowerRow = streams[0].row(row);
        long diagonalRow = streams[1].row(row);
        long upperRow = streams[2].row(row - 1);
        long bRow = streams[3].row(row);
        Memory u = band.memory;
        Memory y = sides.memory();
        int width = band.width;
        int pivots = band.diagonal(0) + (row - 1) * width;
        int besidePivots = pivots + band.plane;
        int yAbove = sides.start() + (row - 1) * width;
        boolean pivoted = band.pivoted;
        for (int k = 0; k < count; k += Value.lanes()) {
            Value pivot = Value.loadPack(u, pivots + k);
            Value lower = Value.load(lowers, lowerRow + k);
            if (pivoted && InOrder.exceeds(lower, pivot).any()) {
                return false;
            }
            Value multiplier = lower.dividedBy(pivot);
            Value upper = Value.load(uppers, upperRow + k);
            upper.storePack(u, besidePivots + k);
            Value.load(diagonals, diagonalRow + k).minusProduct(multiplier, upper).storePack(u, pivots + width + k);
            Value.load(b, bRow + k)
                    .minusProduct(multiplier, Value.loadPack(y, yAbove + k))
                    .storePack(y, yAbove + width + k);
        }
        return true;
    }
}
