package dev.ladder.internal.symbolic.fill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.internal.symbolic.CholeskyPlan;
import dev.ladder.internal.symbolic.EliminationTree;
import dev.ladder.internal.symbolic.Ordering;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Patterns;
import dev.ladder.internal.symbolic.ordering.MinimumDegree;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The patterns of L and U, against elimination on a dense table. */
class FillTest {
    private final Random random = new Random(11);

    /** Eliminates within each diagonal block only. */
    private static boolean[][] eliminated(Pattern matrix, LuPlan plan) {
        boolean[][] table = Patterns.table(matrix, plan.rowOrder(), plan.columnOrder());
        for (int block = 0; block + 1 < plan.blockStarts().length; block++) {
            int end = plan.blockStarts()[block + 1];
            for (int k = plan.blockStarts()[block]; k < end; k++) {
                for (int i = k + 1; i < end; i++) {
                    for (int j = k + 1; table[i][k] && j < end; j++) {
                        table[i][j] |= table[k][j];
                    }
                }
            }
        }
        return table;
    }

    private static void assertTriangles(boolean[][] table, Pattern lower, Pattern upper) {
        for (int j = 0; j < table.length; j++) {
            int column = j;
            assertThat(rows(upper, j))
                    .containsExactly(
                            IntStream.range(0, j).filter(i -> table[i][column]).toArray());
            assertThat(rows(lower, j))
                    .containsExactly(IntStream.range(j + 1, table.length)
                            .filter(i -> table[i][column])
                            .toArray());
        }
    }

    private static int[] rows(Pattern pattern, int column) {
        return Arrays.copyOfRange(pattern.indices(), pattern.pointers()[column], pattern.pointers()[column + 1]);
    }

    /** Symmetric blocks of 20, with entries above them. */
    private Pattern symmetricBlocks(int order, int mostPerColumn) {
        boolean[][] table = Patterns.table(Patterns.random(order, mostPerColumn, random));
        return Patterns.ofColumns(
                order,
                j -> IntStream.range(0, order)
                        .filter(i -> i / 20 == j / 20 ? i == j || table[i][j] || table[j][i] : i < j && table[i][j]));
    }

    @Test
    void theSearchFindsEveryEntryAndNoOther() {
        for (int order = 0; order < 70; order++) {
            Pattern matrix = Patterns.randomNonsingular(order, 1 + order % 5, random);
            LuPlan plan = LuPlanner.plan(matrix, null, Ordering.AUTOMATIC);
            FixedPivotFill fill = new FixedPivotFill(matrix, plan.rowOrder(), plan.columnOrder(), 0, _ -> {});
            int[] starts = plan.blockStarts();
            for (int block = 0; block + 1 < starts.length; block++) {
                for (int column = starts[block]; column < starts[block + 1]; column++) {
                    assertThat(fill.addColumn(starts[block])).isTrue();
                }
            }
            assertTriangles(
                    eliminated(matrix, plan),
                    fill.lower().sorted(),
                    fill.upper().sorted());
        }
    }

    @Test
    void aPivotThatIsNoEntryIsReported() {
        Pattern exchange = Patterns.ofColumns(2, column -> IntStream.of(1 - column));
        int[] natural = {0, 1};
        assertThat(new FixedPivotFill(exchange, natural, natural, 2, _ -> {}).addColumn(0))
                .isFalse();
    }

    @Test
    void symmetricBlocksAreReadOffTheTree() {
        for (int order = 0; order < 70; order++) {
            Pattern matrix = symmetricBlocks(order, 1 + order % 8);
            LuPlan plan = LuPlanner.plan(matrix, null, Ordering.AUTOMATIC);
            assertThat(plan.symmetricBlocks()).isTrue();
            SymmetricFill fill = new SymmetricFill(matrix, plan, (int) plan.fill());
            boolean[][] table = eliminated(matrix, plan);
            assertTriangles(table, fill.lower(), fill.upper());
            assertThat(plan.fill()).isEqualTo(Patterns.count(table));
        }
    }

    @Test
    void peelingLeavesATreeUnfilledAndInPostorder() {
        int order = 300;
        Pattern graph = Patterns.ofColumns(
                        order, k -> k % 100 == 0 ? IntStream.empty() : IntStream.of(k - 1 - random.nextInt(k % 100)))
                .graph();
        CholeskyPlan plan = MinimumDegree.plan(graph);
        assertThat(plan.fill()).isEqualTo(2L * order - 3);
        assertThat(EliminationTree.of(graph, plan.order()).order()).containsExactly(plan.order());
    }

    @Test
    void aRingGainsOneEdgeForEachVertexBeyondThree() {
        int order = 50;
        Pattern ring =
                Patterns.ofColumns(order, k -> IntStream.of((k + 1) % order)).graph();
        CholeskyPlan plan = MinimumDegree.plan(ring);
        assertThat(plan.fill()).isEqualTo(3L * order - 3);
        assertThat(EliminationTree.of(ring, plan.order()).entries()).isEqualTo(plan.fill());
    }
}
