package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;
import java.util.BitSet;

/**
 * Band elimination without exchanges, in the form and with the certificate of {@link Crout}. A factored band holds L
 * below the diagonal, 1 / p on it, and U, whose diagonal is 1, above it. Steps take rows in order, a few at a time.
 * The parameter is the half-bandwidth, or else says that the matrices are periodic and have a {@link Border}.
 */
@Template(parameters = {1, 2, InOrder.PERIODIC})
public final class InOrder {
    static final int PERIODIC = 3;

    private static final Variants<InOrder> VARIANTS = Variants.of(InOrder.class);

    public static InOrder of(int halfBandwidth, int lanes, ElementType<?> type) {
        return VARIANTS.withParameter(halfBandwidth, lanes, type, true);
    }

    public static InOrder of(BandSource source, int lanes) {
        return of(source.periodic ? PERIODIC : source.halfBandwidth, lanes, source.type);
    }

    @Inline
    private static int halfBandwidth() {
        return Variants.parameter() == 2 ? 2 : 1;
    }

    /** Factors a loaded band and solves. Returns whether it can vouch for every side. */
    public boolean solve(Band band, Sides sides, boolean pivoted) {
        BitSet doubted = new BitSet();
        factor(band, 0, band.order);
        forward(band, sides, 0, band.order);
        addDoubted(band, sides, 0, sides.width(), pivoted, doubted);
        backward(band, sides, 0, band.order);
        addNotFinite(sides, 0, sides.width(), doubted);
        return doubted.isEmpty();
    }

    /** Clears what the first rows read above them. */
    public void start(Band band) {
        clear(band.memory, band.bounds(), band.gains() + band.width);
        for (int offset = 0; offset <= halfBandwidth(); offset++) {
            clear(band.memory, band.diagonal(offset) - halfBandwidth() * band.width, band.diagonal(offset));
        }
    }

    void factor(Band band, int fromRow, int toRow) {
        if (fromRow == 0) {
            start(band);
        }
        if (Variants.parameter() == 1) {
            factorTridiagonal(band, fromRow * band.width, toRow * band.width);
        } else if (Variants.parameter() == 2) {
            factorPentadiagonal(band, fromRow * band.width, toRow * band.width);
        } else {
            factorInsideBorder(band, fromRow * band.width, Math.min(toRow, band.order - 1) * band.width);
            if (toRow == band.order) {
                finishSpike(band);
                factorLastRow(band);
            }
        }
    }

    private static void factorInsideBorder(Band band, int from, int to) {
        if (Variants.parameter() == PERIODIC) {
            Border.eliminate(band, from, to);
        }
    }

    private static void finishSpike(Band band) {
        if (Variants.parameter() == PERIODIC) {
            Border.finishSpike(band);
        }
    }

    private static void factorLastRow(Band band) {
        if (Variants.parameter() == PERIODIC) {
            Border.eliminateLastRow(band);
        }
    }

    private static void factorTridiagonal(Band band, int from, int to) {
        Memory a = band.memory;
        int width = band.width;
        int lowers = band.diagonal(-1);
        int diagonals = band.diagonal(0);
        int uppers = band.diagonal(1);
        int bounds = band.bounds();
        int gains = band.gains();
        Value c = Value.loadPack(a, uppers + from - width);
        for (int at = from; at < to; at += Value.lanes()) {
            int lane = at & (width - 1);
            Value lower = Value.loadPack(a, lowers + at);
            Value diagonal = Value.loadPack(a, diagonals + at);
            Value upper = Value.loadPack(a, uppers + at);
            Value above = Planes.recall(c, a, uppers + at - width, width);
            Value pivot = diagonal.minusProduct(lower, above);
            Value inverse = pivot.reciprocal();
            c = upper.times(inverse);
            c.storePack(a, uppers + at);
            Planes.storePivot(pivot, inverse, a, diagonals + at);
            Crout.keep(Crout.gain(Crout.kept(a, gains + lane), inverse), a, gains + lane);
            Real bound = Crout.kept(a, bounds + lane);
            bound = Crout.bound(bound, lower.times(above), diagonal, inverse, Crout.keepsDigits(upper, c));
            Crout.keep(bound, a, bounds + lane);
        }
    }

