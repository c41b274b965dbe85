package dev.ladder.internal.cpu.sparse.supernodal;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** The steps of a factorization that go entry by entry, on one lane: they feed the {@link TileKernel}. */
@Template(widest = Template.Width.SCALAR)
final class PanelEntries {
    static final Variants<PanelEntries> VARIANTS = Variants.of(PanelEntries.class);

    /** Copies one group of the matrix's entries, scaled, into the store, and returns the largest magnitude or NaN. */
    double place(PanelStore store, int group, Memory matrix, double[] rowScales) {
        PanelPlacement placement = store.placement;
        Memory values = store.values;
        int start = store.block(Math.min(group, store.panels.count));
        double largest = 0;
        double sum = 0;
        for (int k = placement.starts[group], end = placement.starts[group + 1]; k < end; k++) {
            Value entry = Value.load(matrix, placement.sources[k]);
            if (!store.hermitian) {
                entry = entry.scaledBy(Real.of(rowScales[placement.rows[k]]));
                double magnitude = entry.magnitude().lane(0);
                largest = magnitude > largest ? magnitude : largest;
                sum += magnitude;
            }
            withoutNegativeZeros(entry).store(values, start + placement.offsets[k]);
        }
        return sum < Double.POSITIVE_INFINITY ? largest : Double.NaN;
    }

    /** Vectors add zeros to entries that one lane passes over, which would change -0 on one tier only. */
    private static Value withoutNegativeZeros(Value value) {
        return value.plus(Value.constant(0));
    }

    /** Packs B, whose first row is at {@code first}, into the product's strips; for Cholesky, its conjugate. */
    void packStrips(PanelStore store, PackedB packed, int first) {
        Memory values = store.values;
        Memory strips = packed.strips;
        int depth = packed.depth;
        int width = packed.stripWidth;
        int step = width * Value.parts();
        for (int strip = 0; strip < packed.stripCount; strip++) {
            int start = strip * depth * step;
            int from = packed.stripRows[strip];
            int to = packed.stripRows[strip + 1];
            if (to - from < width) {
                PanelStore.clear(strips, start * Value.parts(), (start + depth * step) * Value.parts());
            }
            for (int row = from; row < to; row++) {
                int source = first + row * depth;
                int at = start + packed.columns[row] - packed.stripColumns[strip];
                for (int k = 0; k < depth; k++) {
                    Value b = Value.load(values, source + k);
                    if (Value.parts() == 2) {
                        b = store.hermitian ? b.conjugate() : b;
                        Value.of(b.im().negate(), b.re()).store(strips, at + width);
                    }
                    b.store(strips, at);
                    at += step;
                }
            }
        }
    }

    /** Returns |re| + |im| of one entry. */
    double magnitude(Memory values, int at) {
        return Value.load(values, at).magnitude().lane(0);
    }

    /** Returns which of {@code count} entries, {@code step} apart, is the first of the largest magnitude. */
    int indexOfLargest(Memory values, int first, int step, int count) {
        int index = 0;
        double largest = 0;
        for (int k = 0; k < count; k++) {
            double magnitude = Value.load(values, first + k * step).magnitude().lane(0);
            if (magnitude > largest) {
                largest = magnitude;
                index = k;
            }
        }
        return index;
    }

    /** Exchanges two runs of {@code count} entries, {@code step} apart. */
    void exchange(Memory values, int first, int second, int step, int count) {
        for (int k = 0; k < count; k++) {
            Value held = Value.load(values, first + k * step);
            Value.copy(values, second + k * step, values, first + k * step);
            held.store(values, second + k * step);
        }
    }

    /**
     * Finishes column k of a diagonal block: it becomes a column of L. Row k of U goes to {@code pivotRow}, from k + 1
     * on, and entry k there is cleared.
     *
     * @return whether the pivot is finite and nonzero; for Cholesky, positive
     */
    boolean divideColumn(PanelStore store, int panel, int k, Memory pivotRow) {
        Memory values = store.values;
        int width = store.panels.width(panel);
        int diagonal = store.block(panel) + k * width + k;
        Value pivot = Value.load(values, diagonal);
        if (store.hermitian) {
            pivot = Value.of(pivot.re().sqrt(), Real.of(0));
            pivot.store(values, diagonal);
        }
        Value reciprocal = pivot.reciprocal();
        Value.constant(0).store(pivotRow, k);
        for (int i = 1; i < width - k; i++) {
            Value multiplier = withoutNegativeZeros(
                    Value.load(values, diagonal + i * width).times(reciprocal));
            multiplier.store(values, diagonal + i * width);
            Value upper = store.hermitian ? multiplier.conjugate() : Value.load(values, diagonal + i);
            upper.store(pivotRow, k + i);
        }
        double size = pivot.magnitude().lane(0);
        return size > 0 && size < Double.POSITIVE_INFINITY;
    }

    /** Writes U's diagonal, or the squares of Cholesky's. */
    void copyPivots(PanelStore store, Memory pivots) {
        for (int panel = 0; panel < store.panels.count; panel++) {
            int width = store.panels.width(panel);
            for (int k = 0; k < width; k++) {
                Value diagonal = Value.load(store.values, store.block(panel) + k * (width + 1));
                Value pivot = store.hermitian ? diagonal.times(diagonal) : diagonal;
                pivot.store(pivots, store.panels.starts[panel] + k);
            }
        }
    }

    /** Lays out the diagonal block's U for {@link TileKernel#solveRows}. */
    void packUpperTriangle(PanelStore store, int panel, Memory triangle) {
        Memory values = store.values;
        int width = store.panels.width(panel);
        int block = store.block(panel);
        for (int j = 0; j < width; j++) {
            for (int k = 0; k < j; k++) {
                Value entry = store.hermitian
                        ? Value.load(values, block + j * width + k).conjugate()
                        : Value.load(values, block + k * width + j);
                entry.negate().store(triangle, j * width + k);
            }
            Value.load(values, block + j * width + j).reciprocal().store(triangle, j * width + j);
        }
    }

    /** Lays out the transpose of the diagonal block's unit L for {@link TileKernel#solveRows}. */
    void packUnitLowerTriangle(PanelStore store, int panel, Memory triangle) {
        Memory values = store.values;
        int width = store.panels.width(panel);
        int block = store.block(panel);
        for (int j = 0; j < width; j++) {
            for (int k = 0; k < j; k++) {
                Value.load(values, block + j * width + k).negate().store(triangle, j * width + k);
            }
            Value.constant(1).store(triangle, j * width + j);
        }
    }
}
