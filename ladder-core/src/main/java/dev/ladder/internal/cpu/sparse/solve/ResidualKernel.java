package dev.ladder.internal.cpu.sparse.solve;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.coefficient;
import static dev.ladder.internal.cpu.sparse.Packs.eliminate;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.sparse.EntryList;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.memory.Memory;

/**
 * Backward errors, and the residuals of long lines, for one right-hand side in each lane. {@code tiny} is the least
 * normal number: below it, numbers have too few digits to blame.
 *
 * <p>Rounding errors in a long sum can add up to more than refinement is to remove. So a long line is summed in short
 * pieces, and those by Kahan's compensated summation (Comm. ACM 8, 1965).
 */
@Template(widest = Template.Width.TWO_VECTORS)
final class ResidualKernel {
    static final Variants<ResidualKernel> VARIANTS = Variants.of(ResidualKernel.class);

    static final int PIECE = 32;

    /** Adds a piece of each long row to its total, a pack after r, and starts the next with what that cannot hold. */
    void carry(int[] longRows, Memory r, int order) {
        for (int k = 0; k < longRows.length; k++) {
            Value piece = at(r, longRows[k]);
            Value before = at(r, order + k);
            Value total = before.plus(piece);
            put(r, order + k, total);
            put(r, longRows[k], piece.minus(total.minus(before)));
        }
    }

    void addTotals(int[] longRows, Memory r, int order) {
        for (int k = 0; k < longRows.length; k++) {
            put(r, longRows[k], at(r, longRows[k]).plus(at(r, order + k)));
        }
    }

    /** r -= Aᵀ x, for a matrix with long columns. */
    void subtractInPieces(MatrixValues matrix, Memory x, Memory r) {
        int[] pointers = matrix.entries.pattern().pointers();
        int[] rows = matrix.entries.pattern().indices();
        for (int j = 0; j < pointers.length - 1; j++) {
            Value total = at(r, j);
            Value lost = Value.constant(0);
            for (int first = pointers[j], end = pointers[j + 1]; first < end; first += PIECE) {
                Value piece = lost;
                for (int p = first, last = Math.min(end - first, PIECE) + first; p < last; p++) {
                    piece = eliminate(piece, coefficient(matrix.packs, p, matrix.lanes > 1), at(x, rows[p]));
                }
                Value before = total;
                total = before.plus(piece);
                lost = piece.minus(total.minus(before));
            }
            put(r, j, total.plus(lost));
        }
    }

    /** Raises a real for each lane to the largest |x(i)|. Few rows set a record, so the maximum is behind a branch. */
    void largest(Memory x, int from, int to, Memory sizes) {
        Real largest = Real.load(sizes, 0);
        for (int i = from; i < to; i++) {
            Real magnitude = at(x, i).magnitude();
            if (largest.lessThan(magnitude).any()) {
                largest = largest.max(magnitude);
            }
        }
        largest.store(sizes, 0);
    }

    /**
     * Returns the lanes in which some |r(i)| is not below {@code error} |x|∞ times the row's witness. In the others, the
     * backward error is at most {@code error}. An infinity or NaN in x shows in r. Raises each lane's peak to its largest |r(i)|.
     */
    long unproven(
            MatrixValues matrix,
            int[] witnesses,
            Memory r,
            Memory sizes,
            Memory peaks,
            double error,
            int from,
            int to) {
        Real peak = Real.load(peaks, 0);
        Real allowed = Real.load(sizes, 0).times(Real.of(error));
        long lanes = 0;
        for (int i = from; i < to; i++) {
            Value entry = coefficient(matrix.packs, witnesses[i], matrix.lanes > 1);
            Real least = entry.re().abs();
            if (Value.parts() == 2) {
                least = least.larger(entry.im().abs());
            }
            Real magnitude = at(r, i).magnitude();
            if (peak.lessThan(magnitude).any()) {
                peak = peak.max(magnitude);
            }
            Mask small = magnitude.lessThan(allowed.times(least));
            if (!small.all()) {
                lanes |= small.not().bits();
            }
        }
        peak.store(peaks, 0);
        return lanes;
    }

    /** Adds the magnitudes in each row, or each column, to a real for each lane. The columns lie in one page. */
    void addNorms(MatrixValues matrix, EntryList list, boolean transposed, Memory norms, int from, int to) {
        int page = EntryList.page(from);
        for (int p = list.starts[from], end = list.starts[to]; p < end; p++) {
            int index = (transposed ? page | list.columns[p] : list.rows[p]) * Value.lanes();
            Real magnitude = coefficient(matrix.packs, p, matrix.lanes > 1).magnitude();
            Real.load(norms, index).plus(magnitude).store(norms, index);
        }
    }

    /**
     * Returns those of the lanes whose largest residual is over {@code error} times every term of A x, or of Aᵀ x. The
     * search starts at {@code column[0]}, and leaves there the column that ended it.
     */
    long lanesOverTerms(
            MatrixValues matrix,
            boolean transposed,
            Memory x,
            Memory residuals,
            double error,
            long lanes,
            int[] column) {
        int[] pointers = matrix.entries.pattern().pointers();
        int[] rows = matrix.entries.pattern().indices();
        int order = pointers.length - 1;
        Real needed = Real.load(residuals, 0).dividedBy(Real.of(error));
        long left = lanes;
        int j = column[0];
        for (int step = 0; step < order && left != 0; step++) {
            for (int p = pointers[j], end = pointers[j + 1]; p < end; p++) {
                Real entry = coefficient(matrix.packs, p, matrix.lanes > 1).magnitude();
                Mask small =
                        entry.times(at(x, transposed ? rows[p] : j).magnitude()).lessThan(needed);
                if (!small.all()) {
                    left &= small.bits();
                }
            }
            column[0] = j;
            j = j + 1 < order ? j + 1 : 0;
        }
        return left;
    }

    /** Replaces each lane's |x|∞ by its row-wise backward error, or by {@code floor} if that is more. */
    void backwardError(Memory b, Memory r, Memory norms, Memory sizes, int length, double floor, double tiny) {
        Real largest = Real.load(sizes, 0);
        Real error = Real.of(floor);
        for (int i = 0; i < length; i++) {
            int index = i * Value.lanes();
            Real size = size(Real.load(norms, index), largest, at(b, i), Real.of(tiny), Real.of(2 / tiny));
            Real rest = at(r, i).magnitude();
            if (!rest.lessThan(error.times(size)).all()) {
                error = error.max(rest.dividedBy(size));
            }
        }
        error.store(sizes, 0);
    }

    /** Returns |A(i, :)|₁ |x|∞ + |b(i)|, but at most {@code huge}: an overflow would hide any residual. */
    private static Real size(Real norm, Real largest, Value b, Real tiny, Real huge) {
        return atMost(huge, atMost(huge, norm).fma(largest, b.magnitude().plus(tiny)));
    }

    private static Real atMost(Real limit, Real number) {
        return number.blend(limit, limit.lessThan(number));
    }
}
