package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/** The least and the greatest size that a kernel has met in each lane: two vectors of reals. */
final class Extremes {
    final Memory memory;

    private final Packing packing;

    Extremes(Packing packing) {
        this.packing = packing;
        this.memory = Scratch.newMemory(packing.type().realType(), 2L * packing.lanes());
    }

    double least(int member) {
        double least = read(member);
        for (int lane = packing.members(); lane < packing.lanes(); lane++) {
            least = Math.min(least, read(lane));
        }
        return least;
    }

    double greatest(int member) {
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
