package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ladder.Context;
import dev.ladder.contract.support.SharedData;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float32;
import dev.ladder.data.Float64;
import dev.ladder.data.SparsePattern;
import dev.ladder.data.Transpose;
import dev.ladder.io.MatrixMarket;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import dev.ladder.sparse.SparseOrdering;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Matrices on which careless pivots fill the factors, and work that is too large to finish. */
class FillCasesTest {
    private final Random random = new Random(5);

    /** Collects entries, which add up. */
    private static final class Assembly {
        private final IntStream.Builder rows = IntStream.builder();
        private final IntStream.Builder columns = IntStream.builder();
        private final DoubleStream.Builder values = DoubleStream.builder();

        void add(int row, int column, double value) {
            rows.add(row);
            columns.add(column);
            values.add(value);
        }

        Triplets<Float64> matrix(int order) {
            SparsePattern pattern = SparsePattern.ofTriplets(
                    order, order, rows.build().toArray(), columns.build().toArray());
            return new Triplets<>(ElementType.FLOAT64, pattern, values.build().toArray());
        }
    }

    /** A Neumann grid with ones in one row, and also in that column if the row is a border after the last. */
    private static Triplets<Float64> neumann(int width, int height, int denseRow) {
        int nodes = width * height;
        Assembly entries = new Assembly();
        for (int i = 0; i < nodes; i++) {
            int x = i % width;
            for (int j : new int[] {x > 0 ? i - 1 : -1, x + 1 < width ? i + 1 : -1, i - width, i + width}) {
                if (i != denseRow && j >= 0 && j < nodes) {
                    entries.add(i, i, 1);
                    entries.add(i, j, -1);
                }
            }
            entries.add(denseRow, i, 1);
            if (denseRow == nodes) {
                entries.add(i, nodes, 1);
            }
        }
        return entries.matrix(Math.max(nodes, denseRow + 1));
    }

    private static Triplets<Float64> grid(int side, double diagonal, double convection) {
        Assembly entries = new Assembly();
        for (int i = 0; i < side * side; i++) {
            entries.add(i, i, diagonal);
            for (int j : new int[] {i % side + 1 < side ? i + 1 : side * side, i + side}) {
                if (j < side * side) {
                    entries.add(i, j, -1 + convection);
                    entries.add(j, i, -1 - convection);
                }
            }
        }
        return entries.matrix(side * side);
    }

    private void assertSolvesWithin(long entries, Triplets<Float64> matrix, SparseAnalysis analysis) {
        try (SparseLu<Float64> lu = SparseLu.factor(matrix.matrix(), analysis)) {
            for (Transpose transpose : List.of(Transpose.NONE, Transpose.TRANSPOSE)) {
                assertThat(lu.factorEntries()).isLessThanOrEqualTo(entries);
                double[] b = random.doubles(matrix.order()).toArray();
                double[] x = b.clone();
                lu.solveInPlace(x, transpose);
                matrix.assertSolved(x, b, transpose);
                // Pivots that the solve has needed would take over here.
                lu.refactor(matrix.values());
            }
            assertThat(lu.factorEntries()).isLessThanOrEqualTo(entries);
        }
    }

    private void assertSolvesWithin(long entries, Triplets<Float64> matrix) {
        assertSolvesWithin(entries, matrix, SparseAnalysis.forLu(matrix.matrix()));
    }

    @ParameterizedTest
    @CsvSource({"1000, 999", "1000, 1000", "10000, 0", "10000, 5000", "10000, 9999", "10000, 10000", "300000, 300000"})
    void aDenseRowLeavesAChainLinear(int order, int denseRow) {
        assertSolvesWithin(7L * order, neumann(order, 1, denseRow));
    }

