package dev.ladder.contract.context;

import static dev.ladder.data.ElementType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.Context;
import dev.ladder.LinearSolver;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.internal.backend.Backend;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WorkspaceReleaseTest {
    private static final int ORDER = 300;
    private static final int COUNT = 20;

    private static double[] all(double value) {
        return DoubleStream.generate(() -> value).limit(ORDER * COUNT).toArray();
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aContextGivesBackItsWorkspaceAndGoesOnWorking(Target target) {
        // The rows (1, 4, 1) sum to 6, and those at the ends to 5.
        double[] sums = new double[ORDER * COUNT];
        Arrays.setAll(sums, at -> at % ORDER == 0 || at % ORDER == ORDER - 1 ? 5 : 6);
        Context context = target.open();
        try (context) {
            Buffer<Float64> ones = target.buffer(context, FLOAT64, all(1));
            Tridiagonal<Float64> matrix = Tridiagonal.batch(
                    context, Layout.strided(ORDER, COUNT), ones, target.buffer(context, FLOAT64, all(4)), ones);
            context.releaseWorkspace();
            try (var factors = matrix.factor()) {
                for (LinearSolver<Float64> solver : List.<LinearSolver<Float64>>of(matrix, factors, matrix)) {
                    Buffer<Float64> x = target.buffer(context, FLOAT64, sums);
                    solver.solveInPlace(x, context.newStatus(COUNT));
                    if (solver.equals(matrix)) {
                        assertThat(Backend.of(context).workspaceBytes()).isPositive();
                    }
                    context.releaseWorkspace();
                    assertThat(Backend.of(context).workspaceBytes()).isZero();
                    assertArrayEquals(all(1), x.toDoubleArray(), 1e-14);
                }
            }
        }
        assertThatIllegalStateException().isThrownBy(context::releaseWorkspace);
    }
}
