package dev.ladder.contract.grids;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.Context;
import dev.ladder.LinearSolver;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.block.BlockThomas;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.contract.support.Allocations;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Grid;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.io.MatrixMarket;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.HipSparse;
import dev.ladder.rocm.Status;
import dev.ladder.rotation.Rotations;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseLu;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a grid over nested arrays refuses, what refuses it, and its copies. */
class GridUseTest {
    private static final ElementType<Float64> TYPE = ElementType.FLOAT64;

    private static void assertRefused(String words, ThrowingCallable call) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(words);
    }

    @Test
    void faultyRowsAreNamed() {
        double[] row = new double[2];
        float[][] plane = new float[2][3];
        assertRefused("grid[0] is null", () -> Grid.of(new double[2][]));
        assertRefused("grid[1] is null", () -> Grid.of(new float[][][] {plane, null}));
        assertRefused("grid[0][0] is null", () -> Grid.of(new double[2][2][]));
        assertRefused("grid[1] has length 3, but grid[0] has length 2", () -> Grid.of(new double[][] {row, {1, 2, 3}}));
        assertRefused("grid[1] has length 3, but grid[0]", () -> Grid.of(new float[][][] {plane, new float[3][3]}));
        assertRefused("grid[1][0] has length 4", () -> Grid.of(new float[][][] {plane, new float[2][4]}));
        assertRefused("grid[0] and grid[2] are the same", () -> Grid.of(new double[][] {row, {1, 2}, row}));
        assertRefused("grid[0][0] and grid[1][0] are the same", () -> Grid.of(new float[][][] {plane, plane}));
        assertRefused("takes two numbers", () -> Grid.of(ElementType.COMPLEX64, plane));
        assertRefused("cannot hold float64", () -> Grid.of(TYPE, plane));
        assertRefused("axis is 2", () -> Grid.of(plane).alongAxis(2));
        assertRefused("no room for 2 ghost cells", () -> Grid.of(plane).interiorAlongAxis(0, 2));
    }

    @ParameterizedTest
    @MethodSource(Site.ALL)
    void sharedOrReplacedRowsAreRefusedBeforeAnythingIsWritten(Site site) {
        double[][] u = {{4, 4}, {5, 5}};
        Operand<Float64> x = Grid.of(u).alongAxis(1);
        Operand<Float64> one = Operand.constant(TYPE, 2, 1);
        try (Context context = site.open()) {
            for (double[][] diagonal : List.of(u, new double[][] {{7, 7}, u[0]})) {
                Tridiagonal<Float64> matrix =
                        Tridiagonal.of(context, one, Grid.of(diagonal).alongAxis(0), one);
                assertRefused("x is written, but overlaps diagonal", () -> matrix.solveInPlace(x));
            }
            assertRefused(
                    "overlaps diagonal",
                    () -> Tridiagonal.of(new double[1], u[1], new double[1]).solveInPlace(x));
            Tridiagonal<Float64> matrix = Tridiagonal.constant(context, 2, 1, 3, 1);
            assertRefused(
                    "coincide",
                    () -> matrix.solveInPlace(x.buffer(0).as(Layout.vector(2).batched(2, 0))));
            assertRefused(
                    "must have 3 of 2 x 1",
                    () -> matrix.solveInPlace(Grid.of(new double[3][3]).alongAxis(0)));
            double[] old = u[1];
            u[1] = new double[] {6, 6};
            assertThatIllegalStateException()
                    .isThrownBy(() -> matrix.solveInPlace(x))
                    .withMessageContaining("row [1] of x has been replaced");
            assertArrayEquals(new double[][] {{4, 4}, {6, 6}, {5, 5}}, new double[][] {u[0], u[1], old});
        }
    }

    @ParameterizedTest
    @MethodSource(Site.ALL)
    void partsOfOneGridMayBeSeparateOperands(Site site) {
        double[][] table = {{3, 4}, {4, 9}};
        Operand<Float64> one = Operand.constant(TYPE, 2, 1);
        Operand<Float64> diagonal = Grid.of(table).boxAlongAxis(0, new int[] {0, 0}, new int[] {2, 1});
        try (Context context = site.open()) {
            Tridiagonal.of(context, one, diagonal, one)
                    .solveInPlace(Grid.of(table).boxAlongAxis(0, new int[] {0, 1}, new int[] {2, 2}));
            Tridiagonal.constant(context, 3, 1, 4, 1)
                    .solveInPlace(Grid.of(new double[3][0]).alongAxis(0));
            Tridiagonal.constant(context, 0, 1, 4, 1)
                    .solveInPlace(Grid.of(new double[0][][]).alongAxis(2));
        }
        assertThat(Numbers.relativeError(
                        Grid.of(table).buffer().toDoubleArray(), new double[] {3, 7 / 11.0, 4, 23 / 11.0}))
                .isLessThan(1e-15);
    }

    @ParameterizedTest
    @MethodSource(Site.WITH_TYPES)
    <T extends Scalar> void theBufferCopiesBothWays(Site site, ElementType<T> type) {
        Systems<T> source = new Systems<>(type, 0, 0, 0);
        double[] numbers = source.numbers(24);
        Cells<T> cells = new Cells<>(type, new int[] {2, 3, 4}, 0, 2, numbers);
        Buffer<T> buffer = cells.grid.buffer();
        int parts = type.parts();
        try (Context context = site.open()) {
            assertArrayEquals(numbers, Numbers.read(context.copyOf(buffer)));
            double[] others = source.numbers(7);
            buffer.slice(2, 12).slice(1, 7).copyFrom(site.target().buffer(context, type, others));
            System.arraycopy(others, 0, numbers, 3 * parts, others.length);
            buffer.slice(1, 20).copyFrom(buffer.slice(0, 20));
            System.arraycopy(numbers, 0, numbers, parts, 20 * parts);
            assertArrayEquals(numbers, cells.image());
        }
    }

    @Test
    void aFileTakesAGrid(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("rows.mtx");
        MatrixMarket.write(
                file, Grid.of(new double[][] {{1, 2}, {3, 4}}).buffer().as(Layout.matrix(2, 2)));
        assertThat(MatrixMarket.readDense(file).buffer(0).toDoubleArray()).containsExactly(1, 2, 3, 4);
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void otherFamiliesRefuseNestedArrays(Target target) {
        double[][] u = {{1}, {2}};
        Buffer<Float64> nested = Grid.of(u).buffer();
        Operand<Float64> x = nested.as(Layout.vector(2));
        SparseMatrix<Float64> sparse = SparseMatrix.of(
                SparsePattern.ofTriplets(2, 2, new int[] {0, 1}, new int[] {0, 1}), new double[] {2, 4});
        try (Context context = target.open();
                SparseLu<Float64> lu = SparseLu.factor(context, sparse);
                SparseBatch<Float64> batch = lu.batch(1);
                Handle handle = Handle.create(context)) {
            Buffer<Float64> flat = context.copyOf(new double[] {1, 1, 1, 1, 1, 1});
            Operand<Float64> y = flat.as(Layout.vector(2));
            Operand<Float64> scalar = flat.as(Layout.matrix(1, 1).withOffset(2));
            Operand<Float64> blocks = nested.as(Layout.matrix(1, 2));
            for (ThrowingCallable call : List.<ThrowingCallable>of(
                    () -> lu.solveInPlace(x),
                    () -> lu.solveInPlace(nested),
                    () -> lu.refactor(nested),
                    () -> batch.solveInPlace(x),
                    () -> SparseLu.factor(SparseMatrix.of(sparse.pattern(), nested)),
                    () -> sparse.multiply(x, Buffer.wrap(new double[2]).as(Layout.vector(2))),
                    () -> sparse.multiply(Buffer.wrap(new double[2]).as(Layout.vector(2)), x),
                    () -> Rotations.rot(context, x, y, scalar, scalar),
                    () -> Rotations.rot(
                            context, y, flat.slice(4, 2).as(y.layout()), nested.as(Layout.vector(1)), scalar),
                    () -> BlockTridiagonal.of(context, scalar, blocks, scalar),
                    () -> BlockThomas.factorInPlace(context, scalar, blocks, scalar, context.newStatus(1)),
                    () -> Operand.of(TYPE, List.of(flat, nested), Layout.vector(2)))) {
                assertRefused("nested arrays", call);
            }
            Buffer<?> work = context.allocate(ElementType.INT32, 1 << 10);
            assertThat(HipSparse.gtsv2StridedBatch(handle, 2, flat, flat, flat, nested, 1, 2, work))
                    .isEqualTo(Status.INVALID_VALUE);
        }
        assertArrayEquals(new double[][] {{1}, {2}}, u);
    }

    /** Plain kernels, because vectors that are not yet compiled allocate. */
    @Test
    void theGridIsNotCopiedWhole() {
        int n = 96;
        double[][][] diagonal = new double[n][n][n];
        Arrays.stream(diagonal).flatMap(Arrays::stream).forEach(row -> Arrays.fill(row, 4));
        Operand<Float64> one = Operand.constant(TYPE, n, 1);
        try (Context context = Context.scalarCpu(1)) {
            for (int axis = 0; axis < 3; axis++) {
                Operand<Float64> x = Grid.of(new double[n][n][n]).alongAxis(axis);
                Tridiagonal<Float64> own =
                        Tridiagonal.of(context, one, Grid.of(diagonal).alongAxis(axis), one);
                Tridiagonal<Float64> shared =
                        Tridiagonal.constant(context, n, 1, 4, 1).periodic();
                try (BandedFactors<Float64> factors = own.factor();
                        BandedFactors<Float64> rings = own.periodic().factor()) {
                    for (LinearSolver<Float64> solver : List.of(own, shared, factors, rings)) {
                        solver.solveInPlace(x);
                        assertThat(Allocations.of(() -> solver.solveInPlace(x))).isLessThan(8L * n * n * n / 2);
                    }
                }
            }
        }
    }
}