    private static void factorPentadiagonal(Band band, int from, int to) {
        Memory a = band.memory;
        int width = band.width;
        int plane = band.plane;
        int diagonals = band.diagonal(0);
        for (int at = from; at < to; at += Value.lanes()) {
            int lane = at & (width - 1);
            int near = diagonals + plane + at;
            int far = near + plane;
            Value farLower = Value.loadPack(a, diagonals - 2 * plane + at);
            Value lower = Value.loadPack(a, diagonals - plane + at);
            Value diagonal = Value.loadPack(a, diagonals + at);
            Value upper = Value.loadPack(a, near);
            Value farUpper = Value.loadPack(a, far);
            Real others = Crout.others(farLower, lower, upper, farUpper);
            lower = lower.minusProduct(farLower, Value.loadPack(a, near - 2 * width));
            lower.storePack(a, diagonals - plane + at);
            Value pivot = diagonal.minusProduct(farLower, Value.loadPack(a, far - 2 * width))
                    .minusProduct(lower, Value.loadPack(a, near - width));
            Value inverse = pivot.reciprocal();
            inverse.storePack(a, diagonals + at);
            upper.minusProduct(lower, Value.loadPack(a, far - width))
                    .times(inverse)
                    .storePack(a, near);
            Value c = farUpper.times(inverse);
            c.storePack(a, far);
            if (!Crout.certifyDominant(others, diagonal, upper, farUpper, c, inverse, band, lane)) {
                Planes.storePivot(pivot, inverse, a, diagonals + at);
            }
        }
    }

    /** Turns b into y. */
    public void forward(Band band, Sides sides, int fromRow, int toRow) {
        if (fromRow == 0) {
            clear(sides.memory(), sides.start() - halfBandwidth() * sides.width(), sides.start());
        }
        forwardLoop(band, sides, fromRow * sides.width(), toRow * sides.width());
    }

    private static void forwardLoop(Band band, Sides sides, int from, int to) {
        Memory x = sides.memory();
        int start = sides.start();
        int width = sides.width();
        int shift = sides.shiftTo(band);
        int inverses = band.diagonal(0);
        int lowers = band.diagonal(-1);
        int farLowers = band.diagonal(-2);
        Value y = Value.loadPack(x, start + from - width);
        for (int at = from; at < to; at += Value.lanes()) {
            int row = start + at;
            Value b = Value.loadPack(x, row);
            if (Variants.parameter() == 2) {
                b = b.minusProduct(Planes.entry(band, farLowers, at, shift), Value.loadPack(x, row - 2 * width));
            }
            y = b.minusProduct(Planes.entry(band, lowers, at, shift), Planes.recall(y, x, row - width, width))
                    .times(Planes.entry(band, inverses, at, shift));
            y.storePack(x, row);
        }
    }

    /** Turns y into x, from the last row up. With a border, the first step changes all rows, and each finishes its own. */
    public void backward(Band band, Sides sides, int fromRow, int toRow) {
        if (toRow == band.order) {
            int end = sides.start() + sides.end();
            clear(sides.memory(), end, end + halfBandwidth() * sides.width());
        }
        if (Variants.parameter() != PERIODIC) {
            backwardLoop(band, sides, fromRow * sides.width(), toRow * sides.width());
            return;
        }
        if (toRow == band.order) {
            backwardLoop(band, sides, 0, sides.end());
            solveLastRow(band, sides, 0, sides.width());
        }
        if (sides.width() == Value.lanes()) {
            addSpikeToPack(band, sides, fromRow, toRow);
            return;
        }
        for (int row = fromRow; row < toRow; row++) {
            addSpikeToRow(band, sides, row);
        }
    }

    /** See {@link Border#solveLastRow}. */
    public void solveLastRow(Band band, Sides sides, int from, int to) {
        if (Variants.parameter() == PERIODIC) {
            Border.solveLastRow(band, sides, from, to);
        }
    }

    private static void addSpikeToPack(Band band, Sides sides, int fromRow, int toRow) {
        if (Variants.parameter() == PERIODIC) {
            Border.addSpikeToPack(band, sides, fromRow, toRow);
        }
    }

    private static void addSpikeToRow(Band band, Sides sides, int row) {
        if (Variants.parameter() == PERIODIC) {
            Border.addSpikeToRow(band, sides, row);
        }
    }

