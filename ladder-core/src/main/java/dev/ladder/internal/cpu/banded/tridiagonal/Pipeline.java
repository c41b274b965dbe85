package dev.ladder.internal.cpu.banded.tridiagonal;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.banded.elimination.Slots;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.cpu.transfer.Stretch;
import dev.ladder.internal.cpu.transfer.Tile;
import dev.ladder.internal.cpu.transfer.Transposition;
import dev.ladder.internal.memory.Memory;
import java.util.List;

/**
 * Solves tridiagonal systems whose entries are adjacent, a pack at a time. One loop transposes a pack into the lanes,
 * eliminates the one before and solves the one before that, so the divisions' latency hides behind the wait for memory.
 *
 * <p>It exchanges no rows and reports no failure. It stops at the first pack that it cannot vouch for, and leaves x
 * untouched from there on.
 */
public final class Pipeline {
    /** The ring takes two turns to fill and to drain, which fewer packs do not repay. */
    public static final int LEAST_PACKS = 8;

    /** Packs are stacked only while that leaves this many turns. */
    private static final int LEAST_TURNS = 16;

    /** After a pack in doubt, the rest of these are left to a slower method. */
    public static final int MOST_PACKS = 1024;

    /** A ring of longer systems would leave the cache. */
    public static final int MOST_ORDER = 1024;

    /** Shorter systems spend their time between the loops. */
    private static final int LEAST_ORDER = 32;

    /** The lines of a diagonal or of x, and their entries that go into a plane. */
    public record Feed(Lines.Dealt lines, Stretch stretch) {}

    private final ElementType<?> type;
    private final int lanes;
    private final boolean pivoted;
    private final Memory scratch;
    private final LaneGroup group;
    private final Tile tile = new Tile();

    /** The rows that a system takes in the ring, which are a multiple of the lanes. */
    private final int rows;

    public Pipeline(Cpu cpu, ElementType<?> type, int order, boolean pivoted, Scratch scratch) {
        this.type = type;
        this.lanes = cpu.lanes(type);
        this.pivoted = pivoted;
        this.scratch = scratch.scalars(Slots.LARGE, type, Ring.length(lanes));
        this.group = new LaneGroup(cpu, type, lanes);
        this.rows = Math.ceilDiv(order, lanes) * lanes;
    }

    public static boolean suits(Cpu cpu, ElementType<?> type, int order) {
        int lanes = cpu.lanes(type);
        return lanes >= Transposition.LEAST_LANES && order >= Math.max(LEAST_ORDER, 2 * lanes) && order <= MOST_ORDER;
    }

    /** Returns the number of scalars of scratch space that a thread takes. */
    public static int workspace(Cpu cpu, ElementType<?> type, int order) {
        return suits(cpu, type, order) ? Ring.length(cpu.lanes(type)) : 0;
    }

    /**
     * Solves some packs of dealt lines, given a feed for each diagonal and one for x, and returns the first pack that it
     * leaves. A turn stacks several packs as one block diagonal system, so that it reads long runs of each operand.
     */
    public int solve(List<Feed> feeds, int from, int to) {
        int depth = Math.clamp((to - from) / LEAST_TURNS, 1, MOST_ORDER / rows);
        Ring ring = new Ring(scratch, depth * rows, group);
        PipelineSteps steps = PipelineSteps.VARIANTS.withLanes(lanes, type, true);
        for (int first = from; first < to + 2 * depth; first += depth) {
            for (int plane = 0; plane < Ring.PLANES && first < to; plane++) {
                for (int k = 0; k < depth; k++) {
                    // The last pack is repeated to fill the last turn.
                    int pack = Math.min(first + k, to - 1);
                    load(feeds.get(plane), pack, ring, ring.loading + plane * ring.plane + k * rows * lanes);
                }
            }
            if (first > from) {
                steps.finish(ring);
            }
            int solved = first - 2 * depth;
            if (solved >= from) {
                if (!steps.isSolved(ring)) {
                    return solved;
                }
                store(feeds.get(Ring.SIDE), solved, Math.min(solved + depth, to), ring);
            }
            int eliminated = first - depth;
            if (eliminated >= from && eliminated < to && !steps.vouches(ring, rows, pivoted)) {
                return eliminated;
            }
            ring.turn();
        }
        return to;
    }

    private void store(Feed x, int from, int to, Ring ring) {
        for (int pack = from; pack < to; pack++) {
            group.moveTo(pack * lanes, to * lanes);
            group.store(
                    x.lines, x.stretch, scratch, ring.backward + Ring.SIDE * ring.plane + (pack - from) * rows * lanes);
        }
    }

    /** The last rows make a tile of their own, which overlaps the other if they are not a multiple of the lanes. */
    private void load(Feed feed, int pack, Ring ring, int place) {
        Memory memory = feed.lines.memory();
        PipelineSteps kernel = PipelineSteps.VARIANTS.withLanes(lanes, type, memory.isPlain());
        int length = feed.stretch.length();
        tile.rows = length & -lanes;
        tile.start = feed.lines.start() + pack * feed.lines.gap() + feed.stretch.entry();
        tile.lineStep = feed.lines.lineStep();
        tile.place = place + feed.stretch.row() * lanes;
        tile.placeStep = lanes;
        kernel.loadAndAdvance(memory, tile, ring);
        if (tile.rows < length) {
            tile.rows = lanes;
            tile.start += length - lanes;
            tile.place += (length - lanes) * lanes;
            kernel.loadAndAdvance(memory, tile, ring);
        }
    }
}
