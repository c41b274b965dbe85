package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** Copies whole packs where the tile has them, and single lines at its edges. */
final class CopyTemplate implements CopyKernel {
    @Override
    public void load(Memory memory, Tile tile, Memory planes) {
        int first = Math.min(-tile.firstLine & (Value.lanes() - 1), tile.lines);
        int end = first + ((tile.lines - first) & -Value.lanes());
        if (tile.lineStep == 1 && end > first) {
            loadAdjacent(memory, tile, planes, first, end);
        } else {
            first = 0;
            end = 0;
        }
        for (int line = 0; line < first; line++) {
            loadLine(memory, tile, planes, line);
        }
        for (int line = end; line < tile.lines; line++) {
            loadLine(memory, tile, planes, line);
        }
    }

    @Override
    public void store(Memory memory, Tile tile, Memory planes) {
        int first = Math.min(-tile.firstLine & (Value.lanes() - 1), tile.lines);
        int end = first + ((tile.lines - first) & -Value.lanes());
        if (tile.lineStep == 1 && end > first) {
            storeAdjacent(memory, tile, planes, first, end);
        } else {
            first = 0;
            end = 0;
        }
        for (int line = 0; line < first; line++) {
            storeLine(memory, tile, planes, line);
        }
        for (int line = end; line < tile.lines; line++) {
            storeLine(memory, tile, planes, line);
        }
    }

    private static void loadAdjacent(Memory memory, Tile tile, Memory planes, int first, int end) {
        for (int row = 0; row < tile.rows; row++) {
            long start = tile.start + row * tile.rowStep;
            int place = tile.place + row * tile.placeStep + tile.firstLine;
            for (int line = first; line < end; line += Value.lanes()) {
                Value.load(memory, start + line).storePack(planes, place + line);
            }
        }
    }

    private static void storeAdjacent(Memory memory, Tile tile, Memory planes, int first, int end) {
        for (int row = 0; row < tile.rows; row++) {
            long start = tile.start + row * tile.rowStep;
            int place = tile.place + row * tile.placeStep + tile.firstLine;
            for (int line = first; line < end; line += Value.lanes()) {
                Value.loadPack(planes, place + line).store(memory, start + line);
            }
        }
    }

    private static void loadLine(Memory memory, Tile tile, Memory planes, int line) {
        int lane = (tile.firstLine + line) & (Value.lanes() - 1);
        int place = tile.place + tile.firstLine + line - lane;
        long start = tile.start + line * tile.lineStep;
        for (int row = 0; row < tile.rows; row++) {
            Value.copyToLane(memory, start + row * tile.rowStep, planes, place + row * tile.placeStep, lane);
        }
    }

    private static void storeLine(Memory memory, Tile tile, Memory planes, int line) {
        int lane = (tile.firstLine + line) & (Value.lanes() - 1);
        int place = tile.place + tile.firstLine + line - lane;
        long start = tile.start + line * tile.lineStep;
        for (int row = 0; row < tile.rows; row++) {
            Value.copyFromLane(planes, place + row * tile.placeStep, lane, memory, start + row * tile.rowStep);
        }
    }
}
