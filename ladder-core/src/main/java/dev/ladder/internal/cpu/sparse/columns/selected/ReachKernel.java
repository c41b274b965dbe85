package dev.ladder.internal.cpu.sparse.columns.selected;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.coefficient;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.sparse.columns.Links;
import dev.ladder.internal.memory.Memory;

/** Substitution at a list of pivots, in ascending order, with one right-hand side in each lane. */
@Template(widest = Template.Width.TWO_VECTORS)
final class ReachKernel {
    static final Variants<ReachKernel> VARIANTS = Variants.of(ReachKernel.class);

    /** x(i) -= M(k, i) x(k) for each link from k to i. */
    void push(Links links, Memory entries, int[] list, int from, int to, Memory x) {
        int[] targets = links.targets;
        int[] places = links.places;
        for (int n = from; n < to; n++) {
            int k = list[n];
            Value known = at(x, k);
            for (int p = links.starts[k], end = links.starts[k + 1]; p < end; p++) {
                put(x, targets[p], at(x, targets[p]).minusProduct(known, coefficient(entries, places[p], false)));
            }
        }
    }

    /** x(k) -= Σ M(k, i) x(i), from the last k back. The sum starts at its far end, which has long been known. */
    void pull(Links links, Memory entries, boolean conjugated, int[] list, int from, int to, Memory x) {
        int[] targets = links.targets;
        int[] places = links.places;
        for (int left = to; left > from; left--) {
            int k = list[left - 1];
            Value sum = at(x, k);
            for (int next = links.starts[k + 1], first = links.starts[k]; next > first; next--) {
                Value entry = coefficient(entries, places[next - 1], false);
                if (Value.parts() == 2 && conjugated) {
                    entry = entry.conjugate();
                }
                sum = sum.minus(entry.times(at(x, targets[next - 1])));
            }
            put(x, k, sum);
        }
    }

    void divide(Memory pivots, int[] list, int from, int to, Memory x) {
        for (int n = from; n < to; n++) {
            put(x, list[n], at(x, list[n]).dividedBy(coefficient(pivots, list[n], false)));
        }
    }

    void clear(int[] list, int from, int to, Memory x) {
        for (int n = from; n < to; n++) {
            put(x, list[n], Value.constant(0));
        }
    }
}
