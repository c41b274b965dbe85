package dev.ladder.internal.symbolic.matching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Patterns;
import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MatchingTest {
    @Test
    void findsAPerfectMatchingExactlyWhenOneExists() {
        Random random = new Random(2);
        for (int trial = 0; trial < 1000; trial++) {
            Pattern pattern = Patterns.random(1 + trial % 7, 12, random);
            double[] ones = new double[pattern.entries()];
            Arrays.fill(ones, 1);
            if (bestLogProduct(pattern, ones, 0, 0) == 0) {
                assertPerfect(pattern, MirrorMatching.rowOfColumn(pattern));
                assertPerfect(pattern, weighted(pattern, ones).rowOfColumn());
            } else {
                assertThatExceptionOfType(StructurallySingularException.class)
                        .isThrownBy(() -> MirrorMatching.rowOfColumn(pattern));
                assertThatExceptionOfType(StructurallySingularException.class)
                        .isThrownBy(() -> weighted(pattern, ones));
            }
        }
    }

    @Test
    void namesTheRowAndColumnLeftOut() {
        Pattern pattern = new Pattern(3, new int[] {0, 2, 2, 4}, new int[] {0, 1, 0, 1});
        assertThatExceptionOfType(StructurallySingularException.class)
                .isThrownBy(() -> MirrorMatching.rowOfColumn(pattern))
                .matches(failure -> failure.row() == 2 && failure.column() == 1);
    }

    @Test
    void weightedMatchingHasTheLargestProduct() {
        Random random = new Random(3);
        for (int trial = 0; trial < 500; trial++) {
            Pattern pattern = Patterns.randomNonsingular(1 + trial % 8, 6, random);
            double[] magnitudes = random.ints(pattern.entries(), -12, 12)
                    .mapToDouble(e -> Math.scalb(1.0, e))
                    .toArray();
            int[] rows = weighted(pattern, magnitudes).rowOfColumn();
            assertPerfect(pattern, rows);
            double logProduct = IntStream.range(0, rows.length)
                    .mapToDouble(column -> Math.log(magnitudes[entry(pattern, rows[column], column)]))
                    .sum();
            assertThat(logProduct).isCloseTo(bestLogProduct(pattern, magnitudes, 0, 0), within(1e-9));
        }
    }

    @Test
    void scalingMakesTheMatchedEntriesTheLargest() {
        Random random = new Random(4);
        Pattern pattern = Patterns.randomNonsingular(2000, 8, random);
        double[] magnitudes =
                random.doubles(pattern.entries(), -6, 6).map(Math::exp).toArray();
        WeightedMatching matching = weighted(pattern, magnitudes);
        short[] weights = matching.weights();
        int[] columnOfRow = Permutations.inverse(matching.rowOfColumn());
        for (int column = 0; column < pattern.order(); column++) {
            for (int p = pattern.pointers()[column]; p < pattern.pointers()[column + 1]; p++) {
                int row = pattern.indices()[p];
                int matched = columnOfRow[row];
                assertThat(Math.scalb(magnitudes[p], weights[column]))
                        .isLessThan(2.4 * Math.scalb(magnitudes[entry(pattern, row, matched)], weights[matched]));
            }
        }
    }

    @Test
    void zeroAndNonFiniteEntriesAreALastResort() {
        Pattern full = Patterns.ofColumns(2, column -> IntStream.of(0, 1));
        assertThat(weighted(full, new double[] {0, 1e-9, 1e-9, 1}).rowOfColumn())
                .containsExactly(1, 0);
        WeightedMatching hopeless = weighted(full, new double[] {0, Double.NaN, 0, Double.POSITIVE_INFINITY});
        assertPerfect(full, hopeless.rowOfColumn());
        assertThat(hopeless.weights()).containsOnly(0);
    }

    @Test
    void scalingStaysInRangeAlongAGradedChain() {
        Pattern chain = Patterns.ofColumns(3000, k -> IntStream.of(k, k + 1));
        double[] magnitudes = IntStream.range(0, chain.entries())
                .mapToDouble(p -> p % 2 == 0 ? 1 : 1000)
                .toArray();
        for (short weight : weighted(chain, magnitudes).weights()) {
            assertThat((int) weight).isBetween(-60, 60);
        }
    }

    @Test
    void followsAnAugmentingPathThroughEveryColumn() {
        int order = 300_000;
        Pattern chain = Patterns.ofColumns(order, k -> k == order - 1 ? IntStream.of(0) : IntStream.of(k, k + 1));
        int[] rows = MaximumMatching.unmatched(order);
        MaximumMatching.complete(chain, rows);
        assertPerfect(chain, rows);
        assertPerfect(chain, MirrorMatching.rowOfColumn(chain));
    }

    private static WeightedMatching weighted(Pattern pattern, double[] sizes) {
        return WeightedMatching.of(new Equilibration(Patterns.magnitudes(pattern, sizes)));
    }

    private static void assertPerfect(Pattern pattern, int[] rowOfColumn) {
        assertThat(Patterns.isPermutation(rowOfColumn, pattern.order())).isTrue();
        assertThat(IntStream.range(0, pattern.order()).allMatch(j -> entry(pattern, rowOfColumn[j], j) >= 0))
                .isTrue();
    }

    private static int entry(Pattern pattern, int row, int column) {
        return IntStream.range(pattern.pointers()[column], pattern.pointers()[column + 1])
                .filter(p -> pattern.indices()[p] == row)
                .findFirst()
                .orElse(-1);
    }

    /** Tries every assignment of the unused rows to the columns from this one on. */
    private static double bestLogProduct(Pattern pattern, double[] magnitudes, int column, int usedRows) {
        if (column == pattern.order()) {
            return 0;
        }
        double best = Double.NEGATIVE_INFINITY;
        for (int p = pattern.pointers()[column]; p < pattern.pointers()[column + 1]; p++) {
            int bit = 1 << pattern.indices()[p];
            if ((usedRows & bit) == 0) {
                double rest = bestLogProduct(pattern, magnitudes, column + 1, usedRows | bit);
                best = Math.max(best, Math.log(magnitudes[p]) + rest);
            }
        }
        return best;
    }
}
