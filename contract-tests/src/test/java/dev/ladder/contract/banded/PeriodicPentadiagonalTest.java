package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Transpose;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What is particular to five diagonals that wrap around: small orders, and the numbers of failed pivots. */
class PeriodicPentadiagonalTest {
    private final Random random = new Random(5);

    private static Pentadiagonal<Float64> ring(Context context, double[][] diagonals) {
        List<Buffer<Float64>> d = Arrays.stream(diagonals).map(context::copyOf).toList();
        return Pentadiagonal.batch(
                        context, Layout.vector(diagonals[0].length), d.get(0), d.get(1), d.get(2), d.get(3), d.get(4))
                .periodic();
    }

    private double[][] dominant(int order) {
        double[][] diagonals = new double[5][];
        Arrays.setAll(
                diagonals,
                k -> random.doubles(order, k == 2 ? 5 : -1, k == 2 ? 6 : 1).toArray());
        return diagonals;
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void entriesThatCoincideAddUp(Target target) {
        try (Context context = target.open()) {
            for (int order = 1; order <= 5; order++) {
                double[][] diagonals = dominant(order);
                double[][] dense = new double[order][order];
                double[][] transpose = new double[order][order];
                for (int k = 0; k < 5 * order; k++) {
                    int row = k / 5;
                    int column = Math.floorMod(row + k % 5 - 2, order);
                    dense[row][column] += diagonals[k % 5][row];
                    transpose[column][row] += diagonals[k % 5][row];
                }
                double[] b = random.doubles(order).toArray();
                Pentadiagonal<Float64> a = ring(context, diagonals);
                assertThat(a.solve(b)).containsExactly(new DenseLu(dense).solve(b), within(1e-15));
                try (BandedFactors<Float64> factors = a.factor()) {
                    assertThat(factors.solve(b, Transpose.TRANSPOSE))
                            .containsExactly(new DenseLu(transpose).solve(b), within(1e-15));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aZeroColumnIsNamedInTheCallersNumbering(Target target) {
        int order = 11;
        try (Context context = target.open();
                BatchStatus status = BatchStatus.wrap(context.copyOf(new int[1]))) {
            for (int column : new int[] {0, 2, 7, 10}) {
                double[][] diagonals = dominant(order);
                for (int k = 0; k < 5; k++) {
                    diagonals[k][Math.floorMod(column + 2 - k, order)] = 0;
                }
                Buffer<Float64> x = context.copyOf(random.doubles(order).toArray());
                ring(context, diagonals).solveInPlace(x.as(Layout.vector(order)), status);
                assertThat(status.codes().toIntArray()).containsExactly(column + 1);
                assertThat(Arrays.stream(x.toDoubleArray())).allMatch(entry -> entry.isNaN());
                ring(context, diagonals).factor(status).close();
                assertThat(status.codes().toIntArray()).containsExactly(column + 1);
            }
        }
    }

    @Test
    void arraysMustHoldTheCorners() {
        double[][] d = dominant(6);
        assertThatIllegalArgumentException()
                .isThrownBy(Pentadiagonal.of(new double[4], d[1], d[2], d[3], d[4])::periodic)
                .withMessageContaining("secondLower has 4");
    }
}
