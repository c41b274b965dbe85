package dev.ladder.benchmarks.rotation;

import dev.ladder.Context;
import dev.ladder.benchmarks.harness.Blas;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.HostFloor;
import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;

/** Batched rotm against a loop of BLAS calls. A call from Java costs about a hundredth of a member's time. */
public final class RotationSuite implements Suite {
    private static final int LENGTH = 2048;
    private static final int COUNT = 8192;

    @Override
    public void run(Report report) {
        HostFloor floor = HostFloor.measure();
        report.table("Rotations", "One thread unless stated; " + COUNT + " members of " + LENGTH + "; " + floor + ".");
        rotm(report, floor, ElementType.FLOAT64);
        rotm(report, floor, ElementType.FLOAT32);
    }

    private static <T extends Scalar> void rotm(Report report, HostFloor floor, ElementType<T> type) {
        String work = "rotm, strided batch, " + type;
        if (!report.wants(work)) {
            return;
        }
        try (Arena arena = Arena.ofShared();
                Context one = Context.cpu(1);
                Context all = Context.cpu()) {
            RotmProblem<T> ours = RotmProblem.of(type, LENGTH, COUNT);
            List<Candidate> candidates = new ArrayList<>(List.of(Candidate.of("Ladder", () -> ours.apply(one))));
            for (NativeLibrary blas : Blas.all()) {
                RotmProblem<T> theirs = ours.map(buffer -> Samples.nativeCopy(arena, buffer));
                Runnable loop = loop(blas, theirs);
                loop.run();
                ours.apply(one);
                Samples.requireClose(work, ours.x(), theirs.x(), 8);
                Samples.requireClose(work, ours.y(), theirs.y(), 8);
                candidates.add(Candidate.of(blas.name(), loop));
            }
            double least = floor.seconds(4.0 * LENGTH * COUNT * type.bytes());
            report.row(work, Race.run(candidates), least);
            report.row(
                    work + ", " + Runtime.getRuntime().availableProcessors() + " threads",
                    Race.run(List.of(
                            Candidate.of("Ladder", () -> ours.apply(all)),
                            Candidate.of("one thread", () -> ours.apply(one)))),
                    least);
        }
    }

    private static Runnable loop(NativeLibrary blas, RotmProblem<?> problem) {
        int bytes = problem.x().type().bytes();
        NativeLibrary.Function rotm =
                blas.function("cblas_" + Samples.letter(problem.x().type()) + "rotm", 6);
        long x = problem.x().segment().address();
        long y = problem.y().segment().address();
        long param = problem.param().segment().address();
        return () -> {
            for (long member = 0; member < COUNT; member++) {
                rotm.call(
                        LENGTH,
                        x + member * LENGTH * bytes,
                        1,
                        y + member * LENGTH * bytes,
                        1,
                        param + member * 5 * bytes);
            }
        };
    }
}
