package dev.ladder.internal.cpu.banded;

import dev.ladder.data.Operand;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import java.util.OptionalInt;
import java.util.function.IntFunction;

/** One call's work on a batch, cut into strips and shared among the threads. */
final class Sweep {
    private final Cpu cpu;
    private final Banding banding;
    private final Outcomes outcomes;
    private final boolean parallel;

    /** {@code shareable} tells whether other threads may touch the operands. */
    Sweep(Cpu cpu, Banding banding, Outcomes outcomes, boolean shareable) {
        this.cpu = cpu;
        this.banding = banding;
        this.outcomes = outcomes;
        this.parallel = shareable && outcomes.isShareable();
    }

    /** Returns the factors of the first {@code strips.lines()} members, a new band for each strip. */
    Band[] factor(Strips strips) {
        Band[] bands = new Band[strips.count()];
        cpu.run("banded_factor", strips.pieces(), parallel, (piece, _) -> {
            StripSolver solver = new StripSolver(cpu, banding, strips.width(), outcomes);
            for (int k = strips.firstOf(piece); k < strips.firstOf(piece + 1); k++) {
                Memory memory = Scratch.newMemory(banding.type, banding.bandLength(strips.width()));
                bands[k] = banding.band(memory, strips.width());
                solver.strip.moveTo(k * strips.width(), strips.lines());
                solver.factor(bands[k]);
                solver.inspect(bands[k]);
            }
        });
        return bands;
    }

    /** Factors and solves with a member in each lane. */
    void solveMembers(Operand<?> x) {
        Strips strips = Strips.ofSystems(cpu, banding, x.count(), new Lines.Members(x, 0));
        cpu.run("banded_solve", strips.pieces(), parallel, (piece, scratch) -> {
            StripSolver solver = new StripSolver(cpu, banding, strips.width(), outcomes);
            new MemberSolver(cpu, banding, solver, x, scratch)
                    .solve(strips.firstLineOf(piece), strips.firstLineOf(piece + 1));
        });
    }

    /** Solves with a member in each lane, given the factors of each strip. */
    void solveMembers(Strips strips, Band[] bands, Operand<?> x) {
        cpu.run("banded_solve", strips.pieces(), parallel, (piece, scratch) -> {
            StripSolver solver = new StripSolver(cpu, banding, strips.width(), outcomes);
            Sides sides = banding.sides(scratch, strips.width());
            for (int k = strips.firstOf(piece); k < strips.firstOf(piece + 1); k++) {
                solver.strip.moveTo(k * strips.width(), strips.lines());
                solver.solveColumns(bands[k], x, sides);
            }
        });
    }

    /** Splits each long system in turn across lanes and threads, or eliminates it in order where that is in doubt. */
    void solveLong(Operand<?> x, boolean shared, Scratch scratch) {
        Partition partition = new Partition(cpu, banding, parallel, scratch);
        Band band = null;
        for (int member = 0; member < x.count(); member++) {
            int matrix = shared ? 0 : member;
            Lines columns = Lines.columns(x, member);
            band = shared ? band : null;
            for (int column = 0; column < x.layout().columns(); column++) {
                OptionalInt code = partition.solve(matrix, columns, column);
                if (code.isPresent()) {
                    outcomes.report(member, code.getAsInt());
                } else {
                    band = band == null ? factorAlone(matrix, scratch) : band;
                    StripSolver solver = new StripSolver(cpu, banding, 1, outcomes);
                    solver.strip.moveTo(column, column + 1);
                    solver.solve(band, columns, banding.sides(scratch, 1));
                }
            }
        }
    }

    /** Factors one member by itself, in the scratch space. */
    Band factorAlone(int member, Scratch scratch) {
        Band band = banding.band(scratch, 1);
        StripSolver solver = new StripSolver(cpu, banding, 1, outcomes);
        solver.strip.moveTo(member, member + 1);
        solver.factor(band);
        return band;
    }

    /** Solves for all of x with one factored matrix. The lanes take columns or members, whichever are more. */
    void solveAll(Band band, Operand<?> x) {
        int columns = x.layout().columns();
        if (columns >= x.count()) {
            solveFamilies(band, x.count(), columns, member -> Lines.columns(x, member));
        } else {
            solveFamilies(band, columns, x.count(), column -> new Lines.Members(x, column));
        }
    }

    /** Solves for some lines with one factored matrix. */
    void solveLines(Band band, Lines lines, int count) {
        solveFamilies(band, 1, count, _ -> lines);
    }

    private void solveFamilies(Band band, int families, int lines, IntFunction<Lines> family) {
        Strips strips = Strips.ofSides(cpu, banding, lines, family.apply(0));
        int pieces = strips.pieces();
        cpu.run("banded_substitute", Math.multiplyExact(families, pieces), parallel, (task, scratch) -> {
            int from = strips.firstLineOf(task % pieces);
            int to = strips.firstLineOf(task % pieces + 1);
            Lines x = family.apply(task / pieces);
            if (SharedPipeline.suits(cpu, banding.type, band, x, to - from)) {
                from = new SharedPipeline(cpu, banding, outcomes, band, x, scratch).solve(from, to);
            }
            StripSolver solver = new StripSolver(cpu, banding, strips.width(), outcomes);
            Sides sides = banding.sides(scratch, strips.width());
            for (int first = from; first < to; first += strips.width()) {
                solver.strip.moveTo(first, to);
                solver.solve(band, x, sides);
            }
        });
    }
}