    /** A dense row's entries then have so heavy a tail that they pass single precision's tolerance. */
    @Test
    void aRandomChainAvoidsItsDenseRowsInSinglePrecision() {
        int order = 8000;
        for (int trial = 0; trial < 8; trial++) {
            Assembly entries = new Assembly();
            for (int i = 0; i < order; i++) {
                boolean dense = i >= order - 2;
                for (int j = dense ? 0 : Math.max(0, i - 1); j < (dense ? order : i + 2); j++) {
                    entries.add(i, j, random.nextGaussian());
                }
            }
            Triplets<Float64> exact = entries.matrix(order);
            Triplets<Float32> matrix = new Triplets<>(ElementType.FLOAT32, exact.pattern(), exact.values());
            try (Context context = Context.cpu(1)) {
                SparseLu<Float32> lu = SparseLu.factor(context, matrix.matrix());
                matrix.assertSolves(Target.SCALAR, context, lu);
                assertThat(lu.factorEntries()).isLessThan(14L * order);
            }
        }
    }

    /** The condition number is about the square of the order. */
    @Test
    void aChainWithADenseRowKeepsItsDigits() {
        int order = 10_000;
        for (int denseRow : new int[] {order - 1, order}) {
            Triplets<Float64> matrix = neumann(order, 1, denseRow);
            double[] known =
                    random.ints(matrix.order(), -9, 10).asDoubleStream().toArray();
            double[] x = SparseLu.factor(matrix.matrix()).solve(matrix.times(known, Transpose.NONE));
            assertThat(IntStream.range(0, x.length).mapToDouble(i -> Math.abs(x[i] - known[i])))
                    .allMatch(error -> error < 1e-7);
        }
    }

    /** UMFPACK's factors have 2.3 million entries. */
    @Test
    void aBorderCostsAGridLittle() {
        assertSolvesWithin(2_600_000, neumann(200, 200, 200 * 200));
    }

    /** SuperLU's factors have 2.0 million entries. */
    @Test
    void pivotsThatLeaveTheDiagonalGetAColumnOrdering() {
        assertSolvesWithin(4_000_000, grid(173, 4, 1e4));
    }

    /** KLU's factors of the Jacobian have 28,000 entries, and 22,000 if the rows are in order. */
    @Test
    void aBarePatternFindsItsShuffledDiagonal() throws IOException {
        Triplets<Float64> given =
                Triplets.of(MatrixMarket.readSparse(SharedData.path("matrices/jac_1354pegase_1.mtx.gz")));
        Triplets<Float64> shuffled = withRowsShuffled(given);
        SparseAnalysis analysis = SparseAnalysis.forLu(shuffled.pattern());
        assertThat(analysis.predictedFactorEntries()).isLessThan(23_000);
        assertSolvesWithin(23_000, shuffled, analysis);
    }

    @Test
    void valuesFindTheDiagonalWhereAllRowsLookAlike() {
        Triplets<Float64> given = grid(60, 4, 0);
        Triplets<Float64> shuffled = withRowsShuffled(given);
        long inOrder = SparseAnalysis.forLu(given.pattern()).predictedFactorEntries();
        assertSolvesWithin(inOrder * 11 / 10, shuffled, SparseAnalysis.forLu(shuffled.pattern()));
    }

    private Triplets<Float64> withRowsShuffled(Triplets<Float64> matrix) {
        int[] places = Generated.permutation(random, matrix.order());
        Assembly entries = new Assembly();
        for (int entry = 0; entry < matrix.values().length; entry++) {
            entries.add(places[matrix.pattern().row(entry)], matrix.pattern().column(entry), matrix.values()[entry]);
        }
        return entries.matrix(matrix.order());
    }

    @Test
    void aRandomPatternIsRefusedWithItsEstimate() {
        int order = 100_000;
        Assembly entries = new Assembly();
        for (int i = 0; i < order; i++) {
            entries.add(i, i, 4);
            for (int k = 0; k < 3; k++) {
                entries.add(i, random.nextInt(order), random.nextDouble());
            }
        }
        // Complex factors are beyond 32-bit indices, whatever the heap.
        Triplets<Float64> real = entries.matrix(order);
        Triplets<?> matrix = new Triplets<>(
                ElementType.COMPLEX128, real.pattern(), Triplets.real(ElementType.COMPLEX128, real.values()));
        assertThat(catchThrowable(() -> SparseLu.factor(matrix.matrix())))
                .isInstanceOf(OutOfMemoryError.class)
                .hasMessageMatching("the factors need about \\d{10} entries and \\d+ MB.*");
    }

