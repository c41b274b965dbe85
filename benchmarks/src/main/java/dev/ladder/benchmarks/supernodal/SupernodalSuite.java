package dev.ladder.benchmarks.supernodal;

import dev.ladder.Context;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Matrices;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.io.MatrixMarket;
import dev.ladder.sparse.SparseFactorization;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Refactorization with heavy fill: time against PARDISO and CHOLMOD, threads, fill and retained memory. */
public final class SupernodalSuite implements Suite {
    private static final String SIZES_HEADER = """
            | Matrix | Ladder's fill | Against | Retained memory | Over 12 bytes per entry |
            |---|---|---|---|---|
            """;

    @Override
    public void run(Report report) throws IOException {
        report.table("Supernodal refactorization", "Double; one thread unless stated; guard on; peers' defaults.");
        List<String> sizes = new ArrayList<>();
        compare(report, "wang4", Method.LU, sizes);
        compare(report, "bcsstk16", Method.CHOLESKY, sizes);
        compare(report, "bcsstk24", Method.CHOLESKY, sizes);
        if (!sizes.isEmpty()) {
            report.text(SIZES_HEADER + String.join("\n", sizes));
        }
    }

    private static void compare(Report report, String name, Method method, List<String> sizes) throws IOException {
        String work = name + ", " + method;
        if (!report.wants(work)) {
            return;
        }
        SparseMatrix<Float64> matrix = MatrixMarket.readSparse(Matrices.path(name));
        double[] values = matrix.values().toDoubleArray();
        List<Peer> peers = method.peers(matrix);
        try (Context one = Context.cpu(1);
                Context all = Context.cpu()) {
            SparseFactorization<Float64> threaded = method.factor(all, matrix);
            long before = Checks.liveBytes();
            SparseFactorization<Float64> ours = method.factor(one, matrix);
            long retained = Checks.liveBytes() - before;

            List<Candidate> candidates = new ArrayList<>(List.of(Candidate.of("Ladder", () -> ours.refactor(values))));
            peers.forEach(peer -> candidates.add(Candidate.of(peer.name(), peer::refactor)));
            report.row(work, Race.run(candidates));
            report.row(
                    work + ", " + Runtime.getRuntime().availableProcessors() + " threads",
                    Race.run(List.of(
                            Candidate.of("Ladder", () -> threaded.refactor(values)),
                            Candidate.of("one thread", () -> ours.refactor(values)))));

            Checks.requireSolves("Ladder", matrix, ours::solve);
            Checks.requireSolves("Ladder on threads", matrix, threaded::solve);
            peers.forEach(peer -> Checks.requireSolves(peer.name(), matrix, peer::solve));
            sizes.add(sizeRow(work, ours.factorEntries(), peers, retained));
        } finally {
            peers.forEach(Peer::close);
        }
    }

    private static String sizeRow(String work, long fill, List<Peer> peers, long retained) {
        String against = peers.stream()
                .map(peer -> String.format(Locale.ROOT, "%s %,d", peer.name(), peer.fill()))
                .collect(Collectors.joining("; "));
        return String.format(
                Locale.ROOT,
                "| %s | %,d | %s | %.1f MB | %s |",
                work,
                fill,
                against,
                retained / 1e6,
                Report.ratio((double) retained / (fill * (Double.BYTES + Integer.BYTES))));
    }
}
