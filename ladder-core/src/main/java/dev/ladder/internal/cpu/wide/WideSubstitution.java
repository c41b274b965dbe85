package dev.ladder.internal.cpu.wide;

import static dev.ladder.internal.cpu.wide.Cells.get;
import static dev.ladder.internal.cpu.wide.Cells.put;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * Solves with the factors that {@link WideBandKernel} leaves, a {@link BandPlanes#RUN} of rows at a time, whose sums
 * hide each other's latency. The last run may reach beyond the matrix, which affects no row inside it.
 */
@Template
final class WideSubstitution {
    static final Variants<WideSubstitution> VARIANTS = Variants.of(WideSubstitution.class);

    /** Overwrites right-hand sides with their solutions, two at a time. */
    void substitute(BandPlanes a, int count) {
        for (int k = 0; k < count; k += 2) {
            sweep(a, a.side(k), 1, k + 1 < count);
            sweep(a, a.side(k), -1, k + 1 < count);
        }
    }

    /** Solves with L if the direction is 1, and else with U. The nearest unknown comes last in each sum. */
    @Inline
    private static void sweep(BandPlanes a, int side, int direction, boolean pair) {
        for (int solved = 0; solved < a.order; solved += BandPlanes.RUN) {
            if (direction > 0 && pair) {
                forwardPair(a, side, solved);
            } else if (direction > 0) {
                forwardOne(a, side, solved);
            } else if (pair) {
                backwardPair(a, side, solved);
            } else {
                backwardOne(a, side, solved);
            }
        }
    }

    private static void forwardPair(BandPlanes a, int side, int solved) {
        run(a, side, solved, 1, true);
    }

    private static void backwardPair(BandPlanes a, int side, int solved) {
        run(a, side, solved, -1, true);
    }

    private static void forwardOne(BandPlanes a, int side, int solved) {
        run(a, side, solved, 1, false);
    }

    private static void backwardOne(BandPlanes a, int side, int solved) {
        run(a, side, solved, -1, false);
    }

    /** Entry (i, k) of the factor, counted from the run's first row, lies at {@code line + i * across + k * step}. */
    @Inline
    private static void run(BandPlanes a, int side, int solved, int direction, boolean pair) {
        Memory memory = a.memory;
        int j = direction > 0 ? solved : a.order - 1 - solved;
        int line = direction > 0 ? a.columns + j * a.columnStep : a.rows + j * a.rowStep;
        int step = direction > 0 ? a.columnStep - 1 : -1;
        int across = direction > 0 ? 1 : 1 - a.rowStep;
        int terms = Math.min(direction > 0 ? a.below : a.above, solved);
        int x = side + j;
        int other = pair ? a.sideStep : 0;
        Value x0 = get(memory, x);
        Value x3 = get(memory, x + 3 * direction);
        Value x1 = get(memory, x + direction);
        Value x2 = get(memory, x + 2 * direction);
        Value y0 = pair ? get(memory, x + other) : x0;
        Value y3 = pair ? get(memory, x + other + 3 * direction) : x0;
        Value y1 = pair ? get(memory, x + other + direction) : x0;
        Value y2 = pair ? get(memory, x + other + 2 * direction) : x0;
        int at = line - terms * step;
        for (int known = x - terms * direction; at != line; at += step, known += direction) {
            Value u = get(memory, known);
            Value e0 = get(memory, at);
            Value e3 = get(memory, at + 3 * across);
            Value e1 = get(memory, at + across);
            Value e2 = get(memory, at + 2 * across);
            x0 = x0.minusProduct(u, e0);
            x1 = x1.minusProduct(u, e1);
            x2 = x2.minusProduct(u, e2);
            x3 = x3.minusProduct(u, e3);
            if (pair) {
                Value v = get(memory, known + other);
                y0 = y0.minusProduct(v, e0);
                y1 = y1.minusProduct(v, e1);
                y2 = y2.minusProduct(v, e2);
                y3 = y3.minusProduct(v, e3);
            }
        }
        triangle(memory, line, across, step, x, direction, x0, x1, x2, x3);
        if (pair) {
            triangle(memory, line, across, step, x + other, direction, y0, y1, y2, y3);
        }
    }

    @Inline
    private static void triangle(
            Memory memory,
            int line,
            int across,
            int step,
            int x,
            int direction,
            Value s0,
            Value s1,
            Value s2,
            Value s3) {
        int second = line + step + across;
        int third = second + step + across;
        Value x0 = overPivot(s0, memory, line, direction);
        Value x1 = overPivot(s1.minusProduct(get(memory, line + across), x0), memory, second, direction);
        Value x2 = s2.minusProduct(get(memory, line + 2 * across), x0).minusProduct(get(memory, second + across), x1);
        x2 = overPivot(x2, memory, third, direction);
        Value x3 = s3.minusProduct(get(memory, line + 3 * across), x0)
                .minusProduct(get(memory, second + 2 * across), x1)
                .minusProduct(get(memory, third + across), x2);
        put(memory, x, x0);
        put(memory, x + 3 * direction, overPivot(x3, memory, third + step + across, direction));
        put(memory, x + direction, x1);
        put(memory, x + 2 * direction, x2);
    }

    private static Value overPivot(Value sum, Memory memory, int reciprocal, int direction) {
        return direction > 0 ? sum.times(get(memory, reciprocal)) : sum;
    }

    void conjugate(BandPlanes a, int side) {
        for (int j = 0; j < a.order; j++) {
            put(a.memory, side + j, get(a.memory, side + j).conjugate());
        }
    }
}
