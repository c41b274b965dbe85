package dev.ladder.contract.banded.shapes;

import static dev.ladder.contract.banded.shapes.Bands.Kind.DOMINANT;
import static dev.ladder.contract.banded.shapes.Bands.Kind.DRIFT;
import static dev.ladder.contract.banded.shapes.Bands.Kind.FLOATING;
import static dev.ladder.contract.banded.shapes.Bands.Kind.GENERAL;
import static dev.ladder.contract.banded.shapes.Bands.Kind.HELMHOLTZ;
import static dev.ladder.contract.banded.shapes.Bands.Kind.LATE_ZERO;
import static dev.ladder.contract.banded.shapes.Bands.Kind.POISONED;
import static dev.ladder.contract.banded.shapes.Bands.Kind.RANDOM;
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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Matrices that are not dominant, which a GPU still shares out among many threads. */
class NotDominantTest {
    private static final String TARGETS = "dev.ladder.contract.banded.shapes.AlgorithmSwitchTest#targets";
    private static final String WITH_TYPES = TARGETS + "WithTypes";
    private static final int NOT_FINITE = -2;
    private static final List<Bands.Kind> REGULAR = List.of(GENERAL, HELMHOLTZ, DOMINANT, LATE_ZERO);

    /** A crew has up to 256 threads, each with up to 16 rows. */
    @ParameterizedTest
    @MethodSource(WITH_TYPES)
    <T extends Scalar> void ordersAroundCrews(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            Trial<T> trial = new Trial<>(target, context, type);
            for (int order : new int[] {7, 16, 17, 255, 512, 513, 2048, 4096}) {
                Bands bands = new Bands(type, Form.TRIDIAGONAL, order, 9, REGULAR);
                trial.assertSolves(bands, 2, TRANSPOSED, POINTER_ARRAY);
                trial.assertSolves(bands, 3, INTERLEAVED, FACTORED);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(WITH_TYPES)
    <T extends Scalar> void failuresStayWithTheirMembers(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            Trial<T> trial = new Trial<>(target, context, type);
            List<Bands.Kind> kinds = List.of(FLOATING, GENERAL, DRIFT, POISONED, HELMHOLTZ);
            for (int order : new int[] {16, 255, 513}) {
                int[] codes = trial.solve(new Bands(type, Form.TRIDIAGONAL, order, 30, kinds), 2, INTERLEAVED);
                for (int member = 0; member < codes.length; member++) {
                    switch (kinds.get(member % kinds.size())) {
                        case FLOATING, DRIFT -> assertThat(codes[member]).isPositive();
                        case POISONED -> assertThat(codes[member]).isEqualTo(NOT_FINITE);
                        default -> assertThat(codes[member]).isZero();
                    }
                }
            }
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(TARGETS)
    void randomMatricesAreCorrected(Target target) {
        try (Context context = target.open()) {
            var trial = new Trial<>(target, context, ElementType.FLOAT64);
            trial.assertSolves(new Bands(trial.type(), Form.TRIDIAGONAL, 512, 41, List.of(RANDOM)), 1);
            trial.assertSolves(new Bands(trial.type(), Form.TRIDIAGONAL, 513, 9, List.of(RANDOM)), 1, INTERLEAVED);
            trial.assertSolves(new Bands(trial.type(), Form.TRIDIAGONAL, 2048, 1, List.of(RANDOM)), 3);
        }
    }

    @ParameterizedTest
    @MethodSource(TARGETS)
    void moreColumnsThanTheCardHasCrews(Target target) {
        try (Context context = target.open()) {
            var trial = new Trial<>(target, context, ElementType.FLOAT64);
            trial.assertSolves(new Bands(trial.type(), Form.TRIDIAGONAL, 2048, 1, List.of(RANDOM)), 301);
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(TARGETS)
    void longUnpivotedBandsKeepTheirZeroPivots(Target target) {
        try (Context context = target.open()) {
            var trial = new Trial<>(target, context, ElementType.FLOAT64);
            // Without pivots, only the GPU corrects its solutions.
            Trial.Option checks = target == Target.GPU ? UNPIVOTED : CODES_ONLY;
            for (Form form : Form.values()) {
                Bands bands = new Bands(trial.type(), form, 32_769, 3, List.of(HELMHOLTZ, LATE_ZERO, RANDOM));
                assertThat(trial.solve(bands, 1, UNPIVOTED, checks)).containsExactly(0, bands.lateRow() + 1, 0);
            }
        }
    }
}
