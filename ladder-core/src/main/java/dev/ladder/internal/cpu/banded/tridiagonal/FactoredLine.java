package dev.ladder.internal.cpu.banded.tridiagonal;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.cpu.banded.elimination.Band;
import dev.ladder.internal.cpu.banded.elimination.BandSource;
import dev.ladder.internal.cpu.banded.elimination.Slots;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/**
 * The factors of one tridiagonal matrix as {@link LineSubstitution} reads them. Each diagonal has an array of its own,
 * because indices with offsets would not fit the registers. Immutable.
 */
public final class FactoredLine {
    private static final String KERNEL = "banded_solve";

    final Band band;
    final int order;
    final boolean pivoted;
    final int lead;
    final Memory lowers;
    final Memory inverses;
    final Memory uppers;
    private final ElementType<?> type;
    private final LineSubstitution kernel;

    /** Takes a band of width 1 that is factored in order. */
    public FactoredLine(BandSource source, Band band, Recycler memory) {
        this.band = band;
        this.order = band.order;
        this.pivoted = source.pivoted;
        this.type = source.type;
        this.kernel = LineSubstitution.VARIANTS.scalar(type, true);
        this.lead = kernel.lead(band);
        this.lowers = copy(-1, memory);
        this.inverses = copy(0, memory);
        this.uppers = copy(1, memory);
    }

    private Memory copy(int offset, Recycler memory) {
        Memory diagonal = memory.scalars(type, order);
        Memory.copy(band.memory, (long) band.diagonal(offset) * type.bytes(), diagonal, 0, diagonal.byteSize());
        return diagonal;
    }

    /** As {@link LineSubstitution#solve}. */
    public boolean solve(Cpu cpu, Object x) {
        Scratch scratch = cpu.begin(KERNEL);
        try {
            return kernel.solve(this, x, scratch.scalars(Slots.SIDES, type, order));
        } finally {
            cpu.end(KERNEL, scratch);
        }
    }
}
