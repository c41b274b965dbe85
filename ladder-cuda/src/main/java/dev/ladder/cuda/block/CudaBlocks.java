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
 * Offers each matrix to a first method, which the {@link Plan} chooses. What that declines goes to {@link Exchanges},
 * or in an unpivoted call to the block Thomas algorithm, and what those leave to the referee. Each kernel passes over
 * the others' matrices on the card, so the host never waits to decide.
 */
public final class CudaBlocks implements BlockKernels {
    private final Gpu gpu;

    public CudaBlocks(Gpu gpu) {
        this.gpu = gpu;
    }

    @Override
    public <T> void solve(
            BlockSystem<T> system, boolean pivoted, Operand<T> x, Buffer<Int32> codes, Referee<T> referee) {
        Plan plan = Plan.of(gpu.limits(), system, pivoted);
        synchronized (gpu) {
            Call call = new Call(gpu, plan, system, codes).sides(x);
            Storage storage = new Storage(plan, call.takeWorkspace(true, Storage.bytes(plan)));
            call.stored(storage, false);
            gpu.launchTogether(() -> factorAndSolve(call, system, storage, referee));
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
                Call call = new Call(gpu, plan, system, codes).stored(storage, true);
                call.takeWorkspace(true, 0);
                gpu.launchTogether(() -> factorAndSolve(call, system, storage, referee));
            }
            long factorCodes = storage.address() + bytes;
            gpu.wrap(ElementType.INT32, factorCodes, plan.count()).copyFrom(codes);
            return new KernelFactors<>() {
                @Override
                public void solve(Operand<T> x, Buffer<Int32> solveCodes) {
                    Call call = new Call(gpu, plan, system, solveCodes)
                            .stored(storage, true)
                            .sides(x);
                    synchronized (gpu) {
                        call.takeWorkspace(false, 0);
                        gpu.launchTogether(() -> {
                            gpu.clear(solveCodes);
                            gpu.fill(call.findings(), (byte) 0, pivoted ? (long) plan.count() * Integer.BYTES : 0);
                            solveStored(call, plan, factorCodes, referee);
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

    /** Solves for the call's sides, if it has any. */
    private void factorAndSolve(Call call, BlockSystem<?> system, Storage storage, Referee<?> referee) {
        Plan plan = storage.plan();
        Exchanges exchanges = new Exchanges(gpu, plan);
        boolean inOnePass = plan.method() == Plan.Method.SMALL && call.sidesPerMatrix() == 1;
        boolean thomasIsFirst = !inOnePass && plan.method() != Plan.Method.REDUCED;
        if (thomasIsFirst) {
            // A team screens its matrix as it factors it.
            if (plan.pivoted() && plan.method() == Plan.Method.LARGE) {
                Layout layout = system.diagonal().layout();
                gpu.fill(storage.declined(), (byte) 0, (long) plan.count() * Integer.BYTES);
                exchanges.screen(call, layout.batchAxes() > 0 && layout.batchStride(0) == 1);
            }
            byThomas(call);
        } else if (inOnePass) {
            call.solveDominant();
        } else {
            CyclicReduction reduction = new CyclicReduction(gpu, plan);
            reduction.factor(call);
            reduction.solve(call);
        }
        call.fallBack(0, plan.pivoted() || !thomasIsFirst);
        if (plan.pivoted()) {
            exchanges.factor(call);
            exchanges.solve(call, true);
        } else if (!thomasIsFirst) {
            byThomas(call.takingDeclined());
        }
        call.settle(0, referee.allowsSingular());
    }

    private static void byThomas(Call call) {
        call.factor();
        if (call.sidesPerMatrix() > 0) {
            call.solve();
        }
    }

    private void solveStored(Call call, Plan plan, long factorCodes, Referee<?> referee) {
        boolean reduced = plan.method() == Plan.Method.REDUCED;
        if (reduced) {
            new CyclicReduction(gpu, plan).solve(call);
        } else {
            call.solve();
        }
        call.fallBack(factorCodes, plan.pivoted() || reduced);
        if (plan.pivoted()) {
            new Exchanges(gpu, plan).solve(call, false);
        } else if (reduced) {
            call.takingDeclined().solve();
        }
        call.settle(factorCodes, referee.allowsSingular());
    }

    @Override
    public <T> void factorInPlace(BlockSystem<T> system, Buffer<Int32> codes) {
        Call call = new Call(gpu, inPlace(system), system, codes);
        synchronized (gpu) {
            call.takeWorkspace(true, 0);
            call.factor();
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
