package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;
import java.util.BitSet;

/**
 * Band elimination with partial pivoting (Golub and Van Loan, Matrix Computations, section 4.3), in which each lane
 * exchanges rows by blending. Rows are first equilibrated by powers of two, so their units change no bit. A probe looks
 * for singularity, and each solution must have a small residual in every row.
 */
@Template(parameters = {1, 2})
public final class Exchanging {
    private static final Variants<Exchanging> VARIANTS = Variants.of(Exchanging.class);

    /** A matrix is suspected if the probe grows to 1 / (this many epsilons). */
    private static final double SUSPICION = 64;

    /** The largest backward error that is accepted in a row, in epsilons. */
    private static final double TOLERANCE = 3;

    public static Exchanging of(int halfBandwidth, int lanes, ElementType<?> type) {
        return VARIANTS.withParameter(halfBandwidth, lanes, type, true);
    }

    /** Factors the loaded matrices, and adds those that may be singular or not finite to a set. */
    public void factor(ExchangedFactors lu, BitSet suspected) {
        Band band = lu.factors();
        Sides probe = lu.probe();
        for (int offset = -Variants.parameter(); offset <= 2 * Variants.parameter(); offset++) {
            int end = band.diagonal(offset) + band.end();
            int from = offset > Variants.parameter() ? band.diagonal(offset) : end;
            clear(band.memory, from, end + Variants.parameter() * band.width);
        }
        clear(band.memory, probe.start(), probe.start() + probe.end() + Band.BELOW * band.width);
        equilibrate(lu);
        eliminate(lu);
        probeForward(lu, probe);
        probeBackward(lu, probe);
        addNotFinite(probe, suspected);
    }

    /**
     * Solves for the sides in the first of {@link ExchangedFactors#SIDE_PLANES} planes, with one correction where it is
     * needed. Returns the plane of the solutions, and adds those that it cannot vouch for to a set.
     */
    public Sides solve(ExchangedFactors lu, Sides b, BitSet doubted) {
        Sides x = b.next();
        Sides residual = x.next();
        clear(x.memory(), x.start() - Band.ABOVE * x.width(), x.start());
        scale(lu, b, x);
        substitute(lu, x);
        BitSet inexact = new BitSet();
        check(lu.matrices(), b, x, residual, inexact);
        if (!inexact.isEmpty()) {
            substitute(lu, residual);
            correct(x, residual, verdicts(b));
            check(lu.matrices(), b, x, residual, doubted);
        }
        return x;
    }

    /** Brings each row's largest entry into [1, 2). A row that this would rob of digits turns into NaN. */
    private static void equilibrate(ExchangedFactors lu) {
        Memory a = lu.matrices().memory;
        Memory f = lu.factors().memory;
        int plane = lu.factors().plane;
        int diagonals = lu.factors().diagonal(0);
        int scales = lu.scales();
        int end = lu.factors().end();
        for (int at = 0; at < end; at += Value.lanes()) {
            int middle = diagonals + at;
            Real largest = larger(larger(Value.loadPack(a, middle).magnitude(), a, middle - plane), a, middle + plane);
            if (Variants.parameter() == 2) {
                largest = larger(larger(largest, a, middle - 2 * plane), a, middle + 2 * plane);
            }
            Real scale = Real.of(1).dividedBy(Crout.leadingBit(largest));
            Mask exact = scale(a, f, middle, scale).and(scale(a, f, middle - plane, scale));
            exact = exact.and(scale(a, f, middle + plane, scale));
            if (Variants.parameter() == 2) {
                exact = exact.and(scale(a, f, middle - 2 * plane, scale)).and(scale(a, f, middle + 2 * plane, scale));
            }
            Crout.keep(Crout.orNaN(scale, exact), f, scales + at);
        }
    }

    private static Real larger(Real size, Memory memory, int at) {
        return size.larger(Value.loadPack(memory, at).magnitude());
    }

    private static Mask scale(Memory matrices, Memory factors, int at, Real scale) {
        Value entry = Value.loadPack(matrices, at);
        Value scaled = entry.scaledBy(scale);
        scaled.storePack(matrices, at);
        scaled.storePack(factors, at);
        return Crout.keepsDigits(entry, scaled);
    }

