package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.specialiser.Specialised;
import dev.ladder.internal.memory.Memory;

/** Applies the panels of a {@link Tape}. */
interface PanelKernel {
    Specialised<PanelKernel> VARIANTS = new Specialised<>(PanelKernel.class, PanelTemplate.class);

    /** Updates the targets listed in {@code lists[from..to)} by the supernode that ends with {@code column}. */
    void apply(ColumnFactors factors, int column, char[] lists, int from, int to, Memory work, Memory dense);
}
