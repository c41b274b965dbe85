package dev.ladder.expander;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.runtime.VectorUnit;
import dev.ladder.internal.memory.Memory;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ExpansionTest {
    private static final int LENGTH = 64;

    private static String source;
    private static Class<?> template;
    private static Variants<?> table;

    @BeforeAll
    static void expand(@TempDir Path folder) throws Exception {
        source = Samples.source("FormulasTemplate");
        Samples.compile(folder, "FormulasTemplate", source);
        template = Samples.expand(folder).loadClass("sample.FormulasTemplate");
        table = (Variants<?>) template.getField("VARIANTS").get(null);
    }

    static Stream<Arguments> variants() {
        return Stream.of(ElementType.FLOAT32, ElementType.FLOAT64, ElementType.COMPLEX64, ElementType.COMPLEX128)
                .flatMap(type -> Stream.of(0, 1, 2, 3)
                        .map(kind -> Arguments.of(type, table.withLanes(lanes(type, kind > 1), type, kind % 2 == 0))));
    }

    private static int lanes(ElementType<?> type, boolean vector) {
        return vector ? VectorUnit.BITS / Byte.SIZE / type.realType().bytes() : 1;
    }

    private static Memory memory(ElementType<?> type, IntToDoubleFunction real) {
        Memory memory = Scratch.newMemory(type, LENGTH);
        for (int i = 0; i < LENGTH * type.parts(); i++) {
            if (type.isSinglePrecision()) {
                memory.floats[i] = (float) real.applyAsDouble(i);
            } else {
                memory.doubles[i] = real.applyAsDouble(i);
            }
        }
        return memory;
    }

    private static double at(Memory memory, int i) {
        return memory.floats.length > 0 ? memory.floats[i] : memory.doubles[i];
    }

    @ParameterizedTest
    @MethodSource("variants")
    void controlFlowSurvivesExpansion(ElementType<?> type, Formulas kernel) {
        int[][] multiples = {{1, 0}, {0, 1}, {1, 1}, {1, 2}, {2, 3}, {3, 5}};
        Memory term = memory(type, _ -> Double.NaN);
        for (int steps = 0; steps < multiples.length; steps++) {
            kernel.recur(memory(type, i -> i + 1), memory(type, i -> 100 + 3 * i), term, LENGTH, steps);
            for (int i = 0; i < LENGTH * type.parts(); i++) {
                assertThat(at(term, i)).isEqualTo(-multiples[steps][0] * (i + 1) - multiples[steps][1] * (100 + 3 * i));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("variants")
    void divisionHoldsAtBothEndsOfTheRange(ElementType<?> type, Formulas kernel) {
        int top = type.isSinglePrecision() ? 125 : 1021;
        // (7 + i) / (4 - 3i) = 1 + i, and 1 / (4 - 3i) = 0.16 + 0.12i.
        boolean complex = type.isComplex();
        double[] numerator = complex ? new double[] {7, 1} : new double[] {7, 7};
        double[] denominator = complex ? new double[] {4, -3} : new double[] {7, 7};
        double[] inverse = complex ? new double[] {0.16, 0.12} : new double[] {1 / 7.0, 1 / 7.0};
        Memory result = memory(type, _ -> Double.NaN);
        for (int[] exponents : new int[][] {{0, 0}, {top, top}, {-top, -top}, {top, -2}, {0, top}, {0, -top}}) {
            Memory a = memory(type, i -> Math.scalb(numerator[i % 2], exponents[0]));
            Memory b = memory(type, i -> Math.scalb(denominator[i % 2], exponents[1]));
            kernel.divide(a, b, result, LENGTH);
            for (int i = 0; i < LENGTH * type.parts(); i++) {
                assertThat(Math.scalb(at(result, i), exponents[1] - exponents[0]))
                        .isCloseTo(1, within(4 * type.epsilon()));
            }
            kernel.invert(b, result, LENGTH);
            for (int i = 0; i < LENGTH * type.parts(); i++) {
                assertThat(Math.scalb(at(result, i), exponents[1]))
                        .isCloseTo(inverse[i % 2], within(2 * type.epsilon()));
            }
        }
    }

    @Test
    void foldingChangesNoResult() throws Exception {
        Method unfolded = template.getMethod("mix", int.class, int.class);
        assertThatThrownBy(
                        () -> table.withParameter(2, 2 * lanes(ElementType.FLOAT64, true), ElementType.FLOAT64, true))
                .hasMessageContaining("@Template");
        for (int parameter = 0; parameter <= 6; parameter++) {
            Formulas kernel = (Formulas) table.withParameter(parameter, 1, ElementType.FLOAT64, true);
            for (int unknown = 0; unknown < 8; unknown++) {
                // 6 is not declared, so the variant for 0 serves.
                assertThat(kernel.mix(unknown)).isEqualTo(unfolded.invoke(null, parameter % 6, unknown));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("variants")
    void aStackTraceNamesTheTemplatesLine(ElementType<?> type, Formulas kernel) {
        long line = source.substring(0, source.indexOf("The line of the call"))
                .lines()
                .count();
        assertThat(catchThrowable(() -> kernel.first(memory(type, i -> i), LENGTH))
                        .getStackTrace())
                .filteredOn(
                        frame -> frame.getClassName().equals(kernel.getClass().getName()))
                .singleElement()
                .asString()
                .endsWith(".first(FormulasTemplate.java:" + line + ")");
    }
}
