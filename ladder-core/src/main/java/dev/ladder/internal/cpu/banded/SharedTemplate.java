package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Plain;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Transposition;
import dev.ladder.internal.memory.Memory;

/** The loops of {@link SharedKernel}. */
@Template(anyMemory = true)
final class SharedTemplate implements SharedKernel {
    @Override
    public void forward(Band band, Sides sides, int fromRow, int toRow) {
        eliminateRows(band, sides, sides.width(), Value.lanes(), fromRow, toRow);
    }

    @Override
    public void forwardInPlanes(Band band, Sides sides) {
        eliminateRows(band, sides, Value.lanes(), Ring.PLANE_ROWS * Value.lanes(), 0, band.order);
    }

    @Inline
    private static void eliminateRows(Band band, Sides sides, int width, int gap, int fromRow, int toRow) {
        Memory l = band.memory;
        Memory x = sides.memory();
        int lanes = Value.lanes();
        int multipliers = band.diagonal(-1) + 1;
        for (int side = 0; side < width; side += PACKS * lanes) {
            int top = sides.start() + side;
            Value a = Value.loadPack(x, top + fromRow * width);
            Value b = Value.loadPack(x, top + fromRow * width + gap);
            Value c = Value.loadPack(x, top + fromRow * width + 2 * gap);
            Value d = Value.loadPack(x, top + fromRow * width + 3 * gap);
            for (int row = fromRow; row < toRow; row++) {
                int at = top + width + row * width;
                Value multiplier = Value.broadcast(l, multipliers + row);
                a = eliminate(x, at, multiplier, a);
                b = eliminate(x, at + gap, multiplier, b);
                c = eliminate(x, at + 2 * gap, multiplier, c);
                d = eliminate(x, at + 3 * gap, multiplier, d);
            }
        }
    }

    @Override
    public boolean backward(Band band, Sides sides, int fromRow, int toRow) {
        return substituteRows(band, sides, sides.width(), Value.lanes(), fromRow, toRow);
    }

    @Override
    public boolean backwardInPlanes(Band band, Sides sides, int toRow) {
        return substituteRows(band, sides, Value.lanes(), Ring.PLANE_ROWS * Value.lanes(), 0, toRow);
    }

    @Inline
    private static boolean substituteRows(Band band, Sides sides, int width, int gap, int fromRow, int toRow) {
        Memory u = band.memory;
        Memory x = sides.memory();
        int lanes = Value.lanes();
        int pivots = band.diagonal(0);
        int uppers = band.diagonal(1);
        Value witness = Value.constant(0);
        for (int side = 0; side < width; side += PACKS * lanes) {
            int at = sides.start() + toRow * width + side;
            Value a = Value.loadPack(x, at);
            Value b = Value.loadPack(x, at + gap);
            Value c = Value.loadPack(x, at + 2 * gap);
            Value d = Value.loadPack(x, at + 3 * gap);
            for (int row = toRow - 1; row >= fromRow; row--) {
                at -= width;
                Value pivot = Value.broadcast(u, pivots + row);
                Value upper = Value.broadcast(u, uppers + row);
                a = substitute(x, at, upper, pivot, a);
                b = substitute(x, at + gap, upper, pivot, b);
                c = substitute(x, at + 2 * gap, upper, pivot, c);
                d = substitute(x, at + 3 * gap, upper, pivot, d);
                witness = witness.plus(pivot);
            }
            // An infinity or NaN in a side reaches every row above it, as even 0 times it is NaN.
            witness = witness.plus(a.plus(b)).plus(c.plus(d));
        }
        return witness.isFinite().all();
    }

    @Override
    public boolean backwardAndLoad(Band band, Sides sides, int toRow, Memory memory, Tile tile) {
        int lanes = Value.lanes();
        boolean sound = true;
        tile.aimSquares(0, lanes, 1);
        for (int line = 0; line < lanes; line += Transposition.vectors()) {
            sound &= copyAndSubstitute(band, sides, toRow - tile.rows / PACKS * line / lanes, memory, tile, line);
        }
        Transposition.finish(sides.memory(), tile.inPlane, tile.rows / lanes);
        return sound;
    }

    /** Copies four or eight lines of the tile, and solves a row for every four vectors. */
    private static boolean copyAndSubstitute(Band band, Sides sides, int toRow, Memory memory, Tile tile, int line) {
        Memory u = band.memory;
        Memory x = sides.memory();
        int lanes = Value.lanes();
        int plane = Ring.PLANE_ROWS * lanes;
        int steps = Transposition.vectors() / PACKS;
        int pivots = band.diagonal(0) + toRow - 1;
        int uppers = band.diagonal(1) + toRow - 1;
        int below = sides.start() + toRow * lanes;
        long source = tile.inMemory.vector(line);
        long gap = tile.inMemory.odd;
        int target = (int) tile.inPlane.vector(line);
        Value a = Value.loadPack(x, below);
        Value b = Value.loadPack(x, below + plane);
        Value c = Value.loadPack(x, below + 2 * plane);
        Value d = Value.loadPack(x, below + 3 * plane);
        Value witness = Value.constant(0);
        for (int square = 0, squares = tile.rows / lanes; square < squares; square++) {
            for (int step = 0; step < steps; step++) {
                int done = square * steps + step;
                int at = below - lanes - done * lanes;
                Value pivot = coefficient(u, pivots - done);
                Value upper = coefficient(u, uppers - done);
                a = substitute(x, at, upper, pivot, a);
                b = substitute(x, at + plane, upper, pivot, b);
                c = substitute(x, at + 2 * plane, upper, pivot, c);
                d = substitute(x, at + 3 * plane, upper, pivot, d);
                witness = witness.plus(pivot);
            }
            Turning.intoPlane(memory, source, gap, x, target, lanes, square * lanes);
        }
        return witness.plus(a.plus(b)).plus(c.plus(d)).isFinite().all();
    }

    @Plain
    private static Value coefficient(Memory band, int index) {
        return Value.broadcast(band, index);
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
