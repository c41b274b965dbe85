package dev.ladder.cuda.schedule;

import static dev.ladder.cuda.schedule.FrontSchedule.CONTRIBUTION_WORDS;
import static dev.ladder.cuda.schedule.FrontSchedule.ENTRY_WORDS;
import static dev.ladder.cuda.schedule.FrontSchedule.TASK_WORDS;
import static dev.ladder.cuda.schedule.Fronts.TILE;
import static dev.ladder.cuda.schedule.KnownElimination.assertClose;
import static dev.ladder.cuda.schedule.KnownElimination.columns;
import static dev.ladder.cuda.schedule.KnownElimination.unknown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.internal.symbolic.fill.FactorPattern;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the tasks in their order, entry by entry and without a card. What no earlier task has written is NaN. */
class FrontScheduleTest {
    @ParameterizedTest
    @CsvSource({
        "101, 0, 0.3, false",
        "96, 0, 1, true",
        "230, 70, 0.04, false",
        "260, 0, 0.04, true",
        "150, 1, 0.1, false"
    })
    void tilesGiveTheFactors(int n, int firstBlock, double density, boolean cholesky) {
        KnownElimination known = new KnownElimination(n, firstBlock, density, cholesky);
        FactorPattern pattern = known.elimination.pattern;
        Fronts fronts = Fronts.of(known.elimination, Long.MAX_VALUE).orElseThrow();
        FrontSchedule schedule = new FrontSchedule(fronts);
        double[] matrix = Arrays.copyOfRange(known.storage(), pattern.entries(), 2 * pattern.entries());
        double[] work = unknown((int) fronts.length());
        for (int task = 0; task < schedule.taskCount(); task++) {
            int[] words = record(schedule.tasks, task, TASK_WORDS);
            double[] tile = new double[TILE * TILE];
            for (int k = words[6]; k < words[7]; k++) {
                int[] entry = record(schedule.entries, k, ENTRY_WORDS);
                tile[entry[0]] = matrix[entry[1]] * known.elimination.scales[entry[2]];
            }
            for (int k = words[8]; k < words[9]; k++) {
                add(record(schedule.contributions, k, CONTRIBUTION_WORDS), work, tile);
            }
            eliminate(words, tile, work, cholesky);
        }

        int[] origins = fronts.origins();
        double[] factors = new double[origins.length];
        for (int i = 0; i < n; i++) {
            for (int p = pattern.pointers[i]; p < pattern.pointers[i + 1]; p++) {
                factors[p] = origins[p] >= 0 ? work[origins[p]] : matrix[-2 - origins[p]] * known.elimination.scales[i];
            }
        }
        assertClose(factors, known.factors);
    }

    @Test
    void frontsAreRefusedIfTheyAreTooLarge() {
        EliminationSchedule dense = new KnownElimination(96, 0, 1, false).elimination;
        assertThat(Fronts.of(dense, 96 * 96)).isPresent();
        assertThat(Fronts.of(dense, 96 * 96 - 1)).isEmpty();
    }

    @Test
    void frontsAreRefusedIfTheMirrorImageWouldMultiplyTheWork() {
        int n = 700;
        FactorPattern lopsided = FactorPattern.of(
                columns(n, (i, j) -> i > j && i <= j + 30), columns(n, (i, j) -> i < j), new int[] {0, n}, false);
        int entries = lopsided.entries();
        assertThat(Fronts.of(new EliminationSchedule(lopsided, new int[entries], new double[n], entries), n * n))
                .isEmpty();
    }

    private static int[] record(int[] table, int index, int width) {
        return Arrays.copyOfRange(table, index * width, (index + 1) * width);
    }

    private static void add(int[] contribution, double[] work, double[] tile) {
        for (int i = 0, row = contribution[3]; i < TILE; row += (contribution[5] >>> i++) & 1) {
            for (int j = 0, column = contribution[4]; j < TILE; column += (contribution[6] >>> j++) & 1) {
                if (((contribution[5] >>> i) & (contribution[6] >>> j) & 1) == 1) {
                    tile[i * TILE + j] += work[contribution[0] + row * contribution[1] + column];
                }
            }
        }
    }

    /** Doolittle's formulas, which stop after the front's pivots. */
    private static void eliminate(int[] task, double[] tile, double[] work, boolean cholesky) {
        int offset = task[0];
        int size = task[1];
        int pivots = task[3];
        for (int i = task[4] * TILE; i < Math.min((task[4] + 1) * TILE, size); i++) {
            for (int j = task[5] * TILE; j < Math.min((task[5] + 1) * TILE, cholesky ? i + 1 : size); j++) {
                double sum = tile[i % TILE * TILE + j % TILE];
                for (int k = 0; k < Math.min(Math.min(i, j), pivots); k++) {
                    sum -= work[offset + i * size + k] * work[offset + (cholesky ? j * size + k : k * size + j)];
                }
                if (j < pivots && j < i) {
                    sum /= work[offset + j * size + j];
                }
                work[offset + i * size + j] = cholesky && i == j && j < pivots ? Math.sqrt(sum) : sum;
            }
        }
    }
}
