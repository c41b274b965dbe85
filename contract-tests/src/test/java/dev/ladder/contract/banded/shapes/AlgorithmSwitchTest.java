package dev.ladder.contract.banded.shapes;

import static dev.ladder.contract.banded.shapes.Bands.Kind.COLUMN_DOMINANT;
import static dev.ladder.contract.banded.shapes.Bands.Kind.DEFINITE;
import static dev.ladder.contract.banded.shapes.Bands.Kind.DOMINANT;
import static dev.ladder.contract.banded.shapes.Bands.Kind.DRIFT;
import static dev.ladder.contract.banded.shapes.Bands.Kind.GENERAL;
import static dev.ladder.contract.banded.shapes.Bands.Kind.LATE_ZERO;
import static dev.ladder.contract.banded.shapes.Bands.Kind.NEUMANN;
import static dev.ladder.contract.banded.shapes.Bands.Kind.PATCHED;
import static dev.ladder.contract.banded.shapes.Bands.Kind.POISONED;
import static dev.ladder.contract.banded.shapes.Bands.Kind.POISSON;
import static dev.ladder.contract.banded.shapes.Bands.Kind.TOEPLITZ;
import static dev.ladder.contract.banded.shapes.Trial.Option.CODES_ONLY;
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
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The shapes on both sides of each point where the GPU changes its method or its tiling. */
class AlgorithmSwitchTest {
    private static final int NOT_FINITE = -2;
    private static final List<Bands.Kind> ANY = List.of(GENERAL, DOMINANT, COLUMN_DOMINANT, DEFINITE);
    private static final List<Bands.Kind> SAFE_WITHOUT_PIVOTS = List.of(DEFINITE, DOMINANT, COLUMN_DOMINANT);

    /** These shapes mean nothing to the CPU, so it runs them once, which checks the tests where there is no card. */
    static Stream<Target> targets() {
        return Stream.concat(Stream.of(Target.SCALAR), Target.all().filter(Target.GPU::equals));
    }

    static Stream<Arguments> targetsWithTypes() {
        return Stream.concat(
                Stream.of(Arguments.of(Target.SCALAR, ElementType.FLOAT64)),
                Target.withTypes()
                        .filter(arguments -> Target.GPU.equals(arguments.get()[0])));
    }