    private static void assertInterruptible(Runnable work) {
        Thread.currentThread().interrupt();
        Throwable thrown = catchThrowable(work::run);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(thrown).isInstanceOf(CancellationException.class);
    }

    @Test
    void aLongAnalysisAnswersAnInterrupt() {
        SparsePattern pattern = grid(300, 4, 0).pattern();
        for (SparseOrdering ordering : List.of(
                SparseOrdering.MINIMUM_DEGREE,
                SparseOrdering.COLUMN_MINIMUM_DEGREE,
                SparseOrdering.NESTED_DISSECTION)) {
            assertInterruptible(
                    () -> SparseAnalysis.forLu(pattern, SparseOptions.defaults().withOrdering(ordering)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void anInterruptedRefactorizationCanBeRepeated(int threads) {
        Triplets<Float64> mesh = grid(150, 4, 0);
        Triplets<Float64> chain = neumann(300_000, 1, 0);
        Triplets<Float64> skew = grid(100, 4, 1e4);
        try (Context context = Context.cpu(threads)) {
            assertRecovers(SparseCholesky.factor(context, mesh.matrix()), mesh, false);
            assertRecovers(SparseLu.factor(context, mesh.matrix()), mesh, false);
            assertRecovers(SparseLu.factor(context, chain.matrix()), chain, true);
            assertRecovers(SparseLu.factor(context, skew.matrix()), skew, true);
        }
    }

    private void assertRecovers(SparseFactorization<Float64> factors, Triplets<Float64> matrix, boolean repivot) {
        double[] b = random.doubles(matrix.order()).toArray();
        double[] doubled =
                Arrays.stream(matrix.values()).map(value -> 2 * value).toArray();
        assertInterruptible(repivot ? () -> factors.repivot(doubled) : () -> factors.refactor(doubled));
        assertThat(catchThrowable(() -> factors.solve(b))).isInstanceOf(IllegalStateException.class);
        factors.refactor(doubled);
        matrix.with(doubled).assertSolved(factors.solve(b), b, Transpose.NONE);
    }

    @Test
    void shortWorkIsFinishedDespiteAnInterrupt() {
        Triplets<Float64> matrix = grid(10, 4, 0);
        Thread.currentThread().interrupt();
        Throwable thrown = catchThrowable(() -> assertSolvesWithin(2000, matrix));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(thrown).isNull();
    }

    /** Two chains, each point of the second reading the first. As one block, that coupling would fill. */
    @Test
    void theOrdersOfFactorsKeepTheirBlocks() {
        int half = 200;
        Assembly assembly = new Assembly();
        for (int k = 0; k < 2 * half; k++) {
            assembly.add(k, k, 8);
            if (k % half > 0) {
                assembly.add(k, k - 1, -1);
                assembly.add(k - 1, k, -2);
            }
            if (k >= half) {
                assembly.add(k, random.nextInt(half), 1);
            }
        }
        Triplets<Float64> matrix = assembly.matrix(2 * half);
        SparseLu<Float64> first = SparseLu.factor(matrix.matrix());
        SparseOptions options = SparseOptions.defaults();
        for (SparseOptions given : List.of(
                options.withOrdering(first.rowOrder(), first.columnOrder()),
                options.withOrdering(first.columnOrder()))) {
            SparseLu<Float64> again = SparseLu.factor(matrix.matrix(), given);
            assertThat(again.factorEntries()).isEqualTo(matrix.pattern().entries());
            assertThat(again.columnOrder()).isEqualTo(first.columnOrder());
            matrix.assertSolves(Target.SCALAR, Context.cpu(1), again);
        }
    }
}
