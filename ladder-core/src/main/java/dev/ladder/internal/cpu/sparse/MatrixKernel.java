package dev.ladder.internal.cpu.sparse;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * Work on the values of a matrix, or of one matrix in each lane.
 *
 * <p>Sums repeats, and completes or checks symmetry.
 */
@Template(widest = Template.Width.TWO_VECTORS)
final class MatrixKernel {
    static final Variants<MatrixKernel> VARIANTS = Variants.of(MatrixKernel.class);

    /** Adds each of the caller's entries to its slot. */
    void accumulate(EntryMap entries, Memory given, Memory values) {
        for (int entry = 0, count = entries.callerEntries(); entry < count; entry++) {
            int slot = entries.slot(entry);
            put(values, slot, at(values, slot).plus(at(given, entry)));
        }
    }

    /** Copies one matrix's values to every lane. */
    void spread(Memory given, int count, Memory values) {
        for (int entry = 0; entry < count; entry++) {
            put(values, entry, Value.broadcast(given, entry));
        }
    }

    /** Returns the lanes whose first slots are all finite. */
    long finiteLanes(Memory values, int count) {
        long finite = -1;
        for (int slot = 0; slot < count; slot++) {
            finite &= at(values, slot).isFinite().bits();
        }
        return finite;
    }

    /** Fills the triangle that holds zeros with the conjugate of the other. */
    void mirror(EntryMap entries, Memory values) {
        int[] mirrors = entries.mirrors();
        for (int slot = 0; slot < mirrors.length; slot++) {
            if (slot < mirrors[slot]) {
                Value entry = at(values, slot).plus(at(values, mirrors[slot]).conjugate());
                put(values, slot, entry);
                put(values, mirrors[slot], entry.conjugate());
            }
        }
    }

    /** Returns the lanes in which a slot from {@code from} to {@code to - 1} is not the conjugate of its mirror image. */
    long asymmetricLanes(EntryMap entries, Memory values, double tolerance, int from, int to) {
        int[] mirrors = entries.mirrors();
        int[] rows = entries.pattern().indices();
        long asymmetric = 0;
        int measured = -1;
        Real columnSize = Real.of(0);
        for (int slot = from; slot < to; slot++) {
            Real difference = at(values, slot)
                    .minus(at(values, mirrors[slot]).conjugate())
                    .magnitude();
            if (!difference.equalTo(Real.of(0)).all()) {
                Real first =
                        at(values, entries.diagonal()[rows[slot]]).magnitude().sqrt();
                int column = rows[mirrors[slot]];
                Real second = at(values, entries.diagonal()[column]).magnitude().sqrt();
                if (column != measured) {
                    measured = column;
                    columnSize = sumOfMagnitudes(values, entries.pattern().pointers(), column);
                }
                Real allowed = Real.of(tolerance).times(first).times(second);
                asymmetric |= allowed.lessThan(difference)
                        .or(Real.of(tolerance).times(columnSize).lessThan(difference))
                        .or(difference.isFinite().not())
                        .bits();
            }
        }
        return asymmetric;
    }

    private static Real sumOfMagnitudes(Memory values, int[] pointers, int column) {
        Real sum = Real.of(0);
        for (int slot = pointers[column], end = pointers[column + 1]; slot < end; slot++) {
            sum = sum.plus(at(values, slot).magnitude());
        }
        return sum;
    }

    /** Writes |re| + |im| of a run of slots of the first lane, halved for a complex type so as not to overflow. */
    void magnitudes(Memory values, int from, int to, double[] magnitudes) {
        Real share = Real.of(1.0 / Value.parts());
        for (int slot = from; slot < to; slot++) {
            magnitudes[slot - from] =
                    at(values, slot).scaledBy(share).magnitude().lane(0);
        }
    }
}