    private static void eliminate(ExchangedFactors lu) {
        Band band = lu.factors();
        Memory a = band.memory;
        int plane = band.plane;
        int diagonals = band.diagonal(0);
        int exchanges = lu.exchanges();
        int end = band.end();
        // From A(i, j) to A(i + 1, j).
        int down = band.width - plane;
        for (int at = 0; at < end; at += Value.lanes()) {
            int top = diagonals + at;
            Value first = Value.loadPack(a, top);
            Value second = Value.loadPack(a, top + down);
            Value third = Variants.parameter() == 1 ? second : Value.loadPack(a, top + 2 * down);
            Mask takeSecond = first.magnitude().lessThan(second.magnitude());
            Value pivot = first.blend(second, takeSecond);
            Real distance = Real.of(0).blend(Real.of(1), takeSecond);
            Mask takeThird = takeSecond;
            if (Variants.parameter() == 2) {
                takeThird = pivot.magnitude().lessThan(third.magnitude());
                takeSecond = takeSecond.and(takeThird.not());
                pivot = pivot.blend(third, takeThird);
                distance = distance.blend(Real.of(2), takeThird);
            }
            Value inverse = pivot.reciprocal();
            second = second.blend(first, takeSecond).times(inverse);
            if (Variants.parameter() == 2) {
                third = third.blend(first, takeThird).times(inverse);
                third.storePack(a, top + 2 * down);
                update(a, top + 3 * plane, down, takeSecond, takeThird, second, third);
                update(a, top + 4 * plane, down, takeSecond, takeThird, second, third);
            }
            update(a, top + plane, down, takeSecond, takeThird, second, third);
            update(a, top + 2 * plane, down, takeSecond, takeThird, second, third);
            second.storePack(a, top + down);
            inverse.storePack(a, top);
            Crout.keep(distance, a, exchanges + at);
        }
    }

    /** In one column, brings the pivot row's entry to the top, and takes its multiples from the entries below. */
    private static void update(
            Memory memory, int top, int down, Mask takeSecond, Mask takeThird, Value second, Value third) {
        Value upper = Value.loadPack(memory, top);
        Value middle = Value.loadPack(memory, top + down);
        Value chosen = upper.blend(middle, takeSecond);
        if (Variants.parameter() == 2) {
            Value lower = Value.loadPack(memory, top + 2 * down);
            chosen = chosen.blend(lower, takeThird);
            lower.blend(upper, takeThird).minusProduct(third, chosen).storePack(memory, top + 2 * down);
        }
        middle.blend(upper, takeSecond).minusProduct(second, chosen).storePack(memory, top + down);
        chosen.storePack(memory, top);
    }

    /**
     * Solves L y = w, where each w_i has size 1 and the sign that most lengthens y and the sums below it (Cline, Moler,
     * Stewart and Wilkinson, SIAM J. Numer. Anal. 16, 1979). No choice made beforehand could miss every null vector.
     */
    private static void probeForward(ExchangedFactors lu, Sides probe) {
        Band band = lu.factors();
        Memory a = band.memory;
        int width = band.width;
        int seconds = band.diagonal(-1) + width;
        int thirds = band.diagonal(-2) + 2 * width;
        int exchanges = lu.exchanges();
        int start = probe.start();
        int end = band.end();
        for (int at = 0; at < end; at += Value.lanes()) {
            Real distance = Crout.kept(a, exchanges + at);
            Mask takeSecond = distance.equalTo(Real.of(1));
            Mask takeThird = distance.equalTo(Real.of(2));
            Value second = Value.loadPack(a, seconds + at);
            Value third = Variants.parameter() == 1 ? second : Value.loadPack(a, thirds + at);
            int top = start + at;
            update(a, top, width, takeSecond, takeThird, second, third);
            Value sum = Value.loadPack(a, top);
            Value middle = Value.loadPack(a, top + width);
            Value slope = sum.minusProduct(second.conjugate(), middle);
            if (Variants.parameter() == 2) {
                slope = slope.minusProduct(third.conjugate(), Value.loadPack(a, top + 2 * width));
            }
            Value w = sign(slope);
            if (Variants.parameter() == 2) {
                Value.loadPack(a, top + 2 * width).minusProduct(third, w).storePack(a, top + 2 * width);
            }
            middle.minusProduct(second, w).storePack(a, top + width);
            sum.plus(w).storePack(a, top);
        }
    }

