package dev.ladder.internal.cpu.transfer;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.memory.Memory;
import java.util.BitSet;

/**
 * A cursor over consecutive lines, which it copies to and from planes of one width. In a plane, row i of line k is at
 * {@code i * width + k}, in packs. So a plane of real numbers is the same for any lanes, and in a plane of width 1, a
 * pack holds adjacent rows.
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
        this(type, width == 1 ? 1 : cpu.lanes(type), width);
    }

    /** The lanes are 1 or the machine's, and the width is 1 or a multiple of them. */
    public LaneGroup(ElementType<?> type, int lanes, int width) {
        this.type = type;
        this.width = width;
        this.lanes = lanes;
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
        copier(memory).fill(memory, plane + from * width, plane + to * width, lanes, value);
    }

    public void load(Lines lines, Stretch stretch, Memory memory, int plane) {
        for (int done = 0; done < count && aim(lines, stretch, plane, done, count); done += tile.lines) {
            copyTile(true, lines.memory(first + done), memory);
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
            copyTile(false, lines.memory(first + done), memory);
        }
    }

    /** Loads whole packs: lanes beyond the group's lines repeat the last, and those beyond a lone line's runs are 0. */
    public void load(Lines lines, Patch patch, Memory memory) {
        if (width == 1 && patch.length % lanes != 0) {
            int last = patch.place + (patch.length & -lanes);
            int step = Math.max(patch.placeStep, 1);
            copier(memory).fill(memory, last, last + patch.runs * step, step, 0);
        }
        for (int done = 0; done < count; ) {
            int run = Math.min(lines.run(first + done), count - done);
            copy(true, lines, done, run, patch, memory);
            done += run;
        }
        if (count < width) {
            copy(true, lines, count, width - count, patch, memory);
        }
    }

    /** Stores the lines whose bits are set. The group has at most 64. */
    public void store(Lines lines, Patch patch, Memory memory, long chosen) {
        long rest = chosen & (-1L >>> -count);
        while (rest != 0) {
            int line = Long.numberOfTrailingZeros(rest);
            int run = Math.min(lines.run(first + line), Long.numberOfTrailingZeros(~(rest >>> line)));
            copy(false, lines, line, run, patch, memory);
            rest &= -2L << (line + run - 1);
        }
    }

    /** Copies a patch of evenly spaced lines, as a single run if the runs follow each other on both sides. */
    private void copy(boolean loading, Lines lines, int line, int run, Patch patch, Memory planes) {
        int source = first + Math.min(line, count - 1);
        Memory memory = lines.memory(source);
        long start = lines.start(source) + patch.offset;
        long rowStep = lines.rowStep();
        boolean joined = patch.step == patch.length * rowStep && patch.placeStep == patch.length * width;
        int runs = joined ? Math.min(patch.runs, 1) : patch.runs;
        int length = joined ? patch.runs * patch.length : patch.length;
        tile.firstLine = line;
        if (width == 1) {
            // The entries of a run lie side by side in the plane, as lines otherwise do.
            aim(start, patch.place, runs, patch.step, length, rowStep);
            tile.placeStep = patch.placeStep;
            copyTile(loading, memory, planes);
            return;
        }
        long lineStep = line < count ? lines.lineStep() : 0;
        tile.placeStep = width;
        for (int i = 0; i < runs; i++) {
            aim(start + i * patch.step, patch.place + i * patch.placeStep, length, rowStep, run, lineStep);
            copyTile(loading, memory, planes);
        }
    }

    private void aim(long start, int place, int rows, long rowStep, int lines, long lineStep) {
        tile.start = start;
        tile.place = place;
        tile.rows = rows;
        tile.rowStep = rowStep;
        tile.lines = lines;
        tile.lineStep = lineStep;
    }

    /** Leaves the tile's lines as they were. A single run between arrays needs no kernel, and so no warm-up. */
    private void copyTile(boolean loading, Memory memory, Memory planes) {
        int lines = tile.lines;
        tile.joinRows();
        if (tile.rows == 1 && tile.lineStep == 1 && memory.inArray && (lanes == 1 || !type.isComplex())) {
            int parts = type.parts();
            Object array = type.isSinglePrecision() ? memory.floats : memory.doubles;
            Object plane = type.isSinglePrecision() ? planes.floats : planes.doubles;
            int start = memory.start + parts * (int) tile.start;
            int place = parts * (tile.place + tile.firstLine);
            if (loading) {
                System.arraycopy(array, start, plane, place, parts * tile.lines);
            } else {
                System.arraycopy(plane, place, array, start, parts * tile.lines);
            }
        } else if (loading) {
            copier(memory).load(memory, tile, planes);
        } else {
            copier(memory).store(memory, tile, planes);
        }
        tile.lines = lines;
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
