package dev.ladder.internal.cpu.supernodal;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * Triangular solves with the panels {@code from} to {@code to - 1}, in place. Row i of {@code x} is the pack at i *
 * lanes, with one right-hand side in each lane. Nothing but {@code x} is written.
 */
interface SweepKernel {
    Variants<SweepKernel> VARIANTS = Variants.of(SweepTemplate.class);

    /** Which factor a sweep reads. */
    enum Factor {
        L,
        U
    }

    /** Solves with L, its row exchanges included, or with Uᵀ. */
    void forward(PanelStore store, Factor factor, int from, int to, Memory x);

    /** Solves with Lᵀ, its row exchanges included, or with U. */
    void backward(PanelStore store, Factor factor, int from, int to, Memory x);

    /** Subtracts the product of x and the entries above one diagonal block, or of x and their transpose. */
    void subtractAboveBlock(PanelStore store, int block, boolean transposed, Memory x);

    /** Conjugates the first rows. */
    void conjugate(Memory x, int rows);
}
