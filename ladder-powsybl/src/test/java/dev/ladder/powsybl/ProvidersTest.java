package dev.ladder.powsybl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.powsybl.commons.config.InMemoryPlatformConfig;
import com.powsybl.commons.config.PlatformConfigNamedProvider;
import com.powsybl.ieeecdf.converter.IeeeCdfNetworkFactory;
import com.powsybl.loadflow.LoadFlow;
import com.powsybl.loadflow.LoadFlowParameters;
import com.powsybl.loadflow.LoadFlowProvider;
import com.powsybl.loadflow.json.JsonLoadFlowParameters;
import com.powsybl.math.matrix.MatrixException;
import com.powsybl.openloadflow.OpenLoadFlowParameters;
import com.powsybl.security.SecurityAnalysis;
import com.powsybl.security.json.JsonSecurityAnalysisParameters;
import com.powsybl.sensitivity.SensitivityAnalysis;
import com.powsybl.sensitivity.json.JsonSensitivityAnalysisParameters;
import java.nio.file.FileSystems;
import org.junit.jupiter.api.Test;

/** The tests' own service files list the providers, as a user's would. */
class ProvidersTest {
    @Test
    void configurationSelectsLadder() {
        InMemoryPlatformConfig config = new InMemoryPlatformConfig(FileSystems.getDefault());
        config.createModuleConfig("load-flow").setStringProperty("default-impl-name", "Ladder");
        LoadFlowProvider provider =
                PlatformConfigNamedProvider.Finder.findDefault("load-flow", LoadFlowProvider.class, config);
        assertThat(provider).isInstanceOf(LadderLoadFlowProvider.class);
        assertThat(new LoadFlow.Runner(provider)
                        .run(IeeeCdfNetworkFactory.create14(), LoadFlowParameters.load(config))
                        .isFullyConverged())
                .isTrue();
        assertThat(SecurityAnalysis.find("Ladder").getName()).isEqualTo("Ladder");
        assertThat(SensitivityAnalysis.find("Ladder").getName()).isEqualTo("Ladder");
    }

    @Test
    void openLoadFlowKeepsItsSerializers() {
        assertThat(JsonLoadFlowParameters.getExtensionSerializers()).hasSize(1);
        assertThat(JsonSecurityAnalysisParameters.getExtensionSerializers()).hasSize(1);
        assertThat(JsonSensitivityAnalysisParameters.getExtensionSerializers()).hasSize(1);
    }

    @Test
    void newtonKrylovIsRefusedWithTheCure() {
        LoadFlowParameters parameters = new LoadFlowParameters();
        OpenLoadFlowParameters.create(parameters).setAcSolverType("NEWTON_KRYLOV");
        assertThatThrownBy(() -> LoadFlow.find("Ladder").run(IeeeCdfNetworkFactory.create14(), parameters))
                .rootCause()
                .isInstanceOf(MatrixException.class)
                .hasMessageContainingAll("Newton-Krylov", "NEWTON_RAPHSON");
    }
}
