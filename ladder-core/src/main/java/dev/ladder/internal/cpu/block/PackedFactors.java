package dev.ladder.internal.cpu.block;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.InOrderFactors;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.cpu.block.BlockCall.Job;
import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockRows;
import dev.ladder.internal.cpu.block.dense.BlockStorage;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Factors kept as the kernels pack them, and the referee's rulings on the members that have needed one. */
final class PackedFactors<T> implements KernelFactors<T>, InOrderFactors<T> {
    /** Entries of one matrix that a task reads, over all the right-hand sides that it solves. */
    private static final long ENTRIES_PER_TASK = 1 << 16;

    private final Cpu cpu;
    private final BlockPlan plan;
    private final BlockSystem<T> system;
    private final @Nullable Rulings<T> rulings;
    private final Buffer<Int32> factorCodes;
    private FactoredPiece[] pieces;

    /** Without rulings, there is no pivoting. */
    PackedFactors(Cpu cpu, BlockSystem<T> system, @Nullable Rulings<T> rulings) {
        this.cpu = cpu;
        this.plan = BlockPlan.of(cpu, system);
        this.system = system;
        this.rulings = rulings;
        this.factorCodes = Buffer.wrap(new int[plan.count()]);
        this.pieces = new FactoredPiece[plan.pieces()];
    }

    /** Factors into the recycler's memory, or a single matrix into scratch space. */
    PackedFactors<T> factor(@Nullable Scratch room, Recycler memory, Buffer<Int32> codes) {
        boolean pivoted = rulings != null;
        BlockSides.Source<T> none = BlockSides.Source.none(system);
        new BlockCall<>(cpu, Job.FACTOR, system, none, rulings, factorCodes).run(pieces.length, (solver, piece) -> {
            BlockStorage storage = room == null
                    ? BlockStorage.allocate(solver.plan, pivoted, solver.plan.groups(piece), memory)
                    : BlockStorage.in(room, solver.plan, pivoted);
            pieces[piece] = new FactoredPiece(solver.plan, piece, pivoted, storage, memory);
            for (BlockGroup group : pieces[piece].groups(solver.plan)) {
                solver.factor(group, memory);
            }
        });
        codes.copyFrom(factorCodes);
        return this;
    }

    @Override
    public void solve(Operand<T> x, Buffer<Int32> codes) {
        codes.copyFrom(factorCodes);
        if (plan.count() == 1) {
            solveAllWithOne(x, codes);
            return;
        }
        BlockSides.Source<T> sides = BlockSides.Source.ordinary(x, system.blockSize());
        int chunks = sides.chunks();
        BlockCall<T> call = new BlockCall<>(cpu, Job.SOLVE, system, sides, rulings, codes);
        call.run(Math.multiplyExact(pieces.length, chunks), (solver, task) -> {
            for (BlockGroup group : pieces[task / chunks].groups(solver.plan)) {
                solver.solve(group, group.first, task % chunks);
            }
        });
    }

    private void solveAllWithOne(Operand<T> x, Buffer<Int32> codes) {
        int threads = BlockCall.isShareable(system, x, Operands.memory(codes)) ? cpu.threads() : 1;
        BlockSides.Source<T> sides = BlockSides.Source.ofOneMatrix(x, system.blockSize(), threads);
        int chunks = sides.chunks();
        long loads = (long) sides.x().count() * chunks;
        long entries = plan.blocks() * plan.packing().blockLength() * sides.columnsAtOnce();
        long loadsPerTask = Math.max(1, ENTRIES_PER_TASK / entries);
        BlockCall<T> call = new BlockCall<>(cpu, Job.SOLVE, system, sides, rulings, codes);
        call.run(Math.toIntExact(Math.ceilDiv(loads, loadsPerTask)), (solver, task) -> {
            BlockGroup group = pieces[0].groups(solver.plan)[0];
            for (long load = task * loadsPerTask; load < Math.min(loads, (task + 1) * loadsPerTask); load++) {
                solver.solve(group, (int) (load / chunks), (int) (load % chunks));
            }
        });
    }

    @Override
    public InOrderFactors<T> inOrder() {
        return this;
    }

    @Override
    public int blockSize() {
        return system.blockSize();
    }

    @Override
    public int blocks() {
        return plan.blocks();
    }

    @Override
    public @Nullable Memory pivots(int member) {
        BlockPlan plain = plan.plain();
        BlockGroup group = pieces[member / plan.membersPerPiece()].groups(plain)[member % plan.membersPerPiece()];
        if (group.inOrder == 0) {
            return null;
        }
        BlockRows rows = new BlockRows(plain, BlockRows.Kept.ALL);
        rows.select(group.storage, group.index);
        BlockCursor lu = rows.diagonal;
        Memory pivots = Scratch.newMemory(system.type(), system.order());
        int parts = system.type().parts();
        long next = 0;
        for (int k = 0; k < plan.blocks(); k++) {
            for (int i = 0; i < lu.size; i++) {
                for (int part = 0; part < parts; part++) {
                    pivots.setReal(next++, lu.memory.real((lu.position(k) + i * (lu.ld + 1L)) * parts + part));
                }
            }
        }
        return pivots;
    }

    @Override
    public BitSet invert(BlockSystem<T> inverses) {
        BitSet done = new BitSet();
        BlockSides.Source<T> none = BlockSides.Source.none(system);
        new BlockCall<>(cpu, Job.INVERT, system, none, null, factorCodes).run(pieces.length, (solver, piece) -> {
            BlockInversion inversion = new BlockInversion(solver.plan, inverses);
            for (BlockGroup group : pieces[piece].groups(solver.plan)) {
                if (group.inOrder != 0) {
                    inversion.invert(group);
                }
                synchronized (done) {
                    for (long rest = group.inOrder; rest != 0; rest &= rest - 1) {
                        done.set(group.first + Long.numberOfTrailingZeros(rest));
                    }
                }
            }
        });
        return done;
    }

    @Override
    public void close() {
        pieces = new FactoredPiece[0];
        if (rulings != null) {
            rulings.forget(0, plan.count());
        }
    }
}
