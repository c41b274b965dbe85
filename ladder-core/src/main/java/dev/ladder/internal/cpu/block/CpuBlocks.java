package dev.ladder.internal.cpu.block;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BlockKernels;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.Referee;
import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockRows.Kept;
import dev.ladder.internal.cpu.block.dense.BlockStorage;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import org.jspecify.annotations.Nullable;

/** Shares a batch among the threads. Each packs one group of systems at a time into its own scratch space. */
public final class CpuBlocks implements BlockKernels {
    private final Cpu cpu;

    public CpuBlocks(Cpu cpu) {
        this.cpu = cpu;
    }

    @Override
    public <T> void solve(
            BlockSystem<T> system, boolean pivoted, Operand<T> x, Buffer<Int32> codes, Referee<T> referee) {
        BlockPlan plan = BlockPlan.of(cpu, system);
        BlockSides.Source<T> columns = BlockSides.Source.ordinary(x, system.blockSize());
        if (system.count() == 1 && (x.count() > 1 || columns.chunks() > 1)) {
            solveWithOneMatrix(system, pivoted, x, codes, referee);
            return;
        }
        Kept kept = columns.chunks() == 1 ? Kept.UPPER : Kept.ALL;
        BlockGroupSolver.Call call = call(system, kept, columns.columnsAtOnce(), codes);
        BlockPieces.share(cpu, "blockFactorAndSolve", plan.pieces(), isShareable(call, x), scratch -> {
            BlockGroup group = new BlockGroup(plan, BlockStorage.in(scratch, plan, pivoted), 0);
            BlockGroupSolver<T> solver =
                    new BlockGroupSolver<>(call, rulings(pivoted, referee), group.storage, scratch);
            BlockSides<T> sides = new BlockSides<>(plan, columns);
            return piece -> {
                for (int index = 0; index < plan.groups(piece); index++) {
                    solver.factorAndSolve(group.moveTo(plan, piece, index), sides);
                }
            };
        });
    }

    /** Factors first, so that the threads can share the right-hand sides. */
    private <T> void solveWithOneMatrix(
            BlockSystem<T> system, boolean pivoted, Operand<T> x, Buffer<Int32> codes, Referee<T> referee) {
        Scratch scratch = cpu.borrow();
        try {
            BlockStorage storage = BlockStorage.in(scratch, BlockPlan.of(cpu, system), pivoted);
            PackedFactors<T> factors = new PackedFactors<>(cpu, system, rulings(pivoted, referee), _ -> storage);
            factors.factor(codes);
            factors.solve(x, codes);
        } finally {
            cpu.giveBack(scratch);
        }
    }

    @Override
    public <T> KernelFactors<T> factor(
            BlockSystem<T> system, boolean pivoted, Buffer<Int32> codes, Referee<T> referee) {
        BlockPlan plan = BlockPlan.of(cpu, system);
        PackedFactors<T> factors = new PackedFactors<>(
                cpu, system, rulings(pivoted, referee), groups -> BlockStorage.allocate(plan, pivoted, groups));
        factors.factor(codes);
        return factors;
    }

    @Override
    public <T> void factorInPlace(BlockSystem<T> system, Buffer<Int32> codes) {
        BlockGroupSolver.Call call = call(system, Kept.NONE, 0, codes);
        BlockPlan plan = call.plan();
        BlockPieces.share(cpu, "blockFactor", plan.pieces(), isShareable(call, system.diagonal()), scratch -> {
            BlockGroup group = new BlockGroup(plan, BlockStorage.passing(scratch, plan), 0);
            BlockGroupSolver<T> solver = new BlockGroupSolver<>(call, null, group.storage, scratch);
            return piece -> {
                for (int index = 0; index < plan.groups(piece); index++) {
                    solver.factorInPlace(group.moveTo(plan, piece, index));
                }
            };
        });
    }

    @Override
    public <T> void solveFactored(BlockSystem<T> factors, Operand<T> x, Buffer<Int32> codes) {
        BlockSides.Source<T> columns = BlockSides.Source.sideBySide(x, factors.blocks());
        BlockGroupSolver.Call call = call(factors, Kept.NONE, columns.columnsAtOnce(), codes);
        BlockPlan plan = call.plan();
        int chunks = columns.chunks();
        BlockPieces.share(
                cpu, "blockSolve", Math.multiplyExact(plan.pieces(), chunks), isShareable(call, x), scratch -> {
                    BlockGroup group = new BlockGroup(plan, BlockStorage.passing(scratch, plan), 0);
                    BlockGroupSolver<T> solver = new BlockGroupSolver<>(call, null, group.storage, scratch);
                    BlockSides<T> sides = new BlockSides<>(plan, columns);
                    return task -> {
                        for (int index = 0; index < plan.groups(task / chunks); index++) {
                            solver.solveFactored(group.moveTo(plan, task / chunks, index), sides, task % chunks);
                        }
                    };
                });
    }

    private BlockGroupSolver.Call call(BlockSystem<?> system, Kept kept, int columns, Buffer<Int32> codes) {
        return new BlockGroupSolver.Call(BlockPlan.of(cpu, system), system, kept, columns, BlockCodes.cleared(codes));
    }

    private static boolean isShareable(BlockGroupSolver.Call call, Operand<?> written) {
        return BlockWindows.isShareable(call.source()) && call.codes().isShareable() && Operands.isShareable(written);
    }

    private static <T> @Nullable Rulings<T> rulings(boolean pivoted, Referee<T> referee) {
        return pivoted ? new Rulings<>(referee) : null;
    }

    @Override
    public long workspaceBytes(Shape shape) {
        if (shape.blockSize() == 0 || shape.blocks() == 0 || shape.count() == 0) {
            return 0;
        }
        BlockPlan plan = BlockPlan.of(cpu, shape.type(), shape.blockSize(), shape.blocks(), shape.count());
        int columns = Math.min(shape.columns(), BlockPlan.COLUMNS_AT_ONCE);
        long scalars =
                BlockStorage.passingLength(plan) + BlockCursor.blockRowsLength(plan.packing(), plan.blocks(), columns);
        long tasks = (long) plan.pieces() * Math.max(1, Math.ceilDiv(shape.columns(), BlockPlan.COLUMNS_AT_ONCE));
        return Math.min(cpu.threads(), tasks) * scalars * shape.type().bytes();
    }
}
