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
    private final Operand<?> x;
    private final Lines firstColumn;
    private final Scratch scratch;
    private final StripSolver general;
    private final StreamSolver streams;

    MemberSolver(Cpu cpu, Banding banding, StripSolver general, Operand<?> x, Scratch scratch) {
        this.cpu = cpu;
        this.banding = banding;
        this.x = x;
        this.firstColumn = new Lines.Members(x, 0);
        this.scratch = scratch;
        this.general = general;
        this.streams = new StreamSolver(banding, general);
    }

    void solve(int from, int to) {
        int lanes = cpu.lanes(banding.type);
        int first = from;
        for (int packs = pipedLines(first, to) / lanes; packs >= Pipeline.LEAST_PACKS; packs = pipedLines(first, to) / lanes) {
            int solved = pipe(first, packs);
            if (solved == 0) {
                break;
            }
            for (int lane = 0; lane < lanes; lane++) {
                solveStrips(first + solved, first + packs);
                first += packs;
            }
        }
        solveStrips(first, to);
    }

    /** Returns how many members from {@code first} on a {@link Pipeline} can take. */
    private int pipedLines(int first, int to) {
        if (banding.half != 1 || x.layout().columns() != 1 || !Pipeline.suits(cpu, banding.type, banding.order)) {
            return 0;
        }
        int count = Math.min(Math.min(to - first, Pipeline.MOST_PACKS * cpu.lanes(banding.type)), contiguous(firstColumn, first));
        for (int i = 0; i < banding.sources.size(); i++) {
            count = Math.min(count, contiguous(banding.sources.get(i).diagonal(), first));
        }
        return count;
    }

    private static int contiguous(Lines lines, int first) {
        return lines.rowStep() == 1 ? lines.run(first) : 0;
    }

    private int pipe(int first, int packs) {
        int lanes = cpu.lanes(banding.type);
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
