package dev.ladder.internal.cpu.block;

import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.block.check.BlockUnderflow;
import dev.ladder.internal.cpu.block.check.BlockUnderflow.Exposure;
import dev.ladder.internal.cpu.block.check.CheckKernel;
import dev.ladder.internal.cpu.block.check.Probes;
import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.runtime.Scratch;

/** Solves the doubted members of a group with row exchanges, and writes only the lines whose residuals are small. */
final class CheckedSolver {
    private final BlockCall<?> call;
    private final BlockSides<?> sides;
    private final int blocks;
    private final int probes;
    private final BlockWindows windows;
    private final PivotedElimination elimination;
    private final BlockResiduals residuals;
    private final CheckKernel checks;
    private final BlockUnderflow underflow;

    CheckedSolver(BlockCall<?> call, BlockPlan plan, BlockWindows windows, BlockSides<?> sides, Scratch scratch) {
        this.call = call;
        this.sides = sides;
        this.blocks = plan.blocks();
        this.probes = Probes.count(plan.packing());
        this.windows = windows;
        this.elimination = new PivotedElimination(plan);
        this.residuals = new BlockResiduals(plan, windows, call.sides.columnsAtOnce() + probes, scratch);
        this.checks = CheckKernel.of(plan.packing());
        this.underflow = new BlockUnderflow(plan);
    }

    /**
     * Factors, and finds the regular members: by probes, or else from the referee. The probes travel beside the
     * right-hand sides, if there are any, which {@link #deliver} then finishes.
     */
    void factor(BlockGroup group, Rulings<?> rulings) {
        windows.moveTo(group.first);
        elimination.select(group.pivotedStorage, group.pivotedIndex);
        windows.factor(elimination);
        solve(probes);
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
            call.report(member, code);
            group.regular |= code == Codes.OK ? Long.lowestOneBit(rest) : 0;
        }
    }

    /** Solves with factors made before. */
    void solve(BlockGroup group) {
        if (group.regular != 0) {
            windows.moveTo(group.first);
            elimination.select(group.pivotedStorage, group.pivotedIndex);
            solve(0);
            deliver(group);
        }
    }

    private void solve(int withProbes) {
        load(withProbes, residuals.x);
        elimination.solve(residuals.x);
        load(withProbes, residuals.r);
        residuals.compute(elimination.scales);
    }

    private void load(int withProbes, BlockCursor b) {
        sides.load(b);
        if (b.columns > 0) {
            underflow.lift(b);
            checks.scale(b, elimination.scales, 0, blocks);
        }
        for (int probe = 0; probe < withProbes; probe++) {
            checks.randomise(b, b.columns++, probe, blocks);
        }
    }

    /** Writes the accurate lines, and gives the others one step of refinement, which mostly suffices (Skeel, 1980). */
    void deliver(BlockGroup group) {
        storeAccurate(group);
        if ((sides.unfinished() & group.regular) != 0) {
            residuals.r.columns = sides.columns;
            elimination.solve(residuals.r);
            checks.add(residuals.x, residuals.r, blocks);
            load(0, residuals.r);
            residuals.compute(elimination.scales);
            storeAccurate(group);
        }
    }

    private void storeAccurate(BlockGroup group) {
        BlockCursor solutions = residuals.sizes;
        residuals.x.columns = sides.columns;
        underflow.lower(solutions, residuals.x);
        for (int j = 0; j < sides.columns; j++) {
            long accurate = sides.pending[j] & group.regular & residuals.accurate(j);
            sides.store(solutions, j, underflow.spares(solutions, j, accurate, group.gains, Exposure.NEITHER));
        }
    }
}
