package dev.ladder.internal.cpu.block.dense;

import static dev.ladder.internal.cpu.block.dense.TileProduct.BACKWARD;
import static dev.ladder.internal.cpu.block.dense.TileProduct.FORWARD;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * Dense kernels with adjacent rows of one system in the lanes. They are left-looking, so all but the triangles that
 * fit one pack is a tiled product. Rows of padding are computed too, but never read into other rows.
 */
@Template(parameters = {0, 8, 16, 24, 32, 36, 40, 48, 56, 64, 68, 72, 80})
final class TiledKernel implements DenseKernel {
    /** The leading dimension of every block. As a constant, it takes the bounds checks and address sums out of loops. */
    @Inline
    private static int ld(BlockCursor any) {
        return Variants.parameter() > 0 ? Variants.parameter() : any.ld;
    }

    @Override
    public long weigh(BlockRows rows, int k, double share, Extremes diagonal) {
        return EntrySteps.weigh(false, rows.diagonal.size, ld(rows.diagonal), rows, k, share, diagonal);
    }

    @Override
    public void factor(BlockCursor a, BlockPivots pivots) {
        factor(a, pivots, false);
    }

    @Override
    public void factorWithExchanges(BlockCursor a, BlockPivots pivots) {
        factor(a, pivots, true);
    }

    private static void factor(BlockCursor a, BlockPivots pivots, boolean exchanging) {
        int width = Math.max(Value.lanes(), 8);
        BlockCursor group = a.spare();
        BlockCursor under = group.spare();
        BlockCursor multipliers = under.spare();
        for (int first = 0; first < a.size; first += width) {
            group.at = a.at + first * ld(a);
            group.columns = Math.min(width, a.size - first);
            solveLower(a, group, first);
            forward(group, a, group, first, a.height, 0, first);
            if (a.below >= 0) {
                multipliers.at = a.below;
                under.at = a.below + first * ld(a);
                under.columns = group.columns;
                forward(under, multipliers, group, 0, a.height, 0, first);
            }
            for (int p = first; p < first + group.columns; p++) {
                if (exchanging) {
                    choosePivot(a, p, pivots);
                }
                eliminate(a, p, first + group.columns, pivots);
            }
        }
    }

    /** Makes the multipliers of column p, and updates the columns after it up to {@code end}. */
    private static void eliminate(BlockCursor a, int p, int end, BlockPivots pivots) {
        int column = p * ld(a);
        Value pivot = EntrySteps.broadcast(a.memory, a.at + column, p);
        Value reciprocal = pivot.reciprocal();
        EntrySteps.checkPivot(pivot, reciprocal, pivots, p);
        int i = (p + 1) & -Value.lanes();
        if (i <= p) {
            Value entry = Value.loadPack(a.memory, a.at + column + i);
            Mask done = Real.laneNumbers().lessThan(Real.of(p + 1 - i));
            Value quotient = EntrySteps.quotient(entry, pivot, reciprocal);
            Value multiplier = quotient.blend(Value.constant(0), done);
            quotient.blend(entry, done).storePack(a.memory, a.at + column + i);
            update(a, a.at + i, p, end, multiplier);
            i += Value.lanes();
        }
        for (int rows = a.below < 0 ? a.height : 2 * a.height; i != rows; i += Value.lanes()) {
            int at = pack(a, i);
            Value multiplier = EntrySteps.quotient(Value.loadPack(a.memory, at + column), pivot, reciprocal);
            multiplier.storePack(a.memory, at + column);
            update(a, at, p, end, multiplier);
        }
    }

    /** Subtracts a multiple of row p from a pack of rows, between columns p and {@code end}. */
    private static void update(BlockCursor a, int rows, int p, int end, Value multiplier) {
        Memory memory = a.memory;
        int top = a.at;
        for (int j = (p + 1) * ld(a); j < end * ld(a); j += ld(a)) {
            Value.loadPack(memory, rows + j)
                    .minusProduct(multiplier, EntrySteps.broadcast(memory, top + j, p))
                    .storePack(memory, rows + j);
        }
    }

    /** Returns the pack that starts i scalars down a block and the one below it. */
    @Inline
    private static int pack(BlockCursor x, int i) {
        return i < x.height ? x.at + i : x.below + i - x.height;
    }