    /** A thread holds 64 bytes of rows, and a block at most 512 threads, of which a sector's worth lie side by side. */
    @ParameterizedTest
    @MethodSource("targetsWithTypes")
    <T extends Scalar> void dominantSystemsAroundTheLargestTiles(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            Trial<T> trial = new Trial<>(target, context, type);
            int rows = 64 / type.bytes();
            for (int order : new int[] {1, rows, rows + 1, 33 * rows, 256 * rows + 1, 512 * rows, 512 * rows + 1}) {
                Bands bands = new Bands(type, Form.TRIDIAGONAL, order, 3, List.of(DOMINANT, POISSON));
                trial.assertSolves(bands, 1, UNPIVOTED);
                // A longer second difference is singular to single precision.
                if (type.isSinglePrecision() && order > 4000) {
                    bands = new Bands(type, Form.TRIDIAGONAL, order, 3, List.of(DOMINANT));
                }
                trial.assertSolves(bands, 2, TRANSPOSED, POINTER_ARRAY);
            }
            for (int order : new int[] {3, 127, 512, 513, 1024, 1025}) {
                trial.assertSolves(new Bands(type, Form.TRIDIAGONAL, order, 19, List.of(DOMINANT)), 1, INTERLEAVED);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("targetsWithTypes")
    <T extends Scalar> void oneFactorizationServesManyColumns(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            Trial<T> trial = new Trial<>(target, context, type);
            for (int[] shape : new int[][] {{512, 1, 1201}, {9000, 1, 31}, {1100, 3, 23}, {70, 300, 7}}) {
                Bands bands = new Bands(type, Form.TRIDIAGONAL, shape[0], shape[1], List.of(DOMINANT, GENERAL));
                trial.assertSolves(bands, shape[2]);
                trial.assertSolves(bands, shape[2], INTERLEAVED, FACTORED);
            }
        }
    }

    /** Chunks have 16 rows, and one launch merges up to 256 of them. */
    @ParameterizedTest
    @MethodSource("targetsWithTypes")
    <T extends Scalar> void generalSystemsAroundChunksAndTreeLevels(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            Trial<T> trial = new Trial<>(target, context, type);
            for (Form form : Form.values()) {
                for (int order : new int[] {15, 16, 17, 32, 33, 64, 65, 66, 67, 68, 512, 513, 514, 4096, 4097}) {
                    Trial.Option layout = order % 2 == 0 ? INTERLEAVED : POINTER_ARRAY;
                    trial.assertSolves(new Bands(type, form, order, 4, ANY), 2, layout);
                    Bands safe = new Bands(type, form, order, 3, SAFE_WITHOUT_PIVOTS);
                    trial.assertSolves(safe, 1, UNPIVOTED, TRANSPOSED, FACTORED);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("targets")
    void aroundTheMostLinesThatArePartitioned(Target target) {
        try (Context context = target.open()) {
            var trial = new Trial<>(target, context, ElementType.FLOAT64);
            for (int count : new int[] {2048, 2049}) {
                trial.assertSolves(new Bands(trial.type(), Form.PERIODIC, 65, count, ANY), 1);
                trial.assertSolves(new Bands(trial.type(), Form.PENTADIAGONAL, 65, count, ANY), 1, INTERLEAVED);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("targets")
    void oneSystemWithThreeTreeLevels(Target target) {
        try (Context context = target.open()) {
            var trial = new Trial<>(target, context, ElementType.FLOAT64);
            for (Bands.Kind kind : List.of(POISSON, GENERAL)) {
                trial.assertSolves(new Bands(trial.type(), Form.TRIDIAGONAL, (1 << 20) + 1, 1, List.of(kind)), 1);
            }
        }
    }

    /** The parallel methods meet other pivots than these, which are those of elimination in the natural order. */
    @ParameterizedTest
    @MethodSource("targetsWithTypes")
    <T extends Scalar> void breakdownsAreThoseOfSequentialElimination(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            Trial<T> trial = new Trial<>(target, context, type);
            List<Bands.Kind> kinds = List.of(NEUMANN, DOMINANT, DRIFT, LATE_ZERO, POISONED);
            for (Form form : List.of(Form.TRIDIAGONAL, Form.PENTADIAGONAL)) {
                for (int order : new int[] {50, 500, 700, 9001}) {
                    Bands bands = new Bands(type, form, order, kinds.size(), kinds);
                    assertThat(trial.solve(bands, 2)).containsExactly(order, 0, order, 0, NOT_FINITE);
                    assertThat(trial.solve(bands, 1, UNPIVOTED, INTERLEAVED, FACTORED))
                            .containsExactly(order, 0, order, bands.lateRow() + 1, NOT_FINITE);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("targetsWithTypes")
    <T extends Scalar> void smallSingularPatchesGetTheCodesOfTheScalarBackEnd(Target target, ElementType<T> type) {
        try (Context context = target.open();
                Context scalar = Target.SCALAR.open()) {
            Trial<T> trial = new Trial<>(target, context, type);
            Trial<T> reference = new Trial<>(Target.SCALAR, scalar, type);
            for (Form form : Form.values()) {
                Bands bands = new Bands(type, form, 601, 200, List.of(PATCHED));
                int[] unpivoted = reference.solve(bands, 1, UNPIVOTED, CODES_ONLY);
                assertThat(unpivoted).contains(0).isNotEqualTo(new int[unpivoted.length]);
                assertThat(trial.solve(bands, 1, UNPIVOTED, CODES_ONLY)).isEqualTo(unpivoted);
                assertThat(trial.solve(bands, 1)).isEqualTo(reference.solve(bands, 1));
            }
        }
    }

    /** Constant stencils are where pivoting in a partitioned order lets entries grow most. */
    @ParameterizedTest
    @MethodSource("targets")
    void constantStencilsLeaveSmallResiduals(Target target) {
        try (Context context = target.open()) {
            var trial = new Trial<>(target, context, ElementType.FLOAT64);
            for (Form form : Form.values()) {
                assertThat(trial.solve(new Bands(trial.type(), form, 520, 400, List.of(TOEPLITZ)), 1))
                        .contains(0);
            }
        }
    }

    /** Lines that lie side by side are eliminated in groups of 2 to 8 rows, and stretches of 8 to 64. */
    @ParameterizedTest
    @MethodSource("targetsWithTypes")
    <T extends Scalar> void sideBySideLinesAroundGroupsAndStretches(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            Trial<T> trial = new Trial<>(target, context, type);
            for (Form form : List.of(Form.TRIDIAGONAL, Form.PENTADIAGONAL)) {
                for (int order : new int[] {1, 2, 5, 8, 9, 10, 18, 31, 32, 33, 64, 65, 66, 129, 195}) {
                    // So many lines are never partitioned.
                    Bands bands = new Bands(type, form, order, order > 64 ? 2050 : 37, ANY);
                    trial.assertSolves(bands, 1, INTERLEAVED);
                    trial.assertSolves(new Bands(type, form, order, 9, ANY), 3, INTERLEAVED, TRANSPOSED);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("targets")
    void moreLinesThanTheCardHasThreads(Target target) {
        try (Context context = target.open()) {
            var trial = new Trial<>(target, context, ElementType.FLOAT64);
            trial.assertSolves(new Bands(trial.type(), Form.PENTADIAGONAL, 35, 3, ANY), 12_001, INTERLEAVED);
            trial.assertSolves(new Bands(trial.type(), Form.TRIDIAGONAL, 67, 3, ANY), 17_001);
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource("targets")
    void everyMethodOnSmallProblems(Target target) {
        try (Context context = target.open()) {
            var trial = new Trial<>(target, context, ElementType.FLOAT64);
            for (Form form : Form.values()) {
                trial.assertSolves(new Bands(trial.type(), form, 53, 5, ANY), 2, FACTORED);
                trial.assertSolves(new Bands(trial.type(), form, form.width == 3 ? 67 : 53, 5, ANY), 1, INTERLEAVED);
                trial.assertSolves(
                        new Bands(trial.type(), form, 1025, 4, SAFE_WITHOUT_PIVOTS), 1, UNPIVOTED, INTERLEAVED);
                trial.assertSolves(new Bands(trial.type(), form, 4099, 2, ANY), 1, TRANSPOSED, POINTER_ARRAY);
            }
        }
    }

    /** A team takes several columns only where there are more of them than the card has room for teams. */
    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource("targets")
    void teamsThatTakeSeveralColumns(Target target) {
        try (Context context = target.open()) {
            var trial = new Trial<>(target, context, ElementType.FLOAT64);
            trial.assertSolves(new Bands(trial.type(), Form.TRIDIAGONAL, 2100, 1, List.of(DOMINANT)), 140);
            trial.assertSolves(new Bands(trial.type(), Form.TRIDIAGONAL, 4099, 1, List.of(DOMINANT)), 110);
        }
    }
}
