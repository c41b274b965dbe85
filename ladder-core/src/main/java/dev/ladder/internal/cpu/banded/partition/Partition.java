package dev.ladder.internal.cpu.banded.partition;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.banded.chains.ChainSolver;
import dev.ladder.internal.cpu.banded.chains.Track;
import dev.ladder.internal.cpu.banded.elimination.Backlog;
import dev.ladder.internal.cpu.banded.elimination.Band;
import dev.ladder.internal.cpu.banded.elimination.BandSource;
import dev.ladder.internal.cpu.banded.elimination.Crout;
import dev.ladder.internal.cpu.banded.elimination.Grouping;
import dev.ladder.internal.cpu.banded.elimination.InOrder;
import dev.ladder.internal.cpu.banded.elimination.Phase;
import dev.ladder.internal.cpu.banded.elimination.Sides;
import dev.ladder.internal.cpu.banded.elimination.Slots;
import dev.ladder.internal.cpu.banded.tridiagonal.Pipeline;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.runtime.Tiers;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.cpu.transfer.Stretch;
import dev.ladder.internal.memory.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Solves one long, diagonally dominant tridiagonal system as a batch of its chunks (H. H. Wang, ACM TOMS 7, 1981).
 *
 * <p>A first pass condenses each chunk to its first and last rows. With the rows outside all chunks, these form a short
 * tridiagonal system, periodic if the whole is, which must earn the certificate of {@link Crout}. Its solution gives each chunk its ends, and a
 * second pass solves for the rest. The order alone sets the chunks' length, so the bits depend on neither lanes nor
 * threads. Nothing is written until the short system is solved; by then, pivots and unknowns are known to be of a
 * moderate size, so the second pass cannot fail.
 */
public final class Partition {
    private static final int LEAST_ORDER = 1 << 14;

    /** From this many right-hand sides on, they are better work for the lanes, up to the next order. */
    private static final int MANY_SIDES = 4;

    private static final int LONGEST_IN_LANES = 1 << 19;

    private final Cpu cpu;
    private final BandSource source;
    private final ElementType<?> type;
    private final boolean parallel;
    private final double moderate;
    private final Chunks chunks;
    private final Grouping grouping;
    private final Band reduced;
    private final Sides reducedSides;

    /** The pair of rows that each chunk has in the short system's diagonals and side. */
    private final Lines[] diagonalEnds = new Lines[3];

    private final Lines sideEnds;

    /** The largest |y| in the chunks of each piece, or NaN if one is in doubt. */
    private final double[] peaks;

    public Partition(Cpu cpu, BandSource source, boolean parallel, Scratch scratch) {
        this.cpu = cpu;
        this.source = source;
        this.type = source.type;
        this.parallel = parallel;
        this.moderate = Condensation.moderate(type);
        this.chunks = Chunks.of(source.order);
        this.grouping = chunks.grouping(cpu, type);
        this.peaks = new double[grouping.pieces()];
        int order = chunks.reducedOrder();
        long length = Band.periodicLength(order, 1) + Sides.length(order, 1);
        Memory memory = scratch.scalars(Slots.SECOND_BAND, type, length);
        this.reduced = new Band(memory, 1, order, 1);
        this.reducedSides = new Sides(memory, reduced.spikes() + reduced.plane, order, 1);
        for (int offset = -1; offset <= 1; offset++) {
            diagonalEnds[offset + 1] = deal(memory, reduced.diagonal(offset) + 1L, 1, 2);
        }
        this.sideEnds = deal(memory, reducedSides.start() + 1L, 1, 2);
    }

    public static boolean suits(int halfBandwidth, int order, long sides) {
        return halfBandwidth == 1 && order >= LEAST_ORDER && (sides < MANY_SIDES || order > LONGEST_IN_LANES);
    }

    /** Returns the number of scalars of scratch space that a system takes. */
    public static long workspace(Cpu cpu, ElementType<?> type, int order) {
        Chunks chunks = Chunks.of(order);
        int width = chunks.grouping(cpu, type).width();
        long group = Band.length(1, chunks.length(), width) + Sides.length(chunks.length(), width);
        return cpu.threads() * (group + Pipeline.workspace(cpu, type, chunks.length()))
                + Band.periodicLength(chunks.reducedOrder(), 1)
                + Sides.length(chunks.reducedOrder(), 1);
    }

