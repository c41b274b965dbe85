package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** Copies the first {@code length} elements of a view's vectors to packs, and back. */
interface TransferKernel {
    Variants<TransferKernel> VARIANTS = Variants.of(TransferTemplate.class);

    void load(LaneView view, int length, Memory packs);

    /** Writes the lanes in {@code chosen}. */
    void store(LaneView view, int length, Memory packs, long chosen);

    /** For evenly spaced lanes of adjacent elements, in one memory. */
    void loadColumns(LaneView view, int length, Memory packs);

    /** For lanes that lie side by side. */
    void loadAdjacent(LaneView view, int length, Memory packs);

    /** The same without gaps. */
    void loadContiguous(LaneView view, int length, Memory packs);

    void storeAdjacent(LaneView view, int length, Memory packs);
}
