package dev.ladder.internal.cpu.wide;

import static dev.ladder.internal.cpu.wide.Cells.get;
import static dev.ladder.internal.cpu.wide.Cells.put;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * Crout's elimination of bands in {@link BandPlanes}, a system to a lane: A = L U, where U has a unit diagonal. Column j
 * becomes that of L, with the pivot's reciprocal on top, and row j that of U. Results hold a bit for each lane.
 */
@Template
final class WideBandKernel {
    static final Variants<WideBandKernel> VARIANTS = Variants.of(WideBandKernel.class);

    /** Writes the zeros after the columns and rows, and copies each diagonal entry to the start of its row. */
    void prepare(BandPlanes a, int from, int to, boolean hermitian) {
        Memory memory = a.memory;
        for (int j = from; j < to; j++) {
            int column = a.columns + j * a.columnStep;
            int row = a.rows + j * a.rowStep;
            put(memory, row, get(memory, column));
            clearAfter(memory, column + a.below, a.zeros);
            clearAfter(memory, row + a.above, hermitian ? BandPlanes.RUN - 1 : a.zeros);
        }
    }

    @Inline
    private static void clearAfter(Memory memory, int last, int zeros) {
        put(memory, last + 3, Real.of(0));
        put(memory, last + 1, Real.of(0));
        put(memory, last + 2, Real.of(0));
        for (int t = zeros; t != BandPlanes.RUN - 1; t--) {
            put(memory, last + t, Real.of(0));
        }
    }

    /** Returns where the rest of each row weighs less than a share of its diagonal entry. */
    long isDominant(BandPlanes a, int from, int to, boolean hermitian, double share) {
        Memory memory = a.memory;
        long lanes = -1;
        for (int j = from; j < to; j++) {
            int column = a.columns + j * a.columnStep;
            int row = a.rows + j * a.rowStep;
            Real left = sizes(memory, column, 1 - a.columnStep, Math.min(a.below, j));
            Real right = sizes(memory, hermitian ? column : row, 1, Math.min(a.above, a.order - 1 - j));
            lanes &= left.plus(right)
                    .lessThan(Cells.size(get(memory, row)).times(Real.of(share)))
                    .bits();
        }
        return lanes;
    }

    /** Adds the sizes of so many entries after the one at {@code start}. */
    private static Real sizes(Memory memory, int start, int step, int count) {
        Real sum = Real.of(0);
        int last = start + count * step;
        for (int at = start; at != last; ) {
            at += step;
            sum = sum.plus(get(memory, at).magnitude());
        }
        return sum;
    }

    void factor(BandPlanes a, int from, int to) {
        Memory memory = a.memory;
        for (int j = from; j < to; j++) {
            int column = a.columns + j * a.columnStep;
            int row = a.rows + j * a.rowStep;
            update(memory, column, a.columnStep, a.below, 0, row, a.rowStep, Math.min(a.above, j));
            update(memory, row, a.rowStep, a.above, 1, column, a.columnStep, Math.min(a.below, j));
            Value reciprocal = get(memory, column).reciprocal();
            put(memory, column, reciprocal);
            for (int t = a.above; t != 0; t--) {
                put(memory, row + t, get(memory, row + t).times(reciprocal));
            }
        }
    }

    /** A row of U is the conjugate of its column over the pivot. Returns where all pivots are positive. */
    long factorHermitian(BandPlanes a, int from, int to) {
        Memory memory = a.memory;
        long lanes = -1;
        for (int j = from; j < to; j++) {
            int column = a.columns + j * a.columnStep;
            int row = a.rows + j * a.rowStep;
            update(memory, column, a.columnStep, a.below, 0, row, a.rowStep, Math.min(a.above, j));
            Real pivot = get(memory, column).re();
            Real reciprocal = Real.of(1).dividedBy(pivot);
            lanes &= Real.of(0).lessThan(pivot).bits();
            put(memory, column, reciprocal);
            for (int t = a.above; t != 0; t--) {
                put(memory, row + t, get(memory, column + t).conjugate().scaledBy(reciprocal));
            }
        }
        return lanes;
    }

