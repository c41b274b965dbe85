package dev.ladder.internal.cpu.block.dense;

import static dev.ladder.internal.cpu.block.dense.SquareSteps.SIDE;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * Dense kernels with a system in each lane. Entering a loop costs more than a small block's column does, so they work
 * on squares of up to 4 x 4 entries in straight-line code, and loop only over the columns of the other operand.
 */
@Template(parameters = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})
final class PerLaneKernel implements DenseKernel {
    /** Each block size has variants of its own, so these are constants to the JIT compiler. */
    private static final int SIZE = Variants.parameter();

    private static final int LD = SquareSteps.leadingDimension(SIZE);

    @Override
    public long weigh(BlockRows rows, int k, double share, Extremes diagonal) {
        return EntrySteps.weigh(true, SIZE, LD, rows, k, share, diagonal);
    }

    @Override
    public void factor(BlockCursor a, BlockPivots pivots) {
        for (int first = 0; first < SIZE; first += SIDE) {
            int end = Math.min(first + SIDE, SIZE);
            if (!factorSquare(a, first)) {
                checkPivots(a, first, end, pivots);
            }
            if (end < SIZE) {
                makeMultipliers(a, first, end);
                updateColumnsFrom(end, a);
            }
        }
    }

    private static boolean factorSquare(BlockCursor a, int top) {
        return SquareSteps.factor(SIZE, a, top);
    }

    private static void checkPivots(BlockCursor a, int from, int to, BlockPivots pivots) {
        for (int p = from; p < to; p++) {
            Value pivot = entry(a, p, p);
            EntrySteps.checkPivot(pivot, pivot.reciprocal(), pivots, p);
        }
    }

    private static void makeMultipliers(BlockCursor a, int left, int top) {
        SquareSteps.makeMultipliers(SIZE, a, left, top);
    }

    @Override
    public void factorWithExchanges(BlockCursor a, BlockPivots pivots) {
        for (int first = 0; first < SIZE; first += SIDE) {
            int end = Math.min(first + SIDE, SIZE);
            for (int p = first; p < end; p++) {
                choosePivots(a, p, pivots);
                eliminate(a, p, end - p - 1, pivots);
            }
            if (end < SIZE) {
                updateColumnsFrom(end, a);
            }
        }
    }

    /** Makes the multipliers of column p, and updates up to three columns after it. */
    private static void eliminate(BlockCursor a, int p, int columns, BlockPivots pivots) {
        Memory memory = a.memory;
        int diagonal = a.at + p * LD + p * Value.lanes();
        Value pivot = Value.loadPack(memory, diagonal);
        Value reciprocal = pivot.reciprocal();
        EntrySteps.checkPivot(pivot, reciprocal, pivots, p);
        int rows = a.below < 0 ? SIZE : 2 * SIZE;
        for (int i = p + 1; i < rows; i++) {
            int at = row(a, i) + p * LD;
            Value multiplier = EntrySteps.quotient(Value.loadPack(memory, at), pivot, reciprocal);
            multiplier.storePack(memory, at);
            if (columns > 0) {
                subtract(memory, at + LD, multiplier, Value.loadPack(memory, diagonal + LD));
            }
            if (columns > 1) {
                subtract(memory, at + 2 * LD, multiplier, Value.loadPack(memory, diagonal + 2 * LD));
            }
            if (columns > 2) {
                subtract(memory, at + 3 * LD, multiplier, Value.loadPack(memory, diagonal + 3 * LD));
            }
        }
    }

    private static void subtract(Memory memory, int at, Value a, Value b) {
        Value.loadPack(memory, at).minusProduct(a, b).storePack(memory, at);
    }

