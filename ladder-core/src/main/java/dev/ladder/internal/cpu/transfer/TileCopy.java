package dev.ladder.internal.cpu.transfer;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Squares;
import dev.ladder.internal.cpu.runtime.Transposition;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** Copies whole packs where the tile has adjacent lines or adjacent rows, and the rest entry by entry. */
@Template(anyMemory = true)
public final class TileCopy {
    static final Variants<TileCopy> VARIANTS = Variants.of(TileCopy.class);

    void fill(Memory planes, int from, int to, double value) {
        for (int at = from; at < to; at += Value.lanes()) {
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
        if (tile.lineStep == 1 && loading) {
            loadAdjacent(memory, tile, planes, first, end);
        } else if (tile.lineStep == 1) {
            storeAdjacent(memory, tile, planes, first, end);
        }
        for (int line = first; line < end && squares > 0; line += Value.lanes()) {
            tile.aimSquares(line, Value.lanes(), Value.parts());
            for (int vector = 0; vector < Value.lanes(); vector += Transposition.vectors()) {
                if (loading) {
                    loadSquares(memory, tile, planes, vector, squares);
                } else {
                    storeSquares(memory, tile, planes, vector, squares);
                }
            }
            finish(loading ? planes : memory, loading ? tile.inPlane : tile.inMemory, squares);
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

    /** Returns the first line that starts a pack. */
    private static int firstWhole(Tile tile) {
        return Math.min(-tile.firstLine & (Value.lanes() - 1), tile.lines);
    }

    /** Returns how many squares a pack of lines has to transpose. */
    private static int squares(Tile tile) {
        boolean transposable = Value.lanes() >= Transposition.LEAST_LANES && tile.rowStep == 1 && tile.lineStep != 1;
        return transposable ? tile.rows * Value.parts() / Value.lanes() : 0;
    }

    /** Returns how many rows of a pack of lines are copied by vectors. */
    private static int wholeRows(Tile tile) {
        return tile.lineStep == 1 ? tile.rows : squares(tile) * Value.lanes() / Value.parts();
    }

    /** The usual width has a loop of its own, in which it is a constant. */
    private static void loadSquares(Memory memory, Tile tile, Memory planes, int first, int squares) {
        long line = tile.inMemory.vector(first);
        long gap = tile.inMemory.odd;
        int place = (int) tile.inPlane.vector(first);
        int width = tile.placeStep;
        int lanes = Value.lanes();
        if (width == LaneGroup.PACKS * lanes) {
            for (int along = 0; along < squares * lanes; along += lanes) {
                intoPlane(memory, line, gap, planes, place, LaneGroup.PACKS * lanes, along);
            }
        } else {
            for (int along = 0; along < squares * lanes; along += lanes) {
                intoPlane(memory, line, gap, planes, place, width, along);
            }
        }
    }

    private static void storeSquares(Memory memory, Tile tile, Memory planes, int first, int squares) {
        long line = tile.inMemory.vector(first);
        long gap = tile.inMemory.odd;
        int place = (int) tile.inPlane.vector(first);
        int width = tile.placeStep;
        int lanes = Value.lanes();
        if (width == LaneGroup.PACKS * lanes) {
            for (int along = 0; along < squares * lanes; along += lanes) {
                outOfPlane(memory, line, gap, planes, place, LaneGroup.PACKS * lanes, along);
            }
        } else {
            for (int along = 0; along < squares * lanes; along += lanes) {
                outOfPlane(memory, line, gap, planes, place, width, along);
            }
        }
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

    @Inline
    private static void outOfPlane(Memory memory, long line, long gap, Memory planes, int place, int width, int along) {
        Transposition.outOfScratch(memory, line, gap, along, planes, place + along * width, odd(width), 2 * width);
    }

    /** See {@link Tile#aimSquares}. */
    @Inline
    private static int odd(int width) {
        return Value.parts() == 1 ? width : Value.lanes();
    }

    private static void finish(Memory memory, Squares squares, int count) {
        Transposition.finish(memory, squares, count);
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
