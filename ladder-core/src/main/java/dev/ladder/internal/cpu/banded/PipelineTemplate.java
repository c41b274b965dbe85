package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Transposition;
import dev.ladder.internal.memory.Memory;

/** The loops of {@link PipelineKernel}. */
@Template(anyMemory = true)
final class PipelineTemplate implements PipelineKernel {
    @Override
    public void loadAndAdvance(Memory memory, Tile tile, Ring ring) {
        int lanes = Value.lanes();
        tile.aimSquares(0, lanes, Value.parts());
        for (int line = 0; line < lanes; line += Transposition.vectors()) {
            copyAndStep(memory, tile, line, ring);
        }
        Transposition.finish(ring.memory, tile.inPlane, tile.rows * Value.parts() / lanes);
    }

    @Override
    public void finish(Ring ring) {
        steps(false, ring.memory, 0, 0, 0, ring, ring.end - ring.done);
    }

    /** Copies four or eight lines of the tile, with a step for every four vectors of scalars. */
    private static void copyAndStep(Memory memory, Tile tile, int line, Ring ring) {
        long source = tile.inMemory.vector(line);
        int target = (int) tile.inPlane.vector(line);
        steps(true, memory, source, tile.inMemory.odd, target, ring, tile.rows * stepsPerCopy());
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
        int diagonal = Ring.DIAGONAL * Ring.PLANE_ROWS * lanes;
        int upper = Ring.UPPER * Ring.PLANE_ROWS * lanes;
        int side = Ring.SIDE * Ring.PLANE_ROWS * lanes;
        int first = ring.forward + ring.done;
        int last = ring.backward + ring.end - ring.done - lanes;
        boolean pivoted = ring.pivoted;
        Value zero = Value.constant(0);
        Value witness = zero;
        Value pivot = Value.loadPack(a, first + diagonal - lanes);
        Value y = Value.loadPack(a, first + side - lanes);
        Value solved = Value.loadPack(a, last + side + lanes);
        int end = length / stepsPerCopy();
        for (int at = 0; at < end; at += lanes) {
            for (int step = 0; step < stepsPerCopy(); step++) {
                int position = stepsPerCopy() * at + step * lanes;
                int down = first + position;
                Value lower = Value.loadPack(a, down);
                if (pivoted && InOrder.exceeds(lower, pivot).any()) {
                    ring.forwardInDoubt = true;
                }
                Value multiplier = lower.dividedBy(pivot);
                pivot = Value.loadPack(a, down + diagonal)
                        .minusProduct(multiplier, Value.loadPack(a, down + (upper - lanes)));
                y = Value.loadPack(a, down + side).minusProduct(multiplier, y);
                pivot.storePack(a, down + diagonal);
                y.storePack(a, down + side);

                int up = last - position;
                Value divisor = Value.loadPack(a, up + diagonal);
                solved = Value.loadPack(a, up + side)
                        .minusProduct(Value.loadPack(a, up + upper), solved)
                        .dividedBy(divisor);
                solved.plus(zero).storePack(a, up + side);
                witness = witness.plusProduct(divisor, solved);
            }
            // The copy comes last: HotSpot boxes the vectors that a loop carries if they come late in a long method.
            for (int part = 0; copying && part < Value.parts(); part++) {
                Turning.intoPlane(from, source, gap, a, target, lanes, Value.parts() * at + part * lanes);
            }
        }
        ring.done += length;
        ring.backwardInDoubt |= !witness.isFinite().all();
    }
}
