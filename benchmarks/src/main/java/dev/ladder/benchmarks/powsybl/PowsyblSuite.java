package dev.ladder.benchmarks.powsybl;

import com.powsybl.ieeecdf.converter.IeeeCdfNetworkFactory;
import com.powsybl.iidm.network.Network;
import com.powsybl.math.matrix.MatrixFactory;
import com.powsybl.math.matrix.SparseMatrixFactory;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.benchmarks.harness.Timing;
import dev.ladder.data.Buffer;
import dev.ladder.powsybl.LadderMatrixFactory;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** PowSyBl runs, whole and in the solver, on Ladder and on PowSyBl's own native KLU. */
public final class PowsyblSuite implements Suite {
    private static final double EPSILONS = 1e5;
    private static final double LARGE_EPSILONS = 1e7;
    private static final String LARGE_GRID = "case9241pegase";
    private static final int OUTAGES = 20;

    private interface Study {
        double[] run(Network network, MatrixFactory factory);
    }

    @Override
    public void run(Report report) {
        report.table("PowSyBl", "Whole runs of Open Load Flow, of which the solver is a small part.");
        // PowSyBl's own code needs many runs to warm up, so the first row takes the longest ones.
        race(
                report,
                "Security analysis, every line, IEEE 118",
                IeeeCdfNetworkFactory::create118,
                (network, factory) -> GridStudies.outages(network, factory, network.getLineCount()));
        List<Supplier<Network>> grids = List.of(
                IeeeCdfNetworkFactory::create14,
                IeeeCdfNetworkFactory::create57,
                IeeeCdfNetworkFactory::create118,
                IeeeCdfNetworkFactory::create300);
        for (Supplier<Network> grid : grids.reversed()) {
            long buses = grid.get().getBusView().getBusStream().count();
            race(
                    report,
                    "AC load flow, IEEE " + buses,
                    grid,
                    (network, factory) -> GridStudies.loadFlow(network, factory, false));
            race(
                    report,
                    "DC load flow, IEEE " + buses,
                    grid,
                    (network, factory) -> GridStudies.loadFlow(network, factory, true));
        }
        solverTimes(report);
    }

    private static void race(Report report, String work, Supplier<Network> grid, Study study) {
        if (!report.wants(work)) {
            return;
        }
        Network ours = grid.get();
        Network theirs = grid.get();
        double[][] results = new double[2][];
        Runnable onLadder = () -> results[0] = study.run(ours, new LadderMatrixFactory());
        Runnable onKlu = () -> results[1] = study.run(theirs, new SparseMatrixFactory());
        onLadder.run();
        onKlu.run();
        Samples.requireClose(work, Buffer.wrap(results[0]), Buffer.wrap(results[1]), EPSILONS);
        report.row(work, Race.run(List.of(Candidate.of("Ladder", onLadder), Candidate.of("KLU", onKlu))));
    }

    private static void solverTimes(Report report) {
        report.table(
                "PowSyBl's solver",
                "Time in `decomposeLU` and its decompositions during warm runs of Open Load Flow on " + LARGE_GRID
                        + ". Each run has a new factory, unless the row says otherwise.");
        Study ac = (network, factory) -> GridStudies.loadFlow(network, factory, false);
        timeSolver(report, "AC load flow, 9241 buses", 9, LadderMatrixFactory::new, ac);
        MatrixFactory kept = new LadderMatrixFactory();
        timeSolver(report, "AC load flow with a kept factory, 9241 buses", 5, () -> kept, ac);
        timeSolver(
                report,
                "N-1 of " + OUTAGES + " lines, 9241 buses",
                3,
                LadderMatrixFactory::new,
                (network, factory) -> GridStudies.outages(network, factory, OUTAGES));
        timeSolver(
                report,
                "500 PTDF columns, 9241 buses",
                11,
                LadderMatrixFactory::new,
                (network, factory) -> GridStudies.transferFactors(network, factory, 500));
    }

    /** Takes the medians of so many runs in turn, after as many to warm up. */
    private static void timeSolver(Report report, String work, int runs, Supplier<MatrixFactory> ladder, Study study) {
        if (!report.wants(work)) {
            return;
        }
        Network ours = MatpowerGrid.read(LARGE_GRID);
        Network theirs = MatpowerGrid.read(LARGE_GRID);
        double[] ourSeconds = new double[runs];
        double[] theirSeconds = new double[runs];
        for (int run = 0; run < 2 * runs; run++) {
            TimedFactory onLadder = new TimedFactory(ladder.get());
            TimedFactory onKlu = new TimedFactory(new SparseMatrixFactory());
            Samples.requireClose(
                    work,
                    Buffer.wrap(study.run(ours, onLadder)),
                    Buffer.wrap(study.run(theirs, onKlu)),
                    LARGE_EPSILONS);
            ourSeconds[run % runs] = onLadder.seconds();
            theirSeconds[run % runs] = onKlu.seconds();
        }
        Arrays.sort(ourSeconds);
        Arrays.sort(theirSeconds);
        report.row(
                work, List.of(new Timing("Ladder", ourSeconds[runs / 2]), new Timing("KLU", theirSeconds[runs / 2])));
    }
}
