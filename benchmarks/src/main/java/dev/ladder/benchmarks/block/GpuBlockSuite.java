package dev.ladder.benchmarks.block;

import static dev.ladder.benchmarks.block.BlockProblem.BLOCKS;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.benchmarks.block.BlockProblem.Way;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Card;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.benchmarks.harness.Timing;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.util.List;

/** Block tridiagonal kernels against loops of cuBLAS calls, the memory floor and the CPU. */
public final class GpuBlockSuite implements Suite {
    /** Distinct systems, which repeat to fill a batch. */
    private static final int PERIOD = 4;

    private static final int LONG_BLOCKS = 4096;

    @Override
    public void run(Report report) {
        try (Card card = new Card()) {
            compileInParallel(report);
            report.table(
                    "GPU block tridiagonal",
                    card + "; strided batches of 64 blocks unless stated. The peer is a loop of batched getrf, getrs"
                            + " and gemm, without pivoting.");
            for (ElementType<? extends Scalar> type : Samples.TYPES) {
                batch(report, card, type, 4, 16384);
                batch(report, card, type, 8, 16384);
                batch(report, card, type, 32, 1024);
            }
            oneLongSystem(report, card, 8);
            smoother(report, card, 10_000);
            smoother(report, card, 1_000_000);
            new Crossover(card).run(report);
        }
    }

    private static String name(ElementType<?> type, int size) {
        return "nb = " + size + ", " + type;
    }

    private static void compileInParallel(Report report) {
        Samples.TYPES.stream()
                .flatMap(type -> List.of(32, 8, 4).stream().map(size -> BlockProblem.of(type, size, 2, 1)))
                .filter(problem -> report.wants(name(problem.type(), problem.size())))
                .toList()
                .parallelStream()
                .forEach(GpuBlockSuite::compile);
    }

    private static <T extends Scalar> void compile(BlockProblem<T> problem) {
        try (Context gpu = Context.gpu()) {
            problem.map(1, gpu::copyOf)
                    .call(Way.IN_PLACE, gpu, gpu.newStatus(1))
                    .run();
        }
    }

    private static <T extends Scalar> void batch(Report report, Card card, ElementType<T> type, int size, int count) {
        if (!report.wants(name(type, size))) {
            return;
        }
        String work = name(type, size) + ", " + count + " systems, ";
        Context gpu = card.context();
        BlockProblem<T> period = BlockProblem.of(type, size, BLOCKS, PERIOD);
        try (BlockProblem<T> original =
                        period.map(count, buffer -> card.repeat(buffer, buffer.length() * count / PERIOD));
                BlockProblem<T> problem = original.map(count, gpu::copyOf);
                CublasLoop cublas = new CublasLoop(card, problem);
                BatchStatus status = gpu.newStatus(count)) {
            Runnable restore = () -> problem.restore(original);
            cublas.factor();
            cublas.solve();
            Buffer<T> solution = period.x();
            solution.copyFrom(problem.x().slice(0, solution.length()));
            check(work, restore, problem.call(Way.IN_PLACE, gpu, status), problem, solution);

            // The small blocks of the other types stand beside the floor alone.
            int racing = type.equals(ElementType.FLOAT64) || size > 8 ? 2 : 1;
            List<Timing> factor = card.race(List.of(
                            new Candidate("Ladder", restore, () -> problem.factorInPlace(gpu, status)),
                            new Candidate("cuBLAS", restore, cublas::factor))
                    .subList(0, racing));
            Runnable restoreX = () -> problem.x().copyFrom(original.x());
            List<Timing> solve = card.race(List.of(
                            new Candidate("Ladder", restoreX, () -> problem.solveFactored(gpu, status)),
                            new Candidate("cuBLAS", restoreX, cublas::solve))
                    .subList(0, racing));
            Timing peer = sum(factor.getLast(), solve.getLast());
            report.row(work + "factor", factor, card.floorSeconds(problem.bytes(5, 0)));
            report.row(work + "solve", solve, card.floorSeconds(problem.bytes(3, 2)));
            if (size > 8) {
                report.row(
                        work + "factor and solve",
                        List.of(sum(factor.getFirst(), solve.getFirst()), peer),
                        card.floorSeconds(problem.bytes(8, 2)));
            }
            if (type.equals(ElementType.FLOAT64)) {
                Runnable pivoted = problem.call(Way.PIVOTED, gpu, status);
                check(work + "pivoted", restore, pivoted, problem, solution);
                Timing ours = card.race(List.of(new Candidate("Ladder", restoreX, pivoted)))
                        .getFirst();
                report.row(work + Way.PIVOTED.label, List.of(ours, peer), card.floorSeconds(problem.bytes(3, 2)));
            }
        }
    }

    /** The default takes cyclic reduction here, which the format of the factors in place rules out. */
    private static void oneLongSystem(Report report, Card card, int size) {
        String work =
                name(ElementType.FLOAT64, size) + ", one system of " + LONG_BLOCKS + " blocks, " + Way.PIVOTED.label;
        if (!report.wants(work)) {
            return;
        }
        Context gpu = card.context();
        var onHost = BlockProblem.of(ElementType.FLOAT64, size, LONG_BLOCKS, 1);
        try (var original = onHost.map(1, gpu::copyOf);
                var problem = onHost.map(1, gpu::copyOf);
                BatchStatus status = gpu.newStatus(1)) {
            Runnable restore = () -> problem.restore(original);
            Runnable reduced = problem.call(Way.PIVOTED, gpu, status);
            Runnable sequential = problem.call(Way.IN_PLACE, gpu, status);
            sequential.run();
            onHost.x().copyFrom(problem.x());
            check(work, restore, reduced, problem, onHost.x());
            report.row(
                    work,
                    card.race(List.of(
                            new Candidate("Ladder", restore, reduced),
                            new Candidate("sequential, in place", restore, sequential))));
        }
    }

    private static void smoother(Report report, Card card, int steps) {
        String work = "nb = 4, one definite system of " + steps + " blocks, " + Way.PIVOTED.label;
        if (!report.wants(work)) {
            return;
        }
        Context gpu = card.context();
        var onHost = BlockProblem.smoother(steps);
        try (var problem = onHost.map(1, gpu::copyOf);
                var b = gpu.copyOf(onHost.x());
                BatchStatus status = gpu.newStatus(1);
                Context cpu = Context.cpu(1);
                BatchStatus cpuStatus = cpu.newStatus(1)) {
            Runnable restore = () -> problem.x().copyFrom(b);
            Runnable call = problem.call(Way.PIVOTED, gpu, status);
            onHost.call(Way.PIVOTED, cpu, cpuStatus).run();
            check(work, restore, call, problem, onHost.x());
            report.row(
                    work,
                    card.race(List.of(new Candidate("Ladder", restore, call))),
                    card.floorSeconds(problem.bytes(3, 2)));
        }
    }

    private static Timing sum(Timing first, Timing second) {
        return new Timing(first.name(), first.seconds() + second.seconds());
    }

    /** Checks the first and the last period. */
    private static <T extends Scalar> void check(
            String work, Runnable restore, Runnable call, BlockProblem<T> problem, Buffer<T> solution) {
        restore.run();
        call.run();
        long length = solution.length();
        Samples.requireClose(work, problem.x().slice(0, length), solution, 64);
        Samples.requireClose(work, problem.x().slice(problem.x().length() - length, length), solution, 64);
    }
}
