package dev.ladder.internal.cpu.banded.chains;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.banded.elimination.Backlog;
import dev.ladder.internal.cpu.banded.elimination.Band;
import dev.ladder.internal.cpu.banded.elimination.BandSource;
import dev.ladder.internal.cpu.banded.elimination.InOrder;
import dev.ladder.internal.cpu.banded.elimination.Sides;
import dev.ladder.internal.cpu.banded.elimination.Slots;
import dev.ladder.internal.cpu.banded.elimination.Stages;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.transfer.Lines;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Solves lines where they lie, two at a time in scalars, so that each chain of dependent operations hides the other's
 * latency. The forward sweep only reads the caller's memory. Steps are bounded, because the JIT compiler takes up a
 * method that is called often sooner than one that loops for long. One thread uses a solver.
 */
public final class ChainSolver {
    public static final int LANES = 2;

    public static final int ROWS_PER_STEP = 256;

    /** Lines that lie side by side are swept together, by so many rows, so that each cache line is read once. */
    private static final int ROWS_PER_STEP_ACROSS = 16;

    private static final int LEAST_WIDTH_ACROSS = 16;
    private static final int PLANE_BYTES_ACROSS = 1 << 18;

    /** Other lines share a group until it has so many entries. */
    private static final int GROUP_ENTRIES = 256;

    private final ElementType<?> type;
    private final int halfBandwidth;
    private final int order;
    private final boolean pivoted;
    private final boolean periodic;
    private final Lines x;
    private final Scratch scratch;
    private final InOrder inOrder;
    private final boolean across;
    private final int width;
    private final @Nullable ChainSteps[] variants = new ChainSteps[4];
    private final BitSet doubted = new BitSet();

    /** Whether all memory of the current run of evenly spaced lines is plain. */
    private boolean plain;

    /** Takes lines of {@code order} rows, up to {@code widest} at a time, which is a power of two. */
    public ChainSolver(BandSource source, int order, boolean pivoted, Lines x, int widest, Scratch scratch) {
        this.type = source.type;
        this.halfBandwidth = source.halfBandwidth;
        this.order = order;
        this.pivoted = pivoted;
        this.periodic = source.periodic;
        this.x = x;
        this.scratch = scratch;
        this.inOrder = InOrder.of(source, 1);
        this.across = widest > 1 && Math.abs(x.lineStep()) < Math.abs(x.rowStep());
        int entries = across ? PLANE_BYTES_ACROSS / type.bytes() : GROUP_ENTRIES;
        this.width =
                Math.min(widest, Math.max(Integer.highestOneBit(entries / order), across ? LEAST_WIDTH_ACROSS : LANES));
    }

    /**
     * Solves lines that each have a matrix, which is not periodic, and is the identity where no part goes. Adds the lines
     * that it cannot vouch for to a backlog. They hold their right-hand sides, or else have overflowed.
     */
    public void eliminate(List<BandSource.Part> parts, int from, int to, Backlog backlog) {
        int first = from;
        while (first < to) {
            int count = Math.min(to - first, x.run(first));
            for (int i = 0; i < parts.size(); i++) {
                count = Math.min(count, parts.get(i).diagonal().run(first));
            }
            // Each of two lanes takes half the lines, and so reads long streams, which the processor prefetches.
            int spacing = width == LANES ? Math.max(count / LANES, 1) : 1;
            count = spacing > 1 ? LANES * spacing : count;
            eliminateRun(parts, first, count, spacing, backlog);
            first += count;
        }
    }

    private void eliminateRun(List<BandSource.Part> parts, int first, int count, int spacing, Backlog backlog) {
        Band band = Band.in(scratch, Slots.BAND, type, halfBandwidth, order, widthFor(count));
        Sides y = new Sides(band.memory, band.diagonal(0), order, band.width);
        Tracks tracks = new Tracks(type, parts, x, first, spacing);
        plain = tracks.plain;
        int advance = spacing > 1 ? 1 : band.width;
        int line = first;
        for (int left = count; left > 0; left -= band.width, line += advance) {
            int lanes = Math.min(band.width, left);
            doubted.clear();
            if (eliminateGroup(tracks, band, lanes)) {
                inOrder.addDoubted(band, y, 0, lanes, pivoted, doubted);
            }
            finish(band, false, tracks.side, y, 0, lanes);
            leave(line, spacing, lanes, backlog);
            tracks.advance(advance);
        }
    }

    /** Returns false if it stops early, because all lanes are in doubt. */
    private boolean eliminateGroup(Tracks tracks, Band band, int lanes) {
        inOrder.start(band);
        boolean calm = halfBandwidth == 1 && tracks.alike;
        int row = 0;
        while (row < order) {
            boolean trial = !calm && row < Stages.TRIAL_ROWS;
            int end = tracks.aim(
                    row, Math.min(Math.min(row + rowsPerStep(lanes), trial ? Stages.TRIAL_ROWS : order), order));
            if (calm && row > 0 && end < order) {
                calm = eliminateIfCalm(tracks.current, band, lanes, row, end);
                row = calm ? end : row;
                continue;
            }
            for (int lane = 0; lane < lanes; lane += LANES) {
                steps(lanes - lane).eliminate(tracks.current, band, lane, row, end);
            }
            if (trial && end == Stages.TRIAL_ROWS) {
                inOrder.addUncertified(band, pivoted, doubted);
                if (doubted.nextClearBit(0) >= lanes) {
                    return false;
                }
            }
            row = end;
        }
        return true;
    }