    private static void backwardLoop(Band band, Sides sides, int from, int to) {
        Memory x = sides.memory();
        int start = sides.start();
        int width = sides.width();
        int shift = sides.shiftTo(band);
        int uppers = band.diagonal(1);
        int farUppers = band.diagonal(2);
        Value zero = Value.constant(0);
        Value solved = Value.loadPack(x, start + to);
        for (int at = to - Value.lanes(); at > from - 1; at -= Value.lanes()) {
            int row = start + at;
            Value y = Value.loadPack(x, row);
            if (Variants.parameter() == 2) {
                y = y.minusProduct(Planes.entry(band, farUppers, at, shift), Value.loadPack(x, row + 2 * width));
            }
            solved =
                    y.minusProduct(Planes.entry(band, uppers, at, shift), Planes.recall(solved, x, row + width, width));
            // Adding 0 turns -0 into 0. The sign of a zero is all that can differ between the methods.
            solved.plus(zero).storePack(x, row);
        }
    }

    /** Adds the matrices whose certificate has failed so far. */
    public void addUncertified(Band band, boolean pivoted, BitSet doubted) {
        for (int k = 0; k < band.width; k += Value.lanes()) {
            Planes.addFailed(leastPeak(band, k, 0, pivoted).isFinite(), doubted, k);
        }
    }

    /** Adds those of some sides whose y, or whose matrix, is in doubt. */
    public void addDoubted(Band band, Sides y, int from, int to, boolean pivoted, BitSet doubted) {
        for (int k = from; k < to; k += Value.lanes()) {
            Real least = leastPeak(band, k, y.shiftTo(band), pivoted);
            int first = y.start() + k;
            Planes.addFailed(
                    Crout.vouches(least, y.memory(), first, first + y.end() - y.width(), y.width()), doubted, k);
        }
    }

    /**
     * Adds the sides whose y is too small for underflows to be negligible, with or without pivoting. Unlike {@link
     * #addDoubted} it includes a y of zeros, which is exact only if b was not computed.
     */
    public void addFaint(Band band, Sides y, int count, BitSet faint) {
        for (int k = 0; k < count; k += Value.lanes()) {
            Real gain = Planes.entry(band, band.gains(), k, y.shiftTo(band)).re();
            Real least = Crout.leastPeak(Real.of(0), gain, true);
            Planes.addFailed(peak(least, y, k).lessThan(least).not(), faint, k);
        }
    }

    /** Adds the sides that are not all zeros. */
    public void addNonzero(Sides x, int count, BitSet nonzero) {
        for (int k = 0; k < count; k += Value.lanes()) {
            Planes.addFailed(peak(Real.of(Crout.tiny()), x, k).equalTo(Real.of(0)), nonzero, k);
        }
    }

    private static Real peak(Real enough, Sides x, int at) {
        int first = x.start() + at;
        return Crout.peak(enough, x.memory(), first, first + x.end() - x.width(), x.width());
    }

    private static Real leastPeak(Band band, int at, int shift, boolean pivoted) {
        Real bound = Planes.entry(band, band.bounds(), at, shift).re();
        return Crout.leastPeak(
                bound, Planes.entry(band, band.gains(), at, shift).re(), pivoted);
    }

    public void addNotFinite(Sides x, int from, int to, BitSet failed) {
        Planes.addNotFinite(x, from, to, failed);
    }

    /**
     * Returns a breakdown at one matrix's first zero pivot; else NOT_FINITE if a pivot is not finite; else OK. The search
     * ends at a pivot that is too small or too large to invert.
     */
    int pivotCode(Band band, int matrix) {
        int lane = matrix % Value.lanes();
        int code = Codes.OK;
        for (int row = 0; row < band.order; row++) {
            Value stored = Value.loadPack(band.memory, band.diagonal(0) + row * band.width + matrix - lane);
            if ((stored.isZero().bits() >> lane & 1) != 0) {
                return Codes.breakdownAt(row);
            }
            if ((stored.magnitude().lessThan(Real.of(Crout.tiny())).bits() >> lane & 1) != 0) {
                return code;
            }
            code = (stored.isFinite().bits() >> lane & 1) != 0 ? code : Codes.NOT_FINITE;
        }
        return code;
    }

    private static void clear(Memory memory, int from, int to) {
        Planes.clear(memory, from, to);
    }
}
