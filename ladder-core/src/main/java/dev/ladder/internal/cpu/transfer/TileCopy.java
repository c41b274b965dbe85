package dev.ladder.internal.cpu.transfer;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Plain;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** Copies whole packs where the tile has adjacent or repeated lines or adjacent rows, and the rest entry by entry. */
@Template(anyMemory = true)
public final class TileCopy {
    static final Variants<TileCopy> VARIANTS = Variants.of(TileCopy.class);

    void fill(Memory planes, int from, int to, int step, double value) {
        for (int at = from; at < to; at += step) {
            Value.constant(value).storePack(planes, at);
        }
    }

    void load(Memory memory, Tile tile, Memory planes) {
        copy(true, memory, tile, planes);
    }

    void store(Memory memory, Tile tile, Memory planes) {
        copy(false, memory, tile, planes);
    }

    @Inline
    private static void copy(boolean loading, Memory memory, Tile tile, Memory planes) {
        int first = firstWhole(tile);
        int end = first + ((tile.lines - first) & -Value.lanes());
        int squares = squares(tile);
        if (tile.lineStep == 0 && loading) {
            loadRepeated(memory, tile, planes, first, end);
        } else if (tile.lineStep == 1 && loading) {
            loadAdjacent(memory, tile, planes, first, end);
        } else if (hasRowsInPacks(tile)) {
            storeAdjacent(memory, tile, planes, first, end);
        }
        for (int line = first; line < end && squares > 0; line += Value.lanes()) {
            for (int vector = 0; vector < Value.lanes(); vector += Transposition.vectors()) {
                transpose(loading, memory, tile, planes, line, vector);
            }
            if (Value.lanes() > Transposition.MOST_VECTORS && loading) {
                finishLoad(tile, planes, line);
            } else if (Value.lanes() > Transposition.MOST_VECTORS) {
                finishStore(memory, tile, line);
            }
        }
        int wholeRows = wholeRows(tile);
        for (int line = 0; line < tile.lines; line++) {
            if (line == first && wholeRows == tile.rows) {
                line = end;
            }
            int firstRow = line >= first && line < end ? wholeRows : 0;
            if (line < tile.lines && loading) {
                loadLine(memory, tile, planes, line, firstRow);
            } else if (line < tile.lines) {
                storeLine(memory, tile, planes, line, firstRow);
            }
        }
    }

    /** Returns whether the lines are adjacent, or are all one. Only a lone line is stored with a step of 0. */
    private static boolean hasRowsInPacks(Tile tile) {
        return tile.lineStep == 1 || tile.lineStep == 0;
    }

    /** Returns the first line that starts a pack. */
    private static int firstWhole(Tile tile) {
        return Math.min(-tile.firstLine & (Value.lanes() - 1), tile.lines);
    }

    /** Returns how many squares a pack of lines has to transpose. */
    private static int squares(Tile tile) {
        boolean transposable = Value.lanes() >= Transposition.LEAST_LANES && tile.rowStep == 1 && !hasRowsInPacks(tile);
        return transposable ? tile.rows * Value.parts() / Value.lanes() : 0;
    }

    /** Returns how many rows of a pack of lines are copied by vectors. */
    private static int wholeRows(Tile tile) {
        return hasRowsInPacks(tile) ? tile.rows : squares(tile) * Value.lanes() / Value.parts();
    }

    /**
     * Copies four or eight lines, from number {@code vector} on in the pack that starts with {@code line}. Each common
     * width has a loop of its own, in which it is a constant, and each loop a method: HotSpot's first compiler gives up
     * on one with many accesses to segments.
     */
    @Inline
    private static void transpose(boolean loading, Memory memory, Tile tile, Memory planes, int line, int vector) {
        long start = inMemory(tile, line + vector);
        int place = inPlane(tile, line, vector);
        int packs = tile.placeStep / Value.lanes();
        if (loading && packs == 1) {
            loadNarrow(memory, tile, planes, start, place);
        } else if (loading && packs == LaneGroup.PACKS) {
            loadUsual(memory, tile, planes, start, place);
        } else if (loading) {
            loadWide(memory, tile, planes, start, place);
        } else if (packs == 1) {
            storeNarrow(memory, tile, planes, start, place);
        } else if (packs == LaneGroup.PACKS) {
            storeUsual(memory, tile, planes, start, place);
        } else {
            storeWide(memory, tile, planes, start, place);
        }
    }

    private static void loadNarrow(Memory memory, Tile tile, Memory planes, long start, int place) {
        copySquares(true, Value.lanes(), memory, tile, planes, start, place);
    }

    private static void loadUsual(Memory memory, Tile tile, Memory planes, long start, int place) {
        copySquares(true, LaneGroup.PACKS * Value.lanes(), memory, tile, planes, start, place);
    }

    private static void loadWide(Memory memory, Tile tile, Memory planes, long start, int place) {
        copySquares(true, tile.placeStep, memory, tile, planes, start, place);
    }

