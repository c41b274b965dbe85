package dev.ladder.internal.cpu.block;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BlockKernels;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.Referee;
import dev.ladder.internal.cpu.block.Elimination.Kept;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import java.util.List;
import java.util.stream.IntStream;

/** Shares a batch among the threads. Each packs one group of systems at a time into its own scratch space. */
public final class CpuBlocks implements BlockKernels {
    private final Cpu cpu;

    public CpuBlocks(Cpu cpu) {
        this.cpu = cpu;
    }

    @Override
    public <T> void solve(
            BlockSystem<T> system, boolean pivoted, Operand<T> x, Buffer<Int32> codes, Referee<T> referee) {
        Plan plan = Plan.of(cpu, system);
        Sides.Source columns = Sides.Source.ordinary(x, system.blockSize());
        if (system.count() == 1 && (x.count() > 1 || columns.chunks() > 1)) {
            solveWithOneMatrix(plan, system, pivoted, x, codes);
            return;
        }
        Matrices.Source source = new Matrices.Source(system);
        Outcomes outcomes = new Outcomes(codes);
        boolean parallel = source.shareable() && outcomes.isShareable() && Operands.isShareable(x);
        Kept kept = columns.chunks() == 1 ? Kept.FOR_BACK_SUBSTITUTION : Kept.ALL;
        Pieces.share(cpu, "blockFactorAndSolve", plan.pieces(), parallel, scratch -> {
            Storage storage = Storage.in(scratch, plan.packing(), pivoted, plan.blocks());
            Elimination elimination = Elimination.of(plan, storage, pivoted, kept);
            Matrices matrices = new Matrices(plan, source, elimination);
            Sides sides = new Sides(plan, columns, scratch);
            return piece -> {
                for (int group = 0; group < plan.groups(piece); group++) {
                    int first = plan.firstMember(piece, group);
                    do {
                        matrices.moveTo(first, storage, 0);
                        sides.load(first, 0);
                    } while (!matrices.factor(sides.panel));
                    outcomes.set(first, elimination.pivots.codes);
                    sides.substituteBack(elimination);
                    outcomes.markNotFinite(first, sides.store());
                    for (int chunk = 1; chunk < columns.chunks(); chunk++) {
                        sides.load(first, chunk);
                        sides.solve(elimination);
                        outcomes.markNotFinite(first, sides.store());
                    }
                }
            };
        });
    }

    /** Factors first, so that the threads can share the right-hand sides. */
    private <T> void solveWithOneMatrix(
            Plan plan, BlockSystem<T> system, boolean pivoted, Operand<T> x, Buffer<Int32> codes) {
        Scratch scratch = cpu.borrow();
        try {
            Storage storage = Storage.in(scratch, plan.packing(), pivoted, plan.blocks());
            PackedFactors<T> factors = new PackedFactors<>(cpu, plan, pivoted, List.of(storage));
            factors.factor(system, codes);
            factors.solve(x, codes);
        } finally {
            cpu.giveBack(scratch);
        }
    }

    @Override
    public <T> Factors<T> factor(BlockSystem<T> system, boolean pivoted, Buffer<Int32> codes, Referee<T> referee) {
        Plan plan = Plan.of(cpu, system);
        List<Storage> storages = IntStream.range(0, plan.pieces())
                .mapToObj(piece -> Storage.allocate(plan.packing(), pivoted, plan.blocks(), plan.groups(piece)))
                .toList();
        PackedFactors<T> factors = new PackedFactors<>(cpu, plan, pivoted, storages);
        factors.factor(system, codes);
        return factors;
    }

    @Override
    public <T> void factorInPlace(BlockSystem<T> system, Buffer<Int32> codes) {
        Plan plan = Plan.of(cpu, system);
        Matrices.Source source = new Matrices.Source(system);
        Outcomes outcomes = new Outcomes(codes);
        boolean parallel = source.shareable() && outcomes.isShareable();
        Pieces.share(cpu, "blockFactor", plan.pieces(), parallel, scratch -> {
            Storage storage = passing(plan, scratch);
            Elimination elimination = new ThomasElimination(plan, storage, Kept.NONE);
            Matrices matrices = new Matrices(plan, source, elimination);
            return piece -> {
                for (int group = 0; group < plan.groups(piece); group++) {
                    matrices.moveTo(plan.firstMember(piece, group), storage, 0);
                    matrices.factorInPlace();
                    outcomes.set(plan.firstMember(piece, group), elimination.pivots.codes);
                }
            };
        });
    }

    @Override
    public <T> void solveFactored(BlockSystem<T> factors, Operand<T> x, Buffer<Int32> codes) {
        Plan plan = Plan.of(cpu, factors);
        Matrices.Source source = new Matrices.Source(factors);
        Sides.Source columns = Sides.Source.sideBySide(x, plan.blocks());
        Outcomes outcomes = new Outcomes(codes);
        outcomes.clear();
        boolean parallel = source.shareable() && outcomes.isShareable() && Operands.isShareable(x);
        int chunks = columns.chunks();
        Pieces.share(cpu, "blockSolve", Math.multiplyExact(plan.pieces(), chunks), parallel, scratch -> {
            Storage storage = passing(plan, scratch);
            Matrices matrices = new Matrices(plan, source, new ThomasElimination(plan, storage, Kept.NONE));
            Sides sides = new Sides(plan, columns, scratch);
            return task -> {
                int piece = task / chunks;
                for (int group = 0; group < plan.groups(piece); group++) {
                    int first = plan.firstMember(piece, group);
                    matrices.moveTo(first, storage, 0);
                    sides.load(first, task % chunks);
                    matrices.solveFactored(sides.panel);
                    outcomes.markNotFinite(first, sides.store());
                }
            };
        });
    }

    /** Returns room for factors that live in the caller's memory. */
    private static Storage passing(Plan plan, Scratch scratch) {
        return Storage.in(scratch, plan.packing(), false, plan.passingSlots());
    }

    @Override
    public long workspaceBytes(Shape shape) {
        if (shape.blockSize() == 0 || shape.blocks() == 0 || shape.count() == 0) {
            return 0;
        }
        Plan plan = Plan.of(cpu, shape.type(), shape.blockSize(), shape.blocks(), shape.count());
        long scalars =
                Storage.groupLength(plan.packing(), false, plan.passingSlots()) + Sides.length(plan, shape.columns());
        long tasks = (long) plan.pieces() * Math.max(1, Math.ceilDiv(shape.columns(), Plan.COLUMNS_AT_ONCE));
        return Math.min(cpu.threads(), tasks) * scalars * shape.type().bytes();
    }
}
