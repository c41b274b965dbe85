package dev.ladder.powsybl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.powsybl.commons.report.ReportNode;
import com.powsybl.computation.local.LocalComputationManager;
import com.powsybl.contingency.Contingency;
import com.powsybl.contingency.ContingencyContext;
import com.powsybl.ieeecdf.converter.IeeeCdfNetworkFactory;
import com.powsybl.iidm.network.Network;
import com.powsybl.loadflow.LoadFlow;
import com.powsybl.loadflow.LoadFlowParameters;
import com.powsybl.loadflow.LoadFlowResult;
import com.powsybl.math.matrix.MatrixFactory;
import com.powsybl.math.matrix.SparseMatrixFactory;
import com.powsybl.openloadflow.OpenLoadFlowParameters;
import com.powsybl.openloadflow.OpenLoadFlowProvider;
import com.powsybl.openloadflow.graph.EvenShiloachGraphDecrementalConnectivityFactory;
import com.powsybl.openloadflow.sa.OpenSecurityAnalysisProvider;
import com.powsybl.security.SecurityAnalysis;
import com.powsybl.security.SecurityAnalysisParameters;
import com.powsybl.security.SecurityAnalysisRunParameters;
import com.powsybl.security.monitor.StateMonitor;
import com.powsybl.security.results.BusResult;
import com.powsybl.security.results.PostContingencyResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** PowSyBl's own factory, which calls KLU, gives the expected answers. Voltages are per unit, angles in degrees. */
class LoadFlowTest {
    private static final double TOLERANCE = 1e-10;

    private static Network ieee(int buses) {
        return switch (buses) {
            case 14 -> IeeeCdfNetworkFactory.create14();
            case 57 -> IeeeCdfNetworkFactory.create57();
            case 118 -> IeeeCdfNetworkFactory.create118();
            default -> IeeeCdfNetworkFactory.create300();
        };
    }

    private static int iterations(Network network, MatrixFactory factory, boolean dc) {
        LoadFlowResult result =
                new LoadFlow.Runner(new OpenLoadFlowProvider(factory)).run(network, new LoadFlowParameters().setDc(dc));
        assertThat(result.isFullyConverged()).isTrue();
        return result.getComponentResults().getFirst().getIterationCount();
    }

    private static double[] voltages(Network network, boolean dc) {
        return network.getBusView()
                .getBusStream()
                .flatMapToDouble(bus -> DoubleStream.of(
                        bus.getAngle(),
                        dc ? 1 : bus.getV() / bus.getVoltageLevel().getNominalV()))
                .toArray();
    }

    @ParameterizedTest
    @CsvSource({"14,false", "57,false", "118,false", "300,false", "14,true", "57,true", "118,true", "300,true"})
    void loadFlowMatchesKlu(int buses, boolean dc) {
        Network ours = ieee(buses);
        Network theirs = ieee(buses);
        assertThat(iterations(ours, new LadderMatrixFactory(), dc))
                .isEqualTo(iterations(theirs, new SparseMatrixFactory(), dc));
        assertThat(voltages(ours, dc))
                .hasSize(2 * buses)
                .doesNotContain(Double.NaN)
                .containsExactly(voltages(theirs, dc), within(TOLERANCE));
    }

    private static List<PostContingencyResult> outages(
            Network network, MatrixFactory factory, List<String> iterations) {
        List<Contingency> lines = network.getLineStream()
                .map(line -> Contingency.line(line.getId()))
                .toList();
        Set<String> levels =
                network.getVoltageLevelStream().map(level -> level.getId()).collect(Collectors.toSet());
        SecurityAnalysisParameters parameters = new SecurityAnalysisParameters();
        OpenLoadFlowParameters.create(parameters.getLoadFlowParameters())
                .setReportedFeatures(Set.of(OpenLoadFlowParameters.ReportedFeatures.NEWTON_RAPHSON_SECURITY_ANALYSIS));
        ReportNode report = ReportNode.newRootReportNode()
                .withAllResourceBundlesFromClasspath()
                .withMessageTemplate("outages")
                .build();
        List<PostContingencyResult> results = new SecurityAnalysis.Runner(new OpenSecurityAnalysisProvider(
                        factory, new EvenShiloachGraphDecrementalConnectivityFactory<>()))
                .run(
                        network,
                        lines,
                        new SecurityAnalysisRunParameters()
                                .setComputationManager(LocalComputationManager.getDefault())
                                .setReportNode(report)
                                .setSecurityAnalysisParameters(parameters)
                                .setMonitors(List.of(
                                        new StateMonitor(ContingencyContext.all(), Set.of(), levels, Set.of()))))
                .getResult()
                .getPostContingencyResults();
        collectSteps(report, iterations);
        return results;
    }

    private static void collectSteps(ReportNode node, List<String> steps) {
        steps.add(node.getMessageKey());
        node.getChildren().forEach(child -> collectSteps(child, steps));
    }

    @Test
    void securityAnalysisMatchesKlu() {
        Network network = ieee(118);
        List<String> ourSteps = new ArrayList<>();
        List<String> theirSteps = new ArrayList<>();
        List<PostContingencyResult> ours = outages(network, new LadderMatrixFactory(), ourSteps);
        List<PostContingencyResult> theirs = outages(ieee(118), new SparseMatrixFactory(), theirSteps);
        assertThat(ours).hasSize(network.getLineCount()).hasSameSizeAs(theirs);
        // The report has a node for each Newton iteration of each outage.
        assertThat(ourSteps.stream().filter(step -> step.contains("mismatchIteration")))
                .hasSizeGreaterThan(ours.size());
        assertThat(ourSteps).isEqualTo(theirSteps);
        for (int k = 0; k < ours.size(); k++) {
            assertThat(ours.get(k).getStatus()).isEqualTo(theirs.get(k).getStatus());
            assertThat(ours.get(k).getNetworkResult().getBusResults()).hasSizeGreaterThan(110);
            for (BusResult bus : ours.get(k).getNetworkResult().getBusResults()) {
                BusResult expected = theirs.get(k).getNetworkResult().getBusResult(bus.getBusId());
                double nominal =
                        network.getVoltageLevel(bus.getVoltageLevelId()).getNominalV();
                assertThat(Math.abs(bus.getV() - expected.getV()) / nominal).isLessThan(TOLERANCE);
                assertThat(Math.abs(bus.getAngle() - expected.getAngle())).isLessThan(TOLERANCE);
            }
        }
    }
}