    private boolean eliminateIfCalm(Track[] tracks, Band band, int lanes, int fromRow, int toRow) {
        boolean calm = true;
        for (int lane = 0; lane < lanes && calm; lane += LANES) {
            calm = steps(lanes - lane).eliminateIfCalm(tracks, band, lane, fromRow, toRow);
        }
        return calm;
    }

    /** As {@link #eliminate}, given the factors of one matrix, or of one for each line from {@code from} on. */
    public void substitute(Band band, int from, int to, Backlog backlog) {
        boolean shared = band.width == 1;
        int first = from;
        while (first < to) {
            int end = first + Math.min(to - first, x.run(first));
            Sides y = Sides.in(scratch, type, 1, order, shared ? widthFor(end - first) : band.width);
            Track side = new Track(x, first, 0, 1);
            plain = side.memory.isPlain();
            side.advance(shared ? 0 : from - first);
            while (first < end) {
                int lanes = Math.min(width, end - first);
                int lane = shared ? 0 : first - from;
                substituteGroup(band, side, y, lane, lane + lanes);
                leave(first - lane, 1, lane + lanes, backlog);
                side.advance(shared ? lanes : 0);
                first += lanes;
            }
        }
    }

    private void substituteGroup(Band band, Track side, Sides y, int fromLane, int toLane) {
        int rows = rowsPerStep(toLane - fromLane);
        for (int row = 0; row < order; row += rows) {
            forward(band, side, y, fromLane, toLane, row, Math.min(row + rows, order));
        }
        doubted.clear();
        inOrder.addDoubted(band, y, fromLane, toLane, pivoted, doubted);
        finish(band, periodic, side, y, fromLane, toLane);
    }

    /** Writes x in the lanes that are not doubted, and then doubts those that overflowed. */
    private void finish(Band band, boolean bordered, Track side, Sides y, int fromLane, int toLane) {
        int from = doubted.nextClearBit(fromLane);
        while (from < toLane) {
            int next = doubted.nextSetBit(from);
            int to = next < 0 ? toLane : Math.min(next, toLane);
            if (bordered) {
                solveWithinBorder(band, y, from, to);
            }
            int rows = rowsPerStep(to - from);
            for (int end = order; end > 0; end -= rows) {
                backward(band, bordered, side, y, from, to, Math.max(end - rows, 0), end);
            }
            from = doubted.nextClearBit(to);
        }
        inOrder.addNotFinite(y, fromLane, toLane, doubted);
    }

    /** Substitutes back within the plane, and finds the last unknowns. */
    private void solveWithinBorder(Band band, Sides y, int fromLane, int toLane) {
        Track plane = new Track(y);
        int rows = rowsPerStep(toLane - fromLane);
        for (int end = order; end > 0; end -= rows) {
            for (int lane = fromLane; lane < toLane; lane += LANES) {
                steps(toLane - lane).backward(band, plane, y, lane, Math.max(end - rows, 0), end);
            }
        }
        inOrder.solveLastRow(band, y, fromLane, toLane);
    }

    /** Adds the doubted lanes' lines to the backlog, given that of lane 0. */
    private void leave(int line, int spacing, int toLane, Backlog backlog) {
        for (int lane = doubted.nextSetBit(0); lane >= 0 && lane < toLane; lane = doubted.nextSetBit(lane + 1)) {
            backlog.add(line + lane * spacing, line + lane * spacing + 1);
        }
    }

    private void forward(Band band, Track side, Sides y, int fromLane, int toLane, int fromRow, int toRow) {
        for (int lane = fromLane; lane < toLane; lane += LANES) {
            steps(toLane - lane).forward(band, side, y, lane, fromRow, toRow);
        }
    }

    private void backward(
            Band band, boolean bordered, Track side, Sides y, int fromLane, int toLane, int fromRow, int toRow) {
        for (int lane = fromLane; lane < toLane; lane += LANES) {
            if (bordered) {
                steps(toLane - lane).addSpike(band, side, y, lane, fromRow, toRow);
            } else {
                steps(toLane - lane).backward(band, side, y, lane, fromRow, toRow);
            }
        }
    }

    private int widthFor(int lines) {
        return Integer.highestOneBit(2 * Math.min(lines, width) - 1);
    }

    private int rowsPerStep(int lanes) {
        return across && lanes > LANES ? ROWS_PER_STEP_ACROSS : ROWS_PER_STEP;
    }

    /** Returns the steps for two lanes, or for the last. */
    private ChainSteps steps(int lanes) {
        int index = (lanes == 1 ? 0 : 2) + (plain ? 1 : 0);
        ChainSteps steps = variants[index];
        if (steps == null) {
            steps = ChainSteps.VARIANTS.withScalars(halfBandwidth, Math.min(lanes, LANES), type, plain);
            variants[index] = steps;
        }
        return steps;
    }
}
