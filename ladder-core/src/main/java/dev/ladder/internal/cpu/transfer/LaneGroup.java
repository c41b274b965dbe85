package dev.ladder.internal.cpu.transfer;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.memory.Memory;
import java.util.BitSet;

/**
 * A cursor over consecutive lines, which it copies to and from planes of one width. In a plane, row i of line k is at
 * {@code i * width + k}, in packs.
 */
public final class LaneGroup {
    /** The usual width, in packs: enough to cover the latency of a division and of the store that hands its result on. */
    public static final int PACKS = 4;

    public final int width;
    public final int lanes;

    private final ElementType<?> type;
    private final Tile tile = new Tile();
    private int first;
    private int count;
    private int fromRow;
    private int toRow;

    public LaneGroup(Cpu cpu, ElementType<?> type, int width) {
        this.type = type;
        this.width = width;
        this.lanes = width == 1 ? 1 : cpu.lanes(type);
    }

    /** Covers the lines from {@code newFirst} that fit the width and come before {@code end}, with all their rows. */
    public void moveTo(int newFirst, int end) {
        first = newFirst;
        count = Math.min(width, end - newFirst);
        limitRows(0, Integer.MAX_VALUE);
    }

    /** Limits copies to some rows of the planes. */
    public void limitRows(int from, int to) {
        fromRow = from;
        toRow = to;
    }

    public int first() {
        return first;
    }

    public int count() {
        return count;
    }

    /** Returns whether the group's lines lie side by side, in whole packs. */
    public boolean isAdjacent(Lines lines) {
        return width > 1 && count % lanes == 0 && lines.lineStep() == 1 && lines.run(first) >= count;
    }

    /** Sets some rows of the plane at {@code plane} to a constant. */
    public void fill(Memory memory, int plane, int from, int to, double value) {
        copier(memory).fill(memory, plane + from * width, plane + to * width, value);
    }

    public void load(Lines lines, Stretch stretch, Memory memory, int plane) {
        for (int done = 0; done < count && aim(lines, stretch, plane, done, count); done += tile.lines) {
            Memory source = lines.memory(first + done);
            copier(source).load(source, tile, memory);
        }
    }

    public void store(Lines lines, Stretch stretch, Memory memory, int plane) {
        store(lines, stretch, memory, plane, 0, count);
    }

    /** Stores all lines but some, which are numbered within the group. */
    public void storeExcept(BitSet spared, Lines lines, Stretch stretch, Memory memory, int plane) {
        int from = spared.nextClearBit(0);
        while (from < count) {
            int next = spared.nextSetBit(from);
            int to = next < 0 ? count : Math.min(next, count);
            store(lines, stretch, memory, plane, from, to);
            from = spared.nextClearBit(to);
        }
    }

    private void store(Lines lines, Stretch stretch, Memory memory, int plane, int from, int to) {
        for (int done = from; done < to && aim(lines, stretch, plane, done, to); done += tile.lines) {
            Memory target = lines.memory(first + done);
            copier(target).store(target, tile, memory);
        }
    }

    private TileCopy copier(Memory memory) {
        return TileCopy.VARIANTS.withLanes(lanes, type, memory.isPlain());
    }

    /** Sets the tile to the next run of lines, and returns whether it has rows. */
    private boolean aim(Lines lines, Stretch stretch, int plane, int done, int end) {
        int skipped = stretch.countAbove(fromRow);
        long rowStep = lines.rowStep();
        tile.rows = stretch.countAbove(toRow) - skipped;
        tile.lines = Math.min(lines.run(first + done), end - done);
        tile.start = lines.start(first + done) + (stretch.entry() + skipped * stretch.entryStep()) * rowStep;
        tile.rowStep = stretch.entryStep() * rowStep;
        tile.lineStep = lines.lineStep();
        tile.place = plane + (stretch.row() + skipped * stretch.rowStep()) * width;
        tile.placeStep = stretch.rowStep() * width;
        tile.firstLine = done;
        if (tile.rowStep < 0) {
            tile.reverse();
        }
        return tile.rows > 0;
    }
}
