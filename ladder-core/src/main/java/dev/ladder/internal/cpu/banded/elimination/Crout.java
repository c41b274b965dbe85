package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/**
 * The certificate of elimination without exchanges, in Crout's form. For a tridiagonal row (l, d, u):
 *
 * <pre>p = d - l c', c = u / p, y = (b - l y') / p, and then x = y - c x", where ' is the row above and " the one below.</pre>
 *
 * <p>Scaling a row by a power of two changes neither c nor y. Two numbers run down the rows of a matrix, its {@link
 * #bound} and its {@link #gain}. Each turns into NaN at the first doubt, and stays so.
 */
public final class Crout {
    /** Up to this gain, an underflow costs y little more than it would cost x itself. */
    public static final double HARMLESS_GAIN = 16;

    /** A gain that lets rows in small units be calm. */
    public static final double LARGE_GAIN = 0x1p40;

    /** In a calm tridiagonal row |t| is under |d| / 2.02, so |t / p| is under 1 / 1.02, and the bound tends to less than this. */
    public static final double CALM_BOUND = 160;

    /** A pentadiagonal or periodic row must be dominant by this many epsilons, which keeps its matrix far from singular. */
    private static final double MARGIN = 256;

    private Crout() {}

    /** Returns the least normal number. */
    @Inline
    public static double tiny() {
        return Real.bytes() == Float.BYTES ? Float.MIN_NORMAL : Double.MIN_NORMAL;
    }

    @Inline
    static double epsilon() {
        return Real.bytes() == Float.BYTES ? 0x1p-23 : 0x1p-52;
    }

    /**
     * Returns 2 plus a bound on the relative error of a tridiagonal row's pivot, in epsilons, given that of the row above.
     * With t = l c', the error is at most (|d| + |t| (error' + 1)) / |p|. While it stays under 1 / (2 sqrt(8 eps)), the
     * matrix is far from singular; and while |t| is not much above |d|, |L| |U| is at most 4 |A| (Higham, Accuracy and
     * Stability of Numerical Algorithms, chapter 9). No scaling of rows or columns changes either test.
     */
    public static Real bound(Real above, Value t, Value diagonal, Value inverse, Mask sound) {
        Real bound = modulus(t.times(inverse)).fma(above, Real.of(3));
        Mask stable = t.magnitude().lessThan(diagonal.magnitude().times(Real.of(1.5)));
        Mask regular = bound.lessThan(Real.of(Real.bytes() == Float.BYTES ? 0x1p9 : 0x1.6p23));
        return orNaN(bound, sound.and(stable).and(regular));
    }

    /** Returns the largest |1 / p| so far, which is how much an underflow in b - l y' can grow. */
    public static Real gain(Real above, Value inverse) {
        Real size = inverse.magnitude();
        return orNaN(above.larger(size), Real.of(tiny()).lessThan(size));
    }

    /**
     * A quick test that most rows pass. It shows that |d| exceeds a multiple of what may be taken from it, by so much
     * that |1 / p| is at most {@code gain}, and that neither c nor 1 / p has underflowed.
     */
    private static Mask isCalm(Real taken, double multiple, Value diagonal, Value c, Value inverse, double gain) {
        return taken.fma(Real.of(multiple), Real.of(2 / gain))
                .lessThan(diagonal.magnitude())
                .and(Real.of(2 * gain * tiny()).lessThan(c.times(inverse).magnitude()));
    }

    /**
     * Returns where a row lifts neither the bound above {@link #CALM_BOUND} nor the gain above the one given, so that the
     * certificate may skip it. Both may so come out too high, which only leaves the verdict to the general method.
     */
    public static Mask isCalmTridiagonal(Value t, Value diagonal, Value c, Value inverse, double gain) {
        return isCalm(t.magnitude(), Value.parts() == 1 ? 2.02 : 2.9, diagonal, c, inverse, gain);
    }

    /** Returns the sum of the sizes of a pentadiagonal row's entries off the diagonal. */
    public static Real others(Value farLower, Value lower, Value upper, Value farUpper) {
        return farLower.magnitude()
                .plus(lower.magnitude())
                .plus(upper.magnitude())
                .plus(farUpper.magnitude());
    }