    /**
     * Updates column j, at {@code line}, from entry {@code first} on: L(i, j) -= sum L(i, k) U(k, j), over up to so many
     * terms. With the roles exchanged, it updates row j. Entries beyond the matrix affect none inside it.
     */
    @Inline
    private static void update(
            Memory memory, int line, int lineStep, int width, int first, int other, int otherStep, int most) {
        int step = lineStep - 1;
        for (int t = first; t < width && most > 0; t += BandPlanes.RUN) {
            int terms = Math.min(width - t, most);
            int target = line + t;
            int at = target - terms * step;
            int factorAt = other - terms * (otherStep - 1);
            Value c0 = get(memory, target);
            Value c3 = get(memory, target + 3);
            Value c1 = get(memory, target + 1);
            Value c2 = get(memory, target + 2);
            do {
                Value factor = get(memory, factorAt);
                c0 = c0.minusProduct(factor, get(memory, at));
                c3 = c3.minusProduct(factor, get(memory, at + 3));
                c1 = c1.minusProduct(factor, get(memory, at + 1));
                c2 = c2.minusProduct(factor, get(memory, at + 2));
                at += step;
                factorAt += otherStep - 1;
            } while (at != target);
            put(memory, target, c0);
            put(memory, target + 1, c1);
            put(memory, target + 2, c2);
            put(memory, target + 3, c3);
        }
    }

    /**
     * As {@link #factor} or {@link #factorHermitian}, and with their bits, for one system whose adjacent entries take the
     * lanes. There must be as many zeros after each column and row.
     */
    boolean factorAlong(BandPlanes a, int from, int to, boolean hermitian) {
        Memory memory = a.memory;
        boolean positive = true;
        for (int j = from; j < to; j++) {
            int column = a.columns + j * a.columnStep;
            int row = a.rows + j * a.rowStep;
            updateAlong(memory, column, a.columnStep, a.below, 0, row, a.rowStep, Math.min(a.above, j));
            if (hermitian) {
                positive &= mirrorAlong(memory, column, row, a.above);
            } else {
                updateAlong(memory, row, a.rowStep, a.above, 1, column, a.columnStep, Math.min(a.below, j));
                divideAlong(memory, column, row, a.above);
            }
        }
        return positive;
    }

    /** Takes two vectors at a time, to overlap their sums. The second lies outside the band of the farthest terms. */
    private static void updateAlong(
            Memory memory, int line, int lineStep, int width, int first, int other, int otherStep, int most) {
        int lanes = Value.lanes();
        for (int t = first; t < width && most > 0; t += 2 * lanes) {
            int terms = Math.min(width - t, most);
            int shared = Math.min(width - t - lanes, most);
            int target = line + t;
            int at = target - terms * (lineStep - 1);
            int factorAt = other - terms * (otherStep - 1);
            Value sum = Value.load(memory, target);
            for (int end = target - Math.max(shared, 0) * (lineStep - 1); at != end; at += lineStep - 1) {
                sum = sum.minusProduct(Value.broadcast(memory, factorAt), Value.load(memory, at));
                factorAt += otherStep - 1;
            }
            if (shared > 0) {
                Value next = Value.load(memory, target + lanes);
                for (; at != target; at += lineStep - 1) {
                    Value factor = Value.broadcast(memory, factorAt);
                    next = next.minusProduct(factor, Value.load(memory, at + lanes));
                    sum = sum.minusProduct(factor, Value.load(memory, at));
                    factorAt += otherStep - 1;
                }
                next.store(memory, target + lanes);
            }
            sum.store(memory, target);
        }
    }

    private static boolean mirrorAlong(Memory memory, int column, int row, int width) {
        long place = (long) column * Value.parts();
        double pivot = Real.read(memory, place);
        // A quotient of floats rounds the same by way of a double.
        Real.write(memory, place, 1 / pivot);
        if (Value.parts() == 2) {
            Real.write(memory, place + 1, 0);
        }
        Real reciprocal = Real.of(1 / pivot);
        for (int t = 0; t < width; t += Value.lanes()) {
            Value.load(memory, column + 1 + t).conjugate().scaledBy(reciprocal).store(memory, row + 1 + t);
        }
        return pivot > 0;
    }

    private static void divideAlong(Memory memory, int column, int row, int width) {
        Value reciprocal = Value.broadcast(memory, column).reciprocal();
        Real.write(memory, (long) column * Value.parts(), reciprocal.re().lane(0));
        if (Value.parts() == 2) {
            Real.write(memory, 2L * column + 1, reciprocal.im().lane(0));
        }
        for (int t = 0; t < width; t += Value.lanes()) {
            Value.load(memory, row + 1 + t).times(reciprocal).store(memory, row + 1 + t);
        }
    }

    /** Copies so many packs. */
    void copy(Memory from, int read, int readStep, Memory to, int written, int writeStep, int count) {
        for (int end = read + count * readStep; read != end; read += readStep, written += writeStep) {
            put(to, written, get(from, read));
        }
    }
}
