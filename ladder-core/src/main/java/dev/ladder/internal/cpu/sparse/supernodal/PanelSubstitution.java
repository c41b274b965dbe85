package dev.ladder.internal.cpu.sparse.supernodal;

import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * Triangular solves with the panels {@code from} to {@code to - 1}, in place. Row i of {@code x} is the pack at i *
 * lanes, with one right-hand side in each lane. Nothing but {@code x} is written. Rows below a block go four at a
 * time, to hide the FMA's latency.
 */
@Template
final class PanelSubstitution {
    static final Variants<PanelSubstitution> VARIANTS = Variants.of(PanelSubstitution.class);

    /** Which factor a substitution reads. */
    enum Factor {
        L,
        U
    }

    /** Solves with L, its row exchanges included, or with Uᵀ. */
    void forward(PanelStore store, Factor factor, int from, int to, Memory x) {
        Panels panels = store.panels;
        for (int panel = from; panel < to; panel++) {
            if (factor == Factor.L && !store.hermitian) {
                for (int k = panels.starts[panel]; k < panels.starts[panel + 1]; k++) {
                    exchange(x, k, store.exchanges[k]);
                }
            }
            forwardBlock(store, factor, panel, x);
            subtractFromRowsBelow(store, panel, factor == Factor.L ? store.lower(panel) : store.upper(panel), x);
        }
    }

    /** Solves with Lᵀ, its row exchanges included, or with U. */
    void backward(PanelStore store, Factor factor, int from, int to, Memory x) {
        Panels panels = store.panels;
        for (int panel = to - 1; panel >= from; panel--) {
            subtractRowsBelow(store, panel, factor == Factor.L ? store.lower(panel) : store.upper(panel), x);
            backwardBlock(store, factor, panel, x);
            if (factor == Factor.L && !store.hermitian) {
                for (int k = panels.starts[panel + 1] - 1; k >= panels.starts[panel]; k--) {
                    exchange(x, k, store.exchanges[k]);
                }
            }
        }
    }

    /** Subtracts the product of x and the entries above one diagonal block, or of x and their transpose. */
    void subtractAboveBlock(PanelStore store, int block, boolean transposed, Memory x) {
        PanelPlacement placement = store.placement;
        int[] known = transposed ? placement.rowsAbove : placement.columnsAbove;
        int[] unknown = transposed ? placement.columnsAbove : placement.rowsAbove;
        int group = store.panels.count + block;
        int start = store.block(store.panels.count);
        int inPanels = placement.starts[store.panels.count];
        for (int k = placement.starts[group] - inPanels, end = placement.starts[group + 1] - inPanels; k < end; k++) {
            Value entry = Value.broadcast(store.values, start + k);
            put(get(x, unknown[k]).minusProduct(entry, get(x, known[k])), x, unknown[k]);
        }
    }

    /** Conjugates the first rows. */
    void conjugate(Memory x, int rows) {
        for (int row = 0; Value.parts() == 2 && row < rows; row++) {
            put(get(x, row).conjugate(), x, row);
        }
    }

    /** The triangle T is L or Uᵀ: T(i, j) lies at {@code block + i * rowStep + j * columnStep}. */
    private static void forwardBlock(PanelStore store, Factor factor, int panel, Memory x) {
        Memory values = store.values;
        int first = store.panels.starts[panel];
        int width = store.panels.width(panel);
        int rowStep = factor == Factor.L ? width : 1;
        for (int j = 0; j < width; j++) {
            int diagonal = store.block(panel) + j * (width + 1);
            Value solved = solveDiagonal(store, factor, diagonal, x, first + j).negate();
            for (int i = 1; i < width - j; i++) {
                Value entry = Value.broadcast(values, diagonal + i * rowStep);
                put(get(x, first + j + i).plusProduct(solved, entry), x, first + j + i);
            }
        }
    }