    /**
     * Adds a pentadiagonal or periodic row to the certificates of a pack, and returns whether it was calm, which changes
     * none. The certificate is strict dominance, and the bound only carries the doubt. Two of the row's entries are
     * divided by the pivot, of which the second gives c.
     */
    public static boolean certifyDominant(
            Real others, Value diagonal, Value first, Value second, Value c, Value inverse, Band band, int lane) {
        Mask sound = keepsDigits(first, first.times(inverse));
        if (isCalm(others, Value.parts() == 1 ? 1.001 : 2, diagonal, c, inverse, HARMLESS_GAIN)
                .and(sound)
                .all()) {
            return true;
        }
        Memory a = band.memory;
        keep(gain(kept(a, band.gains() + lane), inverse), a, band.gains() + lane);
        sound = sound.and(keepsDigits(second, c)).and(isDominant(diagonal, others, inverse, 1 - MARGIN * epsilon()));
        keep(orNaN(kept(a, band.bounds() + lane), sound), a, band.bounds() + lane);
        return false;
    }

    /** Returns where a quotient has not underflowed. One that has may still matter, if its unknown is huge. */
    public static Mask keepsDigits(Value entry, Value quotient) {
        return Real.of(tiny()).lessThan(quotient.magnitude()).or(entry.isZero());
    }

    /** Returns where the other entries of a row sum to less than a share of the diagonal one. */
    public static Mask isDominant(Value diagonal, Real others, Value inverse, double share) {
        if (Value.parts() == 1) {
            return others.lessThan(diagonal.magnitude().times(Real.of(share)));
        }
        // The pivot's scale keeps the squares in range.
        Real scale = inverse.magnitude();
        return others.times(scale).lessThan(modulus(diagonal.scaledBy(scale)).times(Real.of(share)));
    }

    /**
     * Returns NaN for a matrix in doubt, and else the size that some y must reach for underflows to be negligible. An
     * unpivoted matrix needs only pivots that can be inverted.
     */
    public static Real leastPeak(Real bound, Real gain, boolean pivoted) {
        Real least = Real.of(0);
        if (pivoted) {
            Real harmful = least.blend(gain, Real.of(HARMLESS_GAIN).lessThan(gain));
            least = orNaN(harmful.times(Real.of(tiny())), bound.isFinite());
        }
        return orNaN(least, gain.lessThan(Real.of(1 / tiny())));
    }

    /** Returns which lines of a pack of y are sound. An entry that is not finite reaches the last row. */
    public static Mask vouches(Real leastPeak, Memory y, int first, int last, int step) {
        Real peak = peak(leastPeak, y, first, last, step);
        Mask clear = peak.lessThan(leastPeak).not().or(peak.equalTo(Real.of(0)));
        return clear.and(leastPeak.isFinite()).and(Value.loadPack(y, last).isFinite());
    }

    /** Returns the largest size in each line of a pack, or else one that is large enough. */
    static Real peak(Real enough, Memory y, int first, int last, int step) {
        Real peak = Real.of(0);
        for (int at = first; at < last + step && peak.lessThan(enough).any(); at += step) {
            peak = peak.larger(Value.loadPack(y, at).magnitude());
        }
        return peak;
    }

    /** Loads a real that {@link #keep} stored. */
    public static Real kept(Memory memory, int pack) {
        return Value.loadPack(memory, pack).re();
    }

    /** Stores a real in the place of a pack. */
    public static void keep(Real real, Memory memory, int pack) {
        Value.of(real, real).storePack(memory, pack);
    }

    public static Real orNaN(Real real, Mask sound) {
        return Real.of(Double.NaN).blend(real, sound);
    }

    /** Fill decays geometrically, and would slow the arithmetic once subnormal. */
    public static Value flush(Value entry) {
        return entry.blend(Value.constant(0), entry.magnitude().lessThan(Real.of(16 * tiny())));
    }

    /** Returns the power of two at or below a size, or NaN for a huge one (Rump, SIAM J. Sci. Comput. 31, 2009). */
    static Real leadingBit(Real size) {
        Real raised = size.times(Real.of(1 / epsilon() + 1));
        return raised.minus(raised.times(Real.of(1 - epsilon() / 2)));
    }

    /** Takes a number of moderate size. */
    private static Real modulus(Value value) {
        return Value.parts() == 1
                ? value.magnitude()
                : value.re().fma(value.re(), value.im().times(value.im())).sqrt();
    }
}
