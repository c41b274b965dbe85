package dev.ladder.internal.cpu.block;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BlockKernels;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import java.util.List;

/** Factors kept as the kernels pack them, in one storage for each piece of the batch. */
final class PackedFactors<T> implements BlockKernels.Factors<T> {
    /** Entries of one matrix that a piece reads, over all the right-hand sides that it solves. */
    private static final long ENTRIES_PER_PIECE = 1 << 16;

    private final Cpu cpu;
    private final Plan plan;
    private final boolean pivoted;
    private final int[] factorCodes;
    private List<Storage> storages;

    PackedFactors(Cpu cpu, Plan plan, boolean pivoted, List<Storage> storages) {
        this.cpu = cpu;
        this.plan = plan;
        this.pivoted = pivoted;
        this.factorCodes = new int[plan.count()];
        this.storages = storages;
    }

    void factor(BlockSystem<T> system, Buffer<Int32> codes) {
        Matrices.Source source = new Matrices.Source(system);
        Outcomes outcomes = new Outcomes(Buffer.wrap(factorCodes));
        Pieces.share(cpu, "blockFactor", plan.pieces(), source.shareable(), _ -> {
            Elimination elimination = newElimination();
            Matrices matrices = new Matrices(plan, source, elimination);
            return piece -> {
                for (int group = 0; group < plan.groups(piece); group++) {
                    do {
                        matrices.moveTo(plan.firstMember(piece, group), storages.get(piece), group);
                    } while (!matrices.factor(null));
                    outcomes.set(plan.firstMember(piece, group), elimination.pivots.codes);
                }
            };
        });
        codes.copyFrom(Buffer.wrap(factorCodes));
    }

    private Elimination newElimination() {
        return Elimination.of(plan, storages.getFirst(), pivoted, Elimination.Kept.ALL);
    }

    @Override
    public void solve(Operand<T> x, Buffer<Int32> codes) {
        codes.copyFrom(Buffer.wrap(factorCodes));
        Outcomes outcomes = new Outcomes(codes);
        Sides.Source source = Sides.Source.ordinary(x, plan.packing().size());
        boolean parallel = outcomes.isShareable() && Operands.isShareable(x);
        if (plan.count() == 1) {
            solveAllWithOne(source, x.count(), parallel, outcomes);
            return;
        }
        int chunks = source.chunks();
        Pieces.share(cpu, "blockSolve", Math.multiplyExact(plan.pieces(), chunks), parallel, scratch -> {
            Elimination elimination = newElimination();
            Sides sides = new Sides(plan, source, scratch);
            return task -> {
                int piece = task / chunks;
                for (int group = 0; group < plan.groups(piece); group++) {
                    elimination.select(storages.get(piece), group);
                    sides.load(plan.firstMember(piece, group), task % chunks);
                    sides.solve(elimination);
                    outcomes.markNotFinite(plan.firstMember(piece, group), sides.store());
                }
            };
        });
    }

    private void solveAllWithOne(Sides.Source source, int members, boolean parallel, Outcomes outcomes) {
        int chunks = source.chunks();
        long loads = (long) members * chunks;
        long entries = Sides.length(plan, source.columns()) * plan.packing().size();
        long loadsPerPiece = Math.max(1, ENTRIES_PER_PIECE / entries);
        Pieces.share(cpu, "blockSolve", Math.toIntExact(Math.ceilDiv(loads, loadsPerPiece)), parallel, scratch -> {
            Elimination elimination = newElimination();
            elimination.select(storages.getFirst(), 0);
            Sides sides = new Sides(plan, source, scratch);
            return piece -> {
                for (long load = piece * loadsPerPiece; load < Math.min(loads, (piece + 1) * loadsPerPiece); load++) {
                    sides.load((int) (load / chunks), (int) (load % chunks));
                    sides.solve(elimination);
                    outcomes.markNotFinite(0, sides.store());
                }
            };
        });
    }

    @Override
    public void close() {
        storages = List.of();
    }
}
