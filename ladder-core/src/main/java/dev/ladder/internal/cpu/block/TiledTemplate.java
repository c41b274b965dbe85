package dev.ladder.internal.cpu.block;

import static dev.ladder.internal.cpu.block.Tiles.BACKWARD;
import static dev.ladder.internal.cpu.block.Tiles.FORWARD;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/**
 * Dense kernels with adjacent rows of one system in the lanes. They are left-looking, so all but the triangles that
 * fit one pack is a tiled product. Rows of padding are computed too, but never read into other rows.
 */
final class TiledTemplate implements DenseKernel {
    @Override
    public void weigh(Pivots pivots, Panel a, Panel b, Panel c) {
        Entries.weigh(pivots, a, b, c);
    }

    @Override
    public boolean factor(Panel a, Pivots pivots) {
        return factor(a, pivots, false);
    }

    @Override
    public void factorWithExchanges(Panel a, Pivots pivots) {
        factor(a, pivots, true);
    }

    private static boolean factor(Panel a, Pivots pivots, boolean exchanging) {
        boolean small = true;
        int width = Math.max(Value.lanes(), 8);
        Panel group = a.spare();
        Panel under = group.spare();
        Panel multipliers = under.spare();
        for (int first = 0; first < a.size; first += width) {
            group.at = a.at + first * a.ld;
            group.columns = Math.min(width, a.size - first);
            solveLower(a, group, first);
            forward(group, a, group, first, a.height, 0, first);
            if (a.below >= 0) {
                multipliers.at = a.below;
                under.at = a.below + first * a.ld;
                under.columns = group.columns;
                forward(under, multipliers, group, 0, a.height, 0, first);
            }
            for (int p = first; p < first + group.columns; p++) {
                if (exchanging) {
                    choosePivot(a, p, pivots);
                }
                small &= eliminate(a, p, first + group.columns, pivots);
            }
        }
        return small;
    }

    /** Makes the multipliers of column p, and updates the columns after it up to {@code end}. Says if they are small. */
    private static boolean eliminate(Panel a, int p, int end, Pivots pivots) {
        boolean small = true;
        Memory memory = a.memory;
        int ld = a.ld;
        Value pivot = Entries.broadcast(memory, a.at + p * ld, p);
        Value reciprocal = Entries.invertPivot(pivot, pivots, p);
        int rows = a.below < 0 ? a.height : 2 * a.height;
        for (int i = (p + 1) & -Value.lanes(); i < rows; i += Value.lanes()) {
            int at = pack(a, i);
            Mask done = Real.laneNumbers().lessThan(Real.of(p + 1 - i));
            Value entry = Value.loadPack(memory, at + p * ld);
            Value quotient = Entries.quotient(entry, pivot, reciprocal);
            quotient.blend(entry, done).storePack(memory, at + p * ld);
            Value multiplier = quotient.blend(Value.constant(0), done);
            small &= Entries.isSmall(multiplier).all();
            for (int j = (p + 1) * ld; j < end * ld; j += ld) {
                Value.loadPack(memory, at + j)
                        .minusProduct(multiplier, Entries.broadcast(memory, a.at + j, p))
                        .storePack(memory, at + j);
            }
        }
        return small;
    }

    /** Returns the pack that starts i scalars down a block and the one below it. */
    @Inline
    private static int pack(Panel x, int i) {
        return i < x.height ? x.at + i : x.below + i - x.height;
    }

    private static void choosePivot(Panel a, int p, Pivots pivots) {
        int rows = a.below < 0 ? a.height : 2 * a.height;
        Panel weights = pivots.weights;
        Value own = Entries.broadcast(a.memory, a.at + p * a.ld, p);
        Real ownMerit = Entries.merit(own, Entries.broadcast(weights.memory, weights.at, p), pivots);
        Real merits = ownMerit;
        Real chosen = Real.of(p);
        boolean contested = false;
        int top = (p + 1) & -Value.lanes();
        for (int i = top; i < rows; i += Value.lanes()) {
            Real row = Real.laneNumbers().plus(Real.of(i < a.height ? i : i - a.height + a.size));
            Value entry = Value.loadPack(a.memory, pack(a, i) + p * a.ld);
            Real candidate = Entries.merit(entry, Value.loadPack(weights.memory, pack(weights, i)), pivots);
            Mask inRange = Real.of(p).lessThan(row).and(row.lessThan(Real.of(i < a.height ? a.size : 2 * a.size)));
            if (ownMerit.lessThan(candidate).and(inRange).any()) {
                Mask larger = own.magnitude().lessThan(entry.magnitude());
                Mask better = merits.lessThan(candidate).and(larger).and(inRange);
                merits = merits.blend(candidate, better);
                chosen = chosen.blend(row, better);
                contested = true;
            }
        }
        if (!contested) {
            return;
        }
        int row = p;
        double best = -1;
        for (int lane = 0; lane < Value.lanes(); lane++) {
            double merit = merits.lane(lane);
            int candidate = (int) chosen.lane(lane);
            if (merit > best || (merit == best && candidate < row)) {
                best = merit;
                row = candidate;
            }
        }
        if (row != p) {
            pivots.choose(p, 0, row);
            swapRows(a, p, row);
            swapRows(weights, p, row);
        }
        for (int i = top; i < rows; i += Value.lanes()) {
            Entries.reweigh(Value.loadPack(a.memory, pack(a, i) + p * a.ld), pack(weights, i), Real.of(best), pivots);
        }
    }

