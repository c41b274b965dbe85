package dev.ladder.internal.cpu.banded;

import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Referee;
import dev.ladder.internal.cpu.banded.chains.ChainSolver;
import dev.ladder.internal.cpu.banded.elimination.Backlog;
import dev.ladder.internal.cpu.banded.elimination.Band;
import dev.ladder.internal.cpu.banded.elimination.BandSource;
import dev.ladder.internal.cpu.banded.elimination.GroupFactors;
import dev.ladder.internal.cpu.banded.elimination.Grouping;
import dev.ladder.internal.cpu.banded.elimination.Outcomes;
import dev.ladder.internal.cpu.banded.elimination.Phase;
import dev.ladder.internal.cpu.banded.elimination.Stages;
import dev.ladder.internal.cpu.banded.tridiagonal.Interleaved;
import dev.ladder.internal.cpu.banded.tridiagonal.Pipeline;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import java.util.ArrayList;
import java.util.List;

/**
 * One thread's share of a call. Lines go first to the quickest method that their layouts and the tier allow, and those
 * that it leaves then take all {@link Stages}.
 */
record PieceSolver<T>(Cpu cpu, BandSource source, Referee<T> referee, Outcomes outcomes, Scratch scratch) {
    Stages<T> stages(int width, boolean vectors) {
        return new Stages<>(
                source, referee, outcomes, vectors && width > 1 ? cpu.lanes(source.type) : 1, width, scratch);
    }

    /** Factors one member by itself, in the scratch space. */
    GroupFactors<T> factorAlone(int member) {
        Stages<T> stages = stages(1, false);
        stages.group.moveTo(member, member + 1);
        return stages.factor(null);
    }

    /** Factors and solves a member that has one column. */
    void solveAlone(Operand<T> x, int member) {
        if (!source.periodic) {
            Backlog backlog = new Backlog(member);
            chains(new Lines.Members(x, 0), 1).eliminate(source.parts, member, member + 1, backlog);
            if (backlog.isEmpty()) {
                return;
            }
        }
        substituteColumns(factorAlone(member), x, member, member + 1, false);
    }

    /** Factors and solves some members, in groups of at most a width. */
    void solveMembers(Operand<T> x, int from, int to, int width) {
        Lines.Members lines = new Lines.Members(x, 0);
        long entries = (long) source.order * x.layout().columns();
        Backlog backlog = new Backlog(from);
        if (pipedPacks(x, from, to) > 0) {
            int grain = Pipeline.LEAST_PACKS * cpu.lanes(source.type);
            Phase.PIPING.run(cpu, source, lines, entries, from, to, grain, (first, end, vectors) -> {
                int rest = vectors ? pipe(x, first, end, backlog) : first;
                chains(lines, width).eliminate(source.parts, rest, end, backlog);
            });
        } else {
            Phase.ELIMINATING.run(
                    cpu,
                    source,
                    lines,
                    entries,
                    from,
                    to,
                    width,
                    (first, end, vectors) -> solveCertified(x, first, end, width, vectors, backlog));
        }
        // The second stage has many planes, so its groups are narrow enough to stay in the cache.
        for (int line = backlog.next(from); line >= 0; line = backlog.next(backlog.endOfRun(line))) {
            int end = backlog.endOfRun(line);
            int narrow = Math.min(width, 2 * Grouping.width(cpu, source.type, source.order, end - line, false));
            solveInStages(x, line, end, end - line == 1 ? 1 : narrow);
        }
    }

    private void solveInStages(Operand<T> x, int from, int to, int width) {
        long entries = (long) source.order * x.layout().columns();
        Phase.EXCHANGING.run(cpu, source, new Lines.Members(x, 0), entries, from, to, width, (start, end, vectors) -> {
            Stages<T> stages = stages(
                    vectors ? width : Math.min(width, Integer.highestOneBit(Math.min(end - start, LaneGroup.PACKS))),
                    vectors);
            for (int first = start; first < end; first += stages.group.count()) {
                stages.group.moveTo(first, end);
                stages.solveColumns(stages.factor(null), x);
            }
        });
    }

