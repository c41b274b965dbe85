package dev.ladder.internal.cpu.sparse.columns.tape;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.sparse.Packs;
import dev.ladder.internal.memory.Memory;

/**
 * Applies the short columns of a {@link Tape}.
 *
 * <p>A short column's multipliers stay in registers. The strides are no constants to the compiler, which would otherwise
 * unroll loops of very few turns. Reading each array before the loop lets it take their fields and checks out.
 */
@Template(widest = Template.Width.TWO_VECTORS)
final class ShortColumnKernel {
    static final Variants<ShortColumnKernel> VARIANTS = Variants.of(ShortColumnKernel.class);

    /** Applies short columns of columns before the run, which are among the factors' entries. */
    void applyEarlier(char[] lists, int from, int to, Memory entries, Memory work) {
        Value _ = at(work, 0);
        Value _ = at(entries, 0);
        int next = from;
        while (next < to) {
            int stride = lists[next] & Tape.STRIDE_MASK;
            int end = next + Tape.EARLIER_HEADER + (lists[next] >> Tape.LENGTH_SHIFT);
            int q = lists[next + 2] << Character.SIZE | lists[next + 1];
            Value l0 = at(entries, q);
            Value l1 = stride > 2 ? at(entries, q + 1) : l0;
            Value l2 = stride > 3 ? at(entries, q + 2) : l0;
            Value l3 = stride > 4 ? at(entries, q + 3) : l0;
            for (next += Tape.EARLIER_HEADER; next < end; next += stride) {
                Value u = at(work, lists[next]);
                subtract(work, lists[next + 1], l0, u);
                if (stride > 2) {
                    subtract(work, lists[next + 2], l1, u);
                }
                if (stride > 3) {
                    subtract(work, lists[next + 3], l2, u);
                }
                if (stride > 4) {
                    subtract(work, lists[next + 4], l3, u);
                }
            }
        }
    }

    /** Divides and applies short columns of the run's own columns, which follow each other from {@code firstPlace} on. */
    void applyOwn(char[] lists, int from, int to, int firstPlace, Memory work) {
        Value _ = at(work, 0);
        int place = firstPlace;
        int next = from;
        while (next < to) {
            int stride = lists[next] & Tape.STRIDE_MASK;
            int end = next + Tape.OWN_HEADER + (lists[next] >> Tape.LENGTH_SHIFT);
            Value pivot = at(work, lists[next + 1]);
            Value reciprocal = Value.parts() == 1 ? pivot : pivot.reciprocal();
            next += Tape.OWN_HEADER;
            // A fourth loop would make the complex variants too large for the compiler that takes their profile.
            if (stride > 3) {
                Value l0 = divide(work, place, pivot, reciprocal);
                Value l1 = divide(work, place + 1, pivot, reciprocal);
                Value l2 = divide(work, place + 2, pivot, reciprocal);
                Value l3 = stride > 4 ? divide(work, place + 3, pivot, reciprocal) : l2;
                for (; next < end; next += stride) {
                    Value u = at(work, lists[next]);
                    subtract(work, lists[next + 1], l0, u);
                    subtract(work, lists[next + 2], l1, u);
                    subtract(work, lists[next + 3], l2, u);
                    if (stride > 4) {
                        subtract(work, lists[next + 4], l3, u);
                    }
                }
            } else if (stride > 2) {
                Value l0 = divide(work, place, pivot, reciprocal);
                Value l1 = divide(work, place + 1, pivot, reciprocal);
                for (; next < end; next += stride) {
                    Value u = at(work, lists[next]);
                    subtract(work, lists[next + 1], l0, u);
                    subtract(work, lists[next + 2], l1, u);
                }
            } else {
                Value l0 = divide(work, place, pivot, reciprocal);
                for (; next < end; next += stride) {
                    Value u = at(work, lists[next]);
                    subtract(work, lists[next + 1], l0, u);
                }
            }
            place += stride - 1;
        }
    }

    private static Value divide(Memory work, int place, Value pivot, Value reciprocal) {
        Value multiplier = Packs.multiplier(at(work, place), pivot, reciprocal);
        put(work, place, multiplier);
        return multiplier;
    }

    private static void subtract(Memory work, int place, Value l, Value u) {
        put(work, place, Packs.eliminate(at(work, place), l, u));
    }
}
