package dev.ladder.contract.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.contract.block.Rig.Result;
import dev.ladder.contract.block.Rig.Route;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Codes;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Definite matrices are solved without exchanges or residuals. These only look like them. */
class BlockDefiniteTest {
    private static final String TYPES = "dev.ladder.contract.block.BlockSolveTest#types";

    /** Returns whether each member's default solution has the bits of the unpivoted one, having checked it. */
    private static <T extends Scalar> boolean[] isInOrder(Batch<T> batch, Random random) {
        double[] b = Numbers.random(random, batch.type, batch.order * batch.count);
        int length = b.length / batch.count;
        boolean[] same = new boolean[batch.count];
        try (Rig rig = new Rig(Target.VECTOR)) {
            Result result = rig.solve(Route.PIVOTED, batch, 1, b);
            double[] unpivoted = rig.solve(Route.UNPIVOTED, batch, 1, b).x();
            assertThat(result.codes()).containsOnly(Codes.OK);
            assertThat(rig.solve(Route.PIVOTED_FACTORS, batch, 1, b).x()).isEqualTo(result.x());
            for (int member = 0; member < batch.count; member++) {
                assertThat(batch.dense(member)
                                .backwardError(batch.sides(result.x(), 1, member), batch.sides(b, 1, member)))
                        .as("%s, member %d", batch, member)
                        .isLessThan(8 * batch.type.epsilon());
                int from = member * length;
                same[member] = Arrays.equals(result.x(), from, from + length, unpivoted, from, from + length);
            }
        }
        return same;
    }

    /** The longer shapes take several windows. */
    @ParameterizedTest
    @MethodSource(TYPES)
    <T extends Scalar> void definiteMatricesOfEitherSignNeedNoCheck(ElementType<T> type) {
        Random random = new Random(1);
        for (int[] shape : new int[][] {{4, 70, 9}, {7, 5, 9}, {3, 9, 1}, {17, 20, 2}}) {
            Batch<T> batch = new Batch<>(type, shape[0], shape[1], shape[2]);
            assertThat(isInOrder(batch.smoother(random), random)).containsOnly(true);
            for (double[] entries : List.of(batch.poisson().lower, batch.diagonal, batch.upper)) {
                Arrays.setAll(entries, k -> -entries[k]);
            }
            assertThat(isInOrder(batch, random)).containsOnly(true);
        }
        for (int size : new int[] {3, 17}) {
            Batch<T> batch = new Batch<>(type, size, 3, 9);
            for (int member = 0; member < batch.count; member++) {
                batch.hermitian(member, 64, random);
            }
            assertThat(isInOrder(batch, random)).containsOnly(true);
        }
    }

    /** A small pivot that only asymmetry, or only a sign, gives away; in the first block row, and in later windows. */
    @ParameterizedTest
    @MethodSource(TYPES)
    <T extends Scalar> void aFlawIsFoundWhereverItLies(ElementType<T> type) {
        Random random = new Random(2);
        double small = type.isSinglePrecision() ? 0x1p-12 : 0x1p-30;
        for (int[] shape : new int[][] {{4, 66, 16}, {17, 17, 4}}) {
            Batch<T> batch = new Batch<>(type, shape[0], shape[1], shape[2]).dominant(random);
            batch.poisson();
            for (int member = 0; member < batch.count; member++) {
                int i = member / 4 % 2 == 0 ? batch.order - batch.size - 1 : batch.size - 1;
                int j = member % 2 == 0 ? i + 1 : i - 1;
                for (int k = 0; k < batch.order; k++) {
                    for (int flawed : new int[] {i, j}) {
                        batch.set(member, k, flawed, 0, 0);
                        batch.set(member, flawed, k, 0, 0);
                    }
                }
                batch.set(member, Math.min(i, j), Math.min(i, j), 3 * small, 0);
                batch.set(member, Math.max(i, j), Math.max(i, j), 1, 0);
                batch.set(member, i, j, 1, 0);
                batch.set(member, j, i, member % 4 < 2 ? 1 : -1, 0);
            }
            assertThat(isInOrder(batch, random)).containsOnly(false);
        }
    }

    @ParameterizedTest
    @MethodSource(TYPES)
    <T extends Scalar> void dominanceMayFailInTheLastWindow(ElementType<T> type) {
        Random random = new Random(3);
        Batch<T> batch = new Batch<>(type, 4, 70, 9).poisson();
        for (int member = 0; member < batch.count; member++) {
            for (int i = 0; i < batch.order - (member % 2) * 8; i++) {
                batch.set(member, i, i, 5, 0);
            }
        }
        assertThat(isInOrder(batch, random)).containsOnly(true);
    }

    /** Rounding leaves about half of them with positive pivots. */
    @ParameterizedTest
    @MethodSource(TYPES)
    <T extends Scalar> void noSemidefiniteMatrixIsCertified(ElementType<T> type) {
        Random random = new Random(4);
        for (int[] shape : new int[][] {{1, 7, 2000}, {3, 3, 2000}, {4, 40, 50}, {17, 2, 50}}) {
            Batch<T> batch = new Batch<>(type, shape[0], shape[1], shape[2]);
            for (int member = 0; member < batch.count; member++) {
                batch.hermitian(member, 0, random);
                int[] powers = random.ints(batch.order, -9, 10).toArray();
                batch.scale(member, i -> powers[i], j -> powers[j]);
            }
            assertThat(BlockDoubtTest.referred(batch, new double[batch.order * batch.count * type.parts()]))
                    .hasSize(batch.count);
        }
    }
}
