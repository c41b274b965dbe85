package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.Complex64;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float32;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.BackwardError;
import dev.ladder.sparse.Determinant;
import dev.ladder.sparse.Pivots;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import dev.ladder.sparse.SparseOrdering;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** LU and Cholesky of generated matrices, with little fill and with much, in every type. */
class FactorizationTest {
    private static final SparseOptions UNREFINED = SparseOptions.defaults().withRefinement(false);

    private final Random random = new Random(7);

    private <T extends Scalar> List<Triplets<T>> shapes(ElementType<T> type) {
        return List.of(
                Generated.scattered(random, type, 1, 0),
                Generated.scattered(random, type, 900, 1),
                Generated.scattered(random, type, 70, 3),
                Generated.mesh(random, type, 9, 2, 2),
                Generated.mesh(random, type, 5, 3, 3));
    }

    /** Without refinement, which would hide a slightly wrong factor. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void luRefactorsAndSolves(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (Triplets<T> shape : shapes(type)) {
                Triplets<T> first = Generated.disguised(random, shape, 0);
                SparseLu<T> lu =
                        SparseLu.factor(context, first.matrix(), SparseAnalysis.forLu(first.matrix(), UNREFINED));
                first.assertSolves(target, context, lu);
                Triplets<T> next = Generated.nudged(random, first);
                Buffer<T> values = target.buffer(context, type, next.values().clone());
                assertThat(lu.refactor(values)).isEqualTo(Pivots.KEPT);
                assertArrayEquals(next.values(), Numbers.read(values));
                next.assertSolves(target, context, lu);
                lu.refactor(first.listing(
                                Generated.permutation(random, first.pattern().entries()))
                        .matrix());
                first.assertSolves(target, context, lu);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void choleskyTakesBothTrianglesOrEither(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (Triplets<T> shape : shapes(type)) {
                Triplets<T> first = Generated.hermitian(shape);
                Triplets<T> next = Generated.hermitian(Generated.nudged(random, shape));
                SparsePattern full = first.pattern();
                for (int side = -1; side <= 1; side++) {
                    int sign = side;
                    IntPredicate kept = entry -> sign * (full.row(entry) - full.column(entry)) >= 0;
                    SparseMatrix<T> given = first.select(kept).matrix();
                    SparseAnalysis analysis =
                            SparseAnalysis.forCholesky(given.pattern(), UNREFINED.withOneTriangle(side != 0));
                    SparseCholesky<T> cholesky = SparseCholesky.factor(context, given, analysis);
                    assertThat(cholesky.factorEntries()).isEqualTo(analysis.predictedFactorEntries());
                    first.assertSolves(target, context, cholesky);
                    cholesky.refactor(
                            target.buffer(context, type, next.select(kept).values()));
                    next.assertSolves(target, context, cholesky);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void manyColumnsSolveInAnyLayout(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (Triplets<T> matrix : shapes(type).subList(2, 5)) {
                int order = matrix.order();
                SparseOptions options = SparseOptions.defaults().withRefinement(order > 200);
                SparseLu<T> lu =
                        SparseLu.factor(context, matrix.matrix(), SparseAnalysis.forLu(matrix.matrix(), options));
                for (Layout layout : List.of(
                        Layout.matrix(order, 254)
                                .withLeadingDimension(order + 3)
                                .withOffset(2),
                        Layout.matrix(order, 16).withIncrement(20).withLeadingDimension(1),
                        Layout.matrix(order, 38).withIncrement(40).withLeadingDimension(1),
                        Layout.matrix(order, 3).reversed().batched(2, 3L * order + 1))) {
                    Transpose transpose = Transpose.values()[layout.columns() / 3 % 3];
                    double[] b = Numbers.random(random, type, order * layout.columns() * layout.count());
                    Placed<T> x = Placed.of(target, context, type, layout, b);
                    lu.solveInPlace(x.operand(), transpose);
                    double[] solved = x.read();
                    int length = order * type.parts();
                    for (int from = 0; from < b.length; from += length) {
                        matrix.assertSolved(
                                Arrays.copyOfRange(solved, from, from + length),
                                Arrays.copyOfRange(b, from, from + length),
                                transpose);
                    }
                }
            }
        }
    }

    /** How many columns go together depends on the threads, so it must not change a bit. */
    @Test
    void aColumnIsSolvedAmongOthersAsItIsAlone() {
        assertColumnsAreIndependent(ElementType.FLOAT32);
        assertColumnsAreIndependent(ElementType.FLOAT64);
        assertColumnsAreIndependent(ElementType.COMPLEX128);
    }

