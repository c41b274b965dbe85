package dev.ladder.internal.cpu.banded;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Solves one long, diagonally dominant tridiagonal system as a batch of its chunks (H. H. Wang, ACM TOMS 7, 1981).
 *
 * <p>A first pass condenses each chunk to its first and last rows. With the rows outside all chunks, these form a short
 * tridiagonal system. Its solution gives each chunk its ends, and a second pass solves for the rest. The chunks have a
 * fixed length, so the bits depend on neither lanes nor threads. Nothing is written until the short system is solved,
 * so sequential elimination can take over whenever there is doubt.
 */
final class Partition {
    /** Not a power of two, which would put the same row of all chunks in one set of the cache. */
    private static final int CHUNK = 264;

    /** The number of chunks is a multiple of this, so that any machine can deal them evenly to its lanes. */
    private static final int MOST_LANES = 16;

    private static final int LEAST_ORDER = 1 << 14;
    /** From this many right-hand sides on, they are better work for the lanes, up to the next order. */
    private static final int MANY_SIDES = 4;

    private static final int LONGEST_IN_LANES = 1 << 19;
    private static final Stretch WHOLE = Stretch.of(0, 0, CHUNK);
    private static final Stretch INTERIOR = Stretch.of(1, 1, CHUNK - 2);
    private static final Stretch ENDS = new Stretch(0, 1, 0, CHUNK - 1, 2);

    private final Cpu cpu;
    private final Banding banding;
    private final ElementType<?> type;
    private final boolean parallel;
    private final double tiny;
    /** The chunks start at row 1 and end before the last row, so all their entries are inside the matrix. */
    private final Strips strips;

    private final Band reduced;
    private final Sides reducedSides;
    /** The pair of rows that each chunk has in the short system's diagonals and side. */
    private final Lines[] diagonalEnds = new Lines[3];

    private final Lines sideEnds;
    private volatile boolean failed;

    /** The short system takes the slots of the scratch space that a {@link Sweep} leaves. */
    Partition(Cpu cpu, Banding banding, boolean parallel, Scratch scratch) {
        this.cpu = cpu;
        this.banding = banding;
        this.type = banding.type;
        this.parallel = parallel;
        this.tiny = type.isSinglePrecision() ? 0x1p-60 : 0x1p-500;
        this.strips = strips(cpu, type, banding.order);
        int order = reducedOrder(banding.order);
        this.reduced = new Band(scratch.scalars(2, type, Band.length(1, order, 1, false)), 1, order, 1, false);
        this.reducedSides = new Sides(scratch.scalars(3, type, Sides.length(order, 1)), 0, 1);
        Arrays.setAll(diagonalEnds, k -> deal(reduced.memory, reduced.diagonal(k - 1) + 1L, 1, 2));
        this.sideEnds = deal(reducedSides.memory(), 1, 1, 2);
    }

    static boolean suits(int half, int order, long sides) {
        return half == 1 && order >= LEAST_ORDER && (sides < MANY_SIDES || order > LONGEST_IN_LANES);
    }

    /** Returns the number of scalars of scratch space that a system takes. */
    static long workspace(Cpu cpu, ElementType<?> type, int order) {
        int width = strips(cpu, type, order).width();
        long strip = Band.length(1, CHUNK, width, false) + Sides.length(CHUNK, width);
        return cpu.threads() * strip
                + Band.length(1, reducedOrder(order), 1, false)
                + Sides.length(reducedOrder(order), 1);
    }

    private static Strips strips(Cpu cpu, ElementType<?> type, int order) {
        return Strips.of(cpu, type, CHUNK, chunkCount(order), false);
    }

    private static int chunkCount(int order) {
        return (order - 2) / CHUNK / MOST_LANES * MOST_LANES;
    }

    private static int reducedOrder(int order) {
        return order - chunkCount(order) * (CHUNK - 2);
    }

    /** Solves for one column of a member of x. Returns its status code, or nothing if x is untouched for doubt. */
    OptionalInt solve(int matrix, Lines x, int column) {
        Lines[] diagonals = new Lines[3];
        for (Banding.Source source : banding.sources) {
            diagonals[source.offset() + 1] = chunks(source.diagonal(), matrix, source.shift());
        }
        Lines chunksOfX = chunks(x, column, 0);
        failed = false;
        forEachStrip("banded_condense", (strip, band, sides) -> condense(diagonals, chunksOfX, strip, band, sides));
        if (failed || !solveReduced(matrix, x, column)) {
            return OptionalInt.empty();
        }
        forEachStrip("banded_expand", (strip, band, sides) -> expand(diagonals, chunksOfX, strip, band, sides));
        return OptionalInt.of(failed ? Codes.NOT_FINITE : Codes.OK);
    }

    private Lines chunks(Lines lines, int line, int shift) {
        long step = lines.rowStep();
        return deal(lines.memory(line), lines.start(line) + (1 + shift) * step, step, CHUNK);
    }

