package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * Moves a run of {@code length} entries between the caller's members and packs from {@code at} on. The run starts
 * {@code offset} scalars into each member.
 */
interface CopyKernel {
    Variants<CopyKernel> VARIANTS = Variants.of(CopyTemplate.class);

    /** Gives each member a lane. */
    void spread(Members from, long offset, int length, Memory packs, int at);

    void collect(Members to, long offset, int length, Memory packs, int at);

    /** Puts one member's run into adjacent lanes, and zeros after it. */
    void pack(Members from, long offset, int length, Memory packs, int at);

    void unpack(Members to, long offset, int length, Memory packs, int at);
}
