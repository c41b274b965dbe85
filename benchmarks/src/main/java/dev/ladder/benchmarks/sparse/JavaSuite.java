package dev.ladder.benchmarks.sparse;

import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.data.Float64;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.SparseLu;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Ladder's refactorization against the LU factorizations of EJML and ojAlgo. */
public final class JavaSuite implements Suite {
    private static final int TIME_OUT_SECONDS = 2;

    @Override
    public void run(Report report) throws IOException, InterruptedException {
        report.table(
                "Sparse refactor in Java",
                "Double precision, one thread. The peers are given Ladder's ordering, and choose pivots each time.");
        List<String> notes = new ArrayList<>();
        Set<String> retired = new HashSet<>();
        for (String name : Problem.LOW_FILL) {
            if (!report.wants("java, " + name)) {
                continue;
            }
            Problem problem = Problem.read(name);
            SparseLu<Float64> lu = SparseLu.factor(problem.matrix());
            List<Candidate> candidates =
                    new ArrayList<>(List.of(Candidate.of("Ladder", () -> lu.refactor(problem.values()))));
            for (JavaPeers.Peer peer : List.of(JavaPeers.ejml(problem, lu), JavaPeers.ojAlgo(problem, lu))) {
                if (retired.contains(peer.name())) {
                    continue;
                }
                if (!finishesInTime(peer)) {
                    retired.add(peer.name());
                    notes.add(peer.name() + " took over " + TIME_OUT_SECONDS + " s on " + name
                            + ", and was not run on the rest.");
                } else if (problem.backwardError(peer.solve().apply(problem.b()), Transpose.NONE)
                        <= SparseSuite.UNREFINED) {
                    candidates.add(Candidate.of(peer.name(), peer.factor()));
                } else {
                    notes.add(peer.name() + " did not solve " + name + ".");
                }
            }
            report.row("java, " + name, Race.run(candidates));
            problem.check("Ladder", lu.solve(problem.b()), SparseSuite.REFINED);
        }
        report.geometricMean();
        report.text(String.join(" ", notes));
    }

    /** A peer cannot be stopped. One that is late runs on as a daemon, so this suite is the last. */
    private static boolean finishesInTime(JavaPeers.Peer peer) throws InterruptedException {
        return Thread.ofPlatform().daemon().start(peer.factor()).join(Duration.ofSeconds(TIME_OUT_SECONDS));
    }
}
