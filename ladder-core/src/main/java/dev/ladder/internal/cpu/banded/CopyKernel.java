package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** Copies between the caller's memory and packed planes. No other kernel knows of layouts. */
interface CopyKernel {
    Variants<CopyKernel> VARIANTS = Variants.of(CopyTemplate.class);

    void load(Memory memory, Tile tile, Memory planes);

    void store(Memory memory, Tile tile, Memory planes);
}
