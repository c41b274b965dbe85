package dev.ladder.internal.cpu.sparse.supernodal;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** The register-tiled dense kernels, in which nearly all the arithmetic of a factorization is done. */
@Template
final class TileKernel {
    static final Variants<TileKernel> VARIANTS = Variants.of(TileKernel.class);

    /** The vectors across a tile of a product. Its four rows make eight accumulators, which hide an FMA's latency. */
    static final int STRIP_VECTORS = 2;

    /** The vectors of rows that a triangular solve takes at once. */
    static final int SOLVE_VECTORS = 4;

    private static final int TILE_ROWS = 4;

    /** Subtracts rows {@code from} to {@code to - 1} of A, whose row 0 is at {@code source}, times one strip. */
    void subtractStrip(Memory values, PackedB b, int source, int strip, int from, int to) {
        int depth = b.depth * Value.parts();
        int packed = strip * depth * STRIP_VECTORS * Real.lanes();
        int column = b.stripColumns[strip];
        for (int row = from; row < to; row += TILE_ROWS) {
            subtractTile(values, b, source * Value.parts() + row * depth, packed, column, row, to - row);
        }
    }

    /** Works in reals. With fewer than four rows left, it repeats the first and drops the repeats. */
    private static void subtractTile(Memory values, PackedB b, int a0, int packed, int column, int row, int left) {
        Memory strips = b.strips;
        int depth = b.depth * Value.parts();
        int a1 = left > 1 ? a0 + depth : a0;
        int a2 = left > 2 ? a0 + 2 * depth : a0;
        int a3 = left > 3 ? a0 + 3 * depth : a0;
        Real low0 = Real.of(0);
        Real low1 = low0;
        Real low2 = low0;
        Real low3 = low0;
        Real high0 = low0;
        Real high1 = low0;
        Real high2 = low0;
        Real high3 = low0;
        for (int k = 0; k < depth; k++) {
            int at = packed + k * (STRIP_VECTORS * Real.lanes());
            Real low = Real.load(strips, at);
            Real high = Real.load(strips, at + Real.lanes());
            Real a = Real.broadcast(values, a0 + k);
            low0 = a.fma(low, low0);
            high0 = a.fma(high, high0);
            a = Real.broadcast(values, a1 + k);
            low1 = a.fma(low, low1);
            high1 = a.fma(high, high1);
            a = Real.broadcast(values, a2 + k);
            low2 = a.fma(low, low2);
            high2 = a.fma(high, high2);
            a = Real.broadcast(values, a3 + k);
            low3 = a.fma(low, low3);
            high3 = a.fma(high, high3);
        }
        int[] targets = b.targetRows;
        subtract(values, targets[row] + column, low0, high0);
        if (left > 1) {
            subtract(values, targets[row + 1] + column, low1, high1);
        }
        if (left > 2) {
            subtract(values, targets[row + 2] + column, low2, high2);
        }
        if (left > 3) {
            subtract(values, targets[row + 3] + column, low3, high3);
        }
    }

    private static void subtract(Memory values, int scalar, Real low, Real high) {
        int at = scalar * Value.parts();
        Real.load(values, at).minus(low).store(values, at);
        Real.load(values, at + Real.lanes()).minus(high).store(values, at + Real.lanes());
    }

    /**
     * Subtracts from a diagonal block the product of its column k, below the diagonal, and {@code pivotRow}, which is
     * zero up to k and from the block's width on. For Cholesky it skips most of the upper triangle.
     */
    void subtractOuterProduct(PanelStore store, int panel, int k, Memory pivotRow) {
        Memory values = store.values;
        int width = store.panels.width(panel);
        int block = store.block(panel);
        int end = block + width * width;
        // Vectors start at the same columns in every step, so that each load is forwarded from one whole store.
        for (int column = (k + 1) / Value.lanes() * Value.lanes(); column < width; column += Value.lanes()) {
            Value negated = Value.load(pivotRow, column).negate();
            int firstRow = store.hermitian ? Math.max(k + 1, column) : k + 1;
            for (int row = block + firstRow * width; row < end; row += width) {
                Value multiplier = Value.broadcast(values, row + k);
                Value.load(values, row + column)
                        .plusProduct(negated, multiplier)
                        .store(values, row + column);
            }
        }
    }

