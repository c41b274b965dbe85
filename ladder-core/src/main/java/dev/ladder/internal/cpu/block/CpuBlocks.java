package dev.ladder.internal.cpu.block;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BlockKernels;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.backend.Referee;
import dev.ladder.internal.cpu.block.BlockCall.Job;
import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockStorage;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import org.jspecify.annotations.Nullable;

/** Cuts each call into tasks: pieces of the batch, and chunks of their right-hand sides. */
public final class CpuBlocks implements BlockKernels {
    private final Cpu cpu;

    public CpuBlocks(Cpu cpu) {
        this.cpu = cpu;
    }

    @Override
    public <T> void solve(
            BlockSystem<T> system, boolean pivoted, Operand<T> x, Buffer<Int32> codes, Referee<T> referee) {
        BlockSides.Source<T> sides = BlockSides.Source.ordinary(x, system.blockSize());
        Rulings<T> rulings = pivoted ? new Rulings<>(referee) : null;
        if (system.count() == 1 && (x.count() > 1 || sides.chunks() > 1)) {
            solveWithOneMatrix(system, rulings, x, codes);
            return;
        }
        BlockCall<T> call = call(Job.FACTOR_AND_SOLVE, system, sides, rulings, codes);
        call.run(call.plan.pieces(), BlockGroupSolver::factorAndSolve);
    }

    /** Factors first, so that the threads can share the right-hand sides. */
    private <T> void solveWithOneMatrix(
            BlockSystem<T> system, @Nullable Rulings<T> rulings, Operand<T> x, Buffer<Int32> codes) {
        Scratch scratch = cpu.borrow();
        try {
            new PackedFactors<>(cpu, system, rulings)
                    .factor(scratch, new Recycler(), codes)
                    .solve(x, codes);
        } finally {
            cpu.giveBack(scratch);
        }
    }

    @Override
    public <T> KernelFactors<T> factor(
            BlockSystem<T> system, boolean pivoted, Buffer<Int32> codes, Referee<T> referee) {
        return factor(system, pivoted, codes, referee, new Recycler());
    }

    @Override
    public <T> KernelFactors<T> factor(
            BlockSystem<T> system, boolean pivoted, Buffer<Int32> codes, Referee<T> referee, Recycler memory) {
        return new PackedFactors<>(cpu, system, pivoted ? new Rulings<>(referee) : null).factor(null, memory, codes);
    }

    @Override
    public <T> void factorInPlace(BlockSystem<T> system, Buffer<Int32> codes) {
        BlockCall<T> call = call(Job.FACTOR_IN_PLACE, system, BlockSides.Source.none(system), null, codes);
        call.run(call.plan.pieces(), BlockGroupSolver::factorInPlace);
    }

    @Override
    public <T> void solveFactored(BlockSystem<T> factors, Operand<T> x, Buffer<Int32> codes) {
        BlockSides.Source<T> sides = BlockSides.Source.sideBySide(x, factors.blocks());
        BlockCall<T> call = call(Job.SOLVE_IN_PLACE, factors, sides, null, codes);
        int chunks = sides.chunks();
        call.run(
                Math.multiplyExact(call.plan.pieces(), chunks),
                (solver, task) -> solver.solveInPlace(task / chunks, task % chunks));
    }

    private <T> BlockCall<T> call(
            Job job,
            BlockSystem<T> system,
            BlockSides.Source<T> sides,
            @Nullable Rulings<T> rulings,
            Buffer<Int32> codes) {
        Operands.memory(codes).clear();
        return new BlockCall<>(cpu, job, system, sides, rulings, codes);
    }

    @Override
    public long workspaceBytes(Shape shape) {
        if (shape.blockSize() == 0 || shape.blocks() == 0 || shape.count() == 0) {
            return 0;
        }
        BlockPlan plan = BlockPlan.of(cpu, shape.type(), shape.blockSize(), shape.blocks(), shape.count());
        int columns = Math.min(shape.columns(), BlockPlan.COLUMNS_AT_ONCE);
        long scalars = Math.max(BlockStorage.passingLength(plan), BlockStorage.passingLength(plan.plain()))
                + Math.max(sidesLength(plan, columns), sidesLength(plan.plain(), columns));
        long tasks = (long) plan.pieces() * Math.max(1, Math.ceilDiv(shape.columns(), BlockPlan.COLUMNS_AT_ONCE));
        return Math.min(cpu.threads(), tasks) * scalars * shape.type().bytes();
    }

    private static long sidesLength(BlockPlan plan, int columns) {
        return BlockCursor.blockRowsLength(plan.packing(), plan.blocks(), columns);
    }
}
