package dev.ladder.internal.cpu.banded;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Solves one long, diagonally dominant tridiagonal system as a batch of its chunks (H. H. Wang, ACM TOMS 7, 1981).
 *
 * <p>A first pass condenses each chunk to its first and last rows. With the rows outside all chunks, these form a short
 * tridiagonal system. Its solution gives each chunk its ends, and a second pass solves for the rest. The order alone sets
 * the chunks' length, so the bits depend on neither lanes nor threads. Nothing is written until the short system is solved,
 * so sequential elimination can take over whenever there is doubt.
 */
final class Partition {
    private static final int LEAST_ORDER = 1 << 14;
    /** From this many right-hand sides on, they are better work for the lanes, up to the next order. */
    private static final int MANY_SIDES = 4;

    private static final int LONGEST_IN_LANES = 1 << 19;
    private final Cpu cpu;
    private final Banding banding;
    private final ElementType<?> type;
    private final boolean parallel;
    private final double tiny;
    private final Chunks chunks;
    private final Strips strips;
    private final Band reduced;
    private final Sides reducedSides;
    /** The pair of rows that each chunk has in the short system's diagonals and side. */
    private final Lines[] diagonalEnds = new Lines[3];

    private final Lines sideEnds;
    private volatile boolean failed;

    Partition(Cpu cpu, Banding banding, boolean parallel, Scratch scratch) {
        this.cpu = cpu;
        this.banding = banding;
        this.type = banding.type;
        this.parallel = parallel;
        this.tiny = type.isSinglePrecision() ? 0x1p-60 : 0x1p-500;
        this.chunks = Chunks.of(banding.order);
        this.strips = Strips.ofChunks(cpu, type, chunks);
        int order = chunks.reducedOrder();
        int bandLength = (int) Band.length(1, order, 1, false);
        Memory memory = scratch.scalars(Slots.REDUCED, type, bandLength + Sides.length(order, 1));
        this.reduced = new Band(memory, 1, order, 1, false);
        this.reducedSides = new Sides(memory, bandLength, 1);
        Arrays.setAll(diagonalEnds, k -> deal(reduced.memory, reduced.diagonal(k - 1) + 1L, 1, 2));
        this.sideEnds = deal(memory, bandLength + 1L, 1, 2);
    }

    static boolean suits(int half, int order, long sides) {
        return half == 1 && order >= LEAST_ORDER && (sides < MANY_SIDES || order > LONGEST_IN_LANES);
    }

    /** Returns the number of scalars of scratch space that a system takes. */
    static long workspace(Cpu cpu, ElementType<?> type, int order) {
        Chunks chunks = Chunks.of(order);
        int width = Strips.ofChunks(cpu, type, chunks).width();
        long strip = Band.length(1, chunks.length(), width, false) + Sides.length(chunks.length(), width);
        return cpu.threads() * (strip + Pipeline.workspace(cpu, type, chunks.length()))
                + Band.length(1, chunks.reducedOrder(), 1, false)
                + Sides.length(chunks.reducedOrder(), 1);
    }

    /** Solves for one column of a member of x. Returns its status code, or nothing if x is untouched for doubt. */
    OptionalInt solve(int matrix, Lines x, int column) {
        List<Lines.Dealt> lines = new ArrayList<>();
        for (Banding.Source source : banding.sources) {
            lines.add(chunksOf(source.diagonal(), matrix, source.shift()));
        }
        lines.add(chunksOf(x, column, 0));
        failed = false;
        forEachPiece("banded_condense", lines, this::condense);
        if (failed || !solveReduced(matrix, x, column)) {
            return OptionalInt.empty();
        }
        forEachPiece("banded_expand", lines, this::expand);
        return OptionalInt.of(failed ? Codes.NOT_FINITE : Codes.OK);
    }

    private Lines.Dealt chunksOf(Lines lines, int line, int shift) {
        long step = lines.rowStep();
        return deal(lines.memory(line), lines.start(line) + (1 + shift) * step, step, chunks.length());
    }

    private Lines.Dealt deal(Memory memory, long start, long rowStep, int rows) {
        int lanes = cpu.lanes(type);
        return new Lines.Dealt(memory, start, rowStep, rows * rowStep, lanes, chunks.count() / lanes);
    }

    /** Works on some chunks. The lines are those of the three diagonals, then of x. */
    private interface Pass {
        boolean succeeds(List<Lines.Dealt> lines, int from, int to, Scratch scratch);
    }

    private void forEachPiece(String kernel, List<Lines.Dealt> lines, Pass pass) {
        cpu.run(kernel, strips.pieces(), parallel, (piece, scratch) -> {
            if (!failed && !pass.succeeds(lines, strips.firstLineOf(piece), strips.firstLineOf(piece + 1), scratch)) {
                failed = true;
            }
        });
    }

    private static void setIdentity(Strip strip, Band band, Sides sides, int fromRow, int toRow) {
        for (int offset = -1; offset <= 1; offset++) {
            strip.fill(band.memory, band.diagonal(offset), fromRow, toRow, offset == 0 ? 1 : 0);
        }
        strip.fill(sides.memory(), sides.start(), fromRow, toRow, 0);
    }

