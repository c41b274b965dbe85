package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** Applies the panels of a {@link Tape}. */
interface PanelKernel {
    Variants<PanelKernel> VARIANTS = Variants.of(PanelTemplate.class);

    /** Applies the panel at this index of the tape's. */
    void apply(Tape tape, int panel, ColumnFactors factors, Memory work, Memory dense);
}
