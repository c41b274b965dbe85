package dev.ladder.ejml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.sparse.SparseOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.ddogleg.optimization.UtilOptimize;
import org.ddogleg.optimization.functions.FunctionNtoM;
import org.ddogleg.optimization.functions.FunctionNtoMxN;
import org.ddogleg.optimization.lm.ConfigLevenbergMarquardt;
import org.ddogleg.optimization.lm.UnconLeastSqLevenbergMarquardt_F64;
import org.ddogleg.optimization.math.HessianLeastSquares_DSCC;
import org.ddogleg.optimization.math.MatrixMath_DSCC;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.ejml.interfaces.linsol.LinearSolverSparse;
import org.ejml.ops.DConvertMatrixStruct;
import org.ejml.sparse.csc.RandomMatrices_DSCC;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LadderSolversTest {
    static Stream<LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj>> solvers() {
        return Stream.of(LadderSolvers.lu(), LadderSolvers.cholesky());
    }

    private static DMatrixSparseCSC sparse(double[]... rows) {
        return DConvertMatrixStruct.convert(new DMatrixRMaj(rows), (DMatrixSparseCSC) null, 0);
    }

    private static DMatrixRMaj dense(DMatrixSparseCSC matrix) {
        return DConvertMatrixStruct.convert(matrix, (DMatrixRMaj) null);
    }

    private static double[] solve(LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> solver, double... b) {
        DMatrixRMaj x = new DMatrixRMaj(0, 0);
        solver.solve(new DMatrixRMaj(b), x);
        return x.data;
    }

    @ParameterizedTest
    @MethodSource("solvers")
    void matchesEjmlsDenseSolver(LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> solver) {
        Random random = new Random(1);
        for (int n = 1; n < 30; n += 4) {
            DMatrixSparseCSC a = RandomMatrices_DSCC.symmetricPosDef(n, 0.8, random);
            for (int step = 0; step < 2; step++) {
                a.set(0, 0, a.get(0, 0) + 1);
                DMatrixRMaj b = RandomMatrices_DDRM.rectangle(n, 3, random);
                DMatrixRMaj expected = new DMatrixRMaj(n, 3);
                CommonOps_DDRM.solve(dense(a), b, expected);
                assertThat(solver.setA(a)).isTrue();
                DMatrixRMaj x = new DMatrixRMaj(n, 3);
                solver.solve(b, x);
                assertThat(x.data).containsExactly(expected.data, within(1e-10));
                DMatrixSparseCSC sparseX = new DMatrixSparseCSC(0, 0);
                solver.solveSparse(DConvertMatrixStruct.convert(b, (DMatrixSparseCSC) null, 0), sparseX);
                assertThat(dense(sparseX).data).containsExactly(expected.data, within(1e-10));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("solvers")
    void noticesAnotherPatternOfTheSameSize(LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> solver) {
        solver.setStructureLocked(true);
        solver.setA(sparse(new double[] {2, 1, 0}, new double[] {1, 2, 0}, new double[] {0, 0, 2}));
        solver.setA(sparse(new double[] {2, 0, 1}, new double[] {0, 2, 0}, new double[] {1, 0, 2}));
        assertThat(solve(solver, 5, 4, 7)).containsExactly(new double[] {1, 2, 3}, within(1e-15));
        assertThat(solver.quality()).isBetween(0.33, 1.0);
    }

    @ParameterizedTest
    @MethodSource("solvers")
    void aSingularMatrixLeavesNoStaleFactors(LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> solver) {
        DMatrixSparseCSC sound = sparse(new double[] {2, 1}, new double[] {1, 2});
        assertThat(solver.setA(sound)).isTrue();
        assertThat(solver.setA(sparse(new double[] {1, 1}, new double[] {1, 1})))
                .isFalse();
        assertThatIllegalStateException().isThrownBy(() -> solve(solver, 4, 5));
        assertThat(solver.setA(sound)).isTrue();
        assertThat(solve(solver, 4, 5)).containsExactly(new double[] {1, 2}, within(1e-15));
    }

    @ParameterizedTest
    @MethodSource("solvers")
    void aColumnThatIsNotFiniteSpoilsOnlyItself(LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> solver) {
        solver.setA(sparse(new double[] {2, 1}, new double[] {1, 2}));
        double[][] rows = {{Double.NaN, 4, 1, 5}, {1, 5, Double.POSITIVE_INFINITY, 4}};
        DMatrixRMaj b = new DMatrixRMaj(rows);
        DMatrixSparseCSC sparseB = new DMatrixSparseCSC(2, 4);
        for (int k = 0; k < 8; k++) {
            sparseB.set(k / 4, k % 4, b.data[k]);
        }
        DMatrixRMaj x = new DMatrixRMaj(2, 4);
        DMatrixSparseCSC sparseX = new DMatrixSparseCSC(2, 4);
        solver.solve(b, x);
        solver.solveSparse(sparseB, sparseX);
        for (double[] got : List.of(x.data, dense(sparseX).data)) {
            assertThat(List.of(got[0], got[2], got[4], got[6])).containsOnly(Double.NaN);
            assertThat(new double[] {got[1], got[5], got[3], got[7]})
                    .containsExactly(new double[] {1, 2, 2, 1}, within(1e-15));
        }
        assertThat(b.data).isEqualTo(new DMatrixRMaj(rows).data);
    }

    /** Rounding leaves its last pivot just off zero. */
    private static DMatrixSparseCSC laplacian(double grounding) {
        return sparse(new double[] {3 + grounding, -1, -2}, new double[] {-1, 2, -1}, new double[] {-2, -1, 3});
    }

    @ParameterizedTest
    @MethodSource("solvers")
    void aMatrixThatIsSingularToWorkingPrecisionIsRefused(LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> solver) {
        for (int pass = 0; pass < 2; pass++) {
            assertThat(solver.setA(laplacian(0))).isFalse();
            assertThat(solver.quality()).isZero();
            assertThatIllegalStateException()
                    .isThrownBy(() -> solve(solver, 1, 0, 0))
                    .withMessageContainingAll("singular", "withSingularAllowed", "LadderSolvers.lu(options)");
            assertThat(solver.setA(laplacian(1))).isTrue();
            assertThat(solve(solver, 1, 0, 0)).containsExactly(new double[] {1, 1, 1}, within(1e-14));
        }
    }

    @Test
    void theOptionSolvesAConsistentSingularSystem() {
        SparseOptions options = SparseOptions.defaults().withSingularAllowed(true);
        for (var solver : List.of(LadderSolvers.lu(options), LadderSolvers.cholesky(options))) {
            assertThat(solver.setA(laplacian(0))).isTrue();
            double[] x = solve(solver, -5, 0, 5);
            assertThat(new double[] {x[1] - x[0], x[2] - x[0]}).containsExactly(new double[] {1, 2}, within(1e-12));
        }
    }

    @Test
    void choleskyReadsOnlyTheUpperTriangle() {
        var solver = LadderSolvers.cholesky();
        assertThat(solver.setA(sparse(new double[] {2, 1}, new double[] {99, 2})))
                .isTrue();
        assertThat(solve(solver, 4, 5)).containsExactly(new double[] {1, 2}, within(1e-15));
    }

    @ParameterizedTest
    @MethodSource("solvers")
    void ddoglegsLevenbergMarquardtConverges(LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> solver) {
        var search =
                new UnconLeastSqLevenbergMarquardt_F64<>(new MatrixMath_DSCC(), new HessianLeastSquares_DSCC(solver));
        search.configure(new ConfigLevenbergMarquardt());
        Rosenbrock problem = new Rosenbrock(40);
        search.setFunction(problem, problem);
        double[] start = new double[problem.n];
        Arrays.fill(start, 0.3);
        search.initialize(start, 1e-15, 1e-14);
        assertThat(UtilOptimize.process(search, 500)).isTrue();
        assertThat(Arrays.stream(search.getParameters())
                        .map(x -> Math.abs(x - 1))
                        .sum())
                .isLessThan(1e-8);
    }

    /** The chained Rosenbrock residuals 10 (x_{i+1} - x_i^2) and 1 - x_i, which vanish at all ones. */
    private record Rosenbrock(int n) implements FunctionNtoM, FunctionNtoMxN<DMatrixSparseCSC> {
        @Override
        public void process(double[] x, double[] residuals) {
            for (int i = 0; i < n - 1; i++) {
                residuals[2 * i] = 10 * (x[i + 1] - x[i] * x[i]);
                residuals[2 * i + 1] = 1 - x[i];
            }
        }

        @Override
        public void process(double[] x, DMatrixSparseCSC jacobian) {
            jacobian.reshape(getNumOfOutputsM(), n);
            for (int i = 0; i < n - 1; i++) {
                jacobian.set(2 * i, i, -20 * x[i]);
                jacobian.set(2 * i, i + 1, 10);
                jacobian.set(2 * i + 1, i, -1);
            }
        }

        @Override
        public DMatrixSparseCSC declareMatrixMxN() {
            return new DMatrixSparseCSC(getNumOfOutputsM(), n);
        }

        @Override
        public int getNumOfInputsN() {
            return n;
        }

        @Override
        public int getNumOfOutputsM() {
            return 2 * (n - 1);
        }
    }
}
