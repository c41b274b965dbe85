package dev.ladder.contract.banded.shapes;

import static dev.ladder.contract.banded.shapes.Bands.Kind.DOMINANT;
import static dev.ladder.contract.banded.shapes.Bands.Kind.GENERAL;
import static dev.ladder.contract.banded.shapes.Trial.Option.INTERLEAVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Scaling a column changes only the unit of its unknown, so each unknown must keep the digits that it had. */
class ColumnScalingTest {
    private static final int ORDER = 700;
    private static final int MEMBERS = 14;
    private static final int COLUMNS = 2;
    /** Steps, single columns and waves, from 0 to 1. */
    private static final List<IntToDoubleFunction> PROFILES = List.of(
            column -> column / 101 % 2, column -> column % 97 == 5 ? 1 : 0, column -> (1 + Math.sin(column / 5.0)) / 2);

    @ParameterizedTest
    @MethodSource("dev.ladder.contract.banded.shapes.AlgorithmSwitchTest#targetsWithTypes")
    <T extends Scalar> void unknownsInDifferentUnitsKeepTheirDigits(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            Trial<T> trial = new Trial<>(target, context, type);
            for (Form form : Form.values()) {
                for (IntToDoubleFunction profile : PROFILES) {
                    assertKeepsDigits(trial, form, profile);
                }
                assertKeepsDigits(trial, form, PROFILES.getFirst(), INTERLEAVED);
            }
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource("dev.ladder.contract.banded.shapes.AlgorithmSwitchTest#targets")
    void oneProfile(Target target) {
        try (Context context = target.open()) {
            var trial = new Trial<>(target, context, ElementType.FLOAT64);
            assertKeepsDigits(trial, Form.TRIDIAGONAL, PROFILES.get(1), INTERLEAVED);
            assertKeepsDigits(trial, Form.PENTADIAGONAL, PROFILES.get(1));
        }
    }

    /** From member to member, the ratio of the units grows from 1 to the reciprocal of epsilon. */
    private static void assertKeepsDigits(
            Trial<?> trial, Form form, IntToDoubleFunction profile, Trial.Option... options) {
        ElementType<?> type = trial.type();
        int bits = -Math.getExponent(type.epsilon());
        IntBinaryOperator exponent =
                (member, column) -> (int) (profile.applyAsDouble(column) * bits * member / (MEMBERS - 1));
        Bands bands = new Bands(type, form, ORDER, MEMBERS, List.of(GENERAL, DOMINANT));
        double[] expected = trial.solutions(bands, COLUMNS, options);
        bands.scaleColumns(exponent);
        double[] x = trial.solutions(bands, COLUMNS, options);
        for (int i = 0; i < x.length; i++) {
            int unknown = i / type.parts();
            x[i] = Math.scalb(x[i], exponent.applyAsInt(unknown / (ORDER * COLUMNS), unknown % ORDER));
        }
        assertThat(Numbers.relativeError(x, expected))
                .as("%s, profile %d", form, PROFILES.indexOf(profile))
                .isLessThan(512 * type.epsilon());
    }
}
