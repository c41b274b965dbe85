package dev.ladder.internal.cpu.banded.chains;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Plain;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.banded.elimination.Band;
import dev.ladder.internal.cpu.banded.elimination.Border;
import dev.ladder.internal.cpu.banded.elimination.Crout;
import dev.ladder.internal.cpu.banded.elimination.Sides;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * The steps of a {@link ChainSolver}, in the form of {@link Crout}. Each takes some rows of one or two lanes, and
 * keeps what passes from row to row in registers. The parameter is the half-bandwidth.
 */
@Template(
        widest = Template.Width.SCALAR,
        twoScalars = true,
        anyMemory = true,
        parameters = {1, 2})
final class ChainSteps {
    static final Variants<ChainSteps> VARIANTS = Variants.of(ChainSteps.class);

    /** Leaves U above the band's diagonal and y on it. The tracks are those of the diagonals, then of x. */
    void eliminate(Track[] tracks, Band band, int lane, int fromRow, int toRow) {
        if (Variants.parameter() == 1) {
            eliminateTridiagonal(true, tracks, band, lane, fromRow, toRow);
        } else {
            eliminatePentadiagonal(tracks, band, lane, fromRow, toRow);
        }
    }

    /**
     * The same in half the instructions, for tridiagonal tracks that differ only in their memory. Returns false if a row
     * is not {@link Crout#isCalmTridiagonal calm}, and then the step must be done again. A later step must certify.
     */
    boolean eliminateIfCalm(Track[] tracks, Band band, int lane, int fromRow, int toRow) {
        return Variants.parameter() == 1 && eliminateTridiagonal(false, tracks, band, lane, fromRow, toRow);
    }

    @Inline
    private static boolean eliminateTridiagonal(
            boolean certifying, Track[] tracks, Band band, int lane, int fromRow, int toRow) {
        Track lowers = tracks[0];
        Track diagonals = tracks[1];
        Track uppers = tracks[2];
        Track x = tracks[3];
        Memory a = band.memory;
        int width = band.width;
        int ys = band.diagonal(0);
        int cs = band.diagonal(1);
        int at = fromRow * width + lane;
        Value c = Value.loadPack(a, cs + at - width);
        Value y = Value.loadPack(a, ys + at - width);
        Real bound = Real.of(Crout.CALM_BOUND);
        Real gain = Real.of(Crout.LARGE_GAIN);
        if (certifying) {
            bound = Crout.kept(a, band.bounds() + lane).larger(bound);
            gain = Crout.kept(a, band.gains() + lane).larger(gain);
        }
        long entry = x.at(lane, fromRow);
        for (int row = fromRow; row < toRow; row++, at += width, entry += x.rowStep) {
            Value lower = certifying ? load(lowers, lane, row) : Value.gather(lowers.memory, entry, x.laneStep);
            Value diagonal =
                    certifying ? load(diagonals, lane, row) : Value.gather(diagonals.memory, entry, x.laneStep);
            Value upper = certifying ? load(uppers, lane, row) : Value.gather(uppers.memory, entry, x.laneStep);
            Value inverse = diagonal.minusProduct(lower, c).reciprocal();
            Value t = lower.times(c);
            c = upper.times(inverse);
            y = Value.gather(x.memory, entry, x.laneStep).minusProduct(lower, y).times(inverse);
            c.storePack(a, cs + at);
            y.storePack(a, ys + at);
            if (certifying) {
                gain = Crout.gain(gain, inverse);
                bound = Crout.bound(bound, t, diagonal, inverse, Crout.keepsDigits(upper, c));
            } else if (!Crout.isCalmTridiagonal(t, diagonal, c, inverse, Crout.LARGE_GAIN)
                    .all()) {
                return false;
            }
        }
        if (certifying) {
            Crout.keep(bound, a, band.bounds() + lane);
            Crout.keep(gain, a, band.gains() + lane);
        }
        return true;
    }

    @Inline
    private static void eliminatePentadiagonal(Track[] tracks, Band band, int lane, int fromRow, int toRow) {
        Memory a = band.memory;
        int width = band.width;
        int ys = band.diagonal(0);
        int nears = band.diagonal(1);
        int fars = band.diagonal(2);
        int at = fromRow * width + lane;
        Value near = Value.loadPack(a, nears + at - width);
        Value y = Value.loadPack(a, ys + at - width);
        for (int row = fromRow; row < toRow; row++, at += width) {
            Value farLower = load(tracks[0], lane, row);
            Value lower = load(tracks[1], lane, row);
            Value diagonal = load(tracks[2], lane, row);
            Value upper = load(tracks[3], lane, row);
            Value farUpper = load(tracks[4], lane, row);
            Real others = Crout.others(farLower, lower, upper, farUpper);
            lower = lower.minusProduct(farLower, Value.loadPack(a, nears + at - 2 * width));
            Value inverse = diagonal.minusProduct(farLower, Value.loadPack(a, fars + at - 2 * width))
                    .minusProduct(lower, near)
                    .reciprocal();
            near = upper.minusProduct(lower, Value.loadPack(a, fars + at - width))
                    .times(inverse);
            y = load(tracks[5], lane, row)
                    .minusProduct(farLower, Value.loadPack(a, ys + at - 2 * width))
                    .minusProduct(lower, y)
                    .times(inverse);
            Value far = farUpper.times(inverse);
            near.storePack(a, nears + at);
            far.storePack(a, fars + at);
            y.storePack(a, ys + at);
            Crout.certifyDominant(others, diagonal, upper, farUpper, far, inverse, band, lane);
        }
    }

