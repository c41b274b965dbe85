package dev.ladder.cuda.banded;

import dev.ladder.cuda.banded.Call.Workspace;
import dev.ladder.cuda.referee.Docket;
import dev.ladder.cuda.referee.Hearing;
import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedKernels;
import dev.ladder.internal.backend.BandedSystem;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.Referee;

/**
 * Offers each matrix to the {@link Methods} that suit the shape, fastest first, and last to the referee. A method writes
 * nothing for a line that it doubts, and leaves a finding on the card for the next, so the host never waits to decide.
 */
public final class CudaBanded implements BandedKernels {
    private static final int ALIGNMENT = 256;

    private final Gpu gpu;

    public CudaBanded(Gpu gpu) {
        this.gpu = gpu;
    }

    @Override
    public <T> void solve(
            BandedSystem<T> system, boolean transposed, Operand<T> x, Buffer<Int32> codes, Referee<T> referee) {
        run(new BandedProblem(system, transposed, x, codes.deviceAddress()), 0, referee.allowsSingular());
    }

    /**
     * Keeps only the verdicts. A solve is bound by the bytes that it reads, and L and U take at least as many as A, so
     * eliminating again in registers costs no more than reading them would.
     */
    @Override
    public <T> KernelFactors<T> factor(
            BandedSystem<T> system, boolean transposed, Buffer<Int32> codes, Referee<T> referee) {
        run(new BandedProblem(system, transposed, null, codes.deviceAddress()), 0, referee.allowsSingular());
        Buffer<Int32> factorCodes = gpu.copyOf(codes);
        return new KernelFactors<>() {
            @Override
            public void solve(Operand<T> x, Buffer<Int32> solveCodes) {
                BandedProblem problem = new BandedProblem(system, transposed, x, solveCodes.deviceAddress());
                run(problem, factorCodes.deviceAddress(), referee.allowsSingular());
            }

            @Override
            public void close() {
                factorCodes.close();
            }
        };
    }

    @Override
    public <T> boolean stepAll(TridiagonalStep<T> step, Buffer<Int32> codes) {
        return new DominantStepper(gpu, step, codes).run();
    }

    private void run(BandedProblem problem, long factorCodes, boolean allowsSingular) {
        Sizes sizes = problem.sizes();
        Methods methods = Methods.of(sizes, gpu.limits());
        int matrices = problem.system().count();
        synchronized (gpu) {
            long address = gpu.workspace(workspaceBytes(matrices, sizes, problem.sideBySide()));
            Call call = new Call(gpu, problem, methods, Workspace.at(address, matrices, sizes, methods));
            gpu.launchTogether(() -> offerInTurn(call, factorCodes, allowsSingular));
        }
    }

    private void offerInTurn(Call call, long factorCodes, boolean allowsSingular) {
        BandedProblem problem = call.problem();
        Workspace workspace = call.workspace();
        if (call.methods().dominant()) {
            new DominantSolver(call).solve();
            gpu.restIsIdleIfZero(problem.system().count(), workspace.findings(), problem.codesAddress(), factorCodes);
        } else {
            call.clear();
        }
        if (call.methods().inverse()) {
            new InverseSolver(problem.sizes(), gpu.limits()).solve(call);
        }
        if (call.methods().partitioned()) {
            new PartitionedSolver(call).solve();
        }
        SequentialSolver.of(problem.sizes(), problem.sideBySide(), gpu.limits()).solve(call);
        long findings = problem.system().pivoted() ? workspace.findings() : 0;
        new Hearing(problem.codesAddress(), factorCodes, findings, workspace.pending(), allowsSingular)
                .settle(gpu, Docket.of(problem.system(), problem.transposed(), problem.x()), workspace.scratch());
    }

    @Override
    public long workspaceBytes(Shape shape) {
        long lines = (long) shape.count() * shape.columns();
        if (lines == 0 || shape.order() == 0) {
            return 0;
        }
        Sizes open = new Sizes(shape.type(), shape.halfBandwidth(), shape.order(), lines, false, shape.pivoted());
        Sizes periodic = new Sizes(shape.type(), 1, shape.order(), lines, true, shape.pivoted());
        // A periodic system counts as five diagonals.
        return Math.max(
                inAnyLayout(shape.count(), open),
                shape.halfBandwidth() == 1 ? 0 : inAnyLayout(shape.count(), periodic));
    }

    private long inAnyLayout(int matrices, Sizes sizes) {
        return Math.max(workspaceBytes(matrices, sizes, false), workspaceBytes(matrices, sizes, true));
    }

    private long workspaceBytes(int matrices, Sizes sizes, boolean sideBySide) {
        Methods methods = Methods.of(sizes, gpu.limits());
        Docket.Band band = Docket.Band.of(sizes.type(), sizes.order(), sizes.halfBandwidth(), sizes.periodic());
        long dominant = methods.dominant() ? DominantSolver.scratchBytes(sizes, sideBySide, gpu.limits()) : 0;
        long partitioned = methods.partitioned() ? PartitionedSolver.scratchBytes(sizes) : 0;
        long sequential = SequentialSolver.of(sizes, sideBySide, gpu.limits()).scratchBytes();
        long referee = sizes.pivoted() ? Hearing.scratchBytes(gpu.limits(), band, sizes.lines()) : 0;
        return Workspace.at(0, matrices, sizes, methods).scratch()
                + Math.max(Math.max(dominant, partitioned), Math.max(sequential, referee));
    }

    static long aligned(long bytes) {
        return Math.ceilDiv(bytes, ALIGNMENT) * ALIGNMENT;
    }
}
