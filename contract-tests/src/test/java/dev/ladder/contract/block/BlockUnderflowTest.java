package dev.ladder.contract.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.contract.block.Rig.Result;
import dev.ladder.contract.block.Rig.Route;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Codes;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every unknown that is a normal number keeps its digits, however far it lies from the others. */
class BlockUnderflowTest {
    private static final List<Route> PIVOTING = List.of(Route.PIVOTED, Route.PIVOTED_FACTORS);

    /** In the even members, no unknown depends on one in smaller units, so that they stay dominant when scaled. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void rowsAndColumnsAreScaledTogether(Target target, ElementType<T> type) {
        Random random = new Random(1);
        int parts = type.parts();
        try (Rig rig = new Rig(target)) {
            for (int[] shape : new int[][] {{1, 3, 1000}, {2, 2, 1000}, {17, 2, 10}}) {
                Batch<T> batch = new Batch<>(type, shape[0], shape[1], shape[2]);
                double[] b = new double[batch.order * batch.count * parts];
                double[] expected = new double[b.length];
                for (int member = 0; member < batch.count; member++) {
                    scaledSystem(batch, member, b, expected, random);
                }
                for (Route route : PIVOTING) {
                    Result result = rig.solve(route, batch, 1, b);
                    assertThat(result.codes()).containsOnly(Codes.OK);
                    double error = 0;
                    for (int k = 0; k < b.length; k += parts) {
                        error = Math.max(error, Math.abs(result.x()[k] / expected[k] - 1));
                    }
                    assertThat(error).as("%s, %s", batch, route).isLessThan(32 * type.epsilon());
                }
            }
        }
    }

    /** All entries, of the matrix and of both vectors, are exact and normal. Unknowns are tiny or of modest size. */
    private static void scaledSystem(Batch<?> batch, int member, double[] b, double[] x, Random random) {
        int range = batch.type.isSinglePrecision() ? 118 : 1014;
        int first = member * batch.order * batch.type.parts();
        int[] units = new int[batch.order];
        Arrays.setAll(units, _ -> random.nextBoolean() ? random.nextInt(10) - range : random.nextInt(30));
        double[] digits = new double[batch.order];
        Arrays.setAll(digits, _ -> random.nextInt(512, 1024) / 1024.0);
        for (int i = 0; i < batch.order; i++) {
            int row = units[i] < 0 || member % 2 == 0 ? units[i] + random.nextInt(30, 36) : random.nextInt(-40, -10);
            double sum = 0;
            for (int j = 0; j < batch.order; j++) {
                boolean coupled = Math.abs(j / batch.size - i / batch.size) <= 1
                        && (member % 2 == 1 || units[j] >= units[i])
                        && (units[j] < 0) != (units[i] < 0);
                double entry = i == j ? 5 * batch.size : coupled ? random.nextInt(-16, 17) / 16.0 : 0;
                batch.set(member, i, j, Math.scalb(entry, row - units[j]), 0);
                sum += entry * digits[j];
            }
            b[first + i * batch.type.parts()] = Math.scalb(sum, row);
            x[first + i * batch.type.parts()] = Math.scalb(digits[i], units[i]);
        }
    }

    /** Each unknown is half the one before. The rows are small, so their terms underflow long before the unknowns do. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aSolutionDecaysToTheEndOfTheRange(Target target, ElementType<T> type) {
        int range = type.isSinglePrecision() ? 124 : 1020;
        try (Rig rig = new Rig(target)) {
            // The second matrix is not dominant.
            for (double sign : new double[] {0, 1}) {
                Batch<T> batch = new Batch<>(type, 2, range + 30, 1);
                for (int i = 0; i < batch.order; i++) {
                    batch.set(0, i, i, 0x1p-24, 0);
                    batch.set(0, i, i - i % 2, i % 2 == 0 ? 0x1p-24 : sign * 0x1p-22, 0);
                    if (i >= 2 && i % 2 == 0) {
                        batch.set(0, i, i - 2, -0x1p-25, 0);
                    }
                }
                double third = type.isSinglePrecision() ? 1 / 3f : 1 / 3.0;
                double[] b = new double[batch.order * type.parts()];
                b[0] = third * 0x1p-24;
                assertThat(BlockDoubtTest.referred(batch, b)).isEmpty();
                for (Route route : PIVOTING) {
                    double[] x = rig.solve(route, batch, 1, b).x();
                    double error = 0;
                    for (int k = 0; k < range; k++) {
                        error = Math.max(error, Math.abs(Math.scalb(x[2 * k * type.parts()], k) / third - 1));
                    }
                    assertThat(error).as("%s", route).isLessThan(8 * type.epsilon());
                }
            }
        }
    }
}
