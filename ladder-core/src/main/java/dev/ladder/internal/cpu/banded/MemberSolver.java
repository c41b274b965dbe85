package dev.ladder.internal.cpu.banded;

import dev.ladder.data.Operand;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import java.util.ArrayList;
import java.util.List;

/** Factors and solves consecutive members of a batch on one thread, by the fastest method that their layouts allow. */
final class MemberSolver {
    private final Cpu cpu;
    private final Banding banding;
    private final int lanes;
    private final Operand<?> x;
    private final Lines firstColumn;
    private final Scratch scratch;
    private final StripSolver general;
    private final StreamSolver streams;

    MemberSolver(Cpu cpu, Banding banding, StripSolver general, Operand<?> x, Scratch scratch) {
        this.cpu = cpu;
        this.banding = banding;
        this.lanes = cpu.lanes(banding.type);
        this.x = x;
        this.firstColumn = new Lines.Members(x, 0);
        this.scratch = scratch;
        this.general = general;
        this.streams = new StreamSolver(banding, general);
    }

    void solve(int from, int to) {
        int first = from;
        for (int packs = pipedPacks(first, to); packs >= Pipeline.LEAST_PACKS; packs = pipedPacks(first, to)) {
            int solved = pipe(first, packs);
            if (solved == 0) {
                break;
            }
            // Each lane was dealt consecutive members, of which it may have left the last.
            for (int lane = 0; lane < lanes; lane++) {
                solveStrips(first + solved, first + packs);
                first += packs;
            }
        }
        solveStrips(first, to);
    }

    /** Returns how many packs of members from {@code first} on a {@link Pipeline} can take. */
    private int pipedPacks(int first, int to) {
        if (to - first < lanes
                || banding.half != 1
                || x.layout().columns() != 1
                || !Pipeline.suits(cpu, banding.type, banding.order)) {
            return 0;
        }
        int count = Math.min(to - first, pipedRun(firstColumn, first));
        for (Banding.Source source : banding.sources) {
            count = Math.min(count, pipedRun(source.diagonal(), first));
        }
        return Math.min(count / lanes, Pipeline.MOST_PACKS);
    }

    private int pipedRun(Lines lines, int first) {
        return lines.rowStep() == 1 ? lines.run(first) : 0;
    }

    private int pipe(int first, int packs) {
        List<Pipeline.Feed> feeds = new ArrayList<>(Ring.PLANES);
        for (Banding.Source source : banding.sources) {
            feeds.add(new Pipeline.Feed(source.diagonal().deal(first, lanes, packs), source.stretch()));
        }
        feeds.add(new Pipeline.Feed(firstColumn.deal(first, lanes, packs), banding.sides.getFirst()));
        return new Pipeline(cpu, banding.type, banding.order, banding.pivoted, scratch).solve(feeds, 0, packs);
    }

    private void solveStrips(int from, int to) {
        Strip strip = general.strip;
        for (int first = from; first < to; first += strip.count()) {
            strip.moveTo(first, to);
            Band band = banding.band(scratch, strip.width);
            Sides sides = banding.sides(scratch, strip.width);
            if (x.layout().columns() == 1 && streams.suits(firstColumn)) {
                streams.solve(band, firstColumn, sides);
            } else {
                general.factor(band);
                general.solveColumns(band, x, sides);
            }
        }
    }
}