    private <T extends Scalar> void assertColumnsAreIndependent(ElementType<T> type) {
        int order = 531;
        int columns = 255;
        SparseMatrix<T> matrix = Generated.disguised(random, Generated.scattered(random, type, order, 1), 5)
                .matrix();
        SparseLu<T> lu = SparseLu.factor(matrix, SparseAnalysis.forLu(matrix, UNREFINED));
        double[] b = Numbers.random(random, type, order * columns);
        Buffer<T> together = Numbers.wrap(type, b.clone());
        lu.solveInPlace(together.as(Layout.matrix(order, columns)));
        Buffer<T> apart = Numbers.wrap(type, b);
        lu.solveInPlace(apart.as(Layout.strided(order, columns)));
        assertArrayEquals(Numbers.read(apart), Numbers.read(together));
        assertThat(Arrays.stream(Numbers.read(apart))).allMatch(Double::isFinite);
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void factorsMultiplyToThePermutedMatrix(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (Triplets<T> shape : shapes(type)) {
                Triplets<T> general = Generated.disguised(random, shape, 3);
                SparseLu<T> lu = SparseLu.factor(
                        context, Generated.nudged(random, general).matrix());
                lu.refactor(general.matrix());
                assertProduct(general, lu, Triplets.of(lu.upper()), Transpose.NONE);
                Triplets<T> hermitian = Generated.hermitian(shape);
                SparseCholesky<T> cholesky = SparseCholesky.factor(context, hermitian.matrix());
                assertProduct(hermitian, cholesky, Triplets.of(cholesky.lower()), Transpose.CONJUGATE_TRANSPOSE);
            }
        }
    }

    private <T extends Scalar> void assertProduct(
            Triplets<T> matrix, SparseFactorization<T> factors, Triplets<T> right, Transpose transpose) {
        Triplets<T> lower = Triplets.of(factors.lower());
        SparsePattern pattern = lower.pattern();
        assertThat(IntStream.range(0, pattern.entries()))
                .allMatch(entry -> pattern.row(entry) >= pattern.column(entry));
        double[] x = Numbers.random(random, matrix.type(), matrix.order());
        double[] permuted = permute(x, factors.columnOrder());
        double[] product = lower.times(right.times(permuted, transpose), Transpose.NONE);
        assertThat(Numbers.relativeError(product, permute(matrix.times(x, Transpose.NONE), factors.rowOrder())))
                .isLessThan(64 * matrix.type().epsilon());
    }

    private static double[] permute(double[] vector, int[] order) {
        int parts = vector.length / order.length;
        return IntStream.range(0, vector.length)
                .mapToDouble(k -> vector[order[k / parts] * parts + k % parts])
                .toArray();
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void determinantAndConditionAreThoseOfDenseElimination(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (Triplets<T> shape :
                    List.of(Generated.scattered(random, type, 31, 2), Generated.scattered(random, type, 110, 30))) {
                Triplets<T> general = Generated.disguised(random, shape, 4);
                SparseLu<T> lu = SparseLu.factor(
                        context, Generated.nudged(random, general).matrix());
                lu.refactor(general.matrix());
                assertAgrees(lu, new DenseInverse(general));
                Triplets<T> hermitian = Generated.hermitian(shape);
                assertAgrees(SparseCholesky.factor(context, hermitian.matrix()), new DenseInverse(hermitian));
            }
        }
    }

    private static void assertAgrees(SparseFactorization<?> factors, DenseInverse dense) {
        double tolerance = 4096 * factors.type().epsilon();
        Determinant determinant = factors.determinant();
        assertThat(determinant.logAbs()).isCloseTo(dense.logAbsDeterminant, within(4 * tolerance));
        assertThat(determinant.signRe()).isCloseTo(Math.cos(dense.phase), within(tolerance));
        assertThat(determinant.signIm()).isCloseTo(Math.sin(dense.phase), within(tolerance));
        assertThat(factors.conditionEstimate()).isBetween(dense.condition / 3, dense.condition * 1.01);
    }

    @ParameterizedTest
    @EnumSource
    void everyOrderingSolves(SparseOrdering ordering) {
        SparseOptions options = UNREFINED.withOrdering(ordering);
        Triplets<Float64> matrix = Generated.hermitian(Generated.mesh(random, ElementType.FLOAT64, 20, 2, 1));
        SparseAnalysis analysis = SparseAnalysis.forLu(matrix.pattern(), options);
        assertThat(analysis.ordering())
                .isEqualTo(ordering == SparseOrdering.AUTOMATIC ? SparseOrdering.MINIMUM_DEGREE : ordering);
        try (Context context = Target.SCALAR.open()) {
            matrix.assertSolves(Target.SCALAR, context, SparseLu.factor(matrix.matrix(), analysis));
            matrix.assertSolves(
                    Target.SCALAR,
                    context,
                    SparseCholesky.factor(matrix.matrix(), SparseAnalysis.forCholesky(matrix.pattern(), options)));
        }
    }

