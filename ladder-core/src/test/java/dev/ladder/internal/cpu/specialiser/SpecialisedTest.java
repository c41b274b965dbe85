package dev.ladder.internal.cpu.specialiser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SpecialisedTest {
    private static final Specialised<Formulas> VARIANTS = new Specialised<>(Formulas.class, FormulasTemplate.class);
    private static final int LENGTH = 64;

    static Stream<Arguments> variants() {
        return Stream.of(ElementType.FLOAT32, ElementType.FLOAT64, ElementType.COMPLEX64, ElementType.COMPLEX128)
                .flatMap(type -> Stream.of(0, 1, 2, 3)
                        .map(kind -> Arguments.of(type, VARIANTS.withLanes(1 + kind / 2, type, kind % 2 == 0))));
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
}
