package dev.ladder.benchmarks.block;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.benchmarks.block.BlockProblem.Way;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.HostFloor;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.benchmarks.harness.Timing;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.util.List;

/** All threads against one. It needs no peers. */
public final class BlockThreadsSuite implements Suite {
    private static final int DIAGONAL_BYTES_PER_THREAD = 1 << 23;

    private final int threads = Runtime.getRuntime().availableProcessors();

    @Override
    public void run(Report report) {
        HostFloor floor = HostFloor.measure();
        report.table(
                "Block tridiagonal on " + threads + " threads",
                "The pivoted solve; time per system of 64 blocks. The floor is one thread's: " + floor + ".");
        for (int size : new int[] {4, 8, 32, 64}) {
            measure(report, floor, ElementType.FLOAT64, size);
        }
        for (ElementType<? extends Scalar> type : Samples.TYPES.subList(1, Samples.TYPES.size())) {
            measure(report, floor, type, 8);
        }
    }

    private <T extends Scalar> void measure(Report report, HostFloor floor, ElementType<T> type, int size) {
        String work = "nb = " + size + ", " + type;
        if (!report.wants(work)) {
            return;
        }
        int count = threads * (DIAGONAL_BYTES_PER_THREAD / (size * size * BlockProblem.BLOCKS * type.bytes()));
        BlockProblem<T> problem = BlockProblem.of(type, size, BlockProblem.BLOCKS, count);
        try (Context one = Context.cpu(1);
                Context all = Context.cpu(threads);
                BatchStatus status = one.newStatus(count)) {
            Buffer<T> sides = one.copyOf(problem.x());
            Runnable reset = () -> problem.x().copyFrom(sides);
            Runnable alone = problem.call(Way.PIVOTED, one, status);
            Runnable together = problem.call(Way.PIVOTED, all, status);
            alone.run();
            Buffer<T> solution = one.copyOf(problem.x());
            reset.run();
            together.run();
            Samples.requireClose(work, problem.x(), solution, 0);
            List<Timing> timings = Race.run(
                    List.of(new Candidate("Ladder", reset, together), new Candidate("one thread", reset, alone)));
            report.row(
                    work,
                    timings.stream().map(timing -> timing.per(count)).toList(),
                    floor.seconds(problem.bytes(3, 2)) / count);
        }
    }
}
