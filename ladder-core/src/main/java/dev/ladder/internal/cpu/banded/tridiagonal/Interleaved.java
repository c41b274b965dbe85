package dev.ladder.internal.cpu.banded.tridiagonal;

import dev.ladder.data.Operand;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.banded.elimination.Band;
import dev.ladder.internal.cpu.banded.elimination.BandSource;
import dev.ladder.internal.cpu.banded.elimination.Crout;
import dev.ladder.internal.cpu.banded.elimination.GroupSolver;
import dev.ladder.internal.cpu.banded.elimination.Sides;
import dev.ladder.internal.cpu.banded.elimination.Slots;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.memory.Memory;
import java.util.BitSet;

/**
 * Eliminates interleaved systems where they lie, a row of a group at a time, so that arithmetic overlaps with the
 * streams from memory. It only reads the caller's memory, and leaves c above the band's diagonal and y on it.
 */
@Template(anyMemory = true)
public final class Interleaved {
    private static final Variants<Interleaved> VARIANTS = Variants.of(Interleaved.class);

    /** Rows this far apart are touched ahead, a few at a time. */
    private static final int SCATTERED_BYTES = 1 << 14;

    private static final int TOUCHED_ROWS = 8;

    /** Solves the solver's group, or returns false with x untouched if its layout does not suit or a line is in doubt. */
    public static <T> boolean solve(BandSource source, GroupSolver<T> solver, Operand<T> x, Scratch scratch) {
        LaneGroup group = solver.group;
        Lines.Members lines = new Lines.Members(x, 0);
        boolean suits = source.halfBandwidth == 1 && x.layout().columns() == 1 && group.isAdjacent(lines);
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
        for (int row = 0; row < band.order && doubted.isEmpty(); row++) {
            for (int i = 0; scattered && row % TOUCHED_ROWS == 1 && i < streams.length; i++) {
                kernel.touch(streams[i], group.count(), row, Math.min(row + TOUCHED_ROWS, band.order - 1), band);
            }
            kernel.forward(streams, group.count(), band, row);
            if (row == GroupSolver.TRIAL_ROWS) {
                solver.inOrder.addUncertified(band, source.pivoted, doubted);
            }
        }
        solver.inOrder.addDoubted(band, y, source.pivoted, doubted);
        doubted.clear(group.count(), group.width);
        if (doubted.isEmpty()) {
            solver.substituteBack(band, y, x, lines, doubted);
        }
        return doubted.isEmpty();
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

    /** Eliminates a row of {@code count} systems. The streams are those of the three diagonals, then of x. */
    void forward(Rows[] streams, int count, Band band, int row) {
        Memory lowers = streams[0].memory();
        Memory diagonals = streams[1].memory();
        Memory uppers = streams[2].memory();
        Memory x = streams[3].memory();
        long lowerRow = streams[0].row(row);
        long diagonalRow = streams[1].row(row);
        long upperRow = streams[2].row(row);
        long xRow = streams[3].row(row);
        Memory a = band.memory;
        int width = band.width;
        int ys = band.diagonal(0) + row * width;
        int cs = band.diagonal(1) + row * width;
        int bounds = band.bounds();
        int gains = band.gains();
        boolean first = row == 0;
        boolean last = row == band.order - 1;
        Value zero = Value.constant(0);
        for (int k = 0; k < count; k += Value.lanes()) {
            Value lower = first ? zero : Value.load(lowers, lowerRow + k);
            Value upper = last ? zero : Value.load(uppers, upperRow + k);
            Value diagonal = Value.load(diagonals, diagonalRow + k);
            Value b = Value.load(x, xRow + k);
            Value above = Value.loadPack(a, cs - width + k);
            Value pivot = diagonal.minusProduct(lower, above);
            Value c = upper.dividedBy(pivot);
            Value inverse = pivot.reciprocal();
            c.storePack(a, cs + k);
            b.minusProduct(lower, Value.loadPack(a, ys - width + k))
                    .times(inverse)
                    .storePack(a, ys + k);
            if (!Crout.isHarmless(inverse.magnitude()).all()) {
                Crout.keep(Crout.gain(Crout.kept(a, gains + k), inverse), a, gains + k);
            }
            Real bound = Crout.kept(a, bounds + k);
            bound = Crout.bound(bound, lower.times(above), diagonal, inverse, Crout.keepsDigits(upper, c));
            Crout.keep(bound, a, bounds + k);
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