    /** Applies the multipliers of the four columns before {@code end} to the rest. */
    private static void updateColumnsFrom(int end, BlockCursor a) {
        int first = end - SIDE;
        BlockCursor rest = a.spare();
        rest.at = a.at + end * LD;
        rest.columns = SIZE - end;
        lowerTriangle(a, rest, first);
        for (int top = end; top < SIZE; top += SIDE) {
            forward(rest, a, rest, top, first, SIDE);
        }
        if (a.below >= 0) {
            BlockCursor under = rest.spare();
            BlockCursor multipliers = under.spare();
            under.at = a.below + end * LD;
            under.columns = rest.columns;
            multipliers.at = a.below;
            for (int top = 0; top < SIZE; top += SIDE) {
                forward(under, multipliers, rest, top, first, SIDE);
            }
        }
    }

    @Inline
    private static int row(BlockCursor x, int row) {
        return row < SIZE ? x.at + row * Value.lanes() : x.below + (row - SIZE) * Value.lanes();
    }

    private static void choosePivots(BlockCursor a, int p, BlockPivots pivots) {
        int rows = a.below < 0 ? SIZE : 2 * SIZE;
        Real best = entry(a, p, p).magnitude().times(Real.of(EntrySteps.THRESHOLD));
        Real chosen = Real.of(p);
        for (int i = p + 1; i < rows; i++) {
            Real candidate = entry(a, i, p).magnitude();
            Mask better = best.lessThan(candidate);
            best = best.blend(candidate, better);
            chosen = chosen.blend(Real.of(i), better);
        }
        chosen.store(pivots.candidates, 0);
        for (long rest = Real.of(p).lessThan(chosen).bits(); rest != 0; rest &= rest - 1) {
            int lane = Long.numberOfTrailingZeros(rest);
            int row = (int) Real.read(pivots.candidates, lane);
            pivots.choose(p, lane, row);
            swapRows(a, lane, p, row);
        }
    }

    private static Value entry(BlockCursor a, int i, int j) {
        return Value.loadPack(a.memory, row(a, i) + j * LD);
    }

    private static void swapRows(BlockCursor x, int lane, int first, int second) {
        if (first != second) {
            EntrySteps.swapRows(x, EntrySteps.realPart(row(x, first), lane), EntrySteps.realPart(row(x, second), lane));
        }
    }

    @Override
    public void exchange(BlockCursor x, BlockPivots pivots) {
        for (int p = 0; p < SIZE; p++) {
            for (int lane = 0; lane < Value.lanes(); lane++) {
                swapRows(x, lane, p, pivots.row(p, lane));
            }
        }
    }

    @Override
    public void solveLower(BlockCursor lu, BlockCursor x) {
        lowerTriangle(lu, x, 0);
        for (int top = SIDE; top < SIZE; top += SIDE) {
            forward(x, lu, x, top, 0, top);
            lowerTriangle(lu, x, top);
        }
    }

    @Override
    public void solveUpper(BlockCursor lu, BlockCursor x) {
        upperTriangle(lu, x, SIZE - 1);
        for (int bottom = SIZE - 1 - SIDE; bottom >= 0; bottom -= SIDE) {
            backward(x, lu, bottom);
            upperTriangle(lu, x, bottom);
        }
    }

    @Override
    public void subtractProduct(BlockCursor c, BlockCursor a, BlockCursor b) {
        for (int top = 0; top < SIZE; top += SIDE) {
            forward(c, a, b, top, 0, SIZE);
        }
    }

    private static void forward(BlockCursor c, BlockCursor a, BlockCursor b, int top, int from, int terms) {
        SquareSteps.subtractProduct(SIZE, 1, c, a, b, top, from, terms);
    }

    private static void backward(BlockCursor x, BlockCursor u, int bottom) {
        SquareSteps.subtractProduct(SIZE, -1, x, u, x, bottom, SIZE - 1, SIZE - 1 - bottom);
    }

    private static void lowerTriangle(BlockCursor lu, BlockCursor x, int top) {
        SquareSteps.solveLower(SIZE, lu, x, top);
    }

    private static void upperTriangle(BlockCursor lu, BlockCursor x, int bottom) {
        SquareSteps.solveUpper(SIZE, lu, x, bottom);
    }

    @Override
    public void clear(BlockCursor x) {
        EntrySteps.clear(x);
    }
}
