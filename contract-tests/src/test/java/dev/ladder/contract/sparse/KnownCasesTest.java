package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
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
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import dev.ladder.sparse.SparseOrdering;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Small systems with exact answers, of the kinds that break other solvers. */
class KnownCasesTest {
    private static <T extends Scalar> void assertSolution(
            Target target, Context context, SparseFactorization<T> factors, double[] b, double... expected) {
        ElementType<T> type = factors.type();
        Buffer<T> x = target.buffer(context, type, Triplets.real(type, b.clone()));
        factors.solveInPlace(x);
        assertThat(Numbers.relativeError(Numbers.read(x), Triplets.real(type, expected)))
                .isLessThan(32 * type.epsilon());
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void stalePivotsAreReplaced(Target target, ElementType<T> type) {
        Triplets<T> first = Triplets.dense(type, 4, 1, 2, 1, 5, 1, 2, 1, 6);
        SparseOptions unchecked =
                SparseOptions.defaults().withOrdering(SparseOrdering.NATURAL).withRefinement(false);
        try (Context context = target.open()) {
            for (double e : new double[] {0x1p-60, 0x1p-30, 0}) {
                Triplets<T> next = Triplets.dense(type, e, 1, 2, 1, 5, 1, 2, 1, 6);
                SparseLu<T> lu =
                        SparseLu.factor(context, first.matrix(), SparseAnalysis.forLu(first.matrix(), unchecked));
                assertThat(lu.refactor(target.buffer(context, type, next.values())))
                        .isEqualTo(Pivots.REPIVOTED);
                assertSolution(target, context, lu, new double[] {8 + e, 14, 22}, 1, 2, 3);
                assertThat(lu.refactor(next.matrix())).isEqualTo(Pivots.KEPT);

                SparseLu<T> plain = SparseLu.factor(context, first.matrix());
                plain.refactor(next.matrix());
                assertSolution(target, context, plain, new double[] {8 + e, 14, 22}, 1, 2, 3);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void changedValuesAreUsed(Target target, ElementType<T> type) {
        SparseMatrix<T> first =
                Triplets.dense(type, 3, -1, -1, -1, 2, -1, -1, -1, 2).matrix();
        SparseMatrix<T> second =
                Triplets.dense(type, 2, -1, 0, -1, 2, -1, 0, -1, 1).matrix();
        double[] b = {0, 0, 3};
        try (Context context = target.open()) {
            for (SparseFactorization<T> factors :
                    List.of(SparseLu.factor(context, first), SparseCholesky.factor(context, first))) {
                assertSolution(target, context, factors, b, 3, 4, 5);
                assertThat(factors.refactor(second)).isEqualTo(Pivots.KEPT);
                assertSolution(target, context, factors, b, 3, 6, 9);
            }
            // The stored zeros of the second stay in the pattern.
            SparseLu<T> lu = SparseLu.factor(context, second);
            lu.refactor(first);
            assertSolution(target, context, lu, b, 3, 4, 5);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void permutationsAreNotMistakenForTheirInverses(Target target) {
        SparseMatrix<Float64> arrow = Triplets.sparse(
                        ElementType.FLOAT64, 10, 1, 2, 3, 4, 5, 0, 0, 5, 0, 6, 0, 6, 0, 0, 7)
                .matrix();
        Random random = new Random(1);
        try (Context context = target.open()) {
            for (int trial = 0; trial < 60; trial++) {
                int[] columns = Generated.permutation(random, 4);
                SparseOptions options =
                        SparseOptions.defaults().withRefinement(false).withPivotTolerance(0.1);
                options = trial % 3 == 0
                        ? options.withOrdering(columns)
                        : options.withOrdering(Generated.permutation(random, 4), columns);
                try (SparseLu<Float64> lu = SparseLu.factor(context, arrow, SparseAnalysis.forLu(arrow, options))) {
                    assertThat(lu.columnOrder()).isEqualTo(columns);
                    assertSolution(target, context, lu, new double[] {30, 14, 23, 34}, 1, 2, 3, 4);
                }
            }
        }
    }

    /** Every multiplier is 10, but the last column grows tenfold with each row. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void growthIsCaughtWhereNoMultiplierIsLarge(Target target) {
        int order = 24;
        double[] entries = new double[order * order];
        for (int i = 0; i < order; i++) {
            entries[i * order + i] = 1;
            entries[i * order + order - 1] = 1;
            if (i > 0) {
                entries[i * order + i - 1] = -0.1;
            }
        }
        Triplets<Float64> tame = Triplets.sparse(ElementType.FLOAT64, entries);
        Triplets<Float64> wild = tame.with(
                Arrays.stream(tame.values()).map(value -> value < 0 ? -10.1 : 1).toArray());
        int[] natural = IntStream.range(0, order).toArray();
        SparseOptions options =
                SparseOptions.defaults().withOrdering(natural, natural).withRefinement(false);
        try (Context context = target.open()) {
            SparseLu<Float64> lu =
                    SparseLu.factor(context, tame.matrix(), SparseAnalysis.forLu(tame.matrix(), options));
            assertThat(lu.refactor(wild.matrix())).isEqualTo(Pivots.REPIVOTED);
            wild.assertSolves(target, context, lu);
        }
    }

    /** The new first row dwarfs its pivot, which the old row scales hide from the guard. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void refinementSeesWhatStaleScalesHide(Target target) {
        try (Context context = target.open()) {
            SparseLu<Float64> lu = SparseLu.factor(
                    context, Triplets.dense(ElementType.FLOAT64, 2, 1, 1, 2).matrix());
            lu.refactor(new double[] {1, 1e30, 1, 1});
            assertSolution(target, context, lu, new double[] {1e30, 2}, 1, 1);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void emptyProblemsSucceed(Target target, ElementType<T> type) {
        SparseMatrix<T> empty = Triplets.dense(type).matrix();
        try (Context context = target.open()) {
            for (SparseFactorization<T> factors :
                    List.of(SparseLu.factor(context, empty), SparseCholesky.factor(context, empty))) {
                assertThat(factors.refactor(context.allocate(type, 0))).isEqualTo(Pivots.KEPT);
                factors.solveInPlace(context.allocate(type, 0));
                assertThat(factors.determinant()).isEqualTo(new Determinant(0, 1, 0));
                assertThat(factors.lower().pattern().entries()).isZero();
            }
            SparseLu<T> lu = SparseLu.factor(context, Triplets.dense(type, 4).matrix());
            Placed<T> noColumns = Placed.of(target, context, type, Layout.matrix(1, 0));
            lu.solveInPlace(noColumns.operand());
            SparseBatch<T> none = lu.batch(0);
            none.refactor(context.allocate(type, 0).as(none.valuesLayout()), context.newStatus(0));
            none.solveInPlace(context.allocate(type, 0).as(none.vectorsLayout()), context.newStatus(0));
            noColumns.assertUntouched();
        }
    }

    /** With the largest pivots in the given order, the last column doubles in each row. */
    @Test
    void wilkinsonsMatrixSolvesWithoutRefinement() {
        int order = 100;
        Triplets<Float64> matrix = Triplets.sparse(
                ElementType.FLOAT64,
                IntStream.range(0, order * order)
                        .mapToDouble(k ->
                                k % order == order - 1 || k % order == k / order ? 1 : k % order < k / order ? -1 : 0)
                        .toArray());
        SparseOptions options =
                SparseOptions.defaults().withOrdering(SparseOrdering.NATURAL).withRefinement(false);
        try (Context context = Target.SCALAR.open()) {
            matrix.assertSolves(
                    Target.SCALAR,
                    context,
                    SparseLu.factor(matrix.matrix(), SparseAnalysis.forLu(matrix.matrix(), options)));
        }
    }

    @Test
    void theEndsOfTheRangeAreNoTrouble() {
        SparseMatrix<Float64> huge =
                Triplets.sparse(ElementType.FLOAT64, 1e308, 1e308, 0, 1e308).matrix();
        assertThat(SparseLu.factor(huge).solve(new double[2])).containsExactly(0, 0);
        assertThat(BackwardError.of(huge, new double[] {0.5, 0}, new double[] {-1e308, 1e308}))
                .isCloseTo(0.75, within(1e-15));
        SparseMatrix<Float64> large = Triplets.dense(ElementType.FLOAT64, 1e200).matrix();
        assertThat(SparseLu.factor(large).solve(new double[] {1e-200})).containsExactly(0);
        SparseMatrix<Float64> small =
                Triplets.dense(ElementType.FLOAT64, 1e-200).matrix();
        assertThat(BackwardError.of(small, new double[] {1e-200}, new double[1]))
                .isEqualTo(1);
        SparseMatrix<Float32> wide = Triplets.dense(ElementType.FLOAT32, 0x1p80, 0x1p-80, 0x1p80, -0x1p-80)
                .matrix();
        assertThat(SparseLu.factor(wide).solve(new float[] {2, 0})).containsExactly(0x1p-80f, 0x1p80f);
    }

    @Test
    void plainArraysNeedNoContext() {
        SparsePattern pattern = SparsePattern.ofCsr(2, 2, new int[] {0, 3, 4}, new int[] {1, 0, 1, 1});
        double[] b = {8, 8};
        assertThat(SparseLu.factor(SparseMatrix.of(pattern, new double[] {1, 2, 2, 4}))
                        .solve(b))
                .containsExactly(1, 2);
        assertThat(b).containsExactly(8, 8);
        SparseLu<Float32> single = SparseLu.factor(SparseMatrix.of(pattern, new float[] {1, 2, 2, 4}));
        single.refactor(new float[] {1, 4, 1, 2});
        assertThat(single.solve(new float[] {4, 6}, Transpose.TRANSPOSE)).containsExactly(1, 2);
    }
}
