package dev.ladder.cuda.banded;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Launch;

/** A problem with its work space. */
record Call(Gpu gpu, BandedProblem problem, Methods methods, Workspace workspace) {
    /** What the methods note for each other, and then the scratch memory that they use in turn. */
    record Workspace(long findings, long doubts, long pending, long scratch) {
        static Workspace at(long address, int matrices, Sizes sizes, Methods methods) {
            long doubts = address + CudaBanded.aligned((long) matrices * Integer.BYTES);
            long pending = doubts + (methods.partitioned() ? sizes.lines() * Long.BYTES : 0);
            return new Workspace(
                    address, doubts, pending, CudaBanded.aligned(pending + (sizes.pivoted() ? sizes.lines() : 0)));
        }
    }

    Launch launch(Kernel kernel) {
        return problem.launch(gpu, kernel, methods, workspace);
    }

    long scratchAddress() {
        return workspace.scratch();
    }

    /** Gives the findings and the codes their first values. */
    void clear() {
        long bytes = (long) problem.system().count() * Integer.BYTES;
        gpu.fill(workspace.findings(), (byte) 0, bytes);
        gpu.fill(problem.codesAddress(), (byte) 0, bytes);
    }
}
