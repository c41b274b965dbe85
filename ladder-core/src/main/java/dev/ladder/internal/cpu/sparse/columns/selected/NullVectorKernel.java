package dev.ladder.internal.cpu.sparse.columns.selected;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.backend.sparse.Baseline;
import dev.ladder.internal.backend.sparse.CsrAudit;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;

/**
 * Tries to prove the matrix in one lane singular, from factors with any pivots. The columns before the first pivot that
 * has vanished give a vector v that A should take to zero. If |A v| ≤ ε |A| |v|, then changing each entry of A by ε
 * makes that exact (Oettli and Prager, Numer. Math. 6, 1964), however v was found.
 */
@Template(widest = Template.Width.SCALAR)
public final class NullVectorKernel {
    public static final Variants<NullVectorKernel> VARIANTS = Variants.of(NullVectorKernel.class);

    /** Returns the column of A that depends on others, or -1 if nothing is proved. The values must be finite. */
    public int dependentColumn(MatrixValues values, ColumnFactors factors, Baseline baseline, int lane) {
        int order = factors.indices.order;
        double vanished = Math.sqrt(values.type().epsilon());
        int k = 0;
        while (k < order
                && inLane(factors.pivots, k, values.lanes, lane).magnitude().lane(0) * baseline.inverses()[k]
                        > vanished) {
            k++;
        }
        if (k == order) {
            return -1;
        }
        Memory v = Scratch.newMemory(values.type(), order);
        if (factors.indices.hermitian) {
            put(v, k, Value.constant(1));
            backward(factors, values.lanes, lane, v, 0, k + 1);
        } else {
            combineEarlierColumns(values, factors, lane, v, k);
            put(v, k, Value.constant(1));
        }
        return isNull(values, factors.columnOrder(), lane, v, k) ? factors.columnOrder()[k] : -1;
    }

    /** Solves with the first k rows and columns of G for the negative of column k. */
    private void combineEarlierColumns(MatrixValues values, ColumnFactors factors, int lane, Memory v, int k) {
        ColumnIndices indices = factors.indices;
        Pattern pattern = values.entries.pattern();
        int column = factors.columnOrder()[k];
        for (int p = pattern.pointers()[column]; p < pattern.pointers()[column + 1]; p++) {
            int row = indices.positions[pattern.indices()[p]];
            put(v, row, inLane(values.packs, p, values.lanes, lane).scaledBy(Real.of(-indices.scales[row])));
        }
        int[] blockStarts = indices.structure.blockStarts();
        for (int block = indices.blockOf(k); block >= 0; block--) {
            int to = Math.min(k, blockStarts[block + 1]);
            forward(factors, values.lanes, lane, v, blockStarts[block], to);
            backward(factors, values.lanes, lane, v, blockStarts[block], to);
        }
    }

    private void forward(ColumnFactors factors, int lanes, int lane, Memory v, int from, int to) {
        ColumnIndices indices = factors.indices;
        for (int j = from; j < to; j++) {
            Value known = at(v, j);
            if (!known.isZero().all()) {
                for (int p = indices.lowerStarts[j]; p < indices.lowerStarts[j + 1]; p++) {
                    int row = indices.lowerRows[p];
                    put(v, row, at(v, row).minusProduct(known, inLane(factors.entries, p, lanes, lane)));
                }
            }
        }
    }

    /** Solves with Ũ D, or with Lᴴ. */
    private void backward(ColumnFactors factors, int lanes, int lane, Memory v, int from, int to) {
        ColumnIndices indices = factors.indices;
        int[] starts = indices.lowerStarts;
        for (int j = to - 1; j > from - 1; j--) {
            Value known = at(v, j);
            if (!known.isZero().all()) {
                for (int p = indices.upperStarts[j]; p < indices.upperStarts[j + 1]; p++) {
                    int row = indices.upperRows[p];
                    int place = indices.hermitian
                            ? Arrays.binarySearch(indices.lowerRows, starts[row], starts[row + 1], j)
                            : indices.upperOffset + p;
                    Value entry = inLane(factors.entries, place, lanes, lane);
                    if (indices.hermitian) {
                        entry = entry.conjugate();
                    }
                    put(v, row, at(v, row).minusProduct(known, entry));
                }
                if (!indices.hermitian) {
                    put(v, j, known.dividedBy(inLane(factors.pivots, j, lanes, lane)));
                }
            }
        }
    }

    /** Tests the elements of v up to k. A product that underflows or overflows proves nothing. */
    private boolean isNull(MatrixValues values, int[] columnOrder, int lane, Memory v, int k) {
        Pattern pattern = values.entries.pattern();
        double epsilon = values.type().epsilon();
        double least = CsrAudit.leastNormal(values.type()) / epsilon;
        Memory product = Scratch.newMemory(values.type(), pattern.order());
        double[] sizes = new double[pattern.order()];
        for (int j = 0; j < k + 1; j++) {
            if (!at(v, j).isZero().all()) {
                for (int p = pattern.pointers()[columnOrder[j]]; p < pattern.pointers()[columnOrder[j] + 1]; p++) {
                    Value entry = inLane(values.packs, p, values.lanes, lane);
                    Value term = entry.times(at(v, j));
                    double size = term.magnitude().lane(0);
                    if (!(size >= least && size <= 1 / least) && !entry.isZero().all()) {
                        return false;
                    }
                    int row = pattern.indices()[p];
                    put(product, row, at(product, row).plus(term));
                    sizes[row] += size;
                }
            }
        }
        for (int row = 0; row < sizes.length; row++) {
            if (!(at(product, row).magnitude().lane(0) <= epsilon * sizes[row])) {
                return false;
            }
        }
        return true;
    }

    private static Value inLane(Memory packs, int element, int lanes, int lane) {
        int index = element * Value.parts() * lanes + lane;
        return Value.of(Real.load(packs, index), Real.load(packs, index + (Value.parts() - 1) * lanes));
    }
}
