package dev.ladder.internal.cpu.banded;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.memory.Memory;

/** A cursor over consecutive lines, which it copies to and from planes of one width. */
final class Strip {
    final int width;
    final PlaneKernel planes;

    private final ElementType<?> type;
    private final int lanes;
    private final Tile tile = new Tile();
    private int first;
    private int count;
    private int fromRow;
    private int toRow;

    Strip(Cpu cpu, ElementType<?> type, int width) {
        this.type = type;
        this.width = width;
        this.lanes = width == 1 ? 1 : cpu.lanes(type);
        this.planes = PlaneKernel.VARIANTS.withLanes(lanes, type, true);
    }

    /** Covers the lines from {@code newFirst} that fit the width and come before {@code end}, with all their rows. */
    void moveTo(int newFirst, int end) {
        first = newFirst;
        count = Math.min(width, end - newFirst);
        limitRows(0, Integer.MAX_VALUE);
    }

    /** Limits copies to some rows of the planes. */
    void limitRows(int from, int to) {
        fromRow = from;
        toRow = to;
    }

    int first() {
        return first;
    }

    int count() {
        return count;
    }

    int lanes() {
        return lanes;
    }

    /** Returns whether the strip's lines lie side by side. */
    boolean isAdjacent(Lines lines) {
        return width > 1 && lines.lineStep() == 1 && lines.run(first) >= count;
    }

    /** Sets some rows of the plane at {@code plane} to a constant. */
    void fill(Memory memory, int plane, int from, int to, double value) {
        planes.fill(memory, plane + from * width, plane + to * width, value);
    }

    void load(Lines lines, Stretch stretch, Memory memory, int plane) {
        for (int done = 0; done < count && aim(lines, stretch, plane, done); done += tile.lines) {
            Memory source = lines.memory(first + done);
            CopyKernel.VARIANTS.withLanes(lanes, type, source.isPlain()).load(source, tile, memory);
        }
    }

    void store(Lines lines, Stretch stretch, Memory memory, int plane) {
        for (int done = 0; done < count && aim(lines, stretch, plane, done); done += tile.lines) {
            Memory target = lines.memory(first + done);
            CopyKernel.VARIANTS.withLanes(lanes, type, target.isPlain()).store(target, tile, memory);
        }
    }

    /** Sets the tile to the next run of lines, and returns whether it has rows. */
    private boolean aim(Lines lines, Stretch stretch, int plane, int done) {
        int skipped = stretch.countAbove(fromRow);
        long rowStep = lines.rowStep();
        tile.rows = stretch.countAbove(toRow) - skipped;
        tile.lines = Math.min(lines.run(first + done), count - done);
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