    private static void choosePivot(BlockCursor a, int p, BlockPivots pivots) {
        int rows = a.below < 0 ? a.height : 2 * a.height;
        Real sizes =
                EntrySteps.broadcast(a.memory, a.at + p * ld(a), p).magnitude().times(Real.of(EntrySteps.THRESHOLD));
        Real chosen = Real.of(p);
        for (int i = (p + 1) & -Value.lanes(); i < rows; i += Value.lanes()) {
            Real row = Real.laneNumbers().plus(Real.of(i < a.height ? i : i - a.height + a.size));
            Real candidate = Value.loadPack(a.memory, pack(a, i) + p * ld(a)).magnitude();
            Mask inRange = Real.of(p).lessThan(row).and(row.lessThan(Real.of(i < a.height ? a.size : 2 * a.size)));
            Mask better = sizes.lessThan(candidate).and(inRange);
            sizes = sizes.blend(candidate, better);
            chosen = chosen.blend(row, better);
        }
        chosen.store(pivots.candidates, 0);
        sizes.store(pivots.candidates, Real.lanes());
        int row = p;
        double best = -1;
        for (long rest = Real.of(p).lessThan(chosen).bits(); rest != 0; rest &= rest - 1) {
            int lane = Long.numberOfTrailingZeros(rest);
            double size = Real.read(pivots.candidates, Real.lanes() + lane);
            int candidate = (int) Real.read(pivots.candidates, lane);
            if (size > best || (size == best && candidate < row)) {
                best = size;
                row = candidate;
            }
        }
        if (row != p) {
            pivots.choose(p, 0, row);
            swapRows(a, p, row);
        }
    }

    private static void swapRows(BlockCursor x, int first, int second) {
        if (first != second) {
            int other =
                    second < x.size ? EntrySteps.realPart(x.at, second) : EntrySteps.realPart(x.below, second - x.size);
            EntrySteps.swapRows(x, EntrySteps.realPart(x.at, first), other);
        }
    }

    @Override
    public void exchange(BlockCursor x, BlockPivots pivots) {
        for (int p = 0; p < x.size; p++) {
            swapRows(x, p, pivots.row(p, 0));
        }
    }

    @Override
    public void solveLower(BlockCursor lu, BlockCursor x) {
        if (!isColumnwise(x)) {
            solveLower(lu, x, x.size);
            return;
        }
        for (int at = x.at; at < x.at + x.columns * ld(x); at += ld(x)) {
            for (int p = 0; p < x.size - 1; p++) {
                subtractColumn(x, at, lu, p, at, p + 1, x.size);
            }
        }
    }

    /** A tile of scalars reads a matrix two rows at a time, which pays only if it serves several columns. */
    @Inline
    private static boolean isColumnwise(BlockCursor x) {
        return Value.lanes() == 1 && x.columns < TileProduct.WIDTH;
    }

    /** c(from:to) -= a(from:to, p) b(p), for the columns of scalars that start at c and b in x's memory. */
    private static void subtractColumn(BlockCursor x, int c, BlockCursor a, int p, int b, int from, int to) {
        Memory xs = x.memory;
        Memory as = a.memory;
        int column = a.at + p * ld(a);
        Value factor = EntrySteps.negated(Value.loadPack(xs, b + p));
        for (int i = from; i < to; i++) {
            Value.loadPack(xs, c + i)
                    .plusProduct(Value.loadPack(as, column + i), factor)
                    .storePack(xs, c + i);
        }
    }

    private static void solveLower(BlockCursor lu, BlockCursor x, int rows) {
        int lanes = Value.lanes();
        for (int top = 0; top < rows; top += 2 * lanes) {
            int middle = top + lanes;
            forward(x, lu, x, top, Math.min(middle + lanes, (rows + lanes - 1) & -lanes), 0, top);
            lowerTriangle(lu, x, top);
            if (middle < rows) {
                forward(x, lu, x, middle, middle + lanes, top, middle);
                lowerTriangle(lu, x, middle);
            }
        }
    }

    private static void lowerTriangle(BlockCursor lu, BlockCursor x, int top) {
        Memory memory = x.memory;
        int end = x.at + top + x.columns * ld(lu);
        int rows = Math.min(Value.lanes(), x.size - top);
        for (int p = 0; p < rows - 1; p++) {
            Value multiplier = Value.loadPack(lu.memory, lu.at + top + (top + p) * ld(lu))
                    .blend(Value.constant(0), Real.laneNumbers().lessThan(Real.of(p + 1)));
            for (int at = x.at + top; at < end; at += ld(lu)) {
                Value.loadPack(memory, at)
                        .minusProduct(multiplier, EntrySteps.broadcast(memory, at, p))
                        .storePack(memory, at);
            }
        }
    }

    @Override
    public void solveUpper(BlockCursor lu, BlockCursor x) {
        if (isColumnwise(x)) {
            for (int p = x.size - 1; p >= 0; p--) {
                upperTriangle(lu, x, p);
                for (int at = x.at; at < x.at + x.columns * ld(x); at += ld(x)) {
                    subtractColumn(x, at, lu, p, at, 0, p);
                }
            }
            return;
        }
        int lanes = Value.lanes();
        for (int bottom = x.height; bottom > 0; bottom -= 2 * lanes) {
            int middle = bottom - lanes;
            backward(x, lu, Math.max(middle - lanes, 0), bottom, x.size);
            upperTriangle(lu, x, middle);
            if (middle > 0) {
                backward(x, lu, middle - lanes, middle, Math.min(bottom, x.size));
                upperTriangle(lu, x, middle - lanes);
            }
        }
    }

