package dev.ladder.cuda.block;

import dev.ladder.cuda.block.Plan.Step;
import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Int8;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BlockKernels;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.Referee;

/** Launches the kernels of {@code block.cu}. */
public final class CudaBlocks implements BlockKernels {
    /** The threads that factor a matrix solve this many of its right-hand sides. More get threads of their own. */
    private static final int MOST_COLUMNS_IN_ONE_LAUNCH = 4;

    private final Gpu gpu;

    public CudaBlocks(Gpu gpu) {
        this.gpu = gpu;
    }

    @Override
    public <T> void solve(
            BlockSystem<T> system, boolean pivoted, Operand<T> x, Buffer<Int32> codes, Referee<T> referee) {
        Plan plan = Plan.of(gpu.device(), system, pivoted);
        long bytes = Storage.bytes(plan);
        synchronized (gpu) {
            long workspace = gpu.workspace(bytes + plan.windowBytes());
            Call call = new Call(gpu, plan)
                    .matrices(system)
                    .stored(new Storage(plan, workspace))
                    .windowsAt(workspace + bytes);
            if (x.count() == system.count() && x.layout().columns() <= MOST_COLUMNS_IN_ONE_LAUNCH) {
                call.sides(x).run(Step.FACTOR, codes);
            } else {
                call.run(Step.FACTOR, codes);
                call.sides(x).run(Step.SOLVE, codes);
            }
        }
    }

    @Override
    public <T> Factors<T> factor(BlockSystem<T> system, boolean pivoted, Buffer<Int32> codes, Referee<T> referee) {
        Plan plan = Plan.of(gpu.device(), system, pivoted);
        long bytes = Storage.bytes(plan);
        Buffer<Int8> memory = gpu.allocate(ElementType.INT8, bytes + (long) plan.count() * Integer.BYTES);
        try {
            Storage storage = new Storage(plan, memory.deviceAddress());
            Buffer<Int32> factorCodes = gpu.wrap(ElementType.INT32, storage.address() + bytes, plan.count());
            runFactor(plan, new Call(gpu, plan).matrices(system).stored(storage), factorCodes);
            codes.copyFrom(factorCodes);
            return new Stored<>(gpu, memory, storage, factorCodes);
        } catch (RuntimeException | OutOfMemoryError e) {
            memory.close();
            throw e;
        }
    }

    private record Stored<T>(Gpu gpu, Buffer<Int8> memory, Storage storage, Buffer<Int32> factorCodes)
            implements Factors<T> {
        @Override
        public void solve(Operand<T> x, Buffer<Int32> codes) {
            codes.copyFrom(factorCodes);
            new Call(gpu, storage.plan()).stored(storage).sides(x).run(Step.SOLVE, codes);
        }

        @Override
        public void close() {
            memory.close();
        }
    }

    @Override
    public <T> void factorInPlace(BlockSystem<T> system, Buffer<Int32> codes) {
        Plan plan = inPlace(system);
        runFactor(plan, new Call(gpu, plan).matrices(system), codes);
    }

    private void runFactor(Plan plan, Call call, Buffer<Int32> codes) {
        synchronized (gpu) {
            if (plan.windowBytes() > 0) {
                call.windowsAt(gpu.workspace(plan.windowBytes()));
            }
            call.run(Step.FACTOR, codes);
        }
    }

    @Override
    public <T> void solveFactored(BlockSystem<T> factors, Operand<T> x, Buffer<Int32> codes) {
        gpu.clear(codes);
        new Call(gpu, inPlace(factors)).matrices(factors).blockRows(x).run(Step.SOLVE, codes);
    }

    private Plan inPlace(BlockSystem<?> system) {
        return Plan.inPlace(gpu.device(), system.type(), system.blockSize(), system.blocks(), system.count());
    }

    @Override
    public long workspaceBytes(Shape shape) {
        return shape.columns() > 0 || shape.blocks() == 0
                ? 0
                : Plan.inPlace(gpu.device(), shape.type(), shape.blockSize(), shape.blocks(), shape.count())
                        .windowBytes();
    }
}
