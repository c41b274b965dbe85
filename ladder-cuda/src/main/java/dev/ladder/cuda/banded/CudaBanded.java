package dev.ladder.cuda.banded;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedKernels;
import dev.ladder.internal.backend.BandedSystem;
import dev.ladder.internal.backend.Referee;

/**
 * Offers each matrix to the {@link Methods} that suit the shape, fastest first. A method writes nothing for a matrix
 * that it doubts, and leaves a finding on the card for the next, so the host never waits to decide.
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
        run(new BandedProblem(system, transposed, x, codes.deviceAddress()));
    }

    @Override
    public <T> Factors<T> factor(BandedSystem<T> system, boolean transposed, Buffer<Int32> codes, Referee<T> referee) {
        // Finding the codes first leaves nothing to free if it fails.
        run(new BandedProblem(system, transposed, null, codes.deviceAddress()));
        return new StoredDiagonals<>(gpu, this, system, transposed, referee);
    }

    private void run(BandedProblem problem) {
        Sizes sizes = problem.sizes();
        Methods methods = Methods.of(sizes);
        int matrices = problem.system().count();
        synchronized (gpu) {
            long findings = gpu.workspace(findingsBytes(matrices, sizes) + scratchBytes(sizes, problem.sideBySide()));
            Call call = new Call(gpu, problem, methods, findings, findings + findingsBytes(matrices, sizes));
            if (methods.dominant() && problem.system().pivoted()) {
                DominantSolver.screen(call);
            } else {
                gpu.fill(findings, (byte) 0, (long) matrices * Integer.BYTES);
                gpu.fill(problem.codesAddress(), (byte) 0, (long) matrices * Integer.BYTES);
            }
            if (methods.dominant()) {
                new DominantSolver(call).solve();
            }
            if (methods.partitioned()) {
                new PartitionedSolver(call).solve();
            }
            SequentialSolver.of(sizes, problem.sideBySide(), gpu.device()).solve(call);
        }
    }

    @Override
    public long workspaceBytes(Shape shape) {
        long lines = (long) shape.count() * shape.columns();
        if (lines == 0 || shape.order() == 0) {
            return 0;
        }
        long open =
                workspaceBytes(shape.count(), new Sizes(shape.type(), shape.width() / 2, shape.order(), lines, false));
        // A periodic system counts as five diagonals.
        return shape.width() == 3
                ? open
                : Math.max(open, workspaceBytes(shape.count(), new Sizes(shape.type(), 1, shape.order(), lines, true)));
    }

    private long workspaceBytes(int matrices, Sizes sizes) {
        return findingsBytes(matrices, sizes) + Math.max(scratchBytes(sizes, false), scratchBytes(sizes, true));
    }

    private static long findingsBytes(int matrices, Sizes sizes) {
        long doubts = Methods.of(sizes).partitioned() ? sizes.lines() : 0;
        return aligned((matrices + doubts) * Integer.BYTES);
    }

    static long aligned(long bytes) {
        return Math.ceilDiv(bytes, ALIGNMENT) * ALIGNMENT;
    }

    private long scratchBytes(Sizes sizes, boolean sideBySide) {
        Methods methods = Methods.of(sizes);
        long dominant = methods.dominant() ? DominantSolver.scratchBytes(sizes, sideBySide, gpu.device()) : 0;
        long partitioned = methods.partitioned() ? PartitionedSolver.scratchBytes(sizes) : 0;
        long sequential = SequentialSolver.of(sizes, sideBySide, gpu.device()).scratchBytes();
        return Math.max(Math.max(dominant, partitioned), sequential);
    }
}
