package dev.ladder.internal.cpu.block.dense;

import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/** The least and the greatest size that a kernel has met in each lane: two vectors of reals. */
public final class Extremes {
    public final Memory memory;

    private final BlockPacking packing;

    public Extremes(BlockPacking packing) {
        this.packing = packing;
        this.memory = Scratch.newMemory(packing.type().realType(), 2L * packing.lanes());
    }

    /** Forgets what was met. */
    public void clear() {
        for (int lane = 0; lane < packing.lanes(); lane++) {
            memory.setReal(lane, Double.POSITIVE_INFINITY);
            memory.setReal(packing.lanes() + lane, 0);
        }
    }

    public double least(int member) {
        double least = memory.real(member);
        for (int lane = packing.members(); lane < packing.lanes(); lane++) {
            least = Math.min(least, memory.real(lane));
        }
        return least;
    }

    public double greatest(int member) {
        double greatest = memory.real(packing.lanes() + member);
        for (int lane = packing.members(); lane < packing.lanes(); lane++) {
            greatest = Math.max(greatest, memory.real(packing.lanes() + lane));
        }
        return greatest;
    }
}