    /** Solves for one line of x, or returns false and leaves it untouched. */
    public boolean solve(int matrix, Lines x, int line) {
        List<Lines.Dealt> lines = new ArrayList<>();
        for (BandSource.Part part : source.parts) {
            lines.add(chunksOf(part.diagonal(), matrix, part.shift()));
        }
        lines.add(chunksOf(x, line, 0));
        cpu.run("banded_condense", grouping.pieces(), parallel, (piece, scratch) -> {
            peaks[piece] = 0;
            run(Phase.CONDENSING, lines.getLast(), piece, (from, to, vectors) -> {
                if (!Double.isNaN(peaks[piece])) {
                    peaks[piece] = Math.max(peaks[piece], condense(lines, from, to, vectors, scratch));
                }
            });
        });
        double peak = 0;
        for (double each : peaks) {
            peak = Math.max(peak, each);
        }
        if (!(peak < moderate) || !solveReduced(matrix, x, line, peak)) {
            return false;
        }
        cpu.run("banded_expand", grouping.pieces(), parallel, (piece, scratch) -> {
            run(
                    Phase.EXPANDING,
                    lines.getLast(),
                    piece,
                    (from, to, vectors) -> expand(lines, from, to, vectors, scratch));
        });
        return true;
    }

    private void run(Phase phase, Lines x, int piece, Tiers.Work work) {
        int from = grouping.firstLineOf(piece);
        phase.run(cpu, source, x, chunks.length(), from, grouping.firstLineOf(piece + 1), grouping.width(), work);
    }

    private Lines.Dealt chunksOf(Lines lines, int line, int shift) {
        long step = lines.rowStep();
        return deal(lines.memory(line), lines.start(line) + (1 + shift) * step, step, chunks.length());
    }

    private Lines.Dealt deal(Memory memory, long start, long rowStep, int rows) {
        int lanes = Math.max(cpu.lanes(type), ChainSolver.LANES);
        return new Lines.Dealt(memory, start, rowStep, rows * rowStep, lanes, chunks.count() / lanes);
    }

    private static void setIdentity(LaneGroup group, Band band, Sides sides, int fromRow, int toRow) {
        for (int offset = -1; offset <= 1; offset++) {
            group.fill(band.memory, band.diagonal(offset), fromRow, toRow, offset == 0 ? 1 : 0);
        }
        group.fill(sides.memory(), sides.start(), fromRow, toRow, 0);
    }

    /** Loads some rows of the diagonals, and all of x. The lines are those of the three diagonals, then of x. */
    private void load(List<Lines.Dealt> lines, Stretch rows, LaneGroup group, Band band, Sides sides) {
        for (int offset = -1; offset <= 1; offset++) {
            group.load(lines.get(offset + 1), rows, band.memory, band.diagonal(offset));
        }
        group.load(lines.getLast(), chunks.whole(), sides.memory(), sides.start());
    }

    /** Returns the largest |y| in some chunks, or NaN if one is in doubt. */
    private double condense(List<Lines.Dealt> lines, int from, int to, boolean vectors, Scratch scratch) {
        int lanes = vectors ? cpu.lanes(type) : ChainSolver.LANES;
        boolean plain = true;
        for (Lines.Dealt each : lines) {
            plain &= each.memory().isPlain();
        }
        Condensation kernel = vectors
                ? Condensation.VARIANTS.withLanes(lanes, type, true)
                : Condensation.VARIANTS.withScalars(0, lanes, type, plain);
        LaneGroup group = new LaneGroup(type, vectors ? lanes : 1, lanes);
        int length = chunks.length();
        Band band = Band.in(scratch, Slots.BAND, type, 1, length, lanes);
        Sides sides = Sides.in(scratch, type, 1, length, lanes);
        Track[] tracks = new Track[lines.size()];
        Stretch ends = Stretch.of(0, 0, 2);
        int rows = vectors ? length : ChainSolver.ROWS_PER_STEP;
        double peak = 0;
        for (int first = from; first < to; first += lanes) {
            group.moveTo(first, to);
            if (vectors) {
                load(lines, chunks.whole(), group, band, sides);
            } else {
                for (int k = 0; k < tracks.length; k++) {
                    tracks[k] = new Track(lines.get(k), first, 0, 1);
                }
            }
            boolean sound = kernel.start(tracks, band, sides, moderate);
            for (int row = 1; sound && row < length; row += rows) {
                sound = kernel.condense(tracks, band, sides, row, Math.min(row + rows, length), moderate);
            }
            if (!sound) {
                return Double.NaN;
            }
            peak = Math.max(peak, kernel.peak(band.memory, band.gains(), band.gains() + lanes));
            for (int offset = -1; offset <= 1; offset++) {
                group.store(
                        diagonalEnds[offset + 1], ends, band.memory, band.diagonal(offset) + Condensation.ends(lanes));
            }
            group.store(sideEnds, ends, sides.memory(), sides.start() + Condensation.ends(lanes));
        }
        return peak;
    }

