package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/**
 * Periodic tridiagonal matrices, by bordering (Ahlberg, Nilson and Walsh, The Theory of Splines, 1967). Without
 * its last row and column, the matrix is tridiagonal. Let w solve those rows if the last unknown z is 0, and the spike v
 * if z is 1 and b is 0. Then x = w + z v, and the last row (l, d, u) gives
 *
 * <pre>p = d + l v[m-2] + u v[0], z = (b - l w[m-2] - u w[0]) / p.</pre>
 *
 * <p>The certificate is strict dominance by rows. It makes |v| less than 1, so that every row has a small residual
 * however slowly v decays. A factored band is that of a tridiagonal matrix whose last row is p alone. The plane above it
 * holds v times {@link #lift}, and then l / p and u / p.
 */
public final class Border {
    private Border() {}

    /** Lifted by this power of two, an entry of v that is too small to keep is negligible even beside a huge z. */
    @Inline
    static double lift() {
        return Crout.epsilon() / Crout.tiny();
    }

    /** Eliminates rows above the last, between two positions in a plane. */
    @Inline
    static void eliminate(Band band, int from, int to) {
        Memory a = band.memory;
        int width = band.width;
        int lowers = band.diagonal(-1);
        int diagonals = band.diagonal(0);
        int uppers = band.diagonal(1);
        int spikes = band.spikes();
        for (int at = -width; from == 0 && at < 0; at += Value.lanes()) {
            Value.constant(lift()).storePack(a, spikes + at);
        }
        Value c = Value.loadPack(a, uppers + from - width);
        for (int at = from; at < to; at += Value.lanes()) {
            Value lower = Value.loadPack(a, lowers + at);
            Value diagonal = Value.loadPack(a, diagonals + at);
            Value upper = Value.loadPack(a, uppers + at);
            Value pivot = diagonal.minusProduct(lower, Planes.recall(c, a, uppers + at - width, width));
            Value inverse = pivot.reciprocal();
            c = upper.times(inverse);
            c.storePack(a, uppers + at);
            inverse.storePack(a, diagonals + at);
            Crout.flush(lower.times(inverse).negate().times(Value.loadPack(a, spikes + at - width)))
                    .storePack(a, spikes + at);
            Real others = lower.magnitude().plus(upper.magnitude());
            if (!Crout.certifyDominant(others, diagonal, lower, upper, c, inverse, band, at & (width - 1))) {
                Planes.storePivot(pivot, inverse, a, diagonals + at);
            }
        }
    }

    /** Substitutes back for the spike, and parts the last unknown from the row above it. */
    @Inline
    static void finishSpike(Band band) {
        Memory a = band.memory;
        int width = band.width;
        int uppers = band.diagonal(1);
        int spikes = band.spikes();
        int last = band.end() - width;
        Value spike = Value.constant(lift());
        for (int at = last; at < last + width; at += Value.lanes()) {
            spike.storePack(a, spikes + at);
        }
        for (int at = last - Value.lanes(); at > -1; at -= Value.lanes()) {
            Value below = Planes.recall(spike, a, spikes + at + width, width);
            spike = Crout.flush(Value.loadPack(a, spikes + at).minusProduct(Value.loadPack(a, uppers + at), below));
            spike.storePack(a, spikes + at);
        }
        Planes.clear(a, uppers + last - width, uppers + last);
    }

    @Inline
    static void eliminateLastRow(Band band) {
        Memory a = band.memory;
        int width = band.width;
        int last = band.end() - width;
        int above = Math.max(last - width, 0);
        int spikes = band.spikes();
        Real unlift = Real.of(1 / lift());
        for (int k = 0; k < width; k += Value.lanes()) {
            int middle = band.diagonal(0) + last + k;
            Value lower = Value.loadPack(a, middle - band.plane);
            Value diagonal = Value.loadPack(a, middle);
            Value upper = Value.loadPack(a, middle + band.plane);
            Value first = Value.loadPack(a, spikes + k).scaledBy(unlift);
            Value pivot = diagonal.plusProduct(
                            lower, Value.loadPack(a, spikes + above + k).scaledBy(unlift))
                    .plusProduct(upper, first);
            // Only an unchecked matrix's spike can overflow. A pivot that is too small sends it to the referee.
            pivot = Value.constant(Crout.tiny() / 2).blend(pivot, first.isFinite());
            Value inverse = pivot.reciprocal();
            Value c = upper.times(inverse);
            lower.times(inverse).storePack(a, spikes + band.end() + k);
            c.storePack(a, spikes + band.end() + width + k);
            Value.constant(0).storePack(a, middle - band.plane);
            Value.constant(0).storePack(a, middle + band.plane);
            Planes.storePivot(pivot, inverse, a, middle);
            Crout.keep(Crout.gain(Crout.kept(a, band.gains() + k), inverse), a, band.gains() + k);
            Crout.certifyDominant(
                    lower.magnitude().plus(upper.magnitude()), diagonal, lower, upper, c, inverse, band, k);
        }
    }

