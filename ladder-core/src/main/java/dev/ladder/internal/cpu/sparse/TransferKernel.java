package dev.ladder.internal.cpu.sparse;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Quarters;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * Copies the first {@code length} elements of a view's vectors to packs, and back.
 *
 * <p>Scattered lanes move one at a time, in tiles whose packs stay in the first-level cache.
 */
@Template(widest = Template.Width.TWO_VECTORS, anyMemory = true)
final class TransferKernel {
    static final Variants<TransferKernel> VARIANTS = Variants.of(TransferKernel.class);

    private static final int TILE = 256;

    void load(LaneView view, int length, Memory packs) {
        for (int from = 0; from < length; from += TILE) {
            for (int lane = 0; lane < Value.lanes(); lane++) {
                loadLane(view, lane, from, Math.min(length - from, TILE) + from, packs);
            }
        }
    }

    private void loadLane(LaneView view, int lane, int from, int to, Memory packs) {
        Memory memory = view.memories[lane];
        long offset = view.offsets[lane];
        long increment = view.increment;
        for (int i = from; i < to; i++) {
            int pack = i * Value.lanes();
            Value.copyToLane(memory, offset + i * increment, packs, pack, lane);
        }
    }

    /** Writes the lanes in {@code chosen}. */
    void store(LaneView view, int length, Memory packs, long chosen) {
        for (int from = 0; from < length; from += TILE) {
            for (long rest = chosen; rest != 0; rest &= rest - 1) {
                storeLane(view, Long.numberOfTrailingZeros(rest), from, Math.min(length - from, TILE) + from, packs);
            }
        }
    }

    private void storeLane(LaneView view, int lane, int from, int to, Memory packs) {
        long start = view.offsets[lane] + from * view.increment;
        Lanes.copyOut(packs, from, lane, to - from, view.memories[lane], start, view.increment);
    }

    /** For evenly spaced lanes of adjacent elements, in one memory. */
    void loadColumns(LaneView view, int length, Memory packs) {
        Memory memory = view.memories[0];
        long start = view.offsets[0];
        long stride = view.stride;
        for (int i = 0; i < length; i++) {
            put(packs, i, Lanes.gather(memory, start, stride, i));
        }
    }

    /** For lanes that lie side by side. */
    void loadAdjacent(LaneView view, int length, Memory packs) {
        for (int i = 0; i < length; i++) {
            put(packs, i, Value.load(view.memories[0], view.offsets[0] + i * view.increment));
        }
    }

    /** The same without gaps. */
    void loadContiguous(LaneView view, int length, Memory packs) {
        Memory memory = view.memories[0];
        int quarter = length / 4 * Value.lanes();
        long first = view.offsets[0];
        Quarters.pack(memory, first, quarter, packs, 0);
        for (int i = 4 * quarter; i < length * Value.lanes(); i += Value.lanes()) {
            Value.load(memory, first + i).storePack(packs, i);
        }
    }

    void storeAdjacent(LaneView view, int length, Memory packs) {
        for (int i = 0; i < length; i++) {
            at(packs, i).store(view.memories[0], view.offsets[0] + i * view.increment);
        }
    }
}