    private static void swapRows(Panel x, int first, int second) {
        if (first != second) {
            int other = second < x.size ? Entries.realPart(x.at, second) : Entries.realPart(x.below, second - x.size);
            Entries.swapRows(x, Entries.realPart(x.at, first), other);
        }
    }

    @Override
    public void exchange(Panel x, Pivots pivots) {
        for (int p = 0; p < x.size; p++) {
            swapRows(x, p, pivots.row(p, 0));
        }
    }

    @Override
    public void solveLower(Panel lu, Panel x) {
        solveLower(lu, x, x.size);
    }

    private static void solveLower(Panel lu, Panel x, int rows) {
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

    private static void lowerTriangle(Panel lu, Panel x, int top) {
        Memory memory = x.memory;
        int end = x.at + top + x.columns * x.ld;
        int rows = Math.min(Value.lanes(), x.size - top);
        for (int p = 0; p < rows - 1; p++) {
            Value multiplier = Value.loadPack(lu.memory, lu.at + top + (top + p) * lu.ld)
                    .blend(Value.constant(0), Real.laneNumbers().lessThan(Real.of(p + 1)));
            for (int at = x.at + top; at < end; at += x.ld) {
                Value.loadPack(memory, at)
                        .minusProduct(multiplier, Entries.broadcast(memory, at, p))
                        .storePack(memory, at);
            }
        }
    }

    @Override
    public void solveUpper(Panel lu, Panel x) {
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

    private static void upperTriangle(Panel lu, Panel x, int top) {
        Memory memory = x.memory;
        int end = x.at + top + x.columns * x.ld;
        for (int p = Math.min(Value.lanes(), x.size - top) - 1; p >= 0; p--) {
            int column = lu.at + top + (top + p) * lu.ld;
            Value pivot = Entries.broadcast(lu.memory, column, p);
            Value reciprocal = pivot.reciprocal();
            Mask own = Real.laneNumbers().equalTo(Real.of(p));
            Value above = Value.constant(0)
                    .blend(Value.loadPack(lu.memory, column), Real.laneNumbers().lessThan(Real.of(p)));
            for (int at = x.at + top; at < end; at += x.ld) {
                Value solved = Entries.quotient(Entries.broadcast(memory, at, p), pivot, reciprocal);
                Value.loadPack(memory, at)
                        .minusProduct(above, solved)
                        .blend(solved, own)
                        .storePack(memory, at);
            }
        }
    }

    @Override
    public void subtractProduct(Panel c, Panel a, Panel b) {
        forward(c, a, b, 0, c.height, 0, c.size);
    }

    /** c(top:bottom, :) -= a(top:bottom, from:to) b(from:to, :) */
    private static void forward(Panel c, Panel a, Panel b, int top, int bottom, int from, int to) {
        int i = from < to ? top : bottom;
        for (; Value.parts() == 1 && i + Value.lanes() < bottom; i += 2 * Value.lanes()) {
            Tiles.twoPacks(FORWARD, c, a, b, i, from, to);
        }
        for (; i < bottom; i += Value.lanes()) {
            Tiles.onePack(FORWARD, c, a, b, i, from, to);
        }
    }

    /** x(top:bottom, :) -= u(top:bottom, bottom:to) x(bottom:to, :), last term first. */
    private static void backward(Panel x, Panel u, int top, int bottom, int to) {
        int i = bottom < to ? top : bottom;
        for (; Value.parts() == 1 && i + Value.lanes() < bottom; i += 2 * Value.lanes()) {
            Tiles.twoPacks(BACKWARD, x, u, x, i, bottom, to);
        }
        for (; i < bottom; i += Value.lanes()) {
            Tiles.onePack(BACKWARD, x, u, x, i, bottom, to);
        }
    }

    @Override
    public void clear(Panel x) {
        Entries.clear(x);
    }

    @Override
    public long notFinite(Panel x) {
        return Entries.notFinite(x) == 0 ? 0 : 1;
    }
}
