package dev.ladder.benchmarks.block;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.benchmarks.block.BlockProblem.Way;
import dev.ladder.benchmarks.harness.Blas;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.benchmarks.harness.Timing;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Factor and solve on one thread, against loops of LAPACK calls and against MKL's compact routines. */
public final class BlockSuite implements Suite {
    private static final List<Integer> SIZES = List.of(4, 8, 32, 64);
    private static final int DIAGONAL_BYTES = 1 << 22;
    private static final int LARGEST_COMPACT = 8;

    /** Does nothing under any name. A loop over it times what calling from Java adds to a peer. */
    private static final NativeLibrary IDLE = new NativeLibrary(
            "calls", _ -> Linker.nativeLinker().defaultLookup().find("labs"));

    @Override
    public void run(Report report) {
        report.table(
                "Block tridiagonal",
                "One thread; time per system of 64 blocks, in a strided batch of about 12 MiB, dominant unless named"
                        + " otherwise. The loops are of getrf,"
                        + " getrs and gemm, less the cost of calling them from Java. The compact routines pack the"
                        + " blocks and unpack only the solution, as Ladder's one call does.");
        for (ElementType<? extends Scalar> type : Samples.TYPES) {
            for (int size : SIZES) {
                measureDominant(report, type, size);
            }
        }
        for (CheckedKind kind : CheckedKind.values()) {
            for (int size : SIZES) {
                String work = "nb = " + size + ", " + ElementType.FLOAT64 + ", " + kind.label;
                if (report.wants(work)) {
                    var problem = kind.problem(size, BlockProblem.BLOCKS, count(ElementType.FLOAT64, size));
                    measure(report, work, problem, List.of(Way.PIVOTED), kind.epsilons);
                }
            }
        }
    }

    private static int count(ElementType<?> type, int size) {
        return Math.max(1, DIAGONAL_BYTES / (size * size * BlockProblem.BLOCKS * type.bytes()));
    }

    private static <T extends Scalar> void measureDominant(Report report, ElementType<T> type, int size) {
        String work = "nb = " + size + ", " + type;
        if (report.wants(work)) {
            List<Way> ways = type.equals(ElementType.FLOAT64) ? List.of(Way.values()) : List.of(Way.UNPIVOTED);
            measure(report, work, BlockProblem.of(type, size, BlockProblem.BLOCKS, count(type, size)), ways, 64);
        }
    }

    private static <T extends Scalar> void measure(
            Report report, String work, BlockProblem<T> original, List<Way> ways, double epsilons) {
        int count = original.count();
        try (Arena arena = Arena.ofConfined();
                Context context = Context.cpu(1);
                BatchStatus status = context.newStatus(count)) {
            BlockProblem<T> ours = original.map(count, context::copyOf);
            BlockProblem<T> theirs = original.map(count, buffer -> Samples.nativeCopy(arena, buffer));
            ours.call(Way.PIVOTED, context, status).run();
            Buffer<T> solution = context.copyOf(ours.x());
            List<Candidate> candidates = new ArrayList<>();
            for (Way way : ways) {
                candidates.add(checked(way.label, ours.call(way, context, status), ours, original, solution, epsilons));
            }
            List<NativeLibrary> libraries = Blas.all();
            for (NativeLibrary blas : libraries) {
                candidates.add(checked(
                        blas.name(), new LapackLoop(blas, arena, theirs), theirs, original, solution, epsilons));
            }
            candidates.add(Candidate.of(IDLE.name(), new LapackLoop(IDLE, arena, theirs)));
            Optional<NativeLibrary> compact =
                    Blas.mkl().filter(_ -> original.size() <= LARGEST_COMPACT && ways.contains(Way.UNPIVOTED));
            compact.ifPresent(mkl -> candidates.add(
                    checked("MKL compact", new CompactLoop(mkl, arena, theirs), theirs, original, solution, epsilons)));

            List<Timing> timings = Race.run(candidates).stream()
                    .map(timing -> timing.per(count))
                    .toList();
            double calls = timings.get(ways.size() + libraries.size()).seconds();
            for (int i = 0; i < ways.size(); i++) {
                List<Timing> row = new ArrayList<>(List.of(timings.get(i)));
                timings.subList(ways.size(), ways.size() + libraries.size())
                        .forEach(loop -> row.add(new Timing(loop.name(), loop.seconds() - calls)));
                report.row(work + ", " + ways.get(i).label, row);
            }
            if (compact.isPresent()) {
                report.row(
                        work + ", " + Way.UNPIVOTED.label + ", against compact",
                        List.of(timings.get(ways.indexOf(Way.UNPIVOTED)), timings.getLast()));
            }
        }
    }

    private static <T extends Scalar> Candidate checked(
            String name,
            Runnable call,
            BlockProblem<T> problem,
            BlockProblem<T> original,
            Buffer<T> solution,
            double epsilons) {
        problem.restore(original);
        call.run();
        Samples.requireClose(name, problem.x(), solution, epsilons);
        return new Candidate(name, () -> problem.restore(original), call);
    }
}
