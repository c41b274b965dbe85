package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.backend.sparse.Probe;
import dev.ladder.internal.backend.sparse.Refinement;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Deals the right-hand sides of one matrix to lanes and threads, with refinement or unchecked. One that fails keeps its
 * values, and {@link Breakdown} names it. Thread-safe.
 */
public final class HostSolves extends Pool<SolveCall> {
    /** Threads share a solve from this many entries of the factors times columns. */
    private static final long LEAST_SHARED_WORK = 1 << 19;

    final Cpu cpu;
    final ElementType<?> type;
    final MatrixLines lines;
    final Refinement refinement;
    final Attempts attempts;

    /** Factors of the matrix, to be tried in turn. Thread-safe. */
    public interface Attempts {
        FactoredMatrix first();

        /** Returns whether solutions by the first factors always take a correction. */
        boolean isRough();

        /** Returns the factors for a retry, counted from 0, or null if there are no more. */
        @Nullable
        FactoredMatrix retry(int retry);

        /** Says that a retry solved what the factors before it could not. */
        void succeeded(int retry);
    }

    public HostSolves(Cpu cpu, ElementType<?> type, EntryMap entries, Attempts attempts) {
        this.cpu = cpu;
        this.type = type;
        this.attempts = attempts;
        lines = new MatrixLines(entries);
        refinement = Refinement.of(type, entries);
    }

    @Override
    SolveCall make() {
        return new SolveCall(this);
    }

    public boolean isRough() {
        return attempts.isRough();
    }

    /** Returns whether the first factors pass a probe. */
    public boolean passes(Probe probe) {
        try (SolveCall call = borrow().start(Transpose.NONE, false)) {
            return call.passes(probe);
        }
    }

    /** Solves for one vector of adjacent elements. */
    public void solve(Memory x, Transpose transpose, boolean refined) {
        try (SolveCall call = borrow().start(transpose, refined)) {
            call.narrow.view.aimAt(x);
            call.solveLanes(call.narrow, 1, 0);
        }
    }

    /** Solves for the vector in the array of its precision, without allocating. The other is empty. */
    public void solveArray(double[] doubles, float[] floats, Transpose transpose, boolean refined) {
        try (SolveCall call = borrow().start(transpose, refined)) {
            call.narrow.view.aimAtArray(doubles, floats);
            call.solveLanes(call.narrow, 1, 0);
        }
    }

    /** Solves for every column of one member of an operand. */
    public void solve(Operand<?> x, int member, Transpose transpose, boolean refined) {
        int columns = x.layout().columns();
        if (cpu.threads() == 1 || attempts.first().factors().entries() * columns < LEAST_SHARED_WORK) {
            solveColumns(x, member, 0, columns, transpose, refined);
            return;
        }
        int width = width(columns / cpu.threads(), transpose, refined);
        cpu.run("sparse_solve", Math.ceilDiv(columns, width), Operands.isShareable(x), (group, _) -> {
            solveColumns(x, member, group * width, Math.min(width, columns - group * width), transpose, refined);
        });
    }

    /** Solves for some of the columns, on this thread. */
    public void solveColumns(Operand<?> x, int member, int first, int count, Transpose transpose, boolean refined) {
        try (SolveCall call = borrow().start(transpose, refined)) {
            call.solveColumns(x, member, first, first + count);
        }
    }

    /** Returns how many of these columns vector kernels take at once. It has no bearing on their rounding. */
    int width(int columns, Transpose transpose, boolean refined) {
        EntryMap entries = lines.entries;
        int lanes = cpu.lanes(type);
        boolean slabs = lanes > 1
                && transpose == Transpose.NONE
                && !entries.isHermitian()
                && !(refined && (entries.longRows().length > 0 || attempts.isRough()))
                && attempts.first().factors() instanceof ColumnFactors;
        return slabs ? Slab.columns(type, lanes, entries.pattern().order(), refined, columns) : lanes;
    }
}
