package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * The steps of a {@link Pipeline}. Each takes one row of the forward sweep of one pack of systems, and one row of the
 * backward sweep of another. It rounds as {@link EliminationKernel} does.
 */
interface PipelineKernel {
    Variants<PipelineKernel> VARIANTS = Variants.of(PipelineTemplate.class);

    /** Copies a tile of a pack of lines into the ring. Its rows are a multiple of the lanes. Every four vectors take a step. */
    void loadAndAdvance(Memory memory, Tile tile, Ring ring);

    /** Takes the steps that remain of both sweeps. */
    void finish(Ring ring);
}
