package dev.ladder.internal.symbolic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.internal.symbolic.fill.Supernodes;
import dev.ladder.internal.symbolic.fill.UnsymmetricFill;
import dev.ladder.internal.symbolic.ordering.MinimumDegree;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EliminationTreeTest {
    @Test
    void parentsAndCountsAgreeWithDenseElimination() {
        Random random = new Random(5);
        for (int order = 0; order < 70; order++) {
            Pattern graph = Patterns.random(order, 1 + order % 4, random).graph();
            int[] given = Patterns.shuffled(order, random);
            EliminationTree tree = EliminationTree.of(graph, given);
            boolean[][] filled = Patterns.filled(graph, tree.order());
            for (int column = 0; column < order; column++) {
                int[] below = rowsBelow(filled, column, column + 1);
                assertThat(tree.counts()[column]).isEqualTo(below.length + 1);
                assertThat(tree.parents()[column]).isEqualTo(below.length == 0 ? EliminationTree.ROOT : below[0]);
            }
            assertThat(2 * tree.entries() - order).isEqualTo(Patterns.count(Patterns.filled(graph, given)));
        }
    }

    @Test
    void supernodesHoldExactlyTheRowsOfTheirColumns() {
        Random random = new Random(6);
        for (int order = 0; order < 300; order += 13) {
            Pattern graph = Patterns.random(order, 1 + order % 4, random).graph();
            EliminationTree tree =
                    EliminationTree.of(graph, MinimumDegree.plan(graph).order());
            Supernodes supernodes = Supernodes.of(graph, tree);
            boolean[][] filled = Patterns.filled(graph, supernodes.order());
            assertThat(Patterns.count(filled)).isEqualTo(2 * tree.entries() - order);
            assertThat(supernodes.starts()).isSorted().startsWith(0).endsWith(order);
            for (int s = 0; s < supernodes.count(); s++) {
                int end = supernodes.starts()[s + 1];
                int[] union = IntStream.range(supernodes.starts()[s], end)
                        .flatMap(column -> Arrays.stream(rowsBelow(filled, column, end)))
                        .distinct()
                        .sorted()
                        .toArray();
                assertThat(supernodes.rows()[s]).isEqualTo(union);
            }
        }
    }

    @Test
    void unsymmetricFillAgreesWithDenseElimination() {
        Random random = new Random(7);
        for (int size = 0; size < 70; size++) {
            int order = size;
            Pattern pattern =
                    Patterns.ofColumns(order, k -> IntStream.of(k, random.nextInt(order), random.nextInt(order)));
            int[] given = Patterns.shuffled(order, random);
            assertThat(UnsymmetricFill.of(pattern, given, Double.POSITIVE_INFINITY)
                            .entries())
                    .isEqualTo(Patterns.count(Patterns.filled(pattern, given)));
        }
    }

    private static int[] rowsBelow(boolean[][] filled, int column, int from) {
        return IntStream.range(from, filled.length)
                .filter(row -> filled[row][column])
                .toArray();
    }
}
