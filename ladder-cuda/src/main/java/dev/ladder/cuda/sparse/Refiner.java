package dev.ladder.cuda.sparse;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.schedule.SubstitutionSchedule;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.backend.sparse.Refinement;

/**
 * Iterative refinement of all systems at once. Each system decides for itself when to stop; after each step, the host
 * reads whether any goes on.
 *
 * <p>The backward error goes by the largest unknown and misses errors in far smaller ones. So a first solution is also
 * corrected if its factors are rough, or if any row's residual is large beside the row's own terms, which no choice of
 * units changes (Oettli and Prager, Numer. Math. 6, 1964; Skeel, Math. Comp. 35, 1980).
 */
final class Refiner {
    /** The size of {@code Progress} in {@code sparse_vectors.cu}. */
    private static final int PROGRESS_BYTES = 32;

    private static final Substitution.Room ROOM =
            new Substitution.Room(SubstitutionSchedule.VECTORS + 1, PROGRESS_BYTES);

    private final Gpu gpu;
    private final Refinement refinement;
    private final double epsilon;
    private final long memberVerdicts;
    private final long roughMarks;
    private final Buffer<Int32> wantedStep;

    /** The addresses of {@code Equations} in {@code sparse_vectors.cu}. */
    record Equations(long starts, long entries, long unknowns) {}

    /** @param roughMarks the address of {@link Screening#roughMarks}, or 0 if there are none */
    Refiner(DeviceArrays arrays, ElementType<?> type, EntryMap entries, long memberVerdicts, long roughMarks) {
        this.gpu = arrays.gpu;
        this.refinement = Refinement.of(type, entries);
        this.epsilon = type.epsilon();
        this.roughMarks = roughMarks;
        this.memberVerdicts = memberVerdicts;
        this.wantedStep = arrays.allocate(ElementType.INT32, 1);
    }

    void solve(Substitution.Route route, Equations equations, Operand<?> x, Buffer<Int32> verdicts) {
        Substitution.forEach(gpu, route, x, ROOM, substitution -> {
            gpu.fill(substitution.extras, (byte) 0, (long) PROGRESS_BYTES * substitution.work.members());
            gpu.clear(wantedStep);
            int step = 0;
            do {
                int present = step++;
                gpu.launchTogether(() -> improve(substitution, equations, present));
            } while (step <= Refinement.MOST_CORRECTIONS && wantedStep.toIntArray()[0] == step);
            substitution
                    .launchOnSides("storeRefined", 1, route.out())
                    .integer(memberVerdicts)
                    .integer(substitution.extras)
                    .real(refinement.acceptable())
                    .pointer(verdicts)
                    .run();
        });
    }

    private void improve(Substitution substitution, Equations equations, int step) {
        substitution.substitute();
        substitution
                .launch("correct", 1)
                .integer(substitution.order)
                .struct(substitution.route.out().words())
                .flag(step == 0)
                .integer(substitution.extras)
                .run();
        substitution
                .launchOnSides("residual", Packs.TEAM, substitution.route.in())
                .flag(substitution.work.isAwaited())
                .struct(substitution.route.factors().words())
                .struct(equations.starts(), equations.entries(), equations.unknowns())
                .real(refinement.termShare())
                .integer(substitution.extras)
                .run();
        gpu.launch(Kernel.of("sparse_vectors.cu", "judge"))
                .grid(Math.ceilDiv(substitution.work.members(), Packs.THREADS))
                .block(Packs.THREADS)
                .integer(substitution.extras)
                .integer(substitution.work.members())
                .integer(roughMarks)
                .integer(substitution.route.factors().members())
                .real(step == 0 ? Refinement.SUFFICIENT * epsilon : refinement.target())
                .integer(step)
                .pointer(wantedStep)
                .run();
    }
}
