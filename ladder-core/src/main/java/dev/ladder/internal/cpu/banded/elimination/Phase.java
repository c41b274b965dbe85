package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Tiers;
import dev.ladder.internal.cpu.transfer.Lines;
import org.jspecify.annotations.Nullable;

/** The kinds of work whose vector kernels warm up apart. So do those for each shape of matrix, and for adjacent lines. */
public final class Phase {
    public static final Phase PIPING = new Phase();
    public static final Phase ELIMINATING = new Phase();
    public static final Phase EXCHANGING = new Phase();
    public static final Phase FACTORING = new Phase();
    public static final Phase SUBSTITUTING = new Phase();
    public static final Phase SUBSTITUTING_EXCHANGED = new Phase();
    public static final Phase STEPPING = new Phase();
    public static final Phase CONDENSING = new Phase();
    public static final Phase EXPANDING = new Phase();

    private final @Nullable Tiers[] tiers = new Tiers[6];

    private Phase() {}

    /** Deals lines of so many entries each to the tiers, in groups of a width. Vectors cannot take a width of 1. */
    public void run(
            Cpu cpu, BandSource source, Lines lines, long entries, int from, int to, int width, Tiers.Work work) {
        if (width == 1) {
            work.run(from, to, false);
        } else {
            tiers(source, lines)
                    .run(cpu, source.type, lines.memory(from).isPlain(), from, to, width, 4.0 * entries, work);
        }
    }

    private synchronized Tiers tiers(BandSource source, Lines lines) {
        int index = 2 * (source.periodic ? 0 : source.halfBandwidth) + (lines.lineStep() == 1 ? 1 : 0);
        Tiers known = tiers[index];
        if (known == null) {
            known = new Tiers();
            tiers[index] = known;
        }
        return known;
    }
}
