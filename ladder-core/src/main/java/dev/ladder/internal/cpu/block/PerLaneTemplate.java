package dev.ladder.internal.cpu.block;

import static dev.ladder.internal.cpu.block.Tiles.BACKWARD;
import static dev.ladder.internal.cpu.block.Tiles.FORWARD;
import static dev.ladder.internal.cpu.block.Tiles.PACKS;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** Dense kernels with a system in each lane: the textbook loops, on packs. */
final class PerLaneTemplate implements DenseKernel {
    @Override
    public void factor(Panel a, Pivots pivots) {
        Memory memory = a.memory;
        int lanes = Value.lanes();
        int ld = a.ld;
        for (int p = 0; p < a.size; p++) {
            if (pivots.enabled) {
                choosePivots(a, p, pivots);
            }
            int diagonal = a.at + p * ld + p * lanes;
            Value pivot = Value.loadPack(memory, diagonal);
            Value reciprocal = Entries.invertPivot(pivot, pivots, p);
            int rows = a.below < 0 ? a.size : 2 * a.size;
            int right = (a.size - p) * ld;
            for (int i = p + 1; i < rows; i++) {
                int at = row(a, i) + p * ld;
                Value multiplier = Entries.quotient(Value.loadPack(memory, at), pivot, reciprocal);
                multiplier.storePack(memory, at);
                for (int j = ld; j < right; j += ld) {
                    Value.loadPack(memory, at + j)
                            .minusProduct(multiplier, Value.loadPack(memory, diagonal + j))
                            .storePack(memory, at + j);
                }
            }
        }
    }

    @Inline
    private static int row(Panel x, int row) {
        return row < x.size ? x.at + row * Value.lanes() : x.below + (row - x.size) * Value.lanes();
    }

    private static void choosePivots(Panel a, int p, Pivots pivots) {
        int rows = a.below < 0 ? a.size : 2 * a.size;
        Real largest = Value.loadPack(a.memory, row(a, p) + p * a.ld).magnitude();
        Real chosen = Real.of(p);
        for (int i = p + 1; i < rows; i++) {
            Real candidate = Value.loadPack(a.memory, row(a, i) + p * a.ld).magnitude();
            Mask larger = largest.lessThan(candidate);
            largest = largest.blend(candidate, larger);
            chosen = chosen.blend(Real.of(i), larger);
        }
        if (chosen.equalTo(Real.of(p)).all()) {
            return;
        }
        for (int lane = 0; lane < Value.lanes(); lane++) {
            int row = (int) chosen.lane(lane);
            pivots.choose(p, lane, row);
            swapRows(a, lane, p, row);
        }
    }

    private static void swapRows(Panel x, int lane, int first, int second) {
        if (first != second) {
            Entries.swapRows(x, Entries.realPart(row(x, first), lane), Entries.realPart(row(x, second), lane));
        }
    }

    @Override
    public void exchange(Panel x, Pivots pivots) {
        for (int p = 0; p < x.size; p++) {
            for (int lane = 0; lane < Value.lanes(); lane++) {
                swapRows(x, lane, p, pivots.row(p, lane));
            }
        }
    }

    @Override
    public void solveLower(Panel lu, Panel x) {
        for (int i = 1; i < x.size; i++) {
            Tiles.onePack(PACKS, FORWARD, x, lu, x, i * Value.lanes(), 0, i);
        }
    }

    @Override
    public void solveUpper(Panel lu, Panel x) {
        for (int i = x.size - 1; i >= 0; i--) {
            int top = i * Value.lanes();
            if (i < x.size - 1) {
                Tiles.onePack(PACKS, BACKWARD, x, lu, x, top, i + 1, x.size);
            }
            Value pivot = Value.loadPack(lu.memory, lu.at + top + i * lu.ld);
            Value reciprocal = pivot.reciprocal();
            int end = x.at + top + x.columns * x.ld;
            for (int at = x.at + top; at < end; at += x.ld) {
                Entries.quotient(Value.loadPack(x.memory, at), pivot, reciprocal).storePack(x.memory, at);
            }
        }
    }

    @Override
    public void subtractProduct(Panel c, Panel a, Panel b) {
        int i = 0;
        for (; Value.parts() == 1 && i + 2 <= c.size; i += 2) {
            Tiles.twoPacks(PACKS, FORWARD, c, a, b, i * Value.lanes(), 0, c.size);
        }
        for (; i < c.size; i++) {
            Tiles.onePack(PACKS, FORWARD, c, a, b, i * Value.lanes(), 0, c.size);
        }
    }

    @Override
    public void clear(Panel x) {
        Entries.clear(x);
    }

    @Override
    public long notFinite(Panel x) {
        return Entries.notFinite(x);
    }
}
