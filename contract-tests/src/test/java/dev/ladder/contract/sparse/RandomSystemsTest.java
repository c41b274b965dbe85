package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Scalar;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseLu;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded random systems solve to a small backward error, or are rightly called singular. */
class RandomSystemsTest {
    private static final long PRIME = 2_147_483_647;

    static List<ElementType<? extends Scalar>> types() {
        return Target.TYPES;
    }

    /** Later values have nothing in common with the first, so the pivots go stale in every way. */
    @ParameterizedTest
    @MethodSource("types")
    <T extends Scalar> void permutedAndScaledSequencesSolve(ElementType<T> type) {
        try (Context context = Target.VECTOR.open()) {
            for (int seed = 0; seed < 280; seed++) {
                Random random = new Random(seed);
                int spread = seed % 4 * (type.isSinglePrecision() ? 4 : 20);
                Triplets<T> shape = Generated.scattered(random, type, 1 + seed % 140, seed % 3 == 0 ? seed % 13 : 2);
                Triplets<T> matrix = Generated.disguised(random, shape, spread);
                SparseAnalysis analysis =
                        seed % 5 == 0 ? SparseAnalysis.forLu(matrix.pattern()) : SparseAnalysis.forLu(matrix.matrix());
                SparseLu<T> lu = SparseLu.factor(context, matrix.matrix(), analysis);
                matrix.assertSolves(Target.VECTOR, context, lu);
                Triplets<T> wild =
                        shape.with(Numbers.random(random, type, shape.pattern().entries()));
                SparseLu<T> reused = SparseLu.factor(context, shape.matrix());
                reused.refactor(wild.matrix());
                wild.assertSolves(Target.VECTOR, context, reused);
            }
        }
    }

    /** Entries of -1, 0 and 1 cancel often. Rounding may hide a singularity, but then the condition estimate shows it. */
    @Test
    void singularMeansSingular() {
        int singular = 0;
        try (Context context = Target.SCALAR.open()) {
            for (int seed = 0; seed < 3000; seed++) {
                Random random = new Random(seed);
                int order = 1 + seed % 12;
                double[] entries = random.ints((long) order * order, 0, order + 1)
                        .mapToDouble(k -> k < 4 ? k % 2 * 2 - 1 : 0)
                        .toArray();
                Triplets<Float64> matrix = Triplets.sparse(ElementType.FLOAT64, entries);
                boolean exactlySingular = isSingular(entries, order);
                try (SparseLu<Float64> lu = SparseLu.factor(matrix.matrix())) {
                    assertThat(lu.conditionEstimate() > 1e13)
                            .as("seed %d", seed)
                            .isEqualTo(exactlySingular);
                    if (!exactlySingular) {
                        matrix.assertSolves(Target.SCALAR, context, lu);
                    }
                } catch (BreakdownException e) {
                    assertThat(exactlySingular).as("seed %d: %s", seed, e).isTrue();
                    singular++;
                }
            }
        }
        assertThat(singular).isBetween(300, 2700);
    }

    /** Eliminates modulo a prime that exceeds any of these determinants. */
    private static boolean isSingular(double[] entries, int order) {
        long[][] rows = new long[order][order];
        IntStream.range(0, entries.length).forEach(k -> rows[k / order][k % order] = (long) entries[k]);
        for (int k = 0; k < order; k++) {
            int pivot = k;
            while (pivot < order && rows[pivot][k] == 0) {
                pivot++;
            }
            if (pivot == order) {
                return true;
            }
            Collections.swap(Arrays.asList(rows), k, pivot);
            for (int i = k + 1; i < order; i++) {
                for (int j = order - 1; j >= k; j--) {
                    rows[i][j] = (rows[i][j] * rows[k][k] - rows[i][k] * rows[k][j]) % PRIME;
                }
            }
        }
        return false;
    }
}
