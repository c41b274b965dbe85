package dev.ladder.powsybl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.powsybl.ieeecdf.converter.IeeeCdfNetworkFactory;
import com.powsybl.iidm.network.Network;
import com.powsybl.loadflow.LoadFlow;
import com.powsybl.math.matrix.DenseMatrix;
import com.powsybl.math.matrix.LUDecomposition;
import com.powsybl.math.matrix.Matrix;
import com.powsybl.math.matrix.MatrixException;
import com.powsybl.openloadflow.OpenLoadFlowProvider;
import dev.ladder.sparse.SparseOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FrameCacheTest {
    private final FrameCache cache = new FrameCache(SparseOptions.defaults());

    /** A dominant ring with chords, less some unknowns and their equations. The seed shuffles the equations. */
    private Matrix ring(int order, List<Integer> lost, int seed) {
        List<Integer> kept =
                IntStream.range(0, order).boxed().filter(k -> !lost.contains(k)).toList();
        List<Integer> equations = new ArrayList<>(kept);
        Random random = new Random(seed);
        Collections.shuffle(equations, random);
        Matrix matrix = new SlotMatrix(kept.size(), kept.size(), 0, cache);
        for (int k : kept) {
            matrix.add(kept.indexOf(k), equations.indexOf(k), 10 + 10 * (k % 5) + random.nextDouble());
            for (int step : new int[] {1, 7, order - 1}) {
                int other = kept.indexOf((k + step) % order);
                if (other >= 0) {
                    matrix.add(other, equations.indexOf(k), -random.nextDouble());
                }
            }
        }
        return matrix;
    }

    private static void assertSolves(Matrix matrix, LUDecomposition lu) {
        int n = matrix.getRowCount();
        double[] x = new Random(n).doubles(n, 1, 2).toArray();
        double[] plain = new double[n];
        double[] transposed = new double[n];
        matrix.iterateNonZeroValue((i, j, value) -> {
            plain[i] += value * x[j];
            transposed[j] += value * x[i];
        });
        DenseMatrix many = new DenseMatrix(n, 35);
        DenseMatrix manyTransposed = new DenseMatrix(n, 35);
        for (int k = 0; k < 35 * n; k++) {
            many.set(k % n, k / n, plain[k % n] * (k / n));
            manyTransposed.set(k % n, k / n, transposed[k % n] * (k / n));
        }
        lu.solve(plain);
        lu.solveTransposed(transposed);
        lu.solve(many);
        lu.solveTransposed(manyTransposed);
        assertThat(plain).containsExactly(x, within(1e-12));
        assertThat(transposed).containsExactly(x, within(1e-12));
        for (int k = 0; k < 35 * n; k++) {
            assertThat(many.get(k % n, k / n)).isCloseTo(x[k % n] * (k / n), within(1e-10));
            assertThat(manyTransposed.get(k % n, k / n)).isCloseTo(x[k % n] * (k / n), within(1e-10));
        }
    }

    private static void assertSolves(Matrix matrix) {
        try (LUDecomposition lu = matrix.decomposeLU()) {
            assertSolves(matrix, lu);
        }
    }

    @Test
    void oneAnalysisServesRenumberedAndSmallerMatrices() {
        assertSolves(ring(40, List.of(), 0));
        List<Frame> first = cache.frames();
        int seed = 0;
        for (List<Integer> lost : List.<List<Integer>>of(List.of(), List.of(), List.of(0), List.of(8, 9, 39))) {
            Matrix matrix = ring(40, lost, seed++);
            try (LUDecomposition lu = matrix.decomposeLU()) {
                assertSolves(matrix, lu);
                matrix.addAtIndex(0, 3);
                lu.update();
                assertSolves(matrix, lu);
            }
            assertThat(cache.frames()).hasSize(1).isEqualTo(first);
        }
    }

    @Test
    void oneAnalysisServesALoadFlowInWhichGeneratorsReachLimitsAndABusIsCutOff() {
        Network network = IeeeCdfNetworkFactory.create118();
        List<Integer> orders = new ArrayList<>();
        LoadFlow.Runner runner = new LoadFlow.Runner(new OpenLoadFlowProvider((rows, columns, slots) -> {
            orders.add(rows);
            return new SlotMatrix(rows, columns, slots, cache);
        }));
        assertThat(runner.run(network).isFullyConverged()).isTrue();
        network.getLine("L12-117-1").disconnect();
        assertThat(runner.run(network).isFullyConverged()).isTrue();
        assertThat(orders).hasSizeGreaterThan(2).containsOnly(236, 234);
        assertThat(cache.frames()).hasSize(1);
    }

    @Test
    void anyMatrixIsSolvedWhateverCameBefore() {
        Random random = new Random(1);
        for (int round = 0; round < 400; round++) {
            int n = random.nextInt(1, 7);
            int shift = random.nextInt(n);
            Matrix matrix = new SlotMatrix(n, n, 0, cache);
            for (int k = 0; k < n; k++) {
                matrix.add((k + shift) % n, k, random.nextBoolean() ? 4 : -4);
                for (int more = random.nextInt(4); more > 0; more--) {
                    matrix.add(random.nextInt(n), k, random.nextInt(-1, 2));
                }
            }
            assertSolves(matrix);
            assertThat(cache.frames()).hasSizeLessThanOrEqualTo(FrameCache.MOST_FRAMES);
        }
        assertThat(cache.frames()).hasSize(FrameCache.MOST_FRAMES);
    }

    @Test
    void openDecompositionsShareNothingAndClosedOnesAnswerNoMore() {
        Matrix one = ring(20, List.of(), 1);
        Matrix other = ring(20, List.of(), 2);
        LUDecomposition closed = one.decomposeLU();
        closed.close();
        closed.close();
        try (LUDecomposition first = one.decomposeLU();
                LUDecomposition second = other.decomposeLU()) {
            assertThatThrownBy(closed::update).isInstanceOf(MatrixException.class);
            assertThatThrownBy(() -> closed.solve(new double[20])).isInstanceOf(MatrixException.class);
            assertSolves(one, first);
            assertSolves(other, second);
        }
    }

    @Test
    void aSingularMatrixIsRefusedInAKeptFrameAndLeavesItUsable() {
        assertSolves(ring(20, List.of(), 1));
        List<Frame> first = cache.frames();
        Matrix singular = ring(20, List.of(4), 2);
        singular.iterateNonZeroValueOfColumn(3, (i, j, _) -> singular.set(i, j, 0));
        assertThatThrownBy(singular::decomposeLU)
                .isInstanceOf(MatrixException.class)
                .hasMessageContaining("singular");
        assertSolves(ring(20, List.of(), 3));
        assertThat(cache.frames()).isEqualTo(first);
    }

    @Test
    void threadsShareACache() {
        IntStream.range(0, 100).parallel().forEach(seed -> assertSolves(ring(20, List.of(seed % 30), seed)));
    }
}
