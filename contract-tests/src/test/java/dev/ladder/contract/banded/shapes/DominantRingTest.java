package dev.ladder.contract.banded.shapes;

import static dev.ladder.contract.banded.shapes.Bands.Kind.DOMINANT;
import static dev.ladder.contract.banded.shapes.Bands.Kind.FAINTLY_DAMPED;
import static dev.ladder.contract.banded.shapes.Bands.Kind.GENERAL;
import static dev.ladder.contract.banded.shapes.Bands.Kind.NEUMANN;
import static dev.ladder.contract.banded.shapes.Bands.Kind.POISONED;
import static dev.ladder.contract.banded.shapes.Bands.Kind.UNDAMPED;
import static dev.ladder.contract.banded.shapes.Bands.Kind.WEAKLY_DAMPED;
import static dev.ladder.contract.banded.shapes.Trial.Option.FACTORED;
import static dev.ladder.contract.banded.shapes.Trial.Option.INTERLEAVED;
import static dev.ladder.contract.banded.shapes.Trial.Option.POINTER_ARRAY;
import static dev.ladder.contract.banded.shapes.Trial.Option.TRANSPOSED;
import static dev.ladder.contract.banded.shapes.Trial.Option.UNPIVOTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Codes;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Periodic tridiagonal matrices that the GPU solves in registers, and their neighbours that it must hand on. */
class DominantRingTest {
    /** Under weak damping, the corners' influence reaches far round the ring. */
    private static final List<Bands.Kind> ACCEPTED = List.of(WEAKLY_DAMPED, DOMINANT);

    static Stream<Target> targets() {
        return AlgorithmSwitchTest.targets();
    }

    static Stream<Arguments> targetsWithTypes() {
        return AlgorithmSwitchTest.targetsWithTypes();
    }

    private static Bands rings(ElementType<?> type, int order, int count, List<Bands.Kind> kinds) {
        return new Bands(type, Form.PERIODIC, order, count, kinds);
    }

    /** A thread holds 64 bytes of rows. */
    @ParameterizedTest
    @MethodSource("targetsWithTypes")
    <T extends Scalar> void theLastRowMayFallAnywhereInAThread(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            Trial<T> trial = new Trial<>(target, context, type);
            int rows = 64 / type.bytes();
            for (int order = 1; order <= 3 * rows + 1; order++) {
                trial.assertSolves(rings(type, order, 5, ACCEPTED), 2);
                trial.assertSolves(rings(type, order, 5, List.of(DOMINANT)), 2, TRANSPOSED, INTERLEAVED);
            }
        }
    }

    /** A block has at most 512 threads, and the last tile of a longer ring may have a single row. */
    @ParameterizedTest
    @MethodSource("targetsWithTypes")
    <T extends Scalar> void aroundTheLargestTiles(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            Trial<T> trial = new Trial<>(target, context, type);
            int rows = 64 / type.bytes();
            for (int order : new int[] {33 * rows - 1, 512 * rows, 512 * rows + 1, 555 * rows, 640 * rows - 1}) {
                trial.assertSolves(rings(type, order, 2, ACCEPTED), 1, POINTER_ARRAY);
                trial.assertSolves(rings(type, order, 2, List.of(DOMINANT)), 2, TRANSPOSED, UNPIVOTED);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("targets")
    void oneFactorizationServesManyColumns(Target target) {
        solveColumns(target, 850, 2200, 110);
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource("targets")
    void oneFactorizationServesEnoughColumnsForASmallCard(Target target) {
        solveColumns(target, 130, 340, 3);
    }

    private void solveColumns(Target target, int strided, int interleaved, int tiled) {
        try (Context context = target.open()) {
            var trial = new Trial<>(target, context, ElementType.FLOAT64);
            trial.assertSolves(rings(trial.type(), 299, 2, ACCEPTED), strided);
            trial.assertSolves(rings(trial.type(), 253, 1, ACCEPTED), interleaved, INTERLEAVED, FACTORED);
            trial.assertSolves(rings(trial.type(), 4099, 1, ACCEPTED), tiled);
        }
    }

    @ParameterizedTest
    @MethodSource("targetsWithTypes")
    <T extends Scalar> void onlySingularRingsAreRefused(Target target, ElementType<T> type) {
        List<Bands.Kind> kinds = List.of(NEUMANN, UNDAMPED, WEAKLY_DAMPED, FAINTLY_DAMPED, GENERAL, POISONED);
        try (Context context = target.open()) {
            Trial<T> trial = new Trial<>(target, context, type);
            for (int order : new int[] {5, 64, 203}) {
                for (int columns = 1; columns <= 2; columns++) {
                    int[] codes = trial.solve(rings(type, order, kinds.size(), kinds), columns);
                    assertThat(codes[0]).isPositive();
                    assertThat(codes[1]).isPositive();
                    assertThat(codes).endsWith(Codes.OK, Codes.OK, Codes.OK, Codes.NOT_FINITE);
                }
            }
        }
    }
}