    private Lines deal(Memory memory, long start, long rowStep, int rows) {
        int lanes = cpu.lanes(type);
        return new Lines.Dealt(memory, start, rowStep, rows * rowStep, lanes, strips.lines() / lanes);
    }

    private interface Pass {
        boolean succeeds(Strip strip, Band band, Sides sides);
    }

    private void forEachStrip(String kernel, Pass pass) {
        int width = strips.width();
        cpu.run(kernel, strips.pieces(), parallel, (piece, scratch) -> {
            Strip strip = new Strip(cpu, type, width);
            Band band = new Band(scratch.scalars(0, type, Band.length(1, CHUNK, width, false)), 1, CHUNK, width, false);
            Sides sides = new Sides(scratch.scalars(1, type, Sides.length(CHUNK, width)), 0, width);
            for (int k = strips.firstOf(piece); k < strips.firstOf(piece + 1) && !failed; k++) {
                strip.moveTo(k * width, strips.lines());
                if (strip.count() < width) {
                    setIdentity(strip, band, sides, 0, CHUNK);
                }
                if (!pass.succeeds(strip, band, sides)) {
                    failed = true;
                }
            }
        });
    }

    private static void setIdentity(Strip strip, Band band, Sides sides, int fromRow, int toRow) {
        for (int offset = -1; offset <= 1; offset++) {
            strip.fill(band.memory, band.diagonal(offset), fromRow, toRow, offset == 0 ? 1 : 0);
        }
        strip.fill(sides.memory(), 0, fromRow, toRow, 0);
    }

    private static void load(Lines[] diagonals, Lines x, Stretch rows, Strip strip, Band band, Sides sides) {
        for (int offset = -1; offset <= 1; offset++) {
            strip.load(diagonals[offset + 1], rows, band.memory, band.diagonal(offset));
        }
        strip.load(x, rows, sides.memory(), 0);
    }

    private boolean condense(Lines[] diagonals, Lines x, Strip strip, Band band, Sides sides) {
        PartitionKernel kernel = PartitionKernel.VARIANTS.withLanes(strip.lanes(), type, true);
        load(diagonals, x, WHOLE, strip, band, sides);
        if (!kernel.isDominant(band, 0, band.end(), tiny)) {
            return false;
        }
        kernel.condense(band, sides, tiny);
        for (int offset = -1; offset <= 1; offset++) {
            strip.store(diagonalEnds[offset + 1], ENDS, band.memory, band.diagonal(offset));
        }
        strip.store(sideEnds, ENDS, sides.memory(), 0);
        return true;
    }

    /** Adds the rows outside the chunks to the short system, solves it, and stores those rows' unknowns. */
    private boolean solveReduced(int matrix, Lines x, int column) {
        Strip strip = new Strip(cpu, type, 1);
        int order = reduced.order;
        int tail = 1 + 2 * strips.lines();
        int removed = banding.order - order;
        setIdentity(strip, reduced, reducedSides, 0, 1);
        setIdentity(strip, reduced, reducedSides, tail, order + 1);
        strip.moveTo(matrix, matrix + 1);
        for (Banding.Source source : banding.sources) {
            int plane = reduced.diagonal(source.offset());
            forOuterRows(strip, skip -> strip.load(source.diagonal(), source.stretch(), reduced.memory, plane - skip));
        }
        Stretch all = Stretch.of(0, 0, order + removed);
        strip.moveTo(column, column + 1);
        forOuterRows(strip, skip -> strip.load(x, all, reducedSides.memory(), -skip));
        PartitionKernel kernel = PartitionKernel.VARIANTS.scalar(type, true);
        boolean solved = kernel.isDominant(reduced, 0, 1, tiny)
                && kernel.isDominant(reduced, tail, order, tiny)
                && EliminationKernel.of(1, 1, type).solve(reduced, reducedSides);
        if (solved) {
            forOuterRows(strip, skip -> strip.store(x, all, reducedSides.memory(), -skip));
        }
        return solved;
    }

    /** Limits a copy to the rows before the chunks, then to those after, and tells it how many the short system skips. */
    private void forOuterRows(Strip strip, IntConsumer copy) {
        strip.limitRows(0, 1);
        copy.accept(0);
        strip.limitRows(1 + strips.lines() * CHUNK, banding.order);
        copy.accept(banding.order - reduced.order);
    }

    private boolean expand(Lines[] diagonals, Lines x, Strip strip, Band band, Sides sides) {
        setIdentity(strip, band, sides, 0, 1);
        setIdentity(strip, band, sides, CHUNK - 1, CHUNK + 1);
        load(diagonals, x, INTERIOR, strip, band, sides);
        strip.load(sideEnds, ENDS, sides.memory(), 0);
        boolean sound = EliminationKernel.of(1, strip.lanes(), type).solve(band, sides);
        strip.store(x, WHOLE, sides.memory(), 0);
        return sound
                || IntStream.range(0, strip.count())
                        .allMatch(k -> strip.planes.solutionCode(band, sides, k) == Codes.OK);
    }
}
