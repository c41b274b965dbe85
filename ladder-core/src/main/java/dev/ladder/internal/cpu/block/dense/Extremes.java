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

    public double least(int member) {
        double least = read(member);
        for (int lane = packing.members(); lane < packing.lanes(); lane++) {
            least = Math.min(least, read(lane));
        }
        return least;
    }

    public double greatest(int member) {
        double greatest = read(packing.lanes() + member);
        for (int lane = packing.members(); lane < packing.lanes(); lane++) {
            greatest = Math.max(greatest, read(packing.lanes() + lane));
        }
        return greatest;
    }

    private double read(int index) {
        return packing.type().isSinglePrecision() ? memory.floats[index] : memory.doubles[index];
    }
}