    private static void upperTriangle(BlockCursor lu, BlockCursor x, int top) {
        Memory memory = x.memory;
        int end = x.at + top + x.columns * ld(lu);
        for (int p = Math.min(Value.lanes(), x.size - top) - 1; p >= 0; p--) {
            int column = lu.at + top + (top + p) * ld(lu);
            Value pivot = EntrySteps.broadcast(lu.memory, column, p);
            Value reciprocal = pivot.reciprocal();
            Mask own = Real.laneNumbers().equalTo(Real.of(p));
            Value above = Value.constant(0)
                    .blend(Value.loadPack(lu.memory, column), Real.laneNumbers().lessThan(Real.of(p)));
            for (int at = x.at + top; at < end; at += ld(lu)) {
                Value solved = EntrySteps.quotient(EntrySteps.broadcast(memory, at, p), pivot, reciprocal);
                Value.loadPack(memory, at)
                        .minusProduct(above, solved)
                        .blend(solved, own)
                        .storePack(memory, at);
            }
        }
    }

    @Override
    public void subtractProduct(BlockCursor c, BlockCursor a, BlockCursor b) {
        if (!isColumnwise(c)) {
            forward(c, a, b, 0, c.height, 0, c.size);
            return;
        }
        for (int j = 0; j < c.columns * ld(c); j += ld(c)) {
            for (int p = 0; p < c.size; p++) {
                subtractColumn(c, c.at + j, a, p, b.at + j, 0, c.size);
            }
        }
    }

    /** c(top:bottom, :) -= a(top:bottom, from:to) b(from:to, :) */
    private static void forward(BlockCursor c, BlockCursor a, BlockCursor b, int top, int bottom, int from, int to) {
        product(FORWARD, c, a, b, top, bottom, from, to);
    }

    /** x(top:bottom, :) -= u(top:bottom, bottom:to) x(bottom:to, :), last term first. */
    private static void backward(BlockCursor x, BlockCursor u, int top, int bottom, int to) {
        product(BACKWARD, x, u, x, top, bottom, bottom, to);
    }

    /** A complex tile of two packs and four columns would not fit 16 registers. */
    @Inline
    private static void product(
            int direction, BlockCursor c, BlockCursor a, BlockCursor b, int top, int bottom, int from, int to) {
        int i = from < to ? top : bottom;
        while (i < bottom) {
            boolean fits = Value.parts() == 1 || c.columns < TileProduct.WIDTH;
            int packs = fits && i + Value.lanes() < bottom ? 2 : 1;
            if (c.columns >= TileProduct.WIDTH) {
                strip(direction, packs, c, a, b, i, from, to);
            }
            if (c.columns % TileProduct.WIDTH != 0) {
                rest(direction, packs, c, a, b, i, from, to);
            }
            i += packs * Value.lanes();
        }
    }

    /** Each shape has a method of its own: HotSpot's first compiler gives up on one that holds several. */
    @Inline
    private static void strip(
            int direction, int packs, BlockCursor c, BlockCursor a, BlockCursor b, int top, int from, int to) {
        if (direction == FORWARD && packs == 2) {
            forwardTwo(c, a, b, top, from, to);
        } else if (direction == FORWARD) {
            forwardOne(c, a, b, top, from, to);
        } else if (packs == 2) {
            backwardTwo(c, a, top, from, to);
        } else {
            backwardOne(c, a, top, from, to);
        }
    }

    private static void forwardTwo(BlockCursor c, BlockCursor a, BlockCursor b, int top, int from, int to) {
        TileProduct.strip(FORWARD, 2, ld(c), c, a, b, top, from, to);
    }

    private static void forwardOne(BlockCursor c, BlockCursor a, BlockCursor b, int top, int from, int to) {
        TileProduct.strip(FORWARD, 1, ld(c), c, a, b, top, from, to);
    }

    private static void backwardTwo(BlockCursor x, BlockCursor u, int top, int from, int to) {
        TileProduct.strip(BACKWARD, 2, ld(x), x, u, x, top, from, to);
    }

    private static void backwardOne(BlockCursor x, BlockCursor u, int top, int from, int to) {
        TileProduct.strip(BACKWARD, 1, ld(x), x, u, x, top, from, to);
    }

    private static void rest(
            int direction, int packs, BlockCursor c, BlockCursor a, BlockCursor b, int top, int from, int to) {
        TileProduct.rest(direction, packs, ld(c), c, a, b, top, from, to);
    }

    @Override
    public void clear(BlockCursor x) {
        EntrySteps.clear(x);
    }
}
