package dev.ladder.cuda.banded;

import static dev.ladder.cuda.banded.BandedProblem.bit;
import static dev.ladder.cuda.runtime.Launch.VIEW_WORDS;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Launch;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedKernels.TridiagonalStep;
import java.nio.LongBuffer;

/** Launches {@code banded_step.cu}: once to judge the matrices, and again to take the steps if all have passed. */
final class DominantStepper {
    private final Gpu gpu;
    private final TridiagonalStep<?> step;
    private final Buffer<Int32> codes;
    private final BandedProblem a;
    private final BandedProblem b;
    private final Tiling tiling;

    DominantStepper(Gpu gpu, TridiagonalStep<?> step, Buffer<Int32> codes) {
        this.gpu = gpu;
        this.step = step;
        this.codes = codes;
        this.a = new BandedProblem(step.a(), step.aIsTransposed(), step.result(), codes.deviceAddress());
        this.b = new BandedProblem(step.b(), step.bIsTransposed(), step.x(), 0);
        this.tiling = Tiling.ofSteps(a.sizes(), a.sideBySide(), gpu.limits());
    }

    /** Waits, and returns whether the steps were taken. */
    boolean run() {
        if (tiling.tiles() > 1) {
            return false;
        }
        try (Buffer<Int32> finding = gpu.allocate(ElementType.INT32, 1)) {
            gpu.clear(finding);
            gpu.clear(codes);
            launch(Math.max(step.a().count(), step.b().count()), 0, finding);
            launch(a.sizes().lines(), step.steps(), finding);
            return finding.toIntArray()[0] == 0;
        }
    }

    private void launch(long lines, int steps, Buffer<Int32> finding) {
        Sizes sizes = a.sizes();
        Tiling.Footprint footprint = tiling.forSteps();
        long tasks = Math.ceilDiv(lines, tiling.teamsPerBlock());
        Methods methods = Methods.of(sizes, gpu.limits());
        Call.Workspace workspace = new Call.Workspace(finding.deviceAddress(), 0, 0, 0);
        Launch launch = gpu.launch(Kernel.of("banded_step.cu", "stepDominant", sizes.type(), sizes.periodic()));
        Operand<?> source = step.c();
        LongBuffer words = LongBuffer.allocate(VIEW_WORDS + 2)
                .put(source == null ? new long[VIEW_WORDS] : launch.viewWords(source))
                .put(bit(source != null && source.count() == 1))
                .put(steps);
        launch.grid(Math.min(tasks, tiling.residentBlocks(footprint, gpu.limits())))
                .block(tiling.threads())
                .shared(footprint.sharedBytes())
                .struct(a.words(launch, methods, workspace))
                .struct(b.words(launch, methods, workspace))
                .struct(tiling.words(a.sidesPerMatrix(), tasks, a.sideBySide(), footprint))
                .struct(words.array())
                .run();
    }
}
