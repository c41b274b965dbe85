package dev.ladder.internal.cpu.banded.partition;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.banded.chains.Track;
import dev.ladder.internal.cpu.banded.elimination.Band;
import dev.ladder.internal.cpu.banded.elimination.Crout;
import dev.ladder.internal.cpu.banded.elimination.Sides;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * The arithmetic of a {@link Partition}. It keeps the first and last rows of a pack of chunks in the two spare rows above
 * a band's planes.
 */
@Template(twoScalars = true, anyMemory = true)
final class Condensation {
    static final Variants<Condensation> VARIANTS = Variants.of(Condensation.class);

    /**
     * The other entries of a row sum to less than this share of its diagonal one. Then influence dies away within a few
     * dozen rows, and so do rounding errors.
     */
    private static final double DOMINANCE = 1 - 0x1p-10;

    /** Returns a size such that two numbers between it and its inverse have a product well within the range. */
    static double moderate(ElementType<?> type) {
        return type.isSinglePrecision() ? 0x1p50 : 0x1p480;
    }

    /** Returns where the first row is kept, relative to a plane's start. The last row follows it. */
    @Inline
    static int ends(int lanes) {
        return -2 * lanes;
    }

    /**
     * Divides row 0 by its diagonal entry. Returns whether it is dominant, and that entry of a moderate size. The tracks
     * are those of the diagonals, then of x; vectors read the band and the sides instead.
     */
    boolean start(Track[] tracks, Band band, Sides sides, double moderate) {
        Memory a = band.memory;
        int first = ends(Value.lanes());
        int last = first + Value.lanes();
        Value lower = load(tracks[0], a, band.diagonal(-1), 0);
        Value diagonal = load(tracks[1], a, band.diagonal(0), 0);
        Value upper = load(tracks[2], a, band.diagonal(1), 0);
        Value inverse = diagonal.reciprocal();
        lower.times(inverse).storePack(a, band.diagonal(-1) + first);
        Value.constant(1).storePack(a, band.diagonal(0) + first);
        upper.times(inverse).storePack(a, band.diagonal(1) + first);
        load(tracks[3], sides.memory(), sides.start(), 0)
                .times(inverse)
                .storePack(sides.memory(), sides.start() + first);
        Value.constant(-1).storePack(a, band.diagonal(-1) + last);
        Value.constant(1).storePack(a, band.diagonal(0) + last);
        Value.constant(0).storePack(a, band.diagonal(1) + last);
        Value.constant(0).storePack(sides.memory(), sides.start() + last);
        Value.constant(0).storePack(a, band.gains());
        return isSound(lower, diagonal, upper, inverse, moderate);
    }

    /**
     * Takes some more rows. In the end, all unknowns but the first and last are eliminated, and their rows are neighbours
     * in a tridiagonal system. Returns whether the rows are dominant, with pivots of a moderate size. The largest |y| is
     * left in the place of the gains.
     *
     * <p>Row i becomes {@code spike x_0 + x_i + c x_(i+1) = y}, and row 0 {@code corner x_0 + reach x_(i+1) = top}.
     */
    boolean condense(Track[] tracks, Band band, Sides sides, int fromRow, int toRow, double moderate) {
        Memory a = band.memory;
        Memory x = sides.memory();
        int first = ends(Value.lanes());
        int last = first + Value.lanes();
        int lastRow = band.order - 1;
        Track lowers = tracks[0];
        Track diagonals = tracks[1];
        Track uppers = tracks[2];
        Track side = tracks[3];
        int middle = band.diagonal(0);
        int plane = band.plane;
        int start = sides.start();
        Value corner = Value.loadPack(a, band.diagonal(0) + first);
        Value reach = Value.loadPack(a, band.diagonal(1) + first);
        Value top = Value.loadPack(x, sides.start() + first);
        Value spike = Value.loadPack(a, band.diagonal(-1) + last);
        Value c = Value.loadPack(a, band.diagonal(1) + last);
        Value y = Value.loadPack(x, sides.start() + last);
        Real peak = Crout.kept(a, band.gains());
        for (int row = fromRow; row < toRow; row++) {
            Value lower = load(lowers, a, middle - plane, row);
            Value diagonal = load(diagonals, a, middle, row);
            Value upper = load(uppers, a, middle + plane, row);
            Value inverse = diagonal.minusProduct(lower, c).reciprocal();
            Value left = lower.times(inverse);
            c = upper.times(inverse);
            y = load(side, x, start, row).minusProduct(lower, y).times(inverse);
            spike = Crout.flush(left.negate().times(spike));
            peak = peak.larger(y.magnitude());
            if (row < lastRow) {
                corner = corner.minusProduct(reach, spike);
                top = top.minusProduct(reach, y);
                reach = Crout.flush(reach.negate().times(c));
            }
            if (!isSound(lower, diagonal, upper, inverse, moderate)) {
                return false;
            }
        }
        corner.storePack(a, band.diagonal(0) + first);
        reach.storePack(a, band.diagonal(1) + first);
        top.storePack(x, sides.start() + first);
        spike.storePack(a, band.diagonal(-1) + last);
        c.storePack(a, band.diagonal(1) + last);
        y.storePack(x, sides.start() + last);
        Crout.keep(peak, a, band.gains());
        return true;
    }

    /** Scalars read a track where it lies, and vectors its copy in a plane. */
    private static Value load(Track track, Memory planes, int plane, int row) {
        if (Real.isVector()) {
            return Value.loadPack(planes, plane + row * Value.lanes());
        }
        return Value.gather(track.memory, track.at(0, row), track.laneStep);
    }

    /** Returns the largest magnitude in some finite packs. */
    double peak(Memory memory, int from, int to) {
        Real peak = Real.of(0);
        for (int at = from; at < to; at += Value.lanes()) {
            peak = peak.larger(Value.loadPack(memory, at).magnitude());
        }
        double largest = 0;
        for (int lane = 0; lane < Value.lanes(); lane++) {
            largest = Math.max(largest, peak.lane(lane));
        }
        return largest;
    }

    private static boolean isSound(Value lower, Value diagonal, Value upper, Value inverse, double moderate) {
        Real size = inverse.magnitude();
        return Crout.isDominant(diagonal, lower.magnitude().plus(upper.magnitude()), inverse, DOMINANCE)
                .and(Real.of(1 / moderate).lessThan(size).and(size.lessThan(Real.of(moderate))))
                .and(Crout.keepsDigits(lower, lower.times(inverse)))
                .and(Crout.keepsDigits(upper, upper.times(inverse)))
                .all();
    }
}
