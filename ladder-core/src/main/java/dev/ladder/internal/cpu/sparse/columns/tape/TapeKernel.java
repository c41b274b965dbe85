package dev.ladder.internal.cpu.sparse.columns.tape;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.sparse.EntryList;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.memory.Memory;

/**
 * What a {@link Tape} does before and after its short columns and supernodes.
 *
 * <p>It does the arithmetic of {@link ColumnKernel}, in the same order for each entry. <p>The guard judges a run by
 * its largest entries. Sums of magnitudes bound those and are cheaper, so the largest are sought only when a sum is
 * over the limit.
 */
@Template(widest = Template.Width.TWO_VECTORS)
final class TapeKernel {
    static final Variants<TapeKernel> VARIANTS = Variants.of(TapeKernel.class);

    /** One entry of G in so many is looked at for its size, unless growth is suspected. */
    private static final int SAMPLING = 31;

    /** Writes the run's entries of G into a work array of zeros. */
    void load(Tape.Loads loads, Memory values, Memory work) {
        int[] words = loads.words();
        int bits = loads.scaleBits();
        double[] scales = loads.scales();
        char[] places = loads.places();
        for (int i = 0; i < words.length; i++) {
            put(work, places[i], scaled(values, words[i], bits, scales));
        }
    }

    /** Writes every place of the run, from loads that are in order. */
    void loadInOrder(Tape.Loads loads, Memory values, Memory work) {
        int[] words = loads.words();
        int bits = loads.scaleBits();
        double[] scales = loads.scales();
        for (int i = 0; i < words.length; i++) {
            put(work, i, scaled(values, words[i], bits, scales));
        }
    }

    private static Value scaled(Memory values, int word, int bits, double[] scales) {
        return at(values, word >>> bits).scaledBy(Real.of(scales[word & (scales.length - 1)]));
    }

    private static Real limit(ColumnFactors factors) {
        return Real.of(factors.indices.structure.instabilityLimit());
    }

    /** Stores the columns of L, and measures the multipliers if they may be over the limit. */
    void storeLower(Tape tape, ColumnFactors factors, Memory work, Memory instabilities) {
        Memory entries = factors.entries;
        int first = factors.indices.lowerStarts[tape.from()];
        int size = factors.indices.lowerStarts[tape.to()] - first;
        // Two streams and two sums, so that neither memory nor the additions hold the loop up.
        int half = size / 2;
        int middle = size - half;
        Real sum = half < middle ? move(work, half, entries, first) : Real.of(0);
        Real other = Real.of(0);
        for (int place = 0; place < half; place++) {
            sum = sum.plus(move(work, place, entries, first));
            other = other.plus(move(work, middle + place, entries, first));
        }
        if (!sum.plus(other).lessThan(limit(factors)).all()) {
            Real largest = largest(work, 0, size);
            note(instabilities, largest);
        }
    }

    /** Returns the entry's magnitude. */
    private static Real move(Memory work, int place, Memory entries, int first) {
        Value entry = at(work, place);
        put(entries, first + place, entry);
        return entry.magnitude();
    }

    private static Real largest(Memory packs, int from, int to) {
        Real largest = Real.of(0);
        for (int i = from; i < to; i++) {
            largest = largest.max(at(packs, i).magnitude());
        }
        return largest;
    }

    private static void note(Memory instabilities, Real instability) {
        Real.load(instabilities, 0).max(instability).store(instabilities, 0);
    }

    /** Stores the pivots and the columns of U, and measures the growth if it may be over the limit. */
    void finish(Tape tape, ColumnFactors factors, Memory values, Memory work, Memory instabilities) {
        ColumnIndices indices = factors.indices;
        Memory entries = factors.entries;
        Memory pivots = factors.pivots;
        int firstUpper = indices.upperStarts[tape.from()];
        int upperEnd = indices.upperStarts[tape.to()];
        int upperShift = indices.lowerStarts[tape.to()] - indices.lowerStarts[tape.from()] - firstUpper;
        int pivotShift = upperShift + upperEnd - tape.from();
        Real sum = Real.of(0);
        Real poison = Real.of(0);
        for (int j = tape.from(), end = tape.to(); j < end; j++) {
            Value pivot = at(work, pivotShift + j);
            Value reciprocal = pivot.reciprocal();
            put(pivots, j, pivot);
            put(work, pivotShift + j, reciprocal);
            sum = sum.plus(pivot.magnitude());
            // Zero, unless a pivot is zero or too small to invert.
            poison = poison.plus(reciprocal.magnitude().times(Real.of(0)));
        }
        char[] columns = indices.upper.columns;
        int pageShift = pivotShift + EntryList.page(tape.from());
        int upperOffset = indices.upperOffset;
        int half = (upperEnd - firstUpper) / 2;
        int gap = upperEnd - firstUpper - half;
        Real other = half < gap
                ? storeUpper(entries, upperOffset, columns, firstUpper + half, work, upperShift, pageShift)
                : Real.of(0);
        for (int p = firstUpper; p < firstUpper + half; p++) {
            sum = sum.plus(storeUpper(entries, upperOffset, columns, p, work, upperShift, pageShift));
            other = other.plus(storeUpper(entries, upperOffset, columns, p + gap, work, upperShift, pageShift));
        }
        note(instabilities, poison);
        Real needed = sum.plus(other).dividedBy(limit(factors));
        Real given = Real.of(0);
        // A sample first, and then all.
        for (int stride = SAMPLING; stride > 0; stride /= SAMPLING) {
            given = sizeOfGiven(tape.loads(), values, stride);
            if (needed.lessThan(given).all()) {
                return;
            }
        }
        Real largest = largest(work, upperShift + firstUpper, upperShift + upperEnd);
        Real largestPivot = largest(pivots, tape.from(), tape.to());
        note(instabilities, largest.max(largestPivot).dividedBy(given));
    }

    /** Stores entry p of Ũ, and returns its magnitude in U. */
    private static Real storeUpper(
            Memory entries, int offset, char[] columns, int p, Memory work, int upperShift, int pageShift) {
        Value entry = at(work, upperShift + p);
        put(entries, offset + p, entry.times(at(work, pageShift + columns[p])));
        return entry.magnitude();
    }

    private static Real sizeOfGiven(Tape.Loads loads, Memory values, int stride) {
        int[] words = loads.words();
        Real size = Real.of(0);
        for (int i = 0; i < words.length; i += stride) {
            Real magnitude =
                    scaled(values, words[i], loads.scaleBits(), loads.scales()).magnitude();
            size = size.larger(magnitude);
        }
        return size;
    }
}
