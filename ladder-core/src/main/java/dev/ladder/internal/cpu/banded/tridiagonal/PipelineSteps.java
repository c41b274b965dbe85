package dev.ladder.internal.cpu.banded.tridiagonal;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.banded.elimination.Crout;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.transfer.Tile;
import dev.ladder.internal.cpu.transfer.TileCopy;
import dev.ladder.internal.cpu.transfer.Transposition;
import dev.ladder.internal.memory.Memory;

/** The steps of a {@link Pipeline}. Each takes a row of the forward sweep of one pack, and a row of the backward sweep of another. */
@Template(anyMemory = true)
final class PipelineSteps {
    static final Variants<PipelineSteps> VARIANTS = Variants.of(PipelineSteps.class);

    /** Copies a tile of a pack of lines into the ring. Its rows are a multiple of the lanes. Every four vectors take a step. */
    void loadAndAdvance(Memory memory, Tile tile, Ring ring) {
        int lanes = Value.lanes();
        for (int line = 0; line < lanes; line += Transposition.vectors()) {
            copyAndStep(memory, tile, line, ring);
        }
        TileCopy.finishInPlane(tile, ring.memory, 0);
    }

    /** Takes the steps that remain of both sweeps. */
    void finish(Ring ring) {
        steps(false, ring.memory, 0, 0, 0, ring, ring.end - ring.done);
    }

    /** Returns whether all systems of the forward sweep, of so many rows each, are sound. */
    boolean vouches(Ring ring, int rows, boolean pivoted) {
        Memory a = ring.memory;
        int lanes = Value.lanes();
        Real least =
                Crout.leastPeak(Crout.kept(a, Ring.BOUND_ROW * lanes), Crout.kept(a, Ring.GAIN_ROW * lanes), pivoted);
        int y = ring.forward + Ring.SIDE * ring.plane;
        boolean sound = true;
        for (int first = y; first < y + ring.end; first += rows * lanes) {
            sound &= Crout.vouches(least, a, first, first + (rows - 1) * lanes, lanes)
                    .all();
        }
        return sound;
    }

    /** Returns whether the solutions of the backward sweep are finite. An entry that is not reaches the first row. */
    boolean isSolved(Ring ring) {
        return Value.loadPack(ring.memory, ring.backward + Ring.SIDE * ring.plane)
                .isFinite()
                .all();
    }

    /** Copies four or eight lines of the tile, with a step for every four vectors of scalars. */
    private static void copyAndStep(Memory memory, Tile tile, int line, Ring ring) {
        long source = TileCopy.inMemory(tile, line);
        int target = TileCopy.inPlane(tile, 0, line);
        steps(true, memory, source, Value.parts() * tile.lineStep, target, ring, tile.rows * stepsPerCopy());
    }

    @Inline
    private static int stepsPerCopy() {
        return Transposition.vectors() / Ring.PLANES;
    }

    /** Advances the sweeps by {@code length} positions. Indices of the copy count reals. */
    @Inline
    private static void steps(boolean copying, Memory from, long source, long gap, int target, Ring ring, int length) {
        Memory a = ring.memory;
        int lanes = Value.lanes();
        int diagonals = Ring.DIAGONAL * Ring.PLANE_ROWS * lanes;
        int uppers = Ring.UPPER * Ring.PLANE_ROWS * lanes;
        int sides = Ring.SIDE * Ring.PLANE_ROWS * lanes;
        int first = ring.forward + ring.done;
        int last = ring.backward + ring.end - ring.done - lanes;
        Value zero = Value.constant(0);
        Real bound = Crout.kept(a, Ring.BOUND_ROW * lanes);
        Real gain = Crout.kept(a, Ring.GAIN_ROW * lanes);
        Value c = Value.loadPack(a, first + uppers - lanes);
        Value y = Value.loadPack(a, first + sides - lanes);
        Value solved = Value.loadPack(a, last + sides + lanes);
        int end = length / stepsPerCopy();
        for (int at = 0; at < end; at += lanes) {
            for (int step = 0; step < stepsPerCopy(); step++) {
                int position = stepsPerCopy() * at + step * lanes;
                int up = last - position;
                solved = Value.loadPack(a, up + sides).minusProduct(Value.loadPack(a, up + uppers), solved);
                solved.plus(zero).storePack(a, up + sides);

                int down = first + position;
                Value lower = Value.loadPack(a, down);
                Value diagonal = Value.loadPack(a, down + diagonals);
                Value upper = Value.loadPack(a, down + uppers);
                Value t = lower.times(c);
                Value pivot = diagonal.minusProduct(lower, c);
                Value inverse = pivot.reciprocal();
                c = upper.times(inverse);
                y = Value.loadPack(a, down + sides).minusProduct(lower, y).times(inverse);
                gain = Crout.gain(gain, inverse);
                bound = Crout.bound(bound, t, diagonal, inverse, Crout.keepsDigits(upper, c));
                c.storePack(a, down + uppers);
                y.storePack(a, down + sides);
            }
            // The copy comes last: HotSpot boxes the vectors that a loop carries if they come late in a long method.
            for (int part = 0; copying && part < Value.parts(); part++) {
                TileCopy.intoPlane(from, source, gap, a, target, lanes, Value.parts() * at + part * lanes);
            }
        }
        ring.done += length;
        Crout.keep(bound, a, Ring.BOUND_ROW * lanes);
        Crout.keep(gain, a, Ring.GAIN_ROW * lanes);
    }
}
