package dev.ladder.internal.cpu.banded;

import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.backend.Referee;
import dev.ladder.internal.cpu.banded.elimination.BandSource;
import dev.ladder.internal.cpu.banded.elimination.GroupFactors;
import dev.ladder.internal.cpu.banded.elimination.Grouping;
import dev.ladder.internal.cpu.banded.elimination.Outcomes;
import dev.ladder.internal.cpu.banded.elimination.Phase;
import dev.ladder.internal.cpu.banded.elimination.Stages;
import dev.ladder.internal.cpu.banded.partition.Partition;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.transfer.Lines;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

    /** Returns the factors of the first {@code grouping.lines()} members, in the recycler's memory. */
    List<GroupFactors<T>> factor(Grouping grouping, Lines mainDiagonal, Recycler memory) {
        List<GroupFactors<T>> factors = new ArrayList<>(Collections.nCopies(grouping.count(), null));
        int width = grouping.width();
        cpu.run("banded_factor", grouping.pieces(), parallel, (piece, scratch) -> {
            int from = grouping.firstLineOf(piece);
            int to = grouping.firstLineOf(piece + 1);
            Phase.FACTORING.run(cpu, source, mainDiagonal, source.order, from, to, width, (start, end, vectors) -> {
                Stages<T> stages = solver(scratch).stages(width, vectors);
                for (int first = start; first < end; first += stages.group.count()) {
                    stages.group.moveTo(first, end);
                    GroupFactors<T> group = stages.factor(memory);
                    if (source.type.isComplex() && width > 1) {
                        group.pack(stages.group.lanes, cpu.lanes(source.type));
                    }
                    factors.set(first / width, group);
                }
            });
        });
        return factors;
    }

    /** Factors and solves with a member in each lane. */
    void solveMembers(Operand<T> x) {
        Grouping grouping = Grouping.ofSystems(cpu, source, x.count(), new Lines.Members(x, 0));
        cpu.run(
                "banded_solve",
                grouping.pieces(),
                parallel,
                (piece, scratch) -> solver(scratch)
                        .solveMembers(
                                x, grouping.firstLineOf(piece), grouping.firstLineOf(piece + 1), grouping.width()));
    }

    /** Solves with a member in each lane, given the factors of each group. */
    void solveMembers(Grouping grouping, List<GroupFactors<T>> factors, Phase phase, Operand<T> x) {
        long entries = (long) source.order * x.layout().columns();
        int width = grouping.width();
        cpu.run("banded_solve", grouping.pieces(), parallel, (piece, scratch) -> {
            PieceSolver<T> solver = solver(scratch);
            int from = grouping.firstLineOf(piece);
            int to = grouping.firstLineOf(piece + 1);
            phase.run(cpu, source, new Lines.Members(x, 0), entries, from, to, width, (start, end, vectors) -> {
                for (int first = start; first < end; first += Math.min(width, end - first)) {
                    solver.substituteColumns(
                            factors.get(first / width), x, first, first + Math.min(width, end - first), vectors);
                }
            });
        });
    }

    /** Splits each long system in turn across lanes and threads, or solves it whole if that is in doubt. */
    void solveLong(Operand<T> x, boolean shared, Scratch scratch) {
        Partition partition = new Partition(cpu, source, parallel, scratch);
        PieceSolver<T> solver = solver(scratch);
        boolean oneSideEach = x.layout().columns() == 1 && (!shared || x.count() == 1);
        GroupFactors<T> factors = null;
        for (int member = 0; member < x.count(); member++) {
            int matrix = shared ? 0 : member;
            Lines.Columns columns = new Lines.Columns(x, member);
            factors = shared ? factors : null;
            for (int column = 0; column < x.layout().columns(); column++) {
                if (partition.solve(matrix, columns, column)) {
                    continue;
                }
                if (oneSideEach) {
                    solver.solveAlone(x, member);
                } else {
                    factors = factors == null ? solver.factorAlone(matrix) : factors;
                    solver.substitute(factors, x, columns, column, column + 1, 1, false);
                }
            }
        }
    }

    /** Solves for the one line of x, with the factors if there are any. It spares a short call all dealing of work. */
    void solveLine(@Nullable GroupFactors<T> factors, Operand<T> x) {
        cpu.run("banded_solve", 1, false, (_, scratch) -> {
            if (factors == null) {
                solver(scratch).solveAlone(x, 0);
            } else {
                solver(scratch).substituteColumns(factors, x, 0, 1, false);
            }
        });
    }

    /** Solves for all of x with one factored matrix. The lanes take columns or members, whichever are more. */
    void solveAll(GroupFactors<T> factors, Operand<T> x) {
        boolean byColumns = x.layout().columns() >= x.count();
        solveFamilies(
                factors, x, byColumns, 0, byColumns ? x.count() : x.layout().columns());
    }

    /** Solves for the columns of one member with its factored matrix. */
    void solveColumns(GroupFactors<T> factors, Operand<T> x, int member) {
        solveFamilies(factors, x, true, member, 1);
    }

    /** A family is the columns of one member, or else one column of all members. */
    private static Lines.OfOperand family(Operand<?> x, boolean byColumns, int number) {
        return byColumns ? new Lines.Columns(x, number) : new Lines.Members(x, number);
    }

    private void solveFamilies(
            GroupFactors<T> factors, Operand<T> x, boolean byColumns, int firstFamily, int families) {
        int count = byColumns ? x.layout().columns() : x.count();
        Grouping grouping = Grouping.ofSides(cpu, source, factors, count, family(x, byColumns, firstFamily));
        int pieces = grouping.pieces();
        int width = grouping.width();
        Phase phase = factors.withoutExchanges() == null ? Phase.SUBSTITUTING_EXCHANGED : Phase.SUBSTITUTING;
        cpu.run("banded_substitute", Math.multiplyExact(families, pieces), parallel, (task, scratch) -> {
            int from = grouping.firstLineOf(task % pieces);
            int to = grouping.firstLineOf(task % pieces + 1);
            Lines.OfOperand lines = family(x, byColumns, firstFamily + task / pieces);
            phase.run(
                    cpu,
                    source,
                    lines,
                    source.order,
                    from,
                    to,
                    width,
                    (first, end, vectors) -> solver(scratch).substitute(factors, x, lines, first, end, width, vectors));
        });
    }

    PieceSolver<T> solver(Scratch scratch) {
        return new PieceSolver<>(cpu, source, referee, outcomes, scratch);
    }
}