    /** Solves U z = y, with each y_i at least 1 in size and turned so that nothing cancels. A large z turns into NaN. */
    private static void probeBackward(ExchangedFactors lu, Sides probe) {
        Band band = lu.factors();
        Memory a = band.memory;
        int start = probe.start();
        int inverses = band.diagonal(0);
        Real limit = Real.of(1 / (SUSPICION * Crout.epsilon()));
        for (int at = band.end() - Value.lanes(); at > -1; at -= Value.lanes()) {
            Value sum = minusUpper(Value.constant(0), band, a, start + at, band.width, at, 0);
            Real size = Value.loadPack(a, start + at).magnitude().larger(Real.of(1));
            Value z = sum.plus(sign(sum).scaledBy(size)).times(Value.loadPack(a, inverses + at));
            Value.constant(Double.NaN).blend(z, z.magnitude().lessThan(limit)).storePack(a, start + at);
        }
    }

    /** Returns a number of magnitude 1 in the same quadrant. */
    private static Value sign(Value value) {
        Real zero = Real.of(0);
        Real plus = Real.of(1.0 / Value.parts());
        return Value.of(
                plus.blend(plus.negate(), value.re().lessThan(zero)),
                plus.blend(plus.negate(), value.im().lessThan(zero)));
    }

    /** Subtracts U(i, j) x_j for all j beyond i, where x_i is at {@code row}. */
    private static Value minusUpper(Value y, Band band, Memory x, int row, int width, int at, int shift) {
        Value sum = y;
        if (Variants.parameter() == 2) {
            sum = sum.minusProduct(entry(band, 4, at, shift), Value.loadPack(x, row + 4 * width));
            sum = sum.minusProduct(entry(band, 3, at, shift), Value.loadPack(x, row + 3 * width));
        }
        sum = sum.minusProduct(entry(band, 2, at, shift), Value.loadPack(x, row + 2 * width));
        return sum.minusProduct(entry(band, 1, at, shift), Value.loadPack(x, row + width));
    }

    private static Value entry(Band band, int offset, int at, int shift) {
        return Planes.entry(band, band.diagonal(offset), at, shift);
    }

    /** Scales b as the rows were, and copies it to x. */
    private static void scale(ExchangedFactors lu, Sides b, Sides x) {
        Band band = lu.factors();
        Memory sides = b.memory();
        int shift = b.shiftTo(lu.factors());
        int scales = lu.scales();
        int end = b.end();
        for (int at = 0; at < end; at += Value.lanes()) {
            Value scaled = Value.loadPack(sides, b.start() + at)
                    .scaledBy(Planes.entry(band, scales, at, shift).re());
            scaled.storePack(sides, b.start() + at);
            scaled.storePack(sides, x.start() + at);
        }
    }

    private static void substitute(ExchangedFactors lu, Sides x) {
        int end = x.start() + x.end();
        clear(x.memory(), end, end + Band.BELOW * x.width());
        forward(lu, x);
        backward(lu.factors(), x);
    }

    private static void forward(ExchangedFactors lu, Sides sides) {
        Band band = lu.factors();
        Memory x = sides.memory();
        int start = sides.start();
        int width = sides.width();
        int shift = sides.shiftTo(band);
        int seconds = band.diagonal(-1) + band.width;
        int thirds = band.diagonal(-2) + 2 * band.width;
        int exchanges = lu.exchanges();
        int end = sides.end();
        for (int at = 0; at < end; at += Value.lanes()) {
            Real distance = Planes.entry(band, exchanges, at, shift).re();
            Value second = Planes.entry(band, seconds, at, shift);
            Value third = Variants.parameter() == 1 ? second : Planes.entry(band, thirds, at, shift);
            update(x, start + at, width, distance.equalTo(Real.of(1)), distance.equalTo(Real.of(2)), second, third);
        }
    }

