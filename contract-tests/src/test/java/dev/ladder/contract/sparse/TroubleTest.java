package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.BreakdownException;
import dev.ladder.BreakdownException.Reason;
import dev.ladder.Context;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.Pivots;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import dev.ladder.sparse.SparseOrdering;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Numerical trouble and misuse are named, and leave a factorization usable. */
class TroubleTest {
    private final Random random = new Random(3);

    private static void assertBreaks(Runnable call, Reason reason, int index, String words) {
        BreakdownException thrown = catchThrowableOfType(BreakdownException.class, call::run);
        assertThat(thrown).hasMessageContaining(words);
        assertThat(thrown.reason()).isEqualTo(reason);
        assertThat(thrown.index()).isEqualTo(index);
    }

    private static void assertRefused(Runnable call, String words) {
        assertThatThrownBy(call::run)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(words);
    }

    private <T extends Scalar> List<Triplets<T>> lightAndHeavy(ElementType<T> type) {
        return List.of(Generated.mesh(random, type, 6, 2, 1), Generated.mesh(random, type, 5, 3, 3));
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void luTellsSingularFromStaleAndRecovers(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (Triplets<T> good : lightAndHeavy(type)) {
                SparseLu<T> lu = SparseLu.factor(context, good.matrix());
                assertBreaks(
                        () -> lu.refactor(Generated.scaled(good, -1, 17, 0).matrix()),
                        Reason.SINGULAR,
                        17,
                        "column 17");
                assertThatThrownBy(() -> lu.solveInPlace(context.allocate(type, good.order())))
                        .isInstanceOf(IllegalStateException.class);
                assertBreaks(
                        () -> lu.refactor(
                                Generated.scaled(good, 9, 10, Double.NaN).matrix()),
                        Reason.NOT_FINITE,
                        10,
                        "(9, 10)");
                assertBreaks(
                        () -> lu.refactor(Generated.scaled(good, 10, 9, Double.POSITIVE_INFINITY)
                                .matrix()),
                        Reason.NOT_FINITE,
                        9,
                        "(10, 9)");
                assertThat(lu.refactor(good.matrix())).isEqualTo(Pivots.KEPT);
                good.assertSolves(target, context, lu);

                int pivot = lu.columnOrder()[0];
                Triplets<T> stale = Generated.scaled(good, pivot, pivot, 0);
                assertThat(lu.refactor(stale.matrix())).isEqualTo(Pivots.REPIVOTED);
                stale.assertSolves(target, context, lu);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void choleskyNamesWhatItCannotFactor(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (Triplets<T> shape : lightAndHeavy(type)) {
                Triplets<T> good = Generated.hermitian(shape);
                SparseCholesky<T> cholesky = SparseCholesky.factor(context, good.matrix());
                assertBreaks(
                        () -> cholesky.refactor(
                                Generated.scaled(good, 17, 17, -1).matrix()),
                        Reason.NOT_POSITIVE_DEFINITE,
                        17,
                        "not positive definite");
                assertBreaks(
                        () -> cholesky.refactor(
                                Generated.scaled(good, 9, 10, Double.NaN).matrix()),
                        Reason.NOT_FINITE,
                        10,
                        "NaN");
                assertRefused(
                        () -> cholesky.refactor(Generated.scaled(good, 9, 10, 2).matrix()), "(9, 10)");
                cholesky.refactor(good.matrix());
                good.assertSolves(target, context, cholesky);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void growthThatLeavesNoDigitsIsInaccurate(Target target, ElementType<T> type) {
        int half = type.isSinglePrecision() ? 30 : 58;
        Triplets<T> good = Generated.twoWilkinsons(type, half, 2 * half);
        Triplets<T> growing = Generated.twoWilkinsons(type, half, 1);
        SparseAnalysis natural =
                SparseAnalysis.forLu(good.pattern(), SparseOptions.defaults().withOrdering(SparseOrdering.NATURAL));
        try (Context context = target.open()) {
            assertBreaks(() -> SparseLu.factor(context, growing.matrix(), natural), Reason.INACCURATE, -1, "no digits");
            SparseLu<T> lu = SparseLu.factor(context, good.matrix(), natural);
            assertBreaks(() -> lu.refactor(growing.matrix()), Reason.INACCURATE, -1, "no digits");
            assertThat(lu.refactor(good.matrix())).isEqualTo(Pivots.KEPT);
            good.assertSolves(target, context, lu);
        }
    }

    @Test
    void singularMatricesAreNamed() {
        assertBreaks(
                () -> SparseLu.factor(Triplets.sparse(ElementType.FLOAT64, 1, 0, 1, 1, 0, 2, 3, 0, 1)
                        .matrix()),
                Reason.STRUCTURALLY_SINGULAR,
                1,
                "column 1");
        for (double[] values : List.of(
                new double[] {49, 49, 49, 49}, new double[] {3, 6, 1, 2}, new double[] {1, 1, 1, 1 + 0x1p-52})) {
            assertThatThrownBy(() -> SparseLu.factor(
                            Triplets.dense(ElementType.FLOAT64, values).matrix()))
                    .isInstanceOf(BreakdownException.class)
                    .hasMessageContaining("singular");
        }
        SparseLu<Float64> nearly = SparseLu.factor(
                Triplets.dense(ElementType.FLOAT64, 1, 1, 1, 1 + 0x1p-44).matrix());
        assertThat(nearly.conditionEstimate()).isGreaterThan(7e13);
        assertThat(nearly.solve(new double[] {1, 1})).containsExactly(1, 0);
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aRightHandSideThatIsNotFiniteIsNamedAndKept(Target target) {
        try (Context context = target.open()) {
            SparseLu<Float64> lu = SparseLu.factor(
                    context, Triplets.dense(ElementType.FLOAT64, 2, 1, 1, 2).matrix());
            double[] x = {1, Double.NaN};
            assertBreaks(() -> lu.solveInPlace(x), Reason.NOT_FINITE, -1, "row 1 of the right-hand side");
            assertArrayEquals(new double[] {1, Double.NaN}, x);

            double[] sides = {3, 3, 3, 3, 3, 3, 3, 3, 3, 3, Double.NaN, 7};
            Buffer<Float64> many = target.buffer(context, ElementType.FLOAT64, sides.clone());
            BreakdownException thrown = catchThrowableOfType(
                    BreakdownException.class,
                    () -> lu.solveInPlace(many.as(Layout.matrix(2, 3).batched(2, 6))));
            assertThat(thrown).hasMessageContaining("column 2 of member 1 of x");
            assertThat(thrown.line()).isEqualTo(5);
            assertArrayEquals(new double[] {Double.NaN, 7}, many.slice(10, 2).toDoubleArray());
        }
    }

    @Test
    void aChangedPatternIsNoticedThoughTheCountsAgree() {
        SparseMatrix<Float64> upper =
                Triplets.sparse(ElementType.FLOAT64, 2, 1, 0, 2).matrix();
        SparseMatrix<Float64> lower =
                Triplets.sparse(ElementType.FLOAT64, 2, 0, 1, 2).matrix();
        SparseLu<Float64> lu = SparseLu.factor(upper);
        assertThat(lu.analysis().matches(lower.pattern())).isFalse();
        assertRefused(() -> lu.refactor(lower), "pattern has changed");
        assertRefused(() -> SparseLu.factor(lower, lu.analysis()), "pattern has changed");
        assertThat(lu.solve(new double[] {4, 4})).containsExactly(1, 2);
    }

    @Test
    void misuseIsRefusedBeforeAnythingChanges() {
        SparseMatrix<Float64> matrix =
                Triplets.dense(ElementType.FLOAT64, 2, 1, 0, 2).matrix();
        SparseOptions options = SparseOptions.defaults();
        assertRefused(() -> SparseAnalysis.forLu(SparsePattern.ofTriplets(2, 3, new int[0], new int[0])), "not square");
        assertRefused(() -> SparseCholesky.factor(matrix), "not symmetric");
        assertRefused(() -> SparseCholesky.factor(matrix), "withOneTriangle(true)");
        assertRefused(
                () -> SparseAnalysis.forCholesky(matrix.pattern(), options.withOneTriangle(true)), "lies in the other");
        assertRefused(() -> SparseLu.factor(matrix, SparseAnalysis.forCholesky(matrix.pattern())), "forLu");
        assertRefused(() -> options.withOrdering(new int[] {1, 1}), "columnOrder[1] is 1");
        assertRefused(() -> SparseAnalysis.forLu(matrix, options.withOrdering(new int[] {0})), "has order 2");
        assertRefused(() -> options.withPivotTolerance(Double.NaN), "pivotTolerance");

        SparseLu<Float64> lu = SparseLu.factor(matrix);
        assertRefused(() -> lu.refactor(new double[3]), "values has length 3");
        assertRefused(() -> lu.refactor(new float[4]), "float32");
        assertRefused(() -> lu.solve(new double[3]), "x has length 3");
        assertRefused(() -> lu.solveInPlace(Buffer.wrap(new double[3])), "x has 3 elements");
        assertRefused(
                () -> lu.solveInPlace(
                        Buffer.wrap(new double[3]).as(Layout.matrix(2, 2).withLeadingDimension(1))),
                "coincide");
        assertThat(lu.solve(new double[] {4, 4})).containsExactly(1, 2);
        lu.close();
        assertThatThrownBy(() -> lu.solve(new double[2])).hasMessageContaining("closed");
    }

    /** An arrow that points the wrong way fills completely. */
    @Test
    void fillBeyondTheIndexRangeIsRefusedWithItsEstimate() {
        SparseMatrix<Float64> arrow = Generated.arrow(70_000, () -> 1e-3).matrix();
        SparseOptions natural = SparseOptions.defaults().withOrdering(SparseOrdering.NATURAL);
        assertThatThrownBy(() -> SparseLu.factor(arrow, SparseAnalysis.forLu(arrow, natural)))
                .isInstanceOf(OutOfMemoryError.class)
                .hasMessageContaining("4900000000 entries");
        assertThatThrownBy(() -> SparseCholesky.factor(arrow, SparseAnalysis.forCholesky(arrow.pattern(), natural)))
                .isInstanceOf(OutOfMemoryError.class)
                .hasMessageContaining("2450035000 entries");
    }
}
