package dev.ladder.cuda.schedule;

import static dev.ladder.cuda.schedule.KnownElimination.assertClose;
import static dev.ladder.cuda.schedule.KnownElimination.columns;
import static dev.ladder.cuda.schedule.KnownElimination.unknown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.internal.symbolic.Permutations;
import dev.ladder.internal.symbolic.fill.FactorPattern;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs schedules by their documented format, without a card. A level sees only what earlier levels have computed. */
class WarpScheduleTest {
    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({"1, 0, 0, false", "60, 0, 0.03, false", "90, 25, 0.05, false", "170, 3, 0.4, false", "80, 0, 0.04, true"
    })
    void factorsAndSolves(int n, int firstBlock, double density, boolean cholesky) {
        KnownElimination known = new KnownElimination(n, firstBlock, density, cholesky);
        double[][] g = known.g;
        FactorPattern pattern = known.elimination.pattern;
        assertThat(pattern.droppedFill()).isZero();

        double[] storage = known.storage();
        run(known.elimination.schedule(), storage, storage);
        assertClose(storage, known.factors);

        checkSolve(SubstitutionSchedule.schedule(pattern), storage, g);
        if (!cholesky) {
            double[][] transposed = new double[n][n];
            IntStream.range(0, n * n).forEach(k -> transposed[k / n][k % n] = g[k % n][k / n]);
            checkSolve(SubstitutionSchedule.transposedSchedule(pattern), storage, transposed);
        }
    }

    @Test
    void aDenseTriangleIsSolvedInChainsAndNotListed() {
        int n = 160;
        FactorPattern dense =
                FactorPattern.of(columns(n, (i, j) -> i > j), columns(n, (i, j) -> i < j), new int[] {0, n}, false);
        assertThat(SubstitutionSchedule.schedule(dense).levels()).isLessThan(2 * n / 6);
        assertThat(dense.products()).isEqualTo((n - 1L) * n * (2 * n - 1) / 6);
        EliminationSchedule elimination = new EliminationSchedule(dense, new int[n * n], new double[n], 1);
        assertThat(elimination.isWorthListing()).isFalse();
        assertThat(elimination.rowsByLevel()).isEqualTo(Permutations.identity(n));
    }

    private void checkSolve(WarpSchedule schedule, double[] factors, double[][] g) {
        int n = g.length;
        double[] x = random.doubles(n).toArray();
        double[] vectors = unknown(SubstitutionSchedule.VECTORS * n);
        for (int i = 0; i < n; i++) {
            double[] row = g[i];
            vectors[2 * n + i] =
                    IntStream.range(0, n).mapToDouble(j -> row[j] * x[j]).sum();
        }
        run(schedule, factors, vectors);
        assertClose(vectors, x);
    }

    private static void run(WarpSchedule schedule, double[] factors, double[] values) {
        for (int level = 0; level < schedule.levels(); level++) {
            Level earlier = new Level(schedule, factors.clone(), values.clone());
            for (int slice = schedule.levelStarts[level]; slice < schedule.levelStarts[level + 1]; slice++) {
                earlier.runSlice(Arrays.copyOfRange(schedule.slices, 4 * slice, 4 * slice + 4), values);
            }
        }
    }

    private static final class Level {
        private final int[] table;
        private final double[] factors;
        private final double[] values;

        Level(WarpSchedule schedule, double[] factors, double[] values) {
            this.table = schedule.table;
            this.factors = factors;
            this.values = values;
        }

        void runSlice(int[] slice, double[] results) {
            int lanes = slice[2];
            int tasksPerChain = 1 << (slice[3] / 8);
            int lanesPerTask = 1 << (slice[3] % 8);
            assertThat(lanes).isLessThanOrEqualTo(32);
            double[] solved = new double[tasksPerChain];
            for (int first = 0; first < lanes; first += lanesPerTask) {
                int place = first / lanesPerTask % tasksPerChain;
                double sum = 0;
                for (int row = 0; row < tasksPerChain + slice[1]; row++) {
                    int start = 2 * (slice[0] + row * (lanes + 1));
                    int gate = table[start + 2 * lanes + 1];
                    sum += gate == Tasks.NONE ? 0 : 0 * values[gate];
                    for (int lane = first; row > 0 && lane < first + lanesPerTask; lane++) {
                        int operand = table[start + 2 * lane + 1];
                        if (operand != Tasks.NONE) {
                            sum -= coefficient(table[start + 2 * lane])
                                    * (row < tasksPerChain ? solved[row - 1] : values[operand]);
                        }
                    }
                }
                int divisor = table[2 * (slice[0] + first)];
                int target = table[2 * (slice[0] + first) + 1];
                solved[place] = divisor == Tasks.ROOT ? Math.sqrt(sum) : divisor < 0 ? sum : sum / factors[divisor];
                if (target != Tasks.NONE) {
                    results[target] = solved[place];
                }
            }
        }

        private double coefficient(int code) {
            return code < 0 ? Double.longBitsToDouble((long) code << 32) : factors[code & ~Tasks.CONJUGATE];
        }
    }
}