    /** Solves the members that need no exchanges, but gives up on the rest after two groups in a row that do. */
    private void solveCertified(Operand<T> x, int from, int to, int width, boolean vectors, Backlog backlog) {
        Lines.Members lines = new Lines.Members(x, 0);
        int end = to;
        if (!source.periodic && x.layout().columns() == 1 && (!vectors || lines.lineStep() == 1)) {
            // Adjacent lines that do not fill a pack would keep their whole group from being solved in place.
            end = vectors ? to - (to - from) % cpu.lanes(source.type) : from;
            chains(lines, width).eliminate(source.parts, end, to, backlog);
        }
        if (from == end) {
            return;
        }
        Stages<T> stages = stages(width, vectors);
        int failures = 0;
        for (int first = from; first < end; first += stages.group.count()) {
            stages.group.moveTo(first, end);
            int next = first + stages.group.count();
            if (vectors && Interleaved.solve(source, stages, x, scratch)) {
                failures = 0;
                continue;
            }
            GroupFactors<T> factors = stages.factorIfCertified();
            if (factors != null) {
                failures = 0;
                substituteColumns(factors, x, first, next, vectors);
            } else if (++failures < 2) {
                backlog.add(first, next);
            } else {
                backlog.add(first, end);
                return;
            }
        }
    }

    /** Returns how many packs of members from {@code first} on a {@link Pipeline} can take. */
    private int pipedPacks(Operand<T> x, int first, int to) {
        boolean suits =
                source.halfBandwidth == 1 && !source.periodic && x.layout().columns() == 1;
        if (first == to || !suits || !Pipeline.suits(cpu, source.type, source.order)) {
            return 0;
        }
        int packs = Math.min(to - first, pipedRun(x, first)) / cpu.lanes(source.type);
        return packs < Pipeline.LEAST_PACKS ? 0 : Math.min(packs, Pipeline.MOST_PACKS);
    }

    /** Returns how many members from {@code first} on are evenly spaced, or 0 unless their entries are adjacent. */
    private int pipedRun(Operand<T> x, int first) {
        int run = x.layout().increment() == 1 ? new Lines.Members(x, 0).run(first) : 0;
        for (BandSource.Part part : source.parts) {
            run = part.diagonal().rowStep() == 1 ? Math.min(run, part.diagonal().run(first)) : 0;
        }
        return run;
    }

    /** Pipes as many members as it can, and returns the first of the few that remain. */
    private int pipe(Operand<T> x, int from, int to, Backlog backlog) {
        int lanes = cpu.lanes(source.type);
        Lines.Members lines = new Lines.Members(x, 0);
        int first = from;
        while (to - first >= Pipeline.LEAST_PACKS * lanes) {
            int packs = pipedPacks(x, first, to);
            if (packs == 0) {
                int end = first + pipedRun(x, first);
                chains(lines, lanes).eliminate(source.parts, first, end, backlog);
                first = end;
                continue;
            }
            List<Pipeline.Feed> feeds = new ArrayList<>();
            for (BandSource.Part part : source.parts) {
                feeds.add(new Pipeline.Feed(part.diagonal().deal(first, lanes, packs), part.stretch()));
            }
            feeds.add(new Pipeline.Feed(lines.deal(first, lanes, packs), source.sides.getFirst()));
            int solved = new Pipeline(cpu, source.type, source.order, source.pivoted, scratch).solve(feeds, 0, packs);
            if (solved == 0) {
                backlog.add(first, to);
                return to;
            }
            // Each lane was dealt consecutive members, of which it may have left the last.
            for (int lane = 0; lane < lanes; lane++, first += packs) {
                backlog.add(first + solved, first + packs);
            }
        }
        return first;
    }

    /** Solves for every column of the members of one group. */
    void substituteColumns(GroupFactors<T> factors, Operand<T> x, int from, int to, boolean vectors) {
        for (int column = 0; column < x.layout().columns(); column++) {
            substitute(factors, x, new Lines.Members(x, column), from, to, factors.width, vectors);
        }
    }

    /** Solves for some lines with the factors of one matrix, or for one group with its own. */
    void substitute(
            GroupFactors<T> factors,
            Operand<T> x,
            Lines.OfOperand lines,
            int from,
            int to,
            int width,
            boolean vectors) {
        Band band = factors.withoutExchanges();
        if (vectors || band == null) {
            Stages<T> stages = stages(width, vectors);
            for (int first = from; first < to; first += stages.group.count()) {
                stages.group.moveTo(first, to);
                stages.solve(factors, x, lines);
            }
            return;
        }
        Backlog backlog = new Backlog(from);
        chains(lines, width).substitute(band, from, to, backlog);
        for (int line = backlog.next(from); line >= 0; line = backlog.next(line + 1)) {
            stages(1, false).refer(factors, factors.width == 1 ? 0 : line - from, x, lines, line);
        }
    }

    private ChainSolver chains(Lines x, int width) {
        return new ChainSolver(source, source.order, source.pivoted, x, width, scratch);
    }
}
