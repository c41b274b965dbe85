package dev.ladder.cuda.sparse;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Refinement;
import dev.ladder.internal.schedule.Substitution;

/**
 * Iterative refinement of all systems at once. Each system decides for itself when to stop; after each step, the host
 * reads whether any goes on.
 */
final class Refiner {
    /** The size of {@code Progress} in {@code sparse_vectors.cu}. */
    private static final int PROGRESS_BYTES = 32;

    private static final Sweep.Room ROOM = new Sweep.Room(Substitution.VECTORS + 1, PROGRESS_BYTES);

    private final Gpu gpu;
    private final Refinement refinement;
    private final long memberVerdicts;
    private final Buffer<Int32> wantedStep;

    /** The addresses of {@code Equations} in {@code sparse_vectors.cu}. */
    record Equations(long starts, long entries, long unknowns) {}

    Refiner(DeviceArrays arrays, Refinement refinement, long memberVerdicts) {
        this.gpu = arrays.gpu;
        this.refinement = refinement;
        this.memberVerdicts = memberVerdicts;
        this.wantedStep = arrays.allocate(ElementType.INT32, 1);
    }

    void solve(Sweep.Route route, Equations equations, Operand<?> x, Buffer<Int32> verdicts) {
        Sweep.forEach(gpu, route, x, ROOM, sweep -> {
            gpu.fill(sweep.extras, (byte) 0, (long) PROGRESS_BYTES * sweep.work.members());
            gpu.clear(wantedStep);
            int step = 0;
            do {
                improve(sweep, equations, step++);
            } while (step <= Refinement.MOST_CORRECTIONS && wantedStep.toIntArray()[0] == step);
            sweep.launchOnSides("storeRefined", 1, route.out())
                    .integer(memberVerdicts)
                    .integer(sweep.extras)
                    .real(refinement.acceptable())
                    .pointer(verdicts)
                    .run();
        });
    }

    private void improve(Sweep sweep, Equations equations, int step) {
        sweep.substitute();
        sweep.launch("correct", 1)
                .integer(sweep.order)
                .struct(sweep.route.out().words())
                .flag(step == 0)
                .integer(sweep.extras)
                .run();
        sweep.launchOnSides("residual", Packs.TEAM, sweep.route.in())
                .flag(sweep.work.isAwaited())
                .struct(sweep.route.factors().words())
                .struct(equations.starts(), equations.entries(), equations.unknowns())
                .integer(sweep.extras)
                .run();
        gpu.launch(Kernel.of("sparse_vectors.cu", "judge"))
                .grid(Math.ceilDiv(sweep.work.members(), Packs.THREADS))
                .block(Packs.THREADS)
                .integer(sweep.extras)
                .integer(sweep.work.members())
                .real(refinement.target())
                .integer(step)
                .pointer(wantedStep)
                .run();
    }
}
