package dev.ladder.contract.banded.shapes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ladder.Context;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BandedKernels;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkspaceBoundTest {
    @ParameterizedTest
    @EnumSource(Form.class)
    void gpuTakesNoMoreThanItsBound(Form form) {
        assumeTrue(Target.all().anyMatch(Target.GPU::equals), "no GPU");
        for (int[] shape : new int[][] {{40, 3, 1}, {300, 33, 2}, {1025, 2049, 1}, {5000, 2, 3}}) {
            Bands bands = new Bands(ElementType.FLOAT64, form, shape[0], shape[1], List.of(Bands.Kind.DOMINANT));
            int halfBandwidth = form == Form.TRIDIAGONAL ? 1 : 2;
            try (Context gpu = Target.GPU.open()) {
                var trial = new Trial<>(Target.GPU, gpu, ElementType.FLOAT64);
                trial.assertSolves(bands, shape[2], Trial.Option.INTERLEAVED);
                Backend backend = Backend.of(gpu);
                long bound = backend.banded()
                        .workspaceBytes(new BandedKernels.Shape(
                                trial.type(), halfBandwidth, shape[0], shape[1], shape[2], true));
                assertThat(backend.workspaceBytes()).isBetween(1L, bound);
            }
        }
    }
}
