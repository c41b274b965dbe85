package dev.ladder.internal.cpu.sparse;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/**
 * The values of a batch as a base case and each member's changes, in the caller's order of entries.
 *
 * @param changes a column for each member, whose rows are the entries that it replaces
 */
public record Scenarios(ElementType<?> type, Memory base, SparseColumns changes) {
    /** Copies a base case from any memory. */
    public static <T> Scenarios of(Buffer<T> base, SparseColumns changes) {
        Memory copy = Scratch.newMemory(base.type(), base.length());
        Reals.buffer(base.type(), copy).copyFrom(base);
        return new Scenarios(base.type(), copy, changes);
    }

    /** Writes the values of successive members to packs. Spare lanes get the base case. */
    public void write(int firstMember, int lanes, Memory packs) {
        int parts = type.parts();
        if (lanes == 1) {
            Memory.copy(base, 0, packs, 0, base.byteSize());
        } else {
            MatrixKernel.VARIANTS
                    .withLanes(lanes, type, true)
                    .spread(base, (int) (base.byteSize() / type.bytes()), packs);
        }
        for (int lane = 0; lane < Math.min(lanes, changes.count() - firstMember); lane++) {
            int from = changes.starts()[firstMember + lane] * parts;
            int to = changes.starts()[firstMember + lane + 1] * parts;
            for (int k = from; k < to; k++) {
                Reals.set(packs, (changes.rows()[k / parts] * parts + k % parts) * lanes + lane, 0);
            }
            for (int k = from; k < to; k++) {
                int index = (changes.rows()[k / parts] * parts + k % parts) * lanes + lane;
                Reals.set(packs, index, Reals.get(packs, index) + changes.values()[k]);
            }
        }
    }
}
