package dev.ladder.internal.cpu.sparse.columns.selected;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;

/**
 * The entries of W = (L Ũ)⁻¹ in the transposed pattern of the factors (Takahashi, Fagan and Chen, PICA 1973; Erisman and
 * Tinney, Comm. ACM 18, 1975). W(k, j) is stored like the factors' entry (j, k). From W L = Ũ⁻¹ and Ũ W = L⁻¹,
 *
 * <pre>
 * W(k, p) = [k = p] - Σ W(k, j) L(j, p)   for k ≥ p,
 * W(p, j) =         - Σ Ũ(p, k) W(k, j)   for p &lt; j.
 * </pre>
 *
 * Both sums take their terms from row k of W, so the left-looking factorization is walked backwards.
 */
@Template(widest = Template.Width.SCALAR)
final class InverseKernel {
    static final Variants<InverseKernel> VARIANTS = Variants.of(InverseKernel.class);

    /** Finishes row k of W, and leaves it in x. Later rows must be finished. */
    void row(ColumnFactors factors, Memory w, Memory diagonal, Memory x, int k, int blockStart) {
        ColumnIndices indices = factors.indices;
        Value sum = Value.constant(1);
        for (int q = indices.lowerStarts[k], end = indices.lowerStarts[k + 1]; q < end; q++) {
            put(x, indices.lowerRows[q], at(w, q));
            sum = sum.minusProduct(at(w, q), at(factors.entries, q));
        }
        put(x, k, sum);
        put(diagonal, k, sum);
        for (int next = indices.upperStarts[k + 1], first = indices.upperStarts[k]; next > first; next--) {
            int p = indices.upperRows[next - 1];
            int place = indices.upperOffset + next - 1;
            if (p < blockStart) {
                put(x, p, Value.constant(0));
            } else {
                link(factors, w, x, k, p, place);
            }
        }
    }

    private void link(ColumnFactors factors, Memory w, Memory x, int k, int p, int place) {
        ColumnIndices indices = factors.indices;
        Memory entries = factors.entries;
        int[] rows = indices.lowerRows;
        int first = indices.lowerStarts[p];
        int end = indices.lowerStarts[p + 1];
        Value u = indices.hermitian
                ? at(entries, Arrays.binarySearch(rows, first, end, k))
                        .conjugate()
                        .times(at(factors.pivots, p))
                        .dividedBy(at(factors.pivots, k))
                : at(entries, place);
        Value sum = Value.constant(0);
        for (int q = first; q < end; q++) {
            Value known = at(x, rows[q]);
            sum = sum.minus(known.times(at(entries, q)));
            put(w, q, at(w, q).minusProduct(u, known));
        }
        put(x, p, sum);
        if (!indices.hermitian) {
            put(w, place, sum);
        }
    }

    /**
     * Adds the terms G(j, k) G⁻¹(k, j) of column k, and their sizes, to the sums of their rows j and to sum n + k. Each
     * sum is a diagonal entry of the identity in the end.
     */
    void addTerms(ColumnFactors factors, Memory values, Memory x, int k, Memory sums, double[] sizes) {
        ColumnIndices indices = factors.indices;
        Pattern pattern = indices.structure.entries().pattern();
        int column = indices.structure.columnOrder()[k];
        int[] rows = pattern.indices();
        Value reciprocal = at(factors.pivots, k).reciprocal();
        Value sum = Value.constant(0);
        double total = 0;
        for (int p = pattern.pointers()[column], end = pattern.pointers()[column + 1]; p < end; p++) {
            int j = indices.positions[rows[p]];
            Value term = at(values, p)
                    .scaledBy(Real.of(indices.scales[j]))
                    .times(reciprocal)
                    .times(at(x, j));
            double size = term.magnitude().lane(0);
            put(sums, j, at(sums, j).plus(term));
            sizes[j] += size;
            sum = sum.plus(term);
            total += size;
        }
        put(sums, indices.order + k, sum);
        sizes[indices.order + k] = total;
    }

    /** Stores an entry of row k of W as one of A⁻¹, and returns whether it is finite. */
    boolean unscale(Memory w, int place, Memory pivots, int k, double scale, Memory result, int index) {
        Value entry = at(w, place).dividedBy(at(pivots, k)).scaledBy(Real.of(scale));
        put(result, index, entry);
        return entry.isFinite().all();
    }
}
