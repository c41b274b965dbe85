package dev.ladder.cuda.block;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Int8;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BlockKernels;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.Referee;

/**
 * Solves dominant matrices, and all those of an unpivoted call, by the kernels of a {@link Plan}; the others by
 * {@link Exchanges}; and what those leave by the referee. Each kernel passes over the others' matrices on the card, so
 * the host never waits to decide.
 */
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
        Plan plan = Plan.of(gpu.limits(), system, pivoted);
        boolean inOneLaunch = x.count() == system.count() && x.layout().columns() <= MOST_COLUMNS_IN_ONE_LAUNCH;
        synchronized (gpu) {
            Call call = new Call(gpu, plan, system, codes).sides(x);
            Storage storage = new Storage(plan, call.takeWorkspace(true, Storage.bytes(plan)));
            gpu.launchTogether(() -> {
                factor(call, system, storage, inOneLaunch);
                if (!inOneLaunch) {
                    call.solve();
                }
                finish(call, plan, 0, referee);
            });
        }
    }

    @Override
    public <T> KernelFactors<T> factor(
            BlockSystem<T> system, boolean pivoted, Buffer<Int32> codes, Referee<T> referee) {
        Plan plan = Plan.of(gpu.limits(), system, pivoted);
        long bytes = Storage.bytes(plan);
        Buffer<Int8> memory = gpu.allocate(ElementType.INT8, bytes + (long) plan.count() * Integer.BYTES);
        try {
            Storage storage = new Storage(plan, memory.deviceAddress());
            synchronized (gpu) {
                Call call = new Call(gpu, plan, system, codes);
                call.takeWorkspace(true, 0);
                gpu.launchTogether(() -> {
                    factor(call, system, storage, false);
                    finish(call, plan, 0, referee);
                });
            }
            long factorCodes = storage.address() + bytes;
            gpu.wrap(ElementType.INT32, factorCodes, plan.count()).copyFrom(codes);
            return new KernelFactors<>() {
                @Override
                public void solve(Operand<T> x, Buffer<Int32> solveCodes) {
                    Call call = new Call(gpu, plan, system, solveCodes)
                            .stored(storage)
                            .sides(x);
                    synchronized (gpu) {
                        call.takeWorkspace(false, 0);
                        gpu.launchTogether(() -> {
                            gpu.clear(solveCodes);
                            gpu.fill(call.findings(), (byte) 0, pivoted ? (long) plan.count() * Integer.BYTES : 0);
                            call.solve();
                            finish(call, plan, factorCodes, referee);
                        });
                    }
                }

                @Override
                public void close() {
                    memory.close();
                }
            };
        } catch (RuntimeException | OutOfMemoryError e) {
            memory.close();
            throw e;
        }
    }

    private void factor(Call call, BlockSystem<?> system, Storage storage, boolean solves) {
        Plan plan = storage.plan();
        Exchanges exchanges = new Exchanges(gpu, plan);
        call.stored(storage);
        // Cyclic reduction screens for itself.
        if (plan.pivoted() && plan.method() != Plan.Method.REDUCED) {
            Layout layout = system.diagonal().layout();
            gpu.fill(storage.declined(), (byte) 0, (long) plan.count() * Integer.BYTES);
            exchanges.screen(call, layout.batchAxes() > 0 && layout.batchStride(0) == 1);
        }
        call.factor(solves);
        if (plan.pivoted()) {
            exchanges.factor(call);
        }
    }

    /** A matrix is probed unless it has a code from an earlier call. */
    private void finish(Call call, Plan plan, long factorCodes, Referee<?> referee) {
        if (plan.pivoted()) {
            new Exchanges(gpu, plan).solve(call, factorCodes == 0);
        }
        call.settle(factorCodes, referee.allowsSingular());
    }

    @Override
    public <T> void factorInPlace(BlockSystem<T> system, Buffer<Int32> codes) {
        Call call = new Call(gpu, inPlace(system), system, codes);
        synchronized (gpu) {
            call.takeWorkspace(true, 0);
            call.factor(false);
        }
    }

    @Override
    public <T> void solveFactored(BlockSystem<T> factors, Operand<T> x, Buffer<Int32> codes) {
        Call call = new Call(gpu, inPlace(factors), factors, codes).blockRows(x);
        gpu.launchTogether(() -> {
            gpu.clear(codes);
            call.solve();
            call.settle(0, false);
        });
    }

    private Plan inPlace(BlockSystem<?> system) {
        return Plan.inPlace(gpu.limits(), system.type(), system.blockSize(), system.blocks(), system.count());
    }

    @Override
    public long workspaceBytes(Shape shape) {
        return shape.columns() > 0 || shape.blocks() == 0
                ? 0
                : Plan.inPlace(gpu.limits(), shape.type(), shape.blockSize(), shape.blocks(), shape.count())
                        .windowBytes();
    }
}