    private static void backward(Band band, Sides sides) {
        Memory x = sides.memory();
        int start = sides.start();
        int width = sides.width();
        int shift = sides.shiftTo(band);
        for (int at = sides.end() - Value.lanes(); at > -1; at -= Value.lanes()) {
            // Adding 0 turns -0 into 0, which one lane and many would not agree on.
            minusUpper(Value.loadPack(x, start + at), band, x, start + at, width, at, shift)
                    .times(entry(band, 0, at, shift))
                    .plus(Value.constant(0))
                    .storePack(x, start + at);
        }
    }

    /** Returns a spare row of b, which is 0 for a side that has passed its check and NaN for one that has not. */
    private static Sides verdicts(Sides b) {
        return new Sides(b.memory(), b.start() - b.width(), 1, b.width());
    }

    private static void check(Band matrices, Sides b, Sides x, Sides residual, BitSet failed) {
        Sides verdicts = verdicts(b);
        clear(b.memory(), verdicts.start(), b.start());
        residuals(matrices, b, x.start(), residual.start(), verdicts.start());
        addNotFinite(verdicts, failed);
    }

    /** Compares b - A x with |A| |x| + |b| in each row (Oettli and Prager, 1964), down to the level of underflow. */
    private static void residuals(Band matrices, Sides b, int xs, int residuals, int verdicts) {
        Memory sides = b.memory();
        int width = b.width();
        int shift = b.shiftTo(matrices);
        int end = b.end();
        for (int at = 0; at < end; at += Value.lanes()) {
            Value residual = Value.loadPack(sides, b.start() + at);
            Real terms = residual.magnitude().plus(Real.of(4 * Crout.tiny()));
            for (int offset = -Variants.parameter(); offset < Variants.parameter() + 1; offset++) {
                Value entry = entry(matrices, offset, at, shift);
                Value x = Value.loadPack(sides, xs + at + offset * width);
                residual = residual.minusProduct(entry, x);
                terms = entry.magnitude().fma(x.magnitude(), terms);
            }
            residual.storePack(sides, residuals + at);
            Real error = residual.magnitude().times(Real.of(1 / (TOLERANCE * Crout.epsilon())));
            int verdict = verdicts + (at & (width - 1));
            Mask passed = error.lessThan(terms).and(terms.isFinite());
            Crout.keep(Crout.orNaN(Crout.kept(sides, verdict), passed), sides, verdict);
        }
    }

    /** Corrects only the sides that failed, so that none depends on its neighbours. */
    private static void correct(Sides x, Sides correction, Sides verdicts) {
        Memory sides = x.memory();
        int end = x.end();
        for (int at = 0; at < end; at += Value.lanes()) {
            Value old = Value.loadPack(sides, x.start() + at);
            Mask passed =
                    Crout.kept(sides, verdicts.start() + (at & (x.width() - 1))).isFinite();
            old.plus(Value.loadPack(sides, correction.start() + at))
                    .blend(old, passed)
                    .storePack(sides, x.start() + at);
        }
    }

    /** Adds one entry of each matrix to another of its row, and leaves a zero. */
    void moveEntry(Band band, int row, int offset, int newOffset) {
        for (int at = row * band.width; at < (row + 1) * band.width; at += Value.lanes()) {
            Value entry = Value.loadPack(band.memory, band.diagonal(offset) + at);
            Value.constant(0).storePack(band.memory, band.diagonal(offset) + at);
            int target = band.diagonal(newOffset) + at;
            Value.loadPack(band.memory, target).plus(entry).storePack(band.memory, target);
        }
    }

    private static void addNotFinite(Sides sides, BitSet failed) {
        Planes.addNotFinite(sides, 0, sides.width(), failed);
    }

    private static void clear(Memory memory, int from, int to) {
        Planes.clear(memory, from, to);
    }
}