    /**
     * Finds z for some sides that hold w, and b / p in their last row, which becomes 0. It leaves z / lift as a weight
     * somewhat below 1 and a power of two, so that no product with the spike leaves the range. The weight is NaN if an
     * unknown will overflow.
     */
    @Inline
    static void solveLastRow(Band band, Sides w, int from, int to) {
        Memory x = w.memory();
        int width = w.width();
        int shift = w.shiftTo(band);
        int last = w.start() + w.end() - width;
        int above = Math.max(last - width, w.start());
        int ratios = band.spikes() + band.end();
        Real unlift = Real.of(1 / lift());
        for (int k = from; k < to; k += Value.lanes()) {
            Value z = Value.loadPack(x, last + k);
            Value.constant(0).storePack(x, last + k);
            z = z.minusProduct(Planes.entry(band, ratios, k, shift), Value.loadPack(x, above + k))
                    .minusProduct(Planes.entry(band, ratios + band.width, k, shift), Value.loadPack(x, w.start() + k));
            Real size = Real.of(Crout.epsilon()).larger(z.re().abs()).larger(z.im().abs());
            Real scale = Crout.leadingBit(size.times(unlift)).times(Real.of(8));
            Value weight = z.scaledBy(unlift.dividedBy(scale));
            // With a smaller scale, z v is too small to round any finite w up to infinity.
            int end = Real.of(Crout.epsilon() / 8).lessThan(scale).any() ? w.end() : 0;
            for (int at = k; at < end; at += width) {
                Value spike = Planes.entry(band, band.spikes(), at, shift);
                Mask finite = unknown(Value.loadPack(x, w.start() + at), spike, weight, scale)
                        .isFinite();
                weight = Value.constant(Double.NaN).blend(weight, finite);
            }
            weight.storePack(x, weights(w) + k);
            Crout.keep(scale, x, weights(w) + width + k);
        }
    }

    /** Returns the spare row that holds the weights. The next holds their powers of two. */
    public static int weights(Sides w) {
        return w.start() + w.end() + w.width();
    }

    /** Returns w + z v. Adding 0 turns -0 into 0, which one lane and many would not agree on. */
    public static Value unknown(Value w, Value spike, Value weight, Real scale) {
        Value term = spike.times(weight);
        return Value.of(term.re().fma(scale, w.re()), term.im().fma(scale, w.im()))
                .plus(Value.constant(0));
    }

    /** Turns w into x in some rows of a plane of one pack. */
    @Inline
    static void addSpikeToPack(Band band, Sides w, int fromRow, int toRow) {
        Memory x = w.memory();
        int start = w.start();
        int shift = w.shiftTo(band);
        int spikes = band.spikes();
        Value weight = Value.loadPack(x, weights(w));
        Real scale = Crout.kept(x, weights(w) + Value.lanes());
        for (int row = fromRow; row < toRow; row++) {
            int at = start + row * Value.lanes();
            Value spike = Planes.entry(band, spikes, row * Value.lanes(), shift);
            unknown(Value.loadPack(x, at), spike, weight, scale).storePack(x, at);
        }
    }

    /** The same in one row of any plane. */
    @Inline
    static void addSpikeToRow(Band band, Sides w, int row) {
        Memory x = w.memory();
        int width = w.width();
        int start = w.start() + row * width;
        int weights = weights(w);
        int scales = weights + width;
        int spikes = band.spikes() + row * band.width;
        boolean shared = band.width == 1;
        Value common = Planes.entry(band, spikes, 0, w.shiftTo(band));
        for (int k = 0; k < width; k += Value.lanes()) {
            Value spike = shared ? common : Planes.entry(band, spikes, k, 0);
            unknown(Value.loadPack(x, start + k), spike, Value.loadPack(x, weights + k), Crout.kept(x, scales + k))
                    .storePack(x, start + k);
        }
    }
}
