package dev.ladder.internal.cpu.block;

import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.block.check.BlockUnderflow;
import dev.ladder.internal.cpu.block.check.CheckKernel;
import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockStorage;
import dev.ladder.internal.cpu.runtime.Scratch;
import org.jspecify.annotations.Nullable;

/** Solves the doubted members of a group with row exchanges, and writes only the lines whose residuals are small. */
final class CheckedSolver {
    private final int blocks;
    private final int probes;
    private final BlockWindows matrices;
    private final PivotedElimination elimination;
    private final BlockResiduals residuals;
    private final CheckKernel checks;
    private final BlockUnderflow underflow;

    /** {@code columns} is how many right-hand sides come at once. */
    CheckedSolver(BlockPlan plan, BlockWindows matrices, BlockStorage storage, int columns, Scratch scratch) {
        this.blocks = plan.blocks();
        this.probes = BlockResiduals.probes(plan.packing());
        this.matrices = matrices;
        this.elimination = new PivotedElimination(plan, storage);
        this.residuals = new BlockResiduals(plan, matrices, columns + probes, scratch);
        this.checks = CheckKernel.of(plan.packing());
        this.underflow = new BlockUnderflow(plan);
    }

    /**
     * Factors, and finds the regular members: by probes, or else from the referee. The probes travel beside the
     * right-hand sides, if there are any, which {@link #deliver} then finishes.
     */
    void factor(BlockGroup group, @Nullable BlockSides<?> sides, Rulings<?> rulings, BlockCodes codes) {
        matrices.moveTo(group.first);
        do {
            elimination.select(group.pivotedStorage, group.pivotedIndex);
        } while (!matrices.factor(elimination, null));
        solve(sides, probes);
        group.regular = group.doubted();
        for (long rest = group.doubted(); rest != 0; rest &= rest - 1) {
            group.gains[Long.numberOfTrailingZeros(rest)] = 1;
        }
        for (int j = residuals.x.columns - probes; j < residuals.x.columns; j++) {
            group.regular &= residuals.solved(j);
            underflow.raiseGains(residuals.x, j, group.doubted(), group.gains);
        }
        for (long rest = group.doubted() & ~group.regular; rest != 0; rest &= rest - 1) {
            int member = group.first + Long.numberOfTrailingZeros(rest);
            int code = rulings.on(member).code();
            codes.report(member, code);
            group.regular |= code == Codes.OK ? Long.lowestOneBit(rest) : 0;
        }
    }

    /** Solves with factors made before. */
    void solve(BlockGroup group, BlockSides<?> sides) {
        if (group.regular != 0) {
            matrices.moveTo(group.first);
            elimination.select(group.pivotedStorage, group.pivotedIndex);
            solve(sides, 0);
            deliver(group, sides);
        }
    }

    private void solve(@Nullable BlockSides<?> sides, int withProbes) {
        load(sides, withProbes, residuals.x);
        elimination.solve(residuals.x);
        load(sides, withProbes, residuals.r);
        residuals.compute(elimination.scales);
    }

    private void load(@Nullable BlockSides<?> sides, int withProbes, BlockCursor b) {
        b.columns = 0;
        if (sides != null) {
            sides.load(b);
            checks.scale(b, elimination.scales, 0, blocks);
        }
        for (int probe = 0; probe < withProbes; probe++) {
            checks.randomise(b, b.columns++, probe, blocks);
        }
    }

    /** Writes the accurate lines, and gives the others one step of refinement, which mostly suffices (Skeel, 1980). */
    void deliver(BlockGroup group, BlockSides<?> sides) {
        storeAccurate(group, sides);
        if ((sides.unfinished() & group.regular) != 0) {
            residuals.x.columns = sides.columns;
            residuals.r.columns = sides.columns;
            elimination.solve(residuals.r);
            checks.add(residuals.x, residuals.r, blocks);
            load(sides, 0, residuals.r);
            residuals.compute(elimination.scales);
            storeAccurate(group, sides);
        }
    }

    private void storeAccurate(BlockGroup group, BlockSides<?> sides) {
        for (int j = 0; j < sides.columns; j++) {
            long accurate = sides.pending[j] & group.regular & residuals.accurate(j);
            sides.store(residuals.x, j, underflow.spares(residuals.x, j, accurate, group.gains));
        }
    }
}
