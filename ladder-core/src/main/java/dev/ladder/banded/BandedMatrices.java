package dev.ladder.banded;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BandedSystem;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.backend.WideBand;
import dev.ladder.internal.cpu.CpuBackend;
import dev.ladder.internal.front.Copies;
import dev.ladder.internal.front.Matrices;
import dev.ladder.internal.front.PivotMode;
import dev.ladder.internal.pivoting.band.HostBand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Diagonals, how they are read as matrices, and how those are eliminated. */
record BandedMatrices<T extends Scalar>(Diagonals<T> diagonals, PivotMode mode, boolean isTransposed, boolean periodic)
        implements Matrices<T> {
    BandedMatrices(Diagonals<T> diagonals) {
        this(diagonals, PivotMode.PIVOTED, false, false);
    }

    BandedMatrices<T> with(PivotMode other) {
        return new BandedMatrices<>(diagonals, other, isTransposed, periodic);
    }

    BandedMatrices<T> transpose() {
        return new BandedMatrices<>(diagonals, mode, !isTransposed, periodic);
    }

    BandedMatrices<T> wrapAround() {
        diagonals.requireCorners();
        return new BandedMatrices<>(diagonals, mode, isTransposed, true);
    }

    @Override
    public Backend backend() {
        return diagonals.backend();
    }

    @Override
    public ElementType<T> type() {
        return diagonals.type();
    }

    @Override
    public int order() {
        return diagonals.order();
    }

    @Override
    public int count() {
        return diagonals.count();
    }

    @Override
    public Layout vectorsLayout() {
        List<Operand<T>> operands = operands();
        Operand<T> main = operands.get(operands.size() / 2);
        return main.buffers().size() == 1 && !main.overlapsItself() ? main.layout() : Layout.strided(order(), count());
    }

    @Override
    public List<Operand<T>> operands() {
        return diagonals.operands();
    }

    @Override
    public String name(int operand) {
        return Diagonals.name(operand, diagonals.halfBandwidth());
    }

    @Override
    public Matrices<T> over(Backend backend, List<Operand<T>> operands) {
        return new BandedMatrices<>(new OperandDiagonals<>(backend, operands), mode, isTransposed, periodic);
    }

    @Override
    public Matrices<T> copied(Copies copies) {
        return backend() instanceof CpuBackend ? Matrices.super.copied(copies) : padded(backend(), copies, true);
    }

    /** Returns the matrices over full-length copies of all diagonals, or of those that do not suit the kernels. */
    BandedMatrices<T> padded(Backend backend, Copies copies, boolean all) {
        List<Operand<T>> whole = new ArrayList<>();
        for (Operand<T> diagonal : operands()) {
            int above = whole.size() < diagonals.halfBandwidth()
                    ? order() - diagonal.layout().rows()
                    : 0;
            whole.add(!all && suits(backend, diagonal) ? diagonal : copies.padded(diagonal, above, order()));
        }
        return new BandedMatrices<>(new OperandDiagonals<>(backend, whole), mode, isTransposed, periodic);
    }

    /**
     * A GPU's kernels take full-length diagonals in its own memory. The CPU's take any, but its pipeline for batches
     * needs adjacent rows, so a constant is worth writing out once for all members.
     */
    private boolean suits(Backend backend, Operand<T> diagonal) {
        return backend instanceof CpuBackend
                ? count() == 1 || !Copies.isConstant(diagonal)
                : diagonal.layout().rows() == order() && diagonal.buffer(0).isOnDevice();
    }

    @Override
    public Matrices<T> transposed(Copies copies) {
        return transpose();
    }

    @Override
    public @Nullable Matrices<T> forQueries() {
        if (periodic) {
            return null;
        }
        int main = diagonals.halfBandwidth();
        List<Operand<T>> inside = new ArrayList<>();
        for (Operand<T> diagonal : operands()) {
            int offset = inside.size() - main;
            int length = Math.max(order() - Math.abs(offset), 0);
            long step = diagonal.layout().increment();
            long skipped = offset < 0 ? diagonal.layout().rows() - length : 0;
            inside.add(Copies.view(diagonal, skipped * step, length, step, 1, 0));
        }
        WideBand<T> bands = new WideBand<>(inside, main, false);
        return new WideBands<>(backend(), isTransposed ? bands.transposed() : bands, mode);
    }

    @Override
    public HostBand read(int member) {
        return HostBand.of(system(), isTransposed, member);
    }

    @Override
    public void multiply(Backend backend, Operand<T> x, Operand<T> y) {
        backend.products().multiply(Strands.of(this), x, null, y);
    }

    @Override
    public void solve(Backend backend, Operand<T> x, Buffer<Int32> codes) {
        boolean ready = true;
        for (Operand<T> diagonal : operands()) {
            ready &= suits(backend, diagonal);
        }
        if (ready) {
            eliminate(backend, x, codes);
            return;
        }
        try (Copies copies = new Copies(backend)) {
            padded(backend, copies, false).eliminate(backend, x, codes);
        }
    }

    @Override
    public boolean solveLine(Object x) {
        return !isTransposed
                && !periodic
                && diagonals instanceof OperandDiagonals<T> given
                && given.solveQuickly(mode.isPivoted(), x);
    }

    private void eliminate(Backend backend, Operand<T> x, Buffer<Int32> codes) {
        if (!needsFolding()) {
            backend.banded().solve(system(), isTransposed, x, codes, referee());
            return;
        }
        try (Recycler memory = new Recycler()) {
            new FoldedBands<>(backend, this, memory).solve(x, codes);
        }
    }

    @Override
    public KernelFactors<T> factor(Backend backend, Buffer<Int32> codes, Recycler memory) {
        if (!needsFolding()) {
            return backend.banded().factor(system(), isTransposed, codes, referee(), memory);
        }
        FoldedBands<T> folded = new FoldedBands<>(backend, this, memory);
        try {
            folded.factor(codes);
            return folded;
        } catch (RuntimeException | Error e) {
            folded.close();
            throw e;
        }
    }

    /** Of periodic matrices, the back ends take only tridiagonal ones. */
    boolean needsFolding() {
        return periodic && diagonals.halfBandwidth() > 1;
    }

    BandedSystem<T> system() {
        return new BandedSystem<>(operands(), mode.isPivoted(), periodic);
    }
}
