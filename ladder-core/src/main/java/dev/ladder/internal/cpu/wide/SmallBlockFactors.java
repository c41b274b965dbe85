package dev.ladder.internal.cpu.wide;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.InOrderFactors;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.cpu.block.check.Probes;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.cpu.transfer.Stretch;
import dev.ladder.internal.memory.Memory;
import java.util.BitSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The factors of one positive definite matrix of small blocks, such as a smoother's. There are no lanes to fill, and
 * symmetry halves the work. General factors are made only for a solve that these cannot vouch for.
 */
public final class SmallBlockFactors<T> implements KernelFactors<T>, InOrderFactors<T> {
    /** More right-hand sides are better served by the general factors, which share them among threads. */
    private static final int MOST_LINES = 8;

    private final Cpu cpu;
    private final BlockSystem<T> system;
    private final ElementType<T> type;
    private final Function<Buffer<Int32>, KernelFactors<T>> makeGeneral;
    private final SmallBlockKernel kernel;
    private final TrustKernel trust;
    private final Memory factors;
    private final Memory summary;
    private @Nullable KernelFactors<T> general;

    private SmallBlockFactors(
            Cpu cpu, BlockSystem<T> system, Recycler memory, Function<Buffer<Int32>, KernelFactors<T>> makeGeneral) {
        this.cpu = cpu;
        this.system = system;
        this.type = system.type();
        this.makeGeneral = makeGeneral;
        this.kernel = SmallBlockKernel.VARIANTS.withParameter(system.blockSize(), 1, type, true);
        this.trust = TrustKernel.VARIANTS.scalar(type, true);
        this.factors = memory.scalars(type, (long) system.blocks() * SmallBlockKernel.STEP);
        this.summary = Scratch.newMemory(type, TrustKernel.SUMMARY);
    }

    public static boolean fits(BlockSystem<?> system) {
        return system.count() == 1
                && system.blockSize() > 1
                && system.blockSize() <= SmallBlockKernel.SIDE
                && system.blocks() < Memory.MAX_ARRAY_LENGTH / (2 * SmallBlockKernel.STEP);
    }

    /** Factors a lower triangle that {@link #fits} and is packed in arrays, or else has the general factors made. */
    public static <T> KernelFactors<T> of(
            Cpu cpu,
            BlockSystem<T> triangle,
            Buffer<Int32> codes,
            Recycler memory,
            Function<Buffer<Int32>, KernelFactors<T>> makeGeneral) {
        SmallBlockFactors<T> small = new SmallBlockFactors<>(cpu, triangle, memory, makeGeneral);
        Operands.memory(codes).clear();
        cpu.run("smallBlockFactor", 1, false, (_, scratch) -> {
            small.general = small.factor(scratch) ? null : makeGeneral.apply(codes);
        });
        if (small.general == null) {
            return small;
        }
        memory.disown(small.factors);
        return small.general;
    }

    /** Returns whether the matrix is definite, regular and within range. */
    private boolean factor(Scratch scratch) {
        int order = system.order();
        Memory blocks = Operands.memory(system.diagonal(), 0);
        int diagonal = TrustKernel.SUMMARY;
        int probe = diagonal + order;
        Memory work = scratch.scalars(0, type, (long) probe + order + blockSize());
        kernel.gatherDiagonal(blocks, blocks(), work, diagonal);
        trust.start(work);
        boolean sound = trust.survey(work, diagonal, 1, order) != 0
                && trust.isInRange(work) != 0
                && kernel.factor(Operands.memory(system.lower(), 0), blocks, blocks(), factors);
        for (int seed = 0; seed < Probes.count(type) && sound; seed++) {
            trust.randomise(work, probe, order, diagonal, 1, seed);
            substitute(work, probe);
            sound = trust.isRegular(work, probe, order, diagonal, 1, blockSize(), type) != 0;
        }
        Memory.copy(work, 0, summary, 0, summary.byteSize());
        return sound;
    }

    private void substitute(Memory work, int side) {
        long end = (long) side + system.order();
        for (long real = end * type.parts(); real < (end + blockSize()) * type.parts(); real++) {
            work.setReal(real, 0);
        }
        kernel.solve(factors, blocks(), work, side);
    }

    @Override
    public void solve(Operand<T> x, Buffer<Int32> codes) {
        if ((long) x.count() * x.layout().columns() > MOST_LINES) {
            general().solve(x, codes);
            return;
        }
        cpu.run("smallBlockSolve", 1, false, (_, scratch) -> {
            int code = Codes.OK;
            for (int member = 0; member < x.count(); member++) {
                for (int j = 0; j < x.layout().columns(); j++) {
                    Layout line = Layout.vector(system.order())
                            .withIncrement(x.layout().increment())
                            .withOffset(x.offset(member) + j * x.layout().leadingDimension());
                    code = Codes.worse(code, solve(x.buffer(member).as(line), scratch));
                }
            }
            Operands.memory(codes).setInteger(0, code);
        });
    }

    private int solve(Operand<T> line, Scratch scratch) {
        int side = TrustKernel.SUMMARY;
        Memory work = scratch.scalars(0, type, (long) side + system.order() + blockSize());
        Memory.copy(summary, 0, work, 0, summary.byteSize());
        LaneGroup copier = new LaneGroup(type, 1, 1);
        copier.moveTo(0, 1);
        Lines source = new Lines.Members(line, 0);
        Stretch whole = Stretch.of(0, 0, system.order());
        copier.load(source, whole, work, side);
        substitute(work, side);
        if (trust.isUnharmed(work, side, system.order()) != 0) {
            copier.store(source, whole, work, side);
            return Codes.OK;
        }
        int[] code = new int[1];
        general().solve(line, Buffer.wrap(code));
        return code[0];
    }

    private synchronized KernelFactors<T> general() {
        if (general == null) {
            general = makeGeneral.apply(Buffer.wrap(new int[1]));
        }
        return general;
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
        return system.blocks();
    }

    @Override
    public Memory pivots(int member) {
        int size = blockSize();
        Memory pivots = Scratch.newMemory(type, system.order());
        for (int j = 0; j < system.order(); j++) {
            long at = (long) (j / size) * SmallBlockKernel.STEP + SmallBlockKernel.place(j % size, j % size);
            pivots.setReal((long) j * type.parts(), 1 / factors.real(at * type.parts()));
        }
        return pivots;
    }

    /** Writes only diagonal blocks, over zeros that are packed in an array. */
    @Override
    public BitSet invert(BlockSystem<T> inverses) {
        BitSet done = new BitSet();
        if (inverses.lower().isEmpty()) {
            kernel.invert(
                    factors,
                    blocks(),
                    Operands.memory(inverses.diagonal(), 0),
                    Scratch.newMemory(type, SmallBlockKernel.STEP));
            done.set(0);
        }
        return done;
    }

    @Override
    public synchronized void close() {
        if (general != null) {
            general.close();
        }
    }
}
