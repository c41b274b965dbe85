package dev.ladder.internal.cpu.sparse.solve;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.coefficient;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.memory.Memory;

/**
 * Residuals and backward errors, for one right-hand side in each lane. Norms are a real for each lane and row, and
 * start as zeros.
 *
 * <p>Rounding errors in a long sum can add up to more than refinement is to remove. So a long line is summed in short
 * pieces, and those by Kahan's compensated summation (Comm. ACM 8, 1965).
 */
@Template(widest = Template.Width.TWO_VECTORS)
final class ResidualKernel {
    static final Variants<ResidualKernel> VARIANTS = Variants.of(ResidualKernel.class);

    private static final int PIECE = 32;

    /** r -= A x, and {@code norms} += the magnitudes in each row of A. Each long row needs one more pack after r. */
    void subtract(MatrixValues matrix, Memory x, Memory r, Memory norms) {
        int order = matrix.entries.pattern().order();
        int[] longRows = matrix.entries.longRows();
        for (int k = 0; k < longRows.length; k++) {
            put(r, order + k, Value.constant(0));
        }
        int step = longRows.length == 0 ? order : PIECE;
        for (int from = 0; from < order; from += step) {
            subtractColumns(matrix, x, r, norms, from, Math.min(order - from, step) + from);
            for (int k = 0; k < longRows.length; k++) {
                // The row starts its next piece with what the total could not hold.
                Value piece = at(r, longRows[k]);
                Value before = at(r, order + k);
                Value total = before.plus(piece);
                put(r, order + k, total);
                put(r, longRows[k], piece.minus(total.minus(before)));
            }
        }
        for (int k = 0; k < longRows.length; k++) {
            put(r, longRows[k], at(r, longRows[k]).plus(at(r, order + k)));
        }
    }

    private void subtractColumns(MatrixValues matrix, Memory x, Memory r, Memory norms, int from, int to) {
        int[] pointers = matrix.entries.pattern().pointers();
        int[] rows = matrix.entries.pattern().indices();
        for (int j = from; j < to; j++) {
            Value unknown = at(x, j);
            for (int p = pointers[j], end = pointers[j + 1]; p < end; p++) {
                int row = rows[p];
                Value entry = coefficient(matrix.packs, p, matrix.lanes > 1);
                Value rest = at(r, row).minusProduct(unknown, entry);
                Real norm = norm(norms, row).plus(entry.magnitude());
                put(r, row, rest);
                putNorm(norms, row, norm);
            }
        }
    }

    /** The same for Aᵀ, without the extra packs. */
    void subtractTransposed(MatrixValues matrix, Memory x, Memory r, Memory norms) {
        int[] pointers = matrix.entries.pattern().pointers();
        for (int j = 0; j < pointers.length - 1; j++) {
            if (pointers[j + 1] - pointers[j] > EntryMap.LONG_LINE) {
                subtractLongColumn(matrix, x, r, norms, j);
            } else {
                Value rest = lessProducts(at(r, j), matrix, x, pointers[j], pointers[j + 1], norms, j);
                put(r, j, rest);
            }
        }
    }

    private void subtractLongColumn(MatrixValues matrix, Memory x, Memory r, Memory norms, int j) {
        int[] pointers = matrix.entries.pattern().pointers();
        Value total = at(r, j);
        Value lost = Value.constant(0);
        for (int p = pointers[j], end = pointers[j + 1]; p < end; p += PIECE) {
            Value piece = lessProducts(lost, matrix, x, p, Math.min(end - p, PIECE) + p, norms, j);
            Value before = total;
            total = before.plus(piece);
            lost = piece.minus(total.minus(before));
        }
        put(r, j, total.plus(lost));
    }

    private static Value lessProducts(
            Value start, MatrixValues matrix, Memory x, int first, int end, Memory norms, int column) {
        int[] rows = matrix.entries.pattern().indices();
        Value sum = start;
        Real norm = norm(norms, column);
        for (int p = first; p < end; p++) {
            Value entry = coefficient(matrix.packs, p, matrix.lanes > 1);
            sum = sum.minusProduct(entry, at(x, rows[p]));
            norm = norm.plus(entry.magnitude());
        }
        putNorm(norms, column, norm);
        return sum;
    }

    /** Few rows set a new record, so both maxima are kept behind branches. A NaN in x shows in r. */
    /**
     * Replaces the first of the norms by the row-wise backward error, or by {@code floor} if that is more. {@code tiny}
     * is the least normal number.
     */
    void backwardError(Memory b, Memory x, Memory r, Memory norms, int length, double floor, double tiny) {
        // Below tiny, numbers have too few digits to blame. Above huge, a size would overflow and hide any residual.
        Real huge = Real.of(2 / tiny);
        Real largest = Real.of(tiny);
        for (int i = 0; i < length; i++) {
            Real magnitude = at(x, i).magnitude();
            if (largest.lessThan(magnitude).any()) {
                largest = largest.max(magnitude);
            }
        }
        Real error = Real.of(floor);
        for (int i = 0; i < length; i++) {
            Real given = at(b, i).magnitude().plus(Real.of(tiny));
            Real size = atMost(huge, atMost(huge, norm(norms, i)).fma(largest, given));
            Real rest = at(r, i).magnitude();
            if (!rest.lessThan(error.times(size)).all()) {
                error = error.max(rest.dividedBy(size));
            }
        }
        putNorm(norms, 0, error);
    }

    private static Real atMost(Real limit, Real number) {
        return number.blend(limit, limit.lessThan(number));
    }

    private static Real norm(Memory norms, int row) {
        int index = row * Value.lanes();
        return Real.load(norms, index);
    }

    private static void putNorm(Memory norms, int row, Real norm) {
        int index = row * Value.lanes();
        norm.store(norms, index);
    }
}