    /** Turns b into y with a factored band. */
    void forward(Band band, Track x, Sides sides, int lane, int fromRow, int toRow) {
        Memory ys = sides.memory();
        int width = sides.width();
        int at = sides.start() + fromRow * width + lane;
        int entry = band.diagonal(0) + fromRow * band.width + lane * step(band);
        int plane = band.plane;
        int step = step(band);
        Value zero = Value.constant(0);
        Value y = fromRow == 0 ? zero : Value.loadPack(ys, at - width);
        Value older = Variants.parameter() == 1 || fromRow < 2 ? zero : Value.loadPack(ys, at - 2 * width);
        long line = x.at(lane, 0);
        for (int row = fromRow; row < toRow; row++, at += width, entry += band.width) {
            Value b = Value.gather(x.memory, line + row * x.rowStep, x.laneStep);
            if (Variants.parameter() == 2) {
                b = b.minusProduct(factor(band, entry - 2 * plane, step), older);
                older = y;
            }
            y = b.minusProduct(factor(band, entry - plane, step), y).times(factor(band, entry, step));
            y.storePack(ys, at);
        }
    }

    /**
     * Turns y into x, from the last row up, and leaves its first row in the sides too. It must take at least two rows,
     * unless it ends at row 0.
     */
    void backward(Band band, Track x, Sides sides, int lane, int fromRow, int toRow) {
        Memory ys = sides.memory();
        int width = sides.width();
        int at = sides.start() + (toRow - 1) * width + lane;
        int entry = band.diagonal(1) + (toRow - 1) * band.width + lane * step(band);
        int step = step(band);
        boolean last = toRow == band.order;
        Value zero = Value.constant(0);
        Value solved = last ? zero : load(x, lane, toRow);
        Value older = Variants.parameter() == 1 || last ? zero : load(x, lane, toRow + 1);
        long line = x.at(lane, 0);
        for (int row = toRow - 1; row > fromRow - 1; row--, at -= width, entry -= band.width) {
            Value y = Value.loadPack(ys, at);
            if (Variants.parameter() == 2) {
                y = y.minusProduct(factor(band, entry + band.plane, step), older);
                older = solved;
            }
            solved = y.minusProduct(factor(band, entry, step), solved);
            solved.plus(zero).scatter(x.memory, line + row * x.rowStep, x.laneStep);
        }
        solved.storePack(ys, at + width);
    }

    /** Turns the w of a {@link Border} into x, from the last row up, and leaves its first row in the sides too. */
    void addSpike(Band band, Track x, Sides sides, int lane, int fromRow, int toRow) {
        if (Variants.parameter() == 2) {
            return;
        }
        Memory ws = sides.memory();
        int width = sides.width();
        int at = sides.start() + (toRow - 1) * width + lane;
        int step = step(band);
        int entry = band.spikes() + (toRow - 1) * band.width + lane * step;
        int own = Border.weights(sides) + lane;
        Value weight = Value.loadPack(ws, own);
        Real scale = Crout.kept(ws, own + width);
        Value solved = weight;
        long place = x.at(lane, toRow - 1);
        for (int row = toRow; row > fromRow; row--, at -= width, entry -= band.width, place -= x.rowStep) {
            solved = Border.unknown(Value.loadPack(ws, at), factor(band, entry, step), weight, scale);
            solved.scatter(x.memory, place, x.laneStep);
        }
        solved.storePack(ws, at + width);
    }

    /** Returns the distance between the lanes' entries in a band of their own matrices, or of one for all. */
    @Inline
    private static int step(Band band) {
        return band.width == 1 ? 0 : 1;
    }

    private static Value load(Track track, int lane, int row) {
        return Value.gather(track.memory, track.at(lane, row), track.laneStep);
    }

    @Plain
    private static Value factor(Band band, int at, int step) {
        if (Value.parts() == 1) {
            return Value.gather(band.memory, at, step);
        }
        int re = band.realPart(at);
        int gap = band.realPart(at + step) - re;
        return Value.of(Real.gather(band.memory, re, gap), Real.gather(band.memory, re + band.lanes(), gap));
    }
}
