package dev.ladder.internal.symbolic.fill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.internal.symbolic.CholeskyPlan;
import dev.ladder.internal.symbolic.EliminationTree;
import dev.ladder.internal.symbolic.Ordering;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Patterns;
import dev.ladder.internal.symbolic.matching.Magnitudes;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PlannerTest {
    @ParameterizedTest
    @EnumSource
    void luPlansAreBlockTriangularWithAFullDiagonal(Ordering ordering) {
        Random random = new Random(8);
        for (int order = 0; order < 400; order += 1 + order / 6) {
            Pattern pattern = Patterns.randomNonsingular(order, 1 + order % 5, random);
            Magnitudes magnitudes = order % 2 == 0
                    ? null
                    : Patterns.magnitudes(
                            pattern, random.doubles(pattern.entries()).toArray());
            LuPlan plan = LuPlanner.plan(pattern, magnitudes, ordering);
            assertThat(Patterns.isPermutation(plan.rowOrder(), order)).isTrue();
            assertThat(Patterns.isPermutation(plan.columnOrder(), order)).isTrue();
            assertThat(plan.blockStarts()).startsWith(0).endsWith(order);
            boolean[][] table = Patterns.table(pattern, plan.rowOrder(), plan.columnOrder());
            for (int block = 1; block < plan.blockStarts().length; block++) {
                int end = plan.blockStarts()[block];
                for (int j = plan.blockStarts()[block - 1]; j < end; j++) {
                    int column = j;
                    assertThat(table[j][j]).isTrue();
                    assertThat(IntStream.range(end, order).noneMatch(row -> table[row][column]))
                            .isTrue();
                }
            }
        }
    }

    @Test
    void findsEveryHiddenBlock() {
        Random random = new Random(9);
        Pattern cycles = Patterns.ofColumns(70, k -> IntStream.of(k, k / 7 * 7 + (k + 1) % 7, k - 7));
        Pattern hidden = cycles.permute(Patterns.shuffled(70, random), Patterns.shuffled(70, random));
        assertThat(LuPlanner.plan(hidden, null, Ordering.AUTOMATIC).blockStarts())
                .isEqualTo(IntStream.rangeClosed(0, 10).map(block -> 7 * block).toArray());
    }

    @ParameterizedTest
    @EnumSource
    void predictedFillIsExactForSymmetricPatterns(Ordering ordering) {
        Pattern grid = Patterns.grid(9, 8, 5);
        LuPlan lu = LuPlanner.plan(grid, null, ordering);
        CholeskyPlan cholesky = CholeskyPlanner.plan(grid, ordering);
        assertThat(lu.fill()).isEqualTo(Patterns.count(Patterns.filled(grid, lu.columnOrder())));
        assertThat(lu.flops())
                .isEqualTo(UnsymmetricFill.of(grid, lu.columnOrder(), Double.POSITIVE_INFINITY)
                        .flops());
        assertThat(2 * cholesky.fill() - grid.order())
                .isEqualTo(Patterns.count(Patterns.filled(grid, cholesky.order())));
    }

    @Test
    void minimumDegreeCountsItsOwnFill() {
        Random random = new Random(13);
        for (int order = 0; order < 200; order += 3) {
            Pattern graph = Patterns.random(order, 1 + order % 7, random).graph();
            CholeskyPlan plan = CholeskyPlanner.plan(graph, Ordering.MINIMUM_DEGREE);
            assertThat(2 * plan.fill() - order).isEqualTo(Patterns.count(Patterns.filled(graph, plan.order())));
            assertThat(plan.flops())
                    .isEqualTo(EliminationTree.of(graph, plan.order()).flops());
        }
    }

    @Test
    void keepsTheCallersOrders() {
        Random random = new Random(10);
        Pattern grid = Patterns.grid(5, 4, 1);
        int[] rows = Patterns.shuffled(20, random);
        int[] columns = Patterns.shuffled(20, random);
        assertThat(CholeskyPlanner.plan(grid, columns).order()).isEqualTo(columns);
        assertThat(LuPlanner.plan(grid, null, columns).rowOrder()).isEqualTo(columns);
        assertThat(LuPlanner.planExactly(grid, rows, columns).rowOrder()).isEqualTo(rows);
        assertThat(LuPlanner.planExactly(grid, rows, columns).columnOrder()).isEqualTo(columns);
    }

    @Test
    void matchesByWeightOnlyWhenTheDiagonalIsWeak() {
        Pattern full = Patterns.ofColumns(2, column -> IntStream.of(0, 1));
        assertThat(LuPlanner.plan(full, Patterns.magnitudes(full, new double[] {1, 2, 2, 1}), Ordering.NATURAL)
                        .rowOrder())
                .containsExactly(0, 1);
        LuPlan weak = LuPlanner.plan(full, Patterns.magnitudes(full, new double[] {1e-9, 2, 2, 1}), Ordering.NATURAL);
        assertThat(weak.rowOrder()).containsExactly(1, 0);
        assertThat(weak.weights()).isNotNull();
    }

    @Test
    void minimumDegreeFillsNothingInATree() {
        Random random = new Random(11);
        Pattern tree = Patterns.ofColumns(5000, k -> IntStream.of(k == 0 ? 0 : random.nextInt(k)));
        assertThat(CholeskyPlanner.plan(tree, Ordering.MINIMUM_DEGREE).fill()).isEqualTo(2 * 5000 - 1);
    }

    @Test
    void gridFillStaysUnderGeorgesBound() {
        int side = 128;
        Pattern grid = Patterns.grid(side, side, 1);
        double bound = 31.0 / 4 * side * side * 7;
        assertThat((double) CholeskyPlanner.plan(grid, Ordering.NATURAL).fill()).isGreaterThan(2 * bound);
        assertThat((double) CholeskyPlanner.plan(grid, Ordering.COLUMN_MINIMUM_DEGREE)
                        .fill())
                .isLessThan(bound);
        assertThat((double) CholeskyPlanner.plan(grid, Ordering.MINIMUM_DEGREE).fill())
                .isLessThan(bound / 2);
        assertThat((double)
                        CholeskyPlanner.plan(grid, Ordering.NESTED_DISSECTION).fill())
                .isLessThan(bound / 2);
    }

    @Test
    void dissectsASolidMeshAndAlwaysAlike() {
        Pattern cube = Patterns.grid(20, 20, 20);
        CholeskyPlan plan = CholeskyPlanner.plan(cube, Ordering.AUTOMATIC);
        assertThat(plan.ordering()).isEqualTo(Ordering.NESTED_DISSECTION);
        assertThat(plan.flops())
                .isLessThan(0.6
                        * CholeskyPlanner.plan(cube, Ordering.MINIMUM_DEGREE).flops());
        assertThat(CholeskyPlanner.plan(cube, Ordering.AUTOMATIC).order()).isEqualTo(plan.order());
    }

    @ParameterizedTest
    @EnumSource(names = "NATURAL", mode = EnumSource.Mode.EXCLUDE)
    void copesWithDenseLinesAndLongChains(Ordering ordering) {
        int order = 100_000;
        Pattern arrow = Patterns.arrow(order);
        Magnitudes magnitudes = Patterns.magnitudes(
                arrow, new Random(12).doubles(arrow.entries()).toArray());
        assertThat(LuPlanner.plan(arrow, magnitudes, ordering).fill()).isLessThan(15L * order);
        Pattern bidiagonal = Patterns.ofColumns(order, k -> IntStream.of(k, k + 1));
        assertThat(LuPlanner.plan(bidiagonal, null, ordering).blockStarts()).hasSize(order + 1);
    }

    @Test
    void dissectionCopesWithGraphsThatHaveNoGoodSeparator() {
        Pattern clique = Patterns.ofColumns(5000, k -> k < 300 ? IntStream.range(0, 300) : IntStream.empty());
        Pattern stars = Patterns.ofColumns(5000, k -> IntStream.of(k / 500 * 500));
        assertThat(CholeskyPlanner.plan(clique, Ordering.NESTED_DISSECTION).fill())
                .isEqualTo(5000 + 300 * 299 / 2);
        assertThat(CholeskyPlanner.plan(stars, Ordering.NESTED_DISSECTION).fill())
                .isEqualTo(2 * 5000 - 10);
    }
}