    /** Adds the rows outside the chunks to the short system, solves it, and stores those rows' unknowns. */
    private boolean solveReduced(int matrix, Lines x, int line, double peakOfChunks) {
        LaneGroup group = new LaneGroup(cpu, type, 1);
        Memory memory = reduced.memory;
        int side = reducedSides.start();
        setIdentity(group, reduced, reducedSides, 0, 1);
        setIdentity(group, reduced, reducedSides, reduced.order - 1, reduced.order);
        group.moveTo(matrix, matrix + 1);
        List<BandSource.Part> parts = new ArrayList<>(source.parts);
        parts.addAll(source.corners);
        for (BandSource.Part part : parts) {
            int plane = reduced.diagonal(part.offset());
            forOuterRows(group, skip -> group.load(part.diagonal(), part.stretch(), memory, plane - skip));
        }
        Stretch all = Stretch.of(0, 0, source.order);
        group.moveTo(line, line + 1);
        forOuterRows(group, skip -> group.load(x, all, memory, side - skip));
        if (!InOrder.of(source, 1).solve(reduced, reducedSides, true)) {
            return false;
        }
        double peakOfEnds = Condensation.VARIANTS.scalar(type, true).peak(memory, side, side + reduced.order);
        double peak = Math.max(peakOfChunks, peakOfEnds);
        boolean solved = peak == 0 || (peak > 1 / moderate && peak < moderate);
        if (solved) {
            forOuterRows(group, skip -> group.store(x, all, memory, side - skip));
        }
        return solved;
    }

    /** Limits a copy to the rows before the chunks, then to those after, and tells it how many the short system skips. */
    private void forOuterRows(LaneGroup group, IntConsumer copy) {
        group.limitRows(0, 1);
        copy.accept(0);
        group.limitRows(1 + chunks.count() * chunks.length(), source.order);
        copy.accept(source.order - reduced.order);
    }

    /** Each chunk is a system whose first and last rows are those of the identity, and hold the known unknowns. */
    private void expand(List<Lines.Dealt> lines, int from, int to, boolean vectors, Scratch scratch) {
        Lines.Dealt x = lines.getLast();
        int last = chunks.length() - 1;
        LaneGroup group = new LaneGroup(type, vectors ? cpu.lanes(type) : 1, grouping.width());
        Sides sides = Sides.in(scratch, type, 1, chunks.length(), group.width);
        for (int first = from; first < to; first += group.width) {
            group.moveTo(first, to);
            group.load(sideEnds, Stretch.of(0, 0, 2), sides.memory(), sides.start());
            group.store(x, new Stretch(0, last, 0, 1, 2), sides.memory(), sides.start());
        }
        if (!vectors) {
            List<BandSource.Part> parts = new ArrayList<>();
            for (int offset = -1; offset <= 1; offset++) {
                parts.add(new BandSource.Part(lines.get(offset + 1), offset, chunks.interior()));
            }
            new ChainSolver(source, chunks.length(), false, x, group.width, scratch)
                    .eliminate(parts, from, to, new Backlog(from));
            return;
        }
        for (int first = pipe(lines, from, to, scratch); first < to; first += group.width) {
            Band band = Band.in(scratch, Slots.BAND, type, 1, chunks.length(), group.width);
            group.moveTo(first, to);
            setIdentity(group, band, sides, 0, group.count() < group.width ? last : 1);
            setIdentity(group, band, sides, last, last + 1);
            load(lines, chunks.interior(), group, band, sides);
            InOrder.of(1, group.lanes, type).solve(band, sides, false);
            group.store(x, chunks.whole(), sides.memory(), sides.start());
        }
    }

    /** Expands as many chunks as a {@link Pipeline} can, and returns the first that it leaves. */
    private int pipe(List<Lines.Dealt> lines, int from, int to, Scratch scratch) {
        if (!Pipeline.suits(cpu, type, chunks.length()) || !lines.stream().allMatch(each -> each.rowStep() == 1)) {
            return from;
        }
        List<Pipeline.Feed> feeds = new ArrayList<>();
        for (int k = 0; k < lines.size(); k++) {
            feeds.add(new Pipeline.Feed(lines.get(k), k == lines.size() - 1 ? chunks.whole() : chunks.interior()));
        }
        int lanes = cpu.lanes(type);
        return lanes * new Pipeline(cpu, type, chunks.length(), false, scratch).solve(feeds, from / lanes, to / lanes);
    }
}
