package dev.ladder.benchmarks.powsybl;

import com.powsybl.contingency.Contingency;
import com.powsybl.contingency.ContingencyContext;
import com.powsybl.iidm.network.Bus;
import com.powsybl.iidm.network.Line;
import com.powsybl.iidm.network.Network;
import com.powsybl.loadflow.LoadFlow;
import com.powsybl.loadflow.LoadFlowParameters;
import com.powsybl.math.matrix.MatrixFactory;
import com.powsybl.openloadflow.OpenLoadFlowProvider;
import com.powsybl.openloadflow.graph.EvenShiloachGraphDecrementalConnectivityFactory;
import com.powsybl.openloadflow.sa.OpenSecurityAnalysisProvider;
import com.powsybl.openloadflow.sensi.OpenSensitivityAnalysisProvider;
import com.powsybl.security.PostContingencyComputationStatus;
import com.powsybl.security.SecurityAnalysis;
import com.powsybl.sensitivity.SensitivityAnalysis;
import com.powsybl.sensitivity.SensitivityAnalysisParameters;
import com.powsybl.sensitivity.SensitivityFactor;
import com.powsybl.sensitivity.SensitivityFunctionType;
import com.powsybl.sensitivity.SensitivityValue;
import com.powsybl.sensitivity.SensitivityVariableType;
import java.util.List;
import java.util.stream.IntStream;

/** Jobs for Open Load Flow, with its default parameters. Each returns numbers by which to compare two solvers. */
final class GridStudies {
    private static final int MONITORED_LINES = 10;

    private GridStudies() {}

    /** Returns the bus angles. */
    static double[] loadFlow(Network network, MatrixFactory factory, boolean dc) {
        var runner = new LoadFlow.Runner(new OpenLoadFlowProvider(factory));
        if (!runner.run(network, new LoadFlowParameters().setDc(dc)).isFullyConverged()) {
            throw new IllegalStateException("the load flow of " + network.getId() + " did not converge");
        }
        return network.getBusView().getBusStream().mapToDouble(Bus::getAngle).toArray();
    }

    /** Loses so many lines, one at a time. Returns 1 for each outage that converged, else 0. */
    static double[] outages(Network network, MatrixFactory factory, int count) {
        List<Contingency> lines = spread(network.getLineStream().toList(), count).stream()
                .map(line -> Contingency.line(line.getId()))
                .toList();
        var provider =
                new OpenSecurityAnalysisProvider(factory, new EvenShiloachGraphDecrementalConnectivityFactory<>());
        return new SecurityAnalysis.Runner(provider)
                .run(network, lines).getResult().getPostContingencyResults().stream()
                        .mapToDouble(result -> result.getStatus() == PostContingencyComputationStatus.CONVERGED ? 1 : 0)
                        .toArray();
    }

    /** Returns the DC sensitivities of a few flows to so many generators, each of which is a right-hand side. */
    static double[] transferFactors(Network network, MatrixFactory factory, int count) {
        List<Line> lines = spread(network.getLineStream().toList(), MONITORED_LINES);
        List<SensitivityFactor> factors = spread(network.getGeneratorStream().toList(), count).stream()
                .flatMap(generator -> lines.stream()
                        .map(line -> new SensitivityFactor(
                                SensitivityFunctionType.BRANCH_ACTIVE_POWER_1,
                                line.getId(),
                                SensitivityVariableType.INJECTION_ACTIVE_POWER,
                                generator.getId(),
                                false,
                                ContingencyContext.all())))
                .toList();
        SensitivityAnalysisParameters parameters = new SensitivityAnalysisParameters();
        parameters.getLoadFlowParameters().setDc(true);
        return new SensitivityAnalysis.Runner(new OpenSensitivityAnalysisProvider(factory))
                .run(network, factors, parameters).getValues().stream()
                        .mapToDouble(SensitivityValue::getValue)
                        .toArray();
    }

    private static <T> List<T> spread(List<T> all, int count) {
        return IntStream.range(0, count)
                .mapToObj(k -> all.get(k * all.size() / count))
                .toList();
    }
}
