package dev.ladder.internal.cpu.banded;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.runtime.Transposition;
import dev.ladder.internal.memory.Memory;
import java.util.List;

/**
 * Solves tridiagonal systems whose entries are adjacent, a pack at a time. One loop transposes a pack into the lanes,
 * eliminates the one before and solves the one before that, so the divisions' latency hides behind the wait for memory.
 *
 * <p>It exchanges no rows and reports no failure. It stops at the first pack that may need either, and leaves its x
 * untouched.
 */
final class Pipeline {
    /** The ring takes two turns to fill and to drain, which fewer packs do not repay. */
    static final int LEAST_PACKS = 8;

    /** Lanes that are dealt more lines than this lie needlessly far apart. */
    static final int MOST_PACKS = 256;

    /** Shorter systems spend their time between the loops. */
    private static final int LEAST_ORDER = 32;

    /** The lines of a diagonal or of x, and their entries that go into a plane. */
    record Feed(Lines.Dealt lines, Stretch stretch) {}

    private final ElementType<?> type;
    private final int lanes;
    private final Ring ring;
    private final Strip strip;
    private final Tile tile = new Tile();

    Pipeline(Cpu cpu, ElementType<?> type, int order, boolean pivoted, Scratch scratch) {
        this.type = type;
        this.lanes = cpu.lanes(type);
        this.ring = new Ring(scratch.scalars(Slots.RING, type, Ring.length(lanes)), order, lanes, pivoted);
        this.strip = new Strip(cpu, type, lanes);
    }

    static boolean suits(Cpu cpu, ElementType<?> type, int order) {
        int lanes = cpu.lanes(type);
        return lanes >= Transposition.LEAST_LANES
                && order >= Math.max(LEAST_ORDER, 2 * lanes)
                && order <= Ring.MOST_ORDER;
    }

    /** Returns the number of scalars of scratch space that a thread takes. */
    static int workspace(Cpu cpu, ElementType<?> type, int order) {
        return suits(cpu, type, order) ? Ring.length(cpu.lanes(type)) : 0;
    }

    /** Solves some packs of dealt lines, given a feed for each plane of the ring. Returns the first pack left unsolved. */
    int solve(List<Feed> feeds, int from, int to) {
        Feed x = feeds.get(Ring.SIDE);
        ring.clear(strip.planes);
        for (int pack = from; pack < to + 2; pack++) {
            for (int plane = 0; plane < Ring.PLANES && pack < to; plane++) {
                load(feeds.get(plane), pack, ring.loading + plane * ring.plane);
            }
            if (pack > from) {
                PipelineKernel.VARIANTS.withLanes(lanes, type, true).finish(ring);
            }
            int solved = pack - 2;
            if (solved >= from) {
                if (ring.backwardInDoubt) {
                    return solved;
                }
                strip.moveTo(solved * lanes, to * lanes);
                strip.store(x.lines, x.stretch, ring.memory, ring.backward + Ring.SIDE * ring.plane);
            }
            ring.turn();
        }
        return to;
    }

    /** The last rows make a tile of their own, which overlaps the other if they are not a multiple of the lanes. */
    private void load(Feed feed, int pack, int plane) {
        int length = feed.stretch.length();
        int whole = length & -lanes;
        loadRows(feed, pack, plane, 0, whole);
        if (whole < length) {
            loadRows(feed, pack, plane, length - lanes, lanes);
        }
    }

    private void loadRows(Feed feed, int pack, int plane, int skipped, int rows) {
        Memory memory = feed.lines.memory();
        tile.rows = rows;
        tile.start = feed.lines.start() + pack * feed.lines.gap() + feed.stretch.entry() + skipped;
        tile.lineStep = feed.lines.lineStep();
        tile.place = plane + (feed.stretch.row() + skipped) * lanes;
        tile.placeStep = lanes;
        PipelineKernel.VARIANTS.withLanes(lanes, type, memory.isPlain()).loadAndAdvance(memory, tile, ring);
    }
}
