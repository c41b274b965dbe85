package dev.ladder.cuda.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.fill.FactorPattern;
import java.util.Arrays;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** A random matrix G of up to two diagonal blocks, with its factors by dense elimination. */
final class KnownElimination {
    final double[][] g;
    final EliminationSchedule elimination;
    /** By position. */
    final double[] factors;

    private final double[] slots;

    KnownElimination(int n, int firstBlock, double density, boolean cholesky) {
        g = matrix(n, firstBlock, density, cholesky);
        double[][] t = denseFactors(g, firstBlock, cholesky);
        int[] blocks = firstBlock == 0 ? new int[] {0, n} : new int[] {0, firstBlock, n};
        FactorPattern pattern = FactorPattern.of(
                columns(n, (i, j) -> i > j && t[i][j] != 0),
                columns(n, (i, j) -> i < j && t[i][j] != 0),
                blocks,
                cholesky);
        double[] scales = IntStream.range(0, n)
                .mapToDouble(i -> Math.scalb(1.0, i % 5 - 2))
                .toArray();
        int[] sources = new int[pattern.entries()];
        factors = new double[sources.length];
        slots = new double[sources.length];
        for (int i = 0; i < n; i++) {
            for (int p = pattern.pointers[i]; p < pattern.pointers[i + 1]; p++) {
                sources[p] = g[i][pattern.columns[p]] == 0 ? EliminationSchedule.FILL : p;
                slots[p] = g[i][pattern.columns[p]] / scales[i];
                factors[p] = t[i][pattern.columns[p]];
            }
        }
        elimination = new EliminationSchedule(pattern, sources, scales, sources.length);
    }

    /** Returns unknown factors, followed by the matrix. */
    double[] storage() {
        double[] storage = unknown(2 * slots.length);
        System.arraycopy(slots, 0, storage, slots.length, slots.length);
        return storage;
    }

    private static double[][] matrix(int n, int firstBlock, double density, boolean symmetric) {
        Random random = new Random(1);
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

    static Pattern columns(int n, BiPredicate<Integer, Integer> stored) {
        int[] pointers = new int[n + 1];
        int[] cells =
                IntStream.range(0, n * n).filter(k -> stored.test(k % n, k / n)).toArray();
        IntStream.of(cells).forEach(k -> pointers[k / n + 1]++);
        Pattern.accumulate(pointers);
        return new Pattern(n, pointers, IntStream.of(cells).map(k -> k % n).toArray());
    }

    static double[] unknown(int length) {
        double[] values = new double[length];
        Arrays.fill(values, Double.NaN);
        return values;
    }

    static void assertClose(double[] got, double[] expected) {
        assertThat(IntStream.range(0, expected.length)
                        .filter(k -> !(Math.abs(got[k] - expected[k]) <= 1e-14 * (1 + Math.abs(expected[k])))))
                .isEmpty();
    }
}