    /** Loads some rows of the diagonals, and all of x. */
    private void load(List<Lines.Dealt> lines, Stretch rows, Strip strip, Band band, Sides sides) {
        for (int offset = -1; offset <= 1; offset++) {
            strip.load(lines.get(offset + 1), rows, band.memory, band.diagonal(offset));
        }
        strip.load(lines.getLast(), chunks.whole(), sides.memory(), 0);
    }

    private boolean condense(List<Lines.Dealt> lines, int from, int to, Scratch scratch) {
        int lanes = cpu.lanes(type);
        PartitionKernel kernel = PartitionKernel.VARIANTS.withLanes(lanes, type, true);
        Strip strip = new Strip(cpu, type, lanes);
        Band band = band(scratch, lanes);
        Sides sides = sides(scratch, lanes);
        Stretch ends = new Stretch(0, 1, 0, chunks.length() - 1, 2);
        for (int first = from; first < to; first += lanes) {
            strip.moveTo(first, to);
            load(lines, chunks.whole(), strip, band, sides);
            if (!kernel.isDominant(band, 0, lanes, tiny)
                    || !kernel.isDominant(band, band.end() - lanes, band.end(), tiny)
                    || !kernel.condense(band, sides, tiny)) {
                return false;
            }
            for (int offset = -1; offset <= 1; offset++) {
                strip.store(diagonalEnds[offset + 1], ends, band.memory, band.diagonal(offset));
            }
            strip.store(sideEnds, ends, sides.memory(), 0);
        }
        return true;
    }

    /** Adds the rows outside the chunks to the short system, solves it, and stores those rows' unknowns. */
    private boolean solveReduced(int matrix, Lines x, int column) {
        Strip strip = new Strip(cpu, type, 1);
        int order = reduced.order;
        int tail = 1 + 2 * chunks.count();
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
        forOuterRows(strip, skip -> strip.load(x, all, reduced.memory, reducedSides.start() - skip));
        PartitionKernel kernel = PartitionKernel.VARIANTS.scalar(type, true);
        boolean solved = kernel.isDominant(reduced, 0, 1, tiny)
                && kernel.isDominant(reduced, tail, order, tiny)
                && EliminationKernel.of(1, 1, type).solve(reduced, reducedSides);
        if (solved) {
            forOuterRows(strip, skip -> strip.store(x, all, reduced.memory, reducedSides.start() - skip));
        }
        return solved;
    }

    /** Limits a copy to the rows before the chunks, then to those after, and tells it how many the short system skips. */
    private void forOuterRows(Strip strip, IntConsumer copy) {
        strip.limitRows(0, 1);
        copy.accept(0);
        strip.limitRows(1 + chunks.count() * chunks.length(), banding.order);
        copy.accept(banding.order - reduced.order);
    }

    /** Each chunk is a system whose first and last rows are those of the identity, and hold the known unknowns. */
    private boolean expand(List<Lines.Dealt> lines, int from, int to, Scratch scratch) {
        Lines.Dealt x = lines.getLast();
        int last = chunks.length() - 1;
        Strip strip = new Strip(cpu, type, strips.width());
        Sides sides = sides(scratch, strip.width);
        for (int first = from; first < to; first += strip.width) {
            strip.moveTo(first, to);
            strip.load(sideEnds, Stretch.of(0, 0, 2), sides.memory(), 0);
            strip.store(x, new Stretch(0, last, 0, 1, 2), sides.memory(), 0);
        }
        for (int first = pipe(lines, from, to, scratch); first < to; first += strip.width) {
            Band band = band(scratch, strip.width);
            strip.moveTo(first, to);
            setIdentity(strip, band, sides, 0, strip.count() < strip.width ? last : 1);
            setIdentity(strip, band, sides, last, last + 2);
            load(lines, chunks.interior(), strip, band, sides);
            boolean sound = EliminationKernel.of(1, strip.lanes(), type).solve(band, sides);
            strip.store(x, chunks.whole(), sides.memory(), 0);
            if (!sound
                    && IntStream.range(0, strip.count())
                            .anyMatch(k -> strip.planes.solutionCode(band, sides, k) != Codes.OK)) {
                return false;
            }
        }
        return true;
    }

    /** Expands as many chunks as a {@link Pipeline} can, and returns the first that it leaves. */
    private int pipe(List<Lines.Dealt> lines, int from, int to, Scratch scratch) {
        if (!Pipeline.suits(cpu, type, chunks.length()) || !lines.stream().allMatch(each -> each.rowStep() == 1)) {
            return from;
        }
        List<Pipeline.Feed> feeds = new ArrayList<>(Ring.PLANES);
        for (int plane = 0; plane < Ring.PLANES; plane++) {
            feeds.add(new Pipeline.Feed(lines.get(plane), plane == Ring.SIDE ? chunks.whole() : chunks.interior()));
        }
        int lanes = cpu.lanes(type);
        return lanes * new Pipeline(cpu, type, chunks.length(), false, scratch).solve(feeds, from / lanes, to / lanes);
    }

    private Band band(Scratch scratch, int width) {
        int order = chunks.length();
        return new Band(scratch.scalars(Slots.BAND, type, Band.length(1, order, width, false)), 1, order, width, false);
    }

    private Sides sides(Scratch scratch, int width) {
        return new Sides(scratch.scalars(Slots.SIDES, type, Sides.length(chunks.length(), width)), 0, width);
    }
}