    private static void backwardBlock(PanelStore store, Factor factor, int panel, Memory x) {
        Memory values = store.values;
        int first = store.panels.starts[panel];
        int width = store.panels.width(panel);
        int columnStep = factor == Factor.L ? 1 : width;
        for (int i = width - 1; i >= 0; i--) {
            int diagonal = store.block(panel) + i * (width + 1);
            Value solved = solveDiagonal(store, factor, diagonal, x, first + i).negate();
            for (int j = 1; j < i + 1; j++) {
                Value entry = Value.broadcast(values, diagonal - j * columnStep);
                put(get(x, first + i - j).plusProduct(solved, entry), x, first + i - j);
            }
        }
    }

    private static Value solveDiagonal(PanelStore store, Factor factor, int diagonal, Memory x, int row) {
        Value solved = get(x, row);
        if (factor == Factor.U || store.hermitian) {
            solved = solved.dividedBy(Value.broadcast(store.values, diagonal));
            put(solved, x, row);
        }
        return solved;
    }

    /** x(below) -= B x(block), for the rows B at {@code offset}. */
    private static void subtractFromRowsBelow(PanelStore store, int panel, int offset, Memory x) {
        Memory values = store.values;
        int[] rows = store.panels.rows;
        int first = store.panels.starts[panel];
        int width = store.panels.width(panel);
        int end = store.panels.rowStarts[panel + 1];
        int at = store.panels.rowStarts[panel];
        int row = offset;
        for (; at < end - 3; at += 4, row += 4 * width) {
            Value sum0 = Value.constant(0);
            Value sum1 = sum0;
            Value sum2 = sum0;
            Value sum3 = sum0;
            for (int k = 0; k < width; k++) {
                Value known = get(x, first + k);
                sum0 = sum0.plusProduct(known, Value.broadcast(values, row + k));
                sum1 = sum1.plusProduct(known, Value.broadcast(values, row + width + k));
                sum2 = sum2.plusProduct(known, Value.broadcast(values, row + 2 * width + k));
                sum3 = sum3.plusProduct(known, Value.broadcast(values, row + 3 * width + k));
            }
            subtract(sum0, x, rows[at]);
            subtract(sum1, x, rows[at + 1]);
            subtract(sum2, x, rows[at + 2]);
            subtract(sum3, x, rows[at + 3]);
        }
        for (; at < end; at++, row += width) {
            Value sum = Value.constant(0);
            for (int k = 0; k < width; k++) {
                sum = sum.plusProduct(get(x, first + k), Value.broadcast(values, row + k));
            }
            subtract(sum, x, rows[at]);
        }
    }

    /** x(block) -= Bᵀ x(below), for the rows B at {@code offset}. */
    private static void subtractRowsBelow(PanelStore store, int panel, int offset, Memory x) {
        Memory values = store.values;
        int[] rows = store.panels.rows;
        int first = store.panels.starts[panel];
        int width = store.panels.width(panel);
        int end = store.panels.rowStarts[panel + 1];
        int at = store.panels.rowStarts[panel];
        int row = offset;
        for (; at < end - 3; at += 4, row += 4 * width) {
            Value known0 = get(x, rows[at]);
            Value known1 = get(x, rows[at + 1]);
            Value known2 = get(x, rows[at + 2]);
            Value known3 = get(x, rows[at + 3]);
            for (int k = 0; k < width; k++) {
                Value sum = known0.times(Value.broadcast(values, row + k))
                        .plusProduct(known1, Value.broadcast(values, row + width + k))
                        .plusProduct(known2, Value.broadcast(values, row + 2 * width + k))
                        .plusProduct(known3, Value.broadcast(values, row + 3 * width + k));
                subtract(sum, x, first + k);
            }
        }
        for (; at < end; at++, row += width) {
            Value known = get(x, rows[at]);
            for (int k = 0; k < width; k++) {
                put(get(x, first + k).minusProduct(known, Value.broadcast(values, row + k)), x, first + k);
            }
        }
    }

    private static void exchange(Memory x, int row, int other) {
        if (row != other) {
            Value held = get(x, row);
            put(get(x, other), x, row);
            put(held, x, other);
        }
    }

    private static Value get(Memory x, int row) {
        return Value.loadPack(x, (long) row * Value.lanes());
    }

    private static void put(Value value, Memory x, int row) {
        value.storePack(x, (long) row * Value.lanes());
    }

    private static void subtract(Value amount, Memory x, int row) {
        put(get(x, row).minus(amount), x, row);
    }
}
