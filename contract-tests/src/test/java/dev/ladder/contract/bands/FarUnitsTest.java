package dev.ladder.contract.bands;

import static dev.ladder.data.ElementType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.Context;
import dev.ladder.Factorization;
import dev.ladder.LinearSolver;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Dominant matrices whose columns have units far apart, so that no one turn of equilibration undoes them. */
class FarUnitsTest {
    private static final int ORDER = 18;

    private final Random random = new Random(3);

    private Square dominant(Family family) {
        return Square.random(random, FLOAT64, ORDER, Square.Kind.DOMINANT, (i, j) -> family.holds(i, j, ORDER));
    }

    private LinearSolver<Float64> inUnits(
            Target target, Context context, Family family, Square plain, int[] rows, int[] columns) {
        Square scaled = new Square(ORDER);
        for (int i = 0; i < ORDER; i++) {
            for (int j = 0; j < ORDER; j++) {
                scaled.re[i][j] = Math.scalb(plain.re[i][j], rows[i] + columns[j]);
            }
        }
        return family.matrix(context, ORDER, new Members<>(target, context, FLOAT64, random, List.of(scaled))::operand);
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void queriesOfARingKeepTheirDigits(Target target) {
        try (Context context = target.open()) {
            for (int trial = 0; trial < 60; trial++) {
                Square plain = dominant(Family.RING);
                Square.Inverted wanted = plain.invert();
                int[] rows = random.ints(ORDER, -500, 500).toArray();
                int[] columns = random.ints(ORDER, -500, 500).toArray();
                try (Factorization<Float64> factors =
                        Family.factor(inUnits(target, context, Family.RING, plain, rows, columns))) {
                    int exponent =
                            IntStream.of(rows).sum() + IntStream.of(columns).sum();
                    assertThat(factors.determinant().logAbs())
                            .isCloseTo(wanted.logAbs() + exponent * Math.log(2), within(1e-11));
                    double[] inverse = factors.inverseDiagonal().toDoubleArray();
                    for (int i = 0; i < ORDER; i++) {
                        assertThat(Math.scalb(inverse[i], rows[i] + columns[i]))
                                .isCloseTo(wanted.inverse().re[i][i], within(1e-12));
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aSolutionThatSpansTheRangeIsFound(Target target) {
        try (Context context = target.open()) {
            for (int trial = 0; trial < 200; trial++) {
                Square plain = dominant(Family.PENTADIAGONAL);
                int[] columns = random.ints(ORDER, -990, 990).toArray();
                double[] b = random.ints(ORDER, -1, 2).asDoubleStream().toArray();
                double[] wanted = plain.invert().inverse().times(b, 1);
                Buffer<Float64> side = target.buffer(context, FLOAT64, b);
                inUnits(target, context, Family.PENTADIAGONAL, plain, new int[ORDER], columns)
                        .solveInPlace(side.as(Layout.vector(ORDER)));
                double[] x = side.toDoubleArray();
                for (int i = 0; i < ORDER; i++) {
                    assertThat(Math.scalb(x[i], columns[i])).isCloseTo(wanted[i], within(1e-13));
                }
            }
        }
    }
}
