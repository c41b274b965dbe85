package dev.ladder.internal.cpu.banded.tridiagonal;

import dev.ladder.data.Operand;
import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.banded.elimination.Band;
import dev.ladder.internal.cpu.banded.elimination.BandSource;
import dev.ladder.internal.cpu.banded.elimination.Crout;
import dev.ladder.internal.cpu.banded.elimination.Sides;
import dev.ladder.internal.cpu.banded.elimination.Slots;
import dev.ladder.internal.cpu.banded.elimination.Stages;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.cpu.transfer.Stretch;
import dev.ladder.internal.memory.Memory;
import java.util.BitSet;

/**
 * Eliminates interleaved systems where they lie, a row of a group at a time, so that arithmetic overlaps with the
 * streams from memory. The forward sweep only reads the caller's memory, and leaves c above a band's diagonal and y on it.
 */
@Template(anyMemory = true)
public final class Interleaved {
    private static final Variants<Interleaved> VARIANTS = Variants.of(Interleaved.class);

    /** Rows this far apart are touched ahead, a few at a time. */
    private static final int SCATTERED_BYTES = 1 << 14;

    private static final int TOUCHED_ROWS = 8;

    /** Solves the solver's group, or returns false with x untouched if its layout does not suit or a line is in doubt. */
    public static <T> boolean solve(BandSource source, Stages<T> solver, Operand<T> x, Scratch scratch) {
        LaneGroup group = solver.group;
        Lines.Members lines = new Lines.Members(x, 0);
        boolean suits =
                source.halfBandwidth == 1 && !source.periodic && x.layout().columns() == 1 && group.isAdjacent(lines);
        for (int i = 0; suits && i < source.parts.size(); i++) {
            suits = group.isAdjacent(source.parts.get(i).diagonal());
        }
        if (!suits) {
            return false;
        }
        Rows[] streams = new Rows[source.parts.size() + 1];
        boolean plain = true;
        for (int i = 0; i < streams.length; i++) {
            streams[i] = i == source.parts.size()
                    ? Rows.of(lines, group, 0)
                    : Rows.of(
                            source.parts.get(i).diagonal(),
                            group,
                            source.parts.get(i).shift());
            plain &= streams[i].memory().isPlain();
        }
        Interleaved kernel = VARIANTS.withLanes(group.lanes, source.type, plain);
        Band band = Band.in(scratch, Slots.BAND, source.type, 1, source.order, group.width);
        Sides y = new Sides(band.memory, band.diagonal(0), band.order, band.width);
        BitSet doubted = new BitSet();
        boolean scattered = Math.abs(lines.rowStep()) * source.type.bytes() >= SCATTERED_BYTES;
        solver.inOrder.start(band);
        boolean calm = false;
        double gain = Crout.HARMLESS_GAIN;
        for (int row = 0; row < band.order && doubted.isEmpty(); row++) {
            for (int i = 0; scattered && row % TOUCHED_ROWS == 1 && i < streams.length; i++) {
                kernel.touch(streams[i], group.count(), row, Math.min(row + TOUCHED_ROWS, band.order - 1), band);
            }
            calm = (calm && row < band.order - 1 && kernel.forwardIfCalm(streams, group.count(), band, row, gain))
                    || kernel.forwardAndCertify(streams, group.count(), band, row, gain);
            // Inner rows that are not calm may just be in small units.
            gain = row == 2 && !calm ? Crout.LARGE_GAIN : gain;
            if (row == Stages.TRIAL_ROWS) {
                solver.inOrder.addUncertified(band, source.pivoted, doubted);
            }
        }
        solver.inOrder.addDoubted(band, y, 0, band.width, source.pivoted, doubted);
        doubted.clear(group.count(), group.width);
        if (!doubted.isEmpty()) {
            return false;
        }
        for (int row = band.order - 1; row > -1; row--) {
            kernel.backward(streams[streams.length - 1], group.count(), band, row);
        }
        group.load(lines, Stretch.of(0, 0, 1), y.memory(), y.start());
        solver.refuseOverflowed(y, x, lines, doubted);
        return true;
    }

    /** Adjacent lines, whose entries for row i start at {@code start + i * rowStep}. */
    record Rows(Memory memory, long start, long rowStep) {
        static Rows of(Lines lines, LaneGroup group, int shift) {
            long start = lines.start(group.first()) + shift * lines.rowStep();
            return new Rows(lines.memory(group.first()), start, lines.rowStep());
        }

