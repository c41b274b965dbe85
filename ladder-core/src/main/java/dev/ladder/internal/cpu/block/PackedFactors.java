package dev.ladder.internal.cpu.block;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockRows.Kept;
import dev.ladder.internal.cpu.block.dense.BlockStorage;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Factors kept as the kernels pack them, and the referee's rulings on the members that have needed one. */
final class PackedFactors<T> implements KernelFactors<T> {
    /** Entries of one matrix that a piece reads, over all the right-hand sides that it solves. */
    private static final long ENTRIES_PER_PIECE = 1 << 16;

    private final Cpu cpu;
    private final BlockPlan plan;
    private final BlockSystem<T> source;
    private final @Nullable Rulings<T> rulings;
    private final Buffer<Int32> factorCodes;
    private List<BlockGroup> groups = new ArrayList<>();

    /** {@code storages} gives room for so many groups. Without rulings, there is no pivoting. */
    PackedFactors(Cpu cpu, BlockSystem<T> system, @Nullable Rulings<T> rulings, IntFunction<BlockStorage> storages) {
        this.cpu = cpu;
        this.plan = BlockPlan.of(cpu, system);
        this.source = system;
        this.rulings = rulings;
        this.factorCodes = Buffer.wrap(new int[plan.count()]);
        for (int piece = 0; piece < plan.pieces(); piece++) {
            BlockStorage storage = storages.apply(plan.groups(piece));
            for (int group = 0; group < plan.groups(piece); group++) {
                groups.add(new BlockGroup(plan, storage, group).moveTo(plan, piece, group));
            }
        }
    }

    void factor(Buffer<Int32> codes) {
        BlockCodes reports = new BlockCodes(factorCodes);
        BlockPieces.share(cpu, "blockFactor", plan.pieces(), BlockWindows.isShareable(source), scratch -> {
            BlockGroupSolver<T> solver = newSolver(0, reports, scratch);
            return piece -> {
                for (int group = 0; group < plan.groups(piece); group++) {
                    solver.factor(group(piece, group));
                }
            };
        });
        codes.copyFrom(factorCodes);
    }

    private BlockGroupSolver<T> newSolver(int columns, BlockCodes reports, Scratch scratch) {
        BlockGroupSolver.Call call = new BlockGroupSolver.Call(plan, source, Kept.ALL, columns, reports);
        return new BlockGroupSolver<>(call, rulings, groups.getFirst().storage, scratch);
    }

    private BlockGroup group(int piece, int group) {
        return groups.get(piece * plan.groupsPerPiece() + group);
    }

    @Override
    public void solve(Operand<T> x, Buffer<Int32> codes) {
        codes.copyFrom(factorCodes);
        BlockCodes reports = new BlockCodes(codes);
        boolean parallel = reports.isShareable()
                && Operands.isShareable(x)
                && (rulings == null || BlockWindows.isShareable(source));
        if (plan.count() == 1) {
            solveAllWithOne(
                    BlockSides.Source.ofOneMatrix(x, plan.packing().size(), parallel ? cpu.threads() : 1),
                    parallel,
                    reports);
            return;
        }
        BlockSides.Source<T> columns =
                BlockSides.Source.ordinary(x, plan.packing().size());
        int chunks = columns.chunks();
        BlockPieces.share(cpu, "blockSolve", Math.multiplyExact(plan.pieces(), chunks), parallel, scratch -> {
            BlockGroupSolver<T> solver = newSolver(columns.columnsAtOnce(), reports, scratch);
            BlockSides<T> sides = new BlockSides<>(plan, columns);
            return task -> {
                for (int index = 0; index < plan.groups(task / chunks); index++) {
                    BlockGroup group = group(task / chunks, index);
                    solver.solve(group, sides, group.first, task % chunks);
                }
            };
        });
    }

    private void solveAllWithOne(BlockSides.Source<T> columns, boolean parallel, BlockCodes reports) {
        int chunks = columns.chunks();
        long loads = (long) columns.x().count() * chunks;
        long entries = plan.blocks() * plan.packing().blockLength() * columns.columnsAtOnce();
        long loadsPerPiece = Math.max(1, ENTRIES_PER_PIECE / entries);
        BlockPieces.share(cpu, "blockSolve", Math.toIntExact(Math.ceilDiv(loads, loadsPerPiece)), parallel, scratch -> {
            BlockGroupSolver<T> solver = newSolver(columns.columnsAtOnce(), reports, scratch);
            BlockSides<T> sides = new BlockSides<>(plan, columns);
            return piece -> {
                for (long load = piece * loadsPerPiece; load < Math.min(loads, (piece + 1) * loadsPerPiece); load++) {
                    solver.solve(groups.getFirst(), sides, (int) (load / chunks), (int) (load % chunks));
                }
            };
        });
    }

    @Override
    public void close() {
        groups = List.of();
        if (rulings != null) {
            rulings.forget();
        }
    }
}
