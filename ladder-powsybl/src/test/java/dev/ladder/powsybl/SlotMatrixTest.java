package dev.ladder.powsybl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.powsybl.math.matrix.DenseMatrix;
import com.powsybl.math.matrix.LUDecomposition;
import com.powsybl.math.matrix.Matrix;
import com.powsybl.math.matrix.MatrixException;
import dev.ladder.sparse.SparseOptions;
import org.junit.jupiter.api.Test;

class SlotMatrixTest {
    private final Matrix matrix = new LadderMatrixFactory().create(2, 2, 0);
    // [[0, 2], [3, 1]], out of order, with a stored zero and a repeat.
    private final int bottomRight = matrix.addAndGetIndex(1, 1, 1);
    private final int bottomLeft = matrix.addAndGetIndex(1, 0, 1);
    private final Matrix.Element topLeft = matrix.addAndGetElement(0, 0, 0);

    SlotMatrixTest() {
        matrix.set(0, 1, 2);
        matrix.add(1, 0, 2);
    }

    private static DenseMatrix dense(double... columnMajor) {
        return new DenseMatrix(2, columnMajor.length / 2, columnMajor);
    }

    private static double[] entries(Matrix matrix) {
        DenseMatrix dense = matrix.toDense();
        return new double[] {dense.get(0, 0), dense.get(0, 1), dense.get(1, 0), dense.get(1, 1)};
    }

    private static void assertSolves(LUDecomposition lu, double... b) {
        lu.solveTransposed(b);
        assertThat(b).containsExactly(new double[] {1, 2}, within(1e-15));
    }

    @Test
    void arithmeticMatchesDenseMatrices() {
        assertThat(entries(matrix.toSparse())).containsExactly(0, 2, 3, 1);
        assertThat(entries(matrix.transpose())).containsExactly(0, 3, 2, 1);
        assertThat(entries(matrix.times(dense(1, 3, 2, 4), 2))).containsExactly(12, 16, 12, 20);
        assertThat(entries(matrix.add(dense(1, 3, 2, 4), 2, -1))).containsExactly(-1, 2, 3, -2);
    }

    @Test
    void updatesFollowTheSlotsAndSurviveASingularMatrix() {
        try (LUDecomposition lu = matrix.decomposeLU()) {
            assertSolves(lu, 6, 4);
            topLeft.set(5);
            matrix.setAtIndex(bottomLeft, 0);
            lu.update();
            assertSolves(lu, 5, 4);
            matrix.setAtIndex(bottomRight, 0);
            assertThatThrownBy(lu::update).isInstanceOf(MatrixException.class);
            assertThatThrownBy(() -> lu.solve(new double[2])).isInstanceOf(MatrixException.class);
            matrix.addAtIndex(bottomRight, 4);
            lu.update(false);
            assertSolves(lu, 5, 10);
        }
    }

    /** Rounding leaves its last pivot just off zero. */
    private static Matrix laplacian(LadderMatrixFactory factory) {
        double[] entries = {3, -1, -2, -1, 2, -1, -2, -1, 3};
        Matrix laplacian = factory.create(3, 3, entries.length);
        for (int k = 0; k < entries.length; k++) {
            laplacian.set(k % 3, k / 3, entries[k]);
        }
        return laplacian;
    }

    @Test
    void aMatrixThatIsSingularToWorkingPrecisionIsRefused() {
        Matrix laplacian = laplacian(new LadderMatrixFactory());
        assertThatThrownBy(laplacian::decomposeLU)
                .isInstanceOf(MatrixException.class)
                .hasMessageContainingAll("singular", "withSingularAllowed", "new LadderMatrixFactory(options)");
        laplacian.set(0, 0, 4);
        try (LUDecomposition lu = laplacian.decomposeLU()) {
            laplacian.set(0, 0, 3);
            assertThatThrownBy(lu::update).isInstanceOf(MatrixException.class).hasMessageContaining("singular");
        }
    }

    @Test
    void theOptionSolvesAConsistentSingularSystem() {
        Matrix laplacian =
                laplacian(new LadderMatrixFactory(SparseOptions.defaults().withSingularAllowed(true)));
        try (LUDecomposition lu = laplacian.transpose().decomposeLU()) {
            double[] x = {-5, 0, 5};
            lu.solve(x);
            assertThat(new double[] {x[1] - x[0], x[2] - x[0]}).containsExactly(new double[] {1, 2}, within(1e-12));
        }
    }

    @Test
    void aNewEntryIsNoticed() {
        Matrix growing = new LadderMatrixFactory().create(2, 2, 2);
        growing.set(0, 0, 1);
        growing.set(1, 1, 1);
        try (LUDecomposition lu = growing.decomposeLU()) {
            growing.set(1, 0, 3);
            lu.update();
            assertSolves(lu, 7, 2);
        }
    }

    @Test
    void solvesManyColumns() {
        DenseMatrix x = new DenseMatrix(2, 70);
        for (int j = 0; j < 70; j++) {
            x.set(0, j, 2);
            x.set(1, j, 3 * j + 1);
        }
        try (LUDecomposition lu = matrix.decomposeLU()) {
            lu.solve(x);
        }
        for (int j = 0; j < 70; j++) {
            assertThat(new double[] {x.get(0, j), x.get(1, j)}).containsExactly(new double[] {j, 1}, within(1e-13));
        }
    }

    @Test
    void aColumnThatIsNotFiniteSpoilsOnlyItself() {
        DenseMatrix x = dense(6, 4, Double.NaN, 1, 6, 4, 1, Double.NEGATIVE_INFINITY);
        double[] lone = {1, Double.NaN};
        try (LUDecomposition lu = matrix.decomposeLU()) {
            lu.solveTransposed(x);
            lu.solve(lone);
        }
        assertThat(new double[] {x.get(0, 0), x.get(1, 0), x.get(0, 2), x.get(1, 2)})
                .containsExactly(new double[] {1, 2, 1, 2}, within(1e-15));
        assertThat(new Double[] {x.get(0, 1), x.get(1, 1), x.get(0, 3), x.get(1, 3), lone[0], lone[1]})
                .containsOnly(Double.NaN);
    }

    @Test
    void misuseIsAMatrixException() {
        assertThatThrownBy(() -> matrix.set(2, 0, 1)).isInstanceOf(MatrixException.class);
        assertThatThrownBy(() -> matrix.setAtIndex(4, 1)).isInstanceOf(MatrixException.class);
        assertThatThrownBy(() -> matrix.decomposeLU().solve(new double[3])).isInstanceOf(MatrixException.class);
        assertThatThrownBy(new LadderMatrixFactory().create(2, 3, 0)::decomposeLU)
                .isInstanceOf(MatrixException.class);
    }
}
