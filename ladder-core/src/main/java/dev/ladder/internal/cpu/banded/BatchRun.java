package dev.ladder.internal.cpu.banded;

import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Referee;
import dev.ladder.internal.cpu.banded.elimination.BandSource;
import dev.ladder.internal.cpu.banded.elimination.GroupFactors;
import dev.ladder.internal.cpu.banded.elimination.Grouping;
import dev.ladder.internal.cpu.banded.elimination.Outcomes;
import dev.ladder.internal.cpu.banded.elimination.Stages;
import dev.ladder.internal.cpu.banded.partition.Partition;
import dev.ladder.internal.cpu.banded.tridiagonal.Interleaved;
import dev.ladder.internal.cpu.banded.tridiagonal.Pipeline;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.transfer.Lines;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;

/** One call's work on a batch, cut into groups and shared among the threads. */
final class BatchRun<T> {
    private final Cpu cpu;
    private final BandSource source;
    private final Referee<T> referee;
    private final Outcomes outcomes;
    private final boolean parallel;

    /** {@code shareable} tells whether other threads may touch the operands. */
    BatchRun(Cpu cpu, BandSource source, Referee<T> referee, Outcomes outcomes, boolean shareable) {
        this.cpu = cpu;
        this.source = source;
        this.referee = referee;
        this.outcomes = outcomes;
        this.parallel = shareable && outcomes.isShareable();
    }

    /** Returns the factors of the first {@code grouping.lines()} members, in new memory. */
    List<GroupFactors<T>> factor(Grouping grouping) {
        List<GroupFactors<T>> factors = new ArrayList<>(Collections.nCopies(grouping.count(), null));
        cpu.run("banded_factor", grouping.pieces(), parallel, (piece, scratch) -> {
            Stages<T> solver = solver(grouping.width(), scratch);
            for (int k = grouping.firstOf(piece); k < grouping.firstOf(piece + 1); k++) {
                solver.group.moveTo(k * grouping.width(), grouping.lines());
                factors.set(k, solver.factor(true));
            }
        });
        return factors;
    }

    /** Factors one member by itself, in the scratch space. */
    GroupFactors<T> factorAlone(int member, Scratch scratch) {
        Stages<T> solver = solver(1, scratch);
        solver.group.moveTo(member, member + 1);
        return solver.factor(false);
    }

    /** Factors and solves with a member in each lane, by the fastest method that the layouts allow. */
    void solveMembers(Operand<T> x) {
        Grouping grouping = Grouping.ofSystems(cpu, source, x.count(), new Lines.Members(x, 0));
        int lanes = cpu.lanes(source.type);
        cpu.run("banded_solve", grouping.pieces(), parallel, (piece, scratch) -> {
            Stages<T> solver = solver(grouping.width(), scratch);
            int first = grouping.firstLineOf(piece);
            int to = grouping.firstLineOf(piece + 1);
            for (int packs = pipedPacks(x, first, to); packs > 0; packs = pipedPacks(x, first, to)) {
                int solved = pipe(x, first, packs, scratch);
                if (solved == 0) {
                    break;
                }
                // Each lane was dealt consecutive members, of which it may have left the last.
                for (int lane = 0; lane < lanes; lane++, first += packs) {
                    solveGroups(solver, x, first + solved, first + packs, scratch);
                }
            }
            solveGroups(solver, x, first, to, scratch);
        });
    }

    /** Returns how many packs of members from {@code first} on a {@link Pipeline} can take. */
    private int pipedPacks(Operand<T> x, int first, int to) {
        boolean suits = source.halfBandwidth == 1 && x.layout().columns() == 1;
        if (first == to || !suits || !Pipeline.suits(cpu, source.type, source.order)) {
            return 0;
        }
        int count = Math.min(to - first, pipedRun(new Lines.Members(x, 0), first));
        for (BandSource.Part part : source.parts) {
            count = Math.min(count, pipedRun(part.diagonal(), first));
        }
        int packs = count / cpu.lanes(source.type);
        return packs < Pipeline.LEAST_PACKS ? 0 : Math.min(packs, Pipeline.MOST_PACKS);
    }

    private static int pipedRun(Lines lines, int first) {
        return lines.rowStep() == 1 ? lines.run(first) : 0;
    }