    /** The last column is longer than any work array of a tape. */
    @Test
    void aDenseRowAndColumnAreRefactored() {
        int order = 70_000;
        Triplets<Float64> arrow = Generated.arrow(order, () -> random.nextDouble(-1, 1) / 300);
        try (Context context = Target.SCALAR.open()) {
            SparseLu<Float64> lu = SparseLu.factor(arrow.matrix(), SparseAnalysis.forLu(arrow.matrix(), UNREFINED));
            assertThat(lu.factorEntries()).isEqualTo(3L * order - 2);
            Triplets<Float64> next = Generated.nudged(random, arrow);
            assertThat(lu.refactor(next.values())).isEqualTo(Pivots.KEPT);
            next.assertSolves(Target.SCALAR, context, lu);
        }
    }

    /** Column numbers are stored in 16 bits. Refinement is off, as it could mend a wrong sweep. */
    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "VECTOR"})
    void columnsBeyondSixteenBitsAreSwept(Target target) {
        Triplets<Float64> chain = Generated.mesh(random, ElementType.FLOAT64, 70_000, 1, 2);
        Triplets<Float64> next = Generated.nudged(random, chain);
        Triplets<Float64> hermitian = Generated.hermitian(chain);
        int order = chain.order();
        double[] b = Numbers.random(random, chain.type(), 16 * order);
        double[] x = b.clone();
        try (Context context = target.open()) {
            SparseLu<Float64> lu =
                    SparseLu.factor(context, chain.matrix(), SparseAnalysis.forLu(chain.matrix(), UNREFINED));
            assertThat(lu.refactor(next.values())).isEqualTo(Pivots.KEPT);
            next.assertSolves(target, context, lu);
            lu.solveInPlace(Buffer.wrap(x).as(Layout.matrix(order, 16)));
            SparseAnalysis analysis = SparseAnalysis.forCholesky(hermitian.pattern(), UNREFINED);
            hermitian.assertSolves(target, context, SparseCholesky.factor(context, hermitian.matrix(), analysis));
        }
        for (int from = 0; from < b.length; from += order) {
            next.assertSolved(
                    Arrays.copyOfRange(x, from, from + order),
                    Arrays.copyOfRange(b, from, from + order),
                    Transpose.NONE);
        }
    }

    /** Equal terms round the same way, so a plain sum of them drifts. The solution is all ones. */
    @ParameterizedTest
    @EnumSource(names = {"NONE", "TRANSPOSE"})
    void aDenseRowDoesNotDefeatRefinement(Transpose transpose) {
        int order = 200_001;
        int[] rows =
                IntStream.range(0, 2 * order - 1).map(k -> k < order ? k : 0).toArray();
        int[] columns = IntStream.range(0, 2 * order - 1)
                .map(k -> k < order ? k : k - order + 1)
                .toArray();
        float[] values = new float[rows.length];
        Arrays.fill(values, 0.1f);
        float[] b = new float[order];
        Arrays.fill(b, 0.1f);
        b[0] = 0.1f * order;
        SparseMatrix<Float32> matrix = SparseMatrix.of(SparsePattern.ofTriplets(order, order, rows, columns), values);
        SparseMatrix<Float32> transposed =
                SparseMatrix.of(SparsePattern.ofTriplets(order, order, columns, rows), values);
        float[] x = SparseLu.factor(transpose == Transpose.NONE ? matrix : transposed)
                .solve(b, transpose);
        assertThat(x[0]).isCloseTo(1, within(0.25f));
        assertThat(BackwardError.of(matrix, x, b)).isLessThan(1e-6);
    }

    @Test
    void repivotChoosesAgainThoughTheOldPivotsAreSound() {
        SparseMatrix<Float64> first =
                Triplets.dense(ElementType.FLOAT64, 2, 1, 1, 2).matrix();
        SparseLu<Float64> lu = SparseLu.factor(
                first, SparseAnalysis.forLu(first, SparseOptions.defaults().withOrdering(SparseOrdering.NATURAL)));
        double[] weak = {1e-4, 1, 1, 1e-4};
        assertThat(lu.refactor(weak)).isEqualTo(Pivots.KEPT);
        assertThat(lu.repivot(weak)).isEqualTo(Pivots.REPIVOTED);
        assertThat(lu.rowOrder()).containsExactly(1, 0);
        assertThat(lu.repivot(weak)).isEqualTo(Pivots.KEPT);
    }

    @ParameterizedTest
    @EnumSource
    void backwardErrorIsThatOfItsDefinition(Transpose transpose) {
        Triplets<Complex64> matrix =
                Triplets.of(SparseLu.factor(Generated.scattered(random, ElementType.COMPLEX64, 20, 3)
                                .matrix())
                        .upper());
        double[] x = Numbers.random(random, matrix.type(), 20);
        double[] b = Numbers.random(random, matrix.type(), 20);
        assertThat(BackwardError.of(
                        matrix.matrix(), Numbers.wrap(matrix.type(), x), Numbers.wrap(matrix.type(), b), transpose))
                .isCloseTo(matrix.backwardError(x, b, transpose), within(1e-14));
        x[3] = Double.NaN;
        assertThat(BackwardError.of(matrix.matrix(), Numbers.wrap(matrix.type(), x), Numbers.wrap(matrix.type(), b)))
                .isNaN();
    }
}
