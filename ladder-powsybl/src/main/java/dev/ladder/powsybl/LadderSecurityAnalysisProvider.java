package dev.ladder.powsybl;

import com.powsybl.commons.extensions.ExtensionJsonSerializer;
import com.powsybl.openloadflow.graph.EvenShiloachGraphDecrementalConnectivityFactory;
import com.powsybl.openloadflow.sa.OpenSecurityAnalysisProvider;
import java.util.Optional;

/**
 * Open Load Flow's security analysis on a {@link LadderMatrixFactory}, as the provider named {@code Ladder}. List it in a
 * service file to select it by configuration. Ladder's jar does not, because PowSyBl refuses to choose between two
 * providers unless it is configured to.
 */
public final class LadderSecurityAnalysisProvider extends OpenSecurityAnalysisProvider {
    /** Makes a provider with a factory of its own. */
    public LadderSecurityAnalysisProvider() {
        super(new LadderMatrixFactory(), new EvenShiloachGraphDecrementalConnectivityFactory<>());
    }

    @Override
    public String getName() {
        return "Ladder";
    }

    /** Returns nothing: Open Load Flow's own provider supplies the serializer, and PowSyBl refuses a second. */
    @Override
    @SuppressWarnings("rawtypes") // The signature is PowSyBl's.
    public Optional<ExtensionJsonSerializer> getSpecificParametersSerializer() {
        return Optional.empty();
    }
}