    private int pipe(Operand<T> x, int first, int packs, Scratch scratch) {
        int lanes = cpu.lanes(source.type);
        List<Pipeline.Feed> feeds = new ArrayList<>();
        for (BandSource.Part part : source.parts) {
            feeds.add(new Pipeline.Feed(part.diagonal().deal(first, lanes, packs), part.stretch()));
        }
        feeds.add(new Pipeline.Feed(new Lines.Members(x, 0).deal(first, lanes, packs), source.sides.getFirst()));
        return new Pipeline(cpu, source.type, source.order, source.pivoted, scratch).solve(feeds, 0, packs);
    }

    /** The second stage has many planes, so a wide group that needs it is cut into ones that stay in the cache. */
    private void solveGroups(Stages<T> solver, Operand<T> x, int from, int to, Scratch scratch) {
        int narrow = 2 * Grouping.width(cpu, source.type, source.order, x.count(), false);
        for (int first = from; first < to; first += solver.group.count()) {
            solver.group.moveTo(first, to);
            if (Interleaved.solve(source, solver, x, scratch)) {
                continue;
            }
            GroupFactors<T> factors = solver.group.width > narrow ? solver.factorIfCertified() : solver.factor(false);
            if (factors == null) {
                solveGroups(solver(narrow, scratch), x, first, first + solver.group.count(), scratch);
            } else {
                solver.solveColumns(factors, x);
            }
        }
    }

    /** Solves with a member in each lane, given the factors of each group. */
    void solveMembers(Grouping grouping, List<GroupFactors<T>> factors, Operand<T> x) {
        cpu.run("banded_solve", grouping.pieces(), parallel, (piece, scratch) -> {
            Stages<T> solver = solver(grouping.width(), scratch);
            for (int k = grouping.firstOf(piece); k < grouping.firstOf(piece + 1); k++) {
                solver.group.moveTo(k * grouping.width(), grouping.lines());
                solver.solveColumns(factors.get(k), x);
            }
        });
    }

    /** Splits each long system in turn across lanes and threads, or takes it through the stages if that is in doubt. */
    void solveLong(Operand<T> x, boolean shared, Scratch scratch) {
        Partition partition = new Partition(cpu, source, parallel, scratch);
        Stages<T> solver = solver(1, scratch);
        GroupFactors<T> factors = null;
        for (int member = 0; member < x.count(); member++) {
            int matrix = shared ? 0 : member;
            Lines.Columns columns = new Lines.Columns(x, member);
            factors = shared ? factors : null;
            for (int column = 0; column < x.layout().columns(); column++) {
                if (!partition.solve(matrix, columns, column)) {
                    factors = factors == null ? factorAlone(matrix, scratch) : factors;
                    solver.group.moveTo(column, column + 1);
                    solver.solve(factors, x, columns);
                }
            }
        }
    }

    /** Solves for all of x with one factored matrix. The lanes take columns or members, whichever are more. */
    void solveAll(GroupFactors<T> factors, Operand<T> x) {
        int columns = x.layout().columns();
        if (columns >= x.count()) {
            solveFamilies(factors, x, x.count(), columns, member -> new Lines.Columns(x, member));
        } else {
            solveFamilies(factors, x, columns, x.count(), column -> new Lines.Members(x, column));
        }
    }

    /** Solves for the columns of one member with its factored matrix. */
    void solveColumns(GroupFactors<T> factors, Operand<T> x, int member) {
        solveFamilies(factors, x, 1, x.layout().columns(), _ -> new Lines.Columns(x, member));
    }

    private void solveFamilies(
            GroupFactors<T> factors, Operand<T> x, int families, int count, IntFunction<Lines.OfOperand> family) {
        Grouping grouping = Grouping.ofSides(cpu, source, factors, count, family.apply(0));
        int pieces = grouping.pieces();
        cpu.run("banded_substitute", Math.multiplyExact(families, pieces), parallel, (task, scratch) -> {
            int to = grouping.firstLineOf(task % pieces + 1);
            Lines.OfOperand lines = family.apply(task / pieces);
            Stages<T> solver = solver(grouping.width(), scratch);
            for (int first = grouping.firstLineOf(task % pieces); first < to; first += solver.group.count()) {
                solver.group.moveTo(first, to);
                solver.solve(factors, x, lines);
            }
        });
    }

    private Stages<T> solver(int width, Scratch scratch) {
        return new Stages<>(cpu, source, referee, outcomes, width, scratch);
    }
}