    private static void storeNarrow(Memory memory, Tile tile, Memory planes, long start, int place) {
        copySquares(false, Value.lanes(), memory, tile, planes, start, place);
    }

    private static void storeUsual(Memory memory, Tile tile, Memory planes, long start, int place) {
        copySquares(false, LaneGroup.PACKS * Value.lanes(), memory, tile, planes, start, place);
    }

    private static void storeWide(Memory memory, Tile tile, Memory planes, long start, int place) {
        copySquares(false, tile.placeStep, memory, tile, planes, start, place);
    }

    @Inline
    private static void copySquares(
            boolean loading, int width, Memory memory, Tile tile, Memory planes, long start, int place) {
        long gap = Value.parts() * tile.lineStep;
        int reals = (tile.rows * Value.parts()) & -Value.lanes();
        for (int along = 0; along < reals; along += Value.lanes()) {
            if (loading) {
                intoPlane(memory, start, gap, planes, place, width, along);
            } else {
                Transposition.outOfScratch(
                        memory, start, gap, along, planes, place + along * width, odd(width), 2 * width);
            }
        }
    }

    /** Returns where a line starts, counting reals. */
    @Inline
    public static long inMemory(Tile tile, int line) {
        return Value.parts() * (tile.start + line * tile.lineStep);
    }

    /** Returns where a vector of the first square lies, for the pack that starts with {@code line}, counting reals. */
    @Inline
    public static int inPlane(Tile tile, int line, int vector) {
        return Value.parts() * (tile.place + tile.firstLine + line)
                + (vector & 1) * odd(tile.placeStep)
                + (vector & -2) * tile.placeStep;
    }

    /**
     * Takes one step of a {@link Transposition} from four or eight lines, {@code gap} reals apart, into a plane whose rows
     * are {@code width} scalars apart. It takes a vector from each line, {@code along} reals from its start. If the width
     * is a constant, a loop along the lines needs no bounds checks.
     */
    @Inline
    public static void intoPlane(Memory memory, long line, long gap, Memory planes, int place, int width, int along) {
        Transposition.intoScratch(memory, line, gap, along, planes, place + along * width, odd(width), 2 * width);
    }

    /** Transposing reals also parts real from imaginary, as a pack wants them. */
    @Inline
    private static int odd(int width) {
        return Value.parts() == 1 ? width : Value.lanes();
    }

    private static void finishLoad(Tile tile, Memory planes, int line) {
        finishInPlane(tile, planes, line);
    }

    /** Does the distance that {@link #intoPlane} leaves in squares of 16 lanes. */
    @Inline
    @Plain
    public static void finishInPlane(Tile tile, Memory planes, int line) {
        int width = tile.placeStep;
        int reals = (tile.rows * Value.parts()) & -Value.lanes();
        for (int vector = 0; vector < Value.lanes() - Transposition.MOST_VECTORS; vector++) {
            int place = inPlane(tile, line, vector);
            for (int along = 0; along < reals; along += Value.lanes()) {
                Transposition.finishPair(planes, place, (long) Transposition.MOST_VECTORS * width, along * width);
            }
        }
    }

    private static void finishStore(Memory memory, Tile tile, int line) {
        long gap = tile.lineStep * Transposition.MOST_VECTORS * Value.parts();
        int reals = (tile.rows * Value.parts()) & -Value.lanes();
        for (int vector = 0; vector < Value.lanes() - Transposition.MOST_VECTORS; vector++) {
            long start = inMemory(tile, line + vector);
            for (int along = 0; along < reals; along += Value.lanes()) {
                Transposition.finishPair(memory, start, gap, along);
            }
        }
    }

    private static void loadRepeated(Memory memory, Tile tile, Memory planes, int first, int end) {
        for (int row = 0; row < tile.rows; row++) {
            long start = tile.start + row * tile.rowStep;
            int place = tile.place + row * tile.placeStep + tile.firstLine;
            for (int line = first; line < end; line += Value.lanes()) {
                Value.broadcast(memory, start).storePack(planes, place + line);
            }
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

    private static void loadLine(Memory memory, Tile tile, Memory planes, int line, int firstRow) {
        int lane = (tile.firstLine + line) & (Value.lanes() - 1);
        int place = tile.place + tile.firstLine + line - lane;
        long start = tile.start + line * tile.lineStep;
        for (int row = firstRow; row < tile.rows; row++) {
            Value.copyToLane(memory, start + row * tile.rowStep, planes, place + row * tile.placeStep, lane);
        }
    }

    private static void storeLine(Memory memory, Tile tile, Memory planes, int line, int firstRow) {
        int lane = (tile.firstLine + line) & (Value.lanes() - 1);
        int place = tile.place + tile.firstLine + line - lane;
        long start = tile.start + line * tile.lineStep;
        for (int row = firstRow; row < tile.rows; row++) {
            Value.copyFromLane(planes, place + row * tile.placeStep, lane, memory, start + row * tile.rowStep);
        }
    }
}
