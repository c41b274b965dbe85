package dev.ladder.internal.symbolic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class PatternTest {
    @Test
    void theGraphOfASortedSymmetricPatternLacksOnlyItsDiagonal() {
        Pattern sorted = Patterns.grid(4, 3, 2).transpose();
        boolean[][] expected = Patterns.table(sorted);
        for (int k = 0; k < expected.length; k++) {
            expected[k][k] = false;
        }
        assertThat(Patterns.table(sorted.graph())).isDeepEqualTo(expected);
    }

    @Test
    void transformsAgreeWithDenseTables() {
        Random random = new Random(1);
        for (int order = 0; order < 30; order++) {
            Pattern pattern = Patterns.random(order, 6, random);
            int[] rows = Patterns.shuffled(order, random);
            int[] columns = Patterns.shuffled(order, random);
            boolean[][] table = Patterns.table(pattern);
            boolean[][] transposed = Patterns.table(pattern.transpose());
            boolean[][] graph = Patterns.table(pattern.graph());
            for (int i = 0; i < order; i++) {
                for (int j = 0; j < order; j++) {
                    assertThat(transposed[i][j]).isEqualTo(table[j][i]);
                    assertThat(graph[i][j]).isEqualTo(i != j && (table[i][j] || table[j][i]));
                }
            }
            assertThat((long) pattern.graph().entries()).isEqualTo(Patterns.count(graph));
            assertThat(Patterns.table(pattern.permute(rows, columns)))
                    .isDeepEqualTo(Patterns.table(pattern, rows, columns));
        }
    }
}