    /**
     * Overwrites rows X with X T⁻¹, and returns the largest magnitude in the result.
     *
     * @param triangle column j of the upper triangular T starts at j * width, and holds its entries negated, then the
     *     reciprocal of its diagonal
     * @param packs room for {@link #SOLVE_VECTORS} vectors per column
     */
    double solveRows(Memory values, int first, int count, int width, Memory triangle, Memory packs) {
        int group = SOLVE_VECTORS * Value.lanes();
        double largest = 0;
        for (int done = 0; done < count; done += group) {
            int rows = Math.min(group, count - done);
            if (rows < group) {
                PanelStore.clear(packs, 0, width * group * Value.parts());
            }
            pack(values, first + done * width, rows, width, packs);
            largest = Math.max(largest, substitute(packs, width, triangle));
            unpack(packs, rows, width, values, first + done * width);
        }
        return largest;
    }

    /** Transposes rows, so that each has a lane. */
    private static void pack(Memory values, int first, int rows, int width, Memory packs) {
        for (int row = 0; row < rows; row++) {
            int lane = row & (Value.lanes() - 1);
            int from = first + row * width;
            for (int j = 0; j < width; j++) {
                Value.copyToLane(values, from + j, packs, j * (SOLVE_VECTORS * Value.lanes()) + row - lane, lane);
            }
        }
    }

    private static void unpack(Memory packs, int rows, int width, Memory values, int first) {
        for (int row = 0; row < rows; row++) {
            int lane = row & (Value.lanes() - 1);
            int to = first + row * width;
            for (int j = 0; j < width; j++) {
                Value.copyFromLane(packs, j * (SOLVE_VECTORS * Value.lanes()) + row - lane, lane, values, to + j);
            }
        }
    }

    /** x(j) = (x(j) - the sum over k < j of x(k) T(k, j)) / T(j, j). */
    private static double substitute(Memory packs, int width, Memory triangle) {
        Real largest = Real.of(0);
        for (int j = 0; j < width; j++) {
            int at = j * (SOLVE_VECTORS * Value.lanes());
            int column = j * width;
            Value x0 = Value.loadPack(packs, at);
            Value x1 = Value.loadPack(packs, at + Value.lanes());
            Value x2 = Value.loadPack(packs, at + 2 * Value.lanes());
            Value x3 = Value.loadPack(packs, at + 3 * Value.lanes());
            for (int k = 0; k < j; k++) {
                int from = k * (SOLVE_VECTORS * Value.lanes());
                Value entry = Value.broadcast(triangle, column + k);
                x0 = x0.plusProduct(entry, Value.loadPack(packs, from));
                x1 = x1.plusProduct(entry, Value.loadPack(packs, from + Value.lanes()));
                x2 = x2.plusProduct(entry, Value.loadPack(packs, from + 2 * Value.lanes()));
                x3 = x3.plusProduct(entry, Value.loadPack(packs, from + 3 * Value.lanes()));
            }
            Value reciprocal = Value.broadcast(triangle, column + j);
            largest = finish(x0.times(reciprocal), packs, at, largest);
            largest = finish(x1.times(reciprocal), packs, at + Value.lanes(), largest);
            largest = finish(x2.times(reciprocal), packs, at + 2 * Value.lanes(), largest);
            largest = finish(x3.times(reciprocal), packs, at + 3 * Value.lanes(), largest);
        }
        return largestLane(largest);
    }

    /** A NaN slips past this comparison, but it goes on to spoil a later pivot. */
    private static Real finish(Value x, Memory packs, int at, Real largest) {
        x.storePack(packs, at);
        Real magnitude = x.magnitude();
        return largest.blend(magnitude, largest.lessThan(magnitude));
    }

    private static double largestLane(Real lanes) {
        double largest = lanes.lane(0);
        for (int lane = 1; lane < Real.lanes(); lane++) {
            largest = Math.max(largest, lanes.lane(lane));
        }
        return largest;
    }
}
