package dev.ladder.cuda.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import dev.ladder.internal.symbolic.fill.FactorPattern;
import java.util.Arrays;
import java.util.Random;
import java.util.function.BiPredicate;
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
        double[][] g = matrix(n, firstBlock, density, cholesky);
        double[][] t = denseFactors(g, firstBlock, cholesky);
        int[] blocks = firstBlock == 0 ? new int[] {0, n} : new int[] {0, firstBlock, n};
        FactorPattern pattern = FactorPattern.of(
                columns(n, (i, j) -> i > j && t[i][j] != 0),
                columns(n, (i, j) -> i < j && t[i][j] != 0),
                blocks,
                cholesky);
        assertThat(pattern.droppedFill()).isZero();

        int entries = pattern.entries();
        double[] scales = IntStream.range(0, n)
                .mapToDouble(i -> Math.scalb(1.0, i % 5 - 2))
                .toArray();
        int[] sources = new int[entries];
        double[] storage = unknown(2 * entries);
        double[] expected = new double[entries];
        for (int i = 0; i < n; i++) {
            for (int p = pattern.pointers[i]; p < pattern.pointers[i + 1]; p++) {
                sources[p] = g[i][pattern.columns[p]] == 0 ? EliminationSchedule.FILL : p;
                storage[entries + p] = g[i][pattern.columns[p]] / scales[i];
                expected[p] = t[i][pattern.columns[p]];
            }
        }
        run(new EliminationSchedule(pattern, sources, scales, entries).schedule(), storage, storage);
        assertClose(storage, expected);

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

    private double[][] matrix(int n, int firstBlock, double density, boolean symmetric) {
        double[][] g = new double[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = i < firstBlock ? 0 : firstBlock; j < n; j++) {
                double entry = random.nextDouble() < density ? random.nextDouble(-1, 1) : 0;
                g[i][j] = i == j ? n + 1 : symmetric && j < i ? g[j][i] : entry;
            }
        }
        return g;
    }

    /** Right-looking elimination of each diagonal block. */
    private static double[][] denseFactors(double[][] g, int firstBlock, boolean cholesky) {
        double[][] t = Arrays.stream(g).map(double[]::clone).toArray(double[][]::new);
        for (int k = 0; k < t.length; k++) {
            int end = k < firstBlock ? firstBlock : t.length;
            t[k][k] = cholesky ? Math.sqrt(t[k][k]) : t[k][k];
            for (int i = k + 1; i < end; i++) {
                t[i][k] /= t[k][k];
                t[k][i] = cholesky ? t[i][k] : t[k][i];
            }
            for (int i = k + 1; i < end; i++) {
                for (int j = k + 1; j < end; j++) {
                    t[i][j] -= t[i][k] * t[k][j];
                }
            }
        }
        return t;
    }

    private static Pattern columns(int n, BiPredicate<Integer, Integer> stored) {
        int[] pointers = new int[n + 1];
        int[] cells =
                IntStream.range(0, n * n).filter(k -> stored.test(k % n, k / n)).toArray();
        IntStream.of(cells).forEach(k -> pointers[k / n + 1]++);
        Pattern.accumulate(pointers);
        return new Pattern(n, pointers, IntStream.of(cells).map(k -> k % n).toArray());
    }

    private static double[] unknown(int length) {
        double[] values = new double[length];
        Arrays.fill(values, Double.NaN);
        return values;
    }

    private static void assertClose(double[] got, double[] expected) {
        assertThat(IntStream.range(0, expected.length)
                        .filter(k -> !(Math.abs(got[k] - expected[k]) <= 1e-14 * (1 + Math.abs(expected[k])))))
                .isEmpty();
    }
}
