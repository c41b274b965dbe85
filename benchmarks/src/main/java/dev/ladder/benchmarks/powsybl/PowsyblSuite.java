package dev.ladder.benchmarks.powsybl;

import com.powsybl.contingency.Contingency;
import com.powsybl.ieeecdf.converter.IeeeCdfNetworkFactory;
import com.powsybl.iidm.network.Bus;
import com.powsybl.iidm.network.Network;
import com.powsybl.loadflow.LoadFlow;
import com.powsybl.loadflow.LoadFlowParameters;
import com.powsybl.math.matrix.MatrixFactory;
import com.powsybl.math.matrix.SparseMatrixFactory;
import com.powsybl.openloadflow.OpenLoadFlowProvider;
import com.powsybl.openloadflow.graph.EvenShiloachGraphDecrementalConnectivityFactory;
import com.powsybl.openloadflow.sa.OpenSecurityAnalysisProvider;
import com.powsybl.security.PostContingencyComputationStatus;
import com.powsybl.security.SecurityAnalysis;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.data.Buffer;
import dev.ladder.powsybl.LadderMatrixFactory;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Whole PowSyBl runs, on Ladder and on PowSyBl's own native KLU. */
public final class PowsyblSuite implements Suite {
    private static final double EPSILONS = 1e5;

    @Override
    public void run(Report report) {
        report.table("PowSyBl", "Whole runs of Open Load Flow, of which the solver is a small part.");
        // PowSyBl's own code needs many runs to warm up, so the first row takes the longest ones.
        race(
                report,
                "Security analysis, every line, IEEE 118",
                IeeeCdfNetworkFactory::create118,
                PowsyblSuite::outages);
        List<Supplier<Network>> grids = List.of(
                IeeeCdfNetworkFactory::create14,
                IeeeCdfNetworkFactory::create57,
                IeeeCdfNetworkFactory::create118,
                IeeeCdfNetworkFactory::create300);
        for (Supplier<Network> grid : grids.reversed()) {
            long buses = grid.get().getBusView().getBusStream().count();
            race(report, "AC load flow, IEEE " + buses, grid, (network, factory) -> loadFlow(network, factory, false));
            race(report, "DC load flow, IEEE " + buses, grid, (network, factory) -> loadFlow(network, factory, true));
        }
    }

    private static void race(
            Report report, String work, Supplier<Network> grid, BiFunction<Network, MatrixFactory, double[]> study) {
        if (!report.wants(work)) {
            return;
        }
        Network ours = grid.get();
        Network theirs = grid.get();
        double[][] results = new double[2][];
        Runnable onLadder = () -> results[0] = study.apply(ours, new LadderMatrixFactory());
        Runnable onKlu = () -> results[1] = study.apply(theirs, new SparseMatrixFactory());
        onLadder.run();
        onKlu.run();
        Samples.requireClose(work, Buffer.wrap(results[0]), Buffer.wrap(results[1]), EPSILONS);
        report.row(work, Race.run(List.of(Candidate.of("Ladder", onLadder), Candidate.of("KLU", onKlu))));
    }

    /** Returns the bus angles. */
    private static double[] loadFlow(Network network, MatrixFactory factory, boolean dc) {
        new LoadFlow.Runner(new OpenLoadFlowProvider(factory)).run(network, new LoadFlowParameters().setDc(dc));
        return network.getBusView().getBusStream().mapToDouble(Bus::getAngle).toArray();
    }

    /** Returns 1 for each outage that converged, else 0. */
    private static double[] outages(Network network, MatrixFactory factory) {
        List<Contingency> lines = network.getLineStream()
                .map(line -> Contingency.line(line.getId()))
                .toList();
        var provider =
                new OpenSecurityAnalysisProvider(factory, new EvenShiloachGraphDecrementalConnectivityFactory<>());
        return new SecurityAnalysis.Runner(provider)
                .run(network, lines).getResult().getPostContingencyResults().stream()
                        .mapToDouble(result -> result.getStatus() == PostContingencyComputationStatus.CONVERGED ? 1 : 0)
                        .toArray();
    }
}