        long row(int row) {
            return start + row * rowStep;
        }
    }

    /** Eliminates an inner row of {@code count} systems, and returns false if it is not calm and must be done again. */
    boolean forwardIfCalm(Rows[] streams, int count, Band band, int row, double gain) {
        return forward(false, streams, count, band, row, gain);
    }

    /** Eliminates any row, and returns whether it was calm. */
    boolean forwardAndCertify(Rows[] streams, int count, Band band, int row, double gain) {
        return forward(true, streams, count, band, row, gain);
    }

    /** The streams are those of the three diagonals, then of x. */
    @Inline
    private static boolean forward(boolean certifying, Rows[] streams, int count, Band band, int row, double gain) {
        // For an entry outside the matrix, the diagonal one is loaded and dropped.
        Rows lowerStream = streams[row == 0 ? 1 : 0];
        Rows upperStream = streams[row == band.order - 1 ? 1 : 2];
        Mask first = Real.of(row).equalTo(Real.of(0));
        Mask last = Real.of(band.order - 1 - row).equalTo(Real.of(0));
        Memory lowers = lowerStream.memory();
        Memory diagonals = streams[1].memory();
        Memory uppers = upperStream.memory();
        Memory x = streams[3].memory();
        long lowerRow = lowerStream.row(row);
        long diagonalRow = streams[1].row(row);
        long upperRow = upperStream.row(row);
        long xRow = streams[3].row(row);
        Memory a = band.memory;
        int ys = band.diagonal(0) + row * band.width;
        int cs = band.diagonal(1) + row * band.width;
        int ysAbove = ys - band.width;
        int csAbove = cs - band.width;
        int bounds = band.bounds();
        int gains = band.gains();
        Value zero = Value.constant(0);
        boolean calm = true;
        for (int k = 0; k < count; k += Value.lanes()) {
            Value lower = Value.load(lowers, lowerRow + k);
            Value upper = Value.load(uppers, upperRow + k);
            if (certifying) {
                lower = lower.blend(zero, first);
                upper = upper.blend(zero, last);
            }
            Value diagonal = Value.load(diagonals, diagonalRow + k);
            Value b = Value.load(x, xRow + k);
            Value above = Value.loadPack(a, csAbove + k);
            Value y = b.minusProduct(lower, Value.loadPack(a, ysAbove + k));
            Value pivot = diagonal.minusProduct(lower, above);
            Value inverse = pivot.reciprocal();
            Value c = upper.times(inverse);
            c.storePack(a, cs + k);
            y.times(inverse).storePack(a, ys + k);
            Value t = lower.times(above);
            calm &= Crout.isCalmTridiagonal(t, diagonal, c, inverse, gain).all();
            if (certifying) {
                Crout.keep(Crout.gain(Crout.kept(a, gains + k).larger(Real.of(gain)), inverse), a, gains + k);
                Real bound = Crout.kept(a, bounds + k).larger(Real.of(Crout.CALM_BOUND));
                Crout.keep(Crout.bound(bound, t, diagonal, inverse, Crout.keepsDigits(upper, c)), a, bounds + k);
            }
        }
        return calm;
    }

    /** Solves a row after the one below. The last row, whose c is 0, takes its own b for that, which is finite. */
    void backward(Rows stream, int count, Band band, int row) {
        Memory a = band.memory;
        Memory x = stream.memory();
        long xRow = stream.row(row);
        long xBelow = stream.row(Math.min(row + 1, band.order - 1));
        int ys = band.diagonal(0) + row * band.width;
        int cs = band.diagonal(1) + row * band.width;
        for (int k = 0; k < count; k += Value.lanes()) {
            Value.loadPack(a, ys + k)
                    .minusProduct(Value.loadPack(a, cs + k), Value.load(x, xBelow + k))
                    .plus(Value.constant(0))
                    .store(x, xRow + k);
        }
    }

    /**
     * Reads both ends of some rows of the lines. Each row is on pages of its own, whose translations the processor then
     * looks up together rather than in turn. The sum goes to an unused plane, only to keep the loads alive.
     */
    void touch(Rows rows, int count, int fromRow, int toRow, Band band) {
        double sum = 0;
        for (int row = fromRow; row < toRow; row++) {
            long start = Value.parts() * rows.row(row);
            sum += Real.read(rows.memory(), start) + Real.read(rows.memory(), start + Value.parts() * (count - 1L));
        }
        Value.constant(sum).storePack(band.memory, band.diagonal(-1));
    }
}
