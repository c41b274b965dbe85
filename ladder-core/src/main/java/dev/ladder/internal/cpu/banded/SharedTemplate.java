package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** The loops of {@link SharedKernel}. */
final class SharedTemplate implements SharedKernel {
    @Override
    public void forward(Band band, Sides sides, int fromRow, int toRow) {
        Memory l = band.memory;
        Memory x = sides.memory();
        int width = sides.width();
        int lanes = Value.lanes();
        int multipliers = band.diagonal(-1) + 1;
        for (int side = 0; side < width; side += PACKS * lanes) {
            int at = sides.start() + fromRow * width + side;
            Value a = Value.loadPack(x, at);
            Value b = Value.loadPack(x, at + lanes);
            Value c = Value.loadPack(x, at + 2 * lanes);
            Value d = Value.loadPack(x, at + 3 * lanes);
            for (int row = fromRow; row < toRow; row++) {
                at += width;
                Value multiplier = Value.broadcast(l, multipliers + row);
                a = eliminate(x, at, multiplier, a);
                b = eliminate(x, at + lanes, multiplier, b);
                c = eliminate(x, at + 2 * lanes, multiplier, c);
                d = eliminate(x, at + 3 * lanes, multiplier, d);
            }
        }
    }

    @Override
    public boolean backward(Band band, Sides sides, int fromRow, int toRow) {
        Memory u = band.memory;
        Memory x = sides.memory();
        int width = sides.width();
        int lanes = Value.lanes();
        int pivots = band.diagonal(0);
        int uppers = band.diagonal(1);
        Value witness = Value.constant(0);
        for (int side = 0; side < width; side += PACKS * lanes) {
            int at = sides.start() + toRow * width + side;
            Value a = Value.loadPack(x, at);
            Value b = Value.loadPack(x, at + lanes);
            Value c = Value.loadPack(x, at + 2 * lanes);
            Value d = Value.loadPack(x, at + 3 * lanes);
            for (int row = toRow - 1; row >= fromRow; row--) {
                at -= width;
                Value pivot = Value.broadcast(u, pivots + row);
                Value upper = Value.broadcast(u, uppers + row);
                a = substitute(x, at, upper, pivot, a);
                b = substitute(x, at + lanes, upper, pivot, b);
                c = substitute(x, at + 2 * lanes, upper, pivot, c);
                d = substitute(x, at + 3 * lanes, upper, pivot, d);
                witness = witness.plus(pivot);
            }
            // An infinity or NaN in a side reaches every row above it, as even 0 times it is NaN.
            witness = witness.plus(a.plus(b)).plus(c.plus(d));
        }
        return witness.isFinite().all();
    }

    private static Value eliminate(Memory x, int at, Value multiplier, Value above) {
        Value y = Value.loadPack(x, at).minusProduct(multiplier, above);
        y.storePack(x, at);
        return y;
    }

    private static Value substitute(Memory x, int at, Value upper, Value pivot, Value below) {
        Value solved = Value.loadPack(x, at).minusProduct(upper, below).dividedBy(pivot);
        solved.plus(Value.constant(0)).storePack(x, at);
        return solved;
    }
}
