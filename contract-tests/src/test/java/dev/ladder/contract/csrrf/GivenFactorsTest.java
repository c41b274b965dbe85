package dev.ladder.contract.csrrf;

import static dev.ladder.contract.support.Numbers.read;
import static dev.ladder.contract.support.Numbers.relativeError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.BreakdownException.Reason;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.sparse.CsrFactors;
import dev.ladder.sparse.CsrMatrix;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Cases worked by hand. */
class GivenFactorsTest {
    private static final Rows EXAMPLE = Rows.of(new double[][] {{1, 3.5, 0}, {1, 0, 2}, {4.5, 2, 1}});
    private static final Rows EXAMPLE_FACTORS = Rows.of(new double[][] {{2, 1, 0}, {0.5, 4, 2}, {0, 0.25, 3}});

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void rowAndColumnOrdersDiffer(Target target, ElementType<T> type) {
        try (Workshop<T> shop = new Workshop<>(target, type)) {
            CsrMatrix<T> t = shop.matrix(EXAMPLE_FACTORS.poisoned());
            CsrFactors<T> factors = CsrFactors.lu(shop.context, t, shop.ints(1, 2, 0), shop.ints(2, 0, 1));
            CsrMatrix<T> a = shop.matrix(EXAMPLE);
            factors.refactor(a);
            shop.assertHolds(EXAMPLE_FACTORS, t);
            assertThat(shop.solve(factors, Layout.vector(3), 8, 7, 11.5)).containsExactly(1, 2, 3);

            a.values().copyFrom(target.buffer(shop.context, type, 2, 7, 2, 4, 9, 4, 2));
            factors.refactor(a);
            int columns = 70_000;
            double[] b = IntStream.range(0, 3 * columns)
                    .mapToDouble(k -> new double[] {16, 14, 23}[k % 3] * (k / 3 + 1))
                    .toArray();
            double[] x = IntStream.range(0, 3 * columns)
                    .mapToDouble(k -> (k % 3 + 1) * (k / 3 + 1))
                    .toArray();
            assertThat(relativeError(shop.solve(factors, Layout.matrix(3, columns), b), x))
                    .isZero();
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void anOrderIsNotMistakenForItsInverse(Target target, ElementType<T> type) {
        Rows arrow = Rows.of(new double[][] {{10, 1, 2, 3}, {4, 5, 0, 0}, {5, 0, 6, 0}, {6, 0, 0, 7}});
        Random random = new Random(3);
        int solved = 0;
        try (Workshop<T> shop = new Workshop<>(target, type)) {
            CsrMatrix<T> a = shop.matrix(arrow);
            CsrFactors<T> factors = CsrFactors.lu(shop.context, shop.matrix(Rows.full(4)), null, null);
            BatchStatus status = shop.context.newStatus(1);
            for (int trial = 0; trial < 150; trial++) {
                int[] p = KnownFactors.shuffled(random, 4);
                int[] q = KnownFactors.shuffled(random, 4);
                if (IntStream.rangeClosed(1, 4).allMatch(size -> hasMinor(p, q, size))) {
                    factors.rebind(shop.matrix(Rows.full(4)), shop.ints(p), shop.ints(q));
                    factors.refactorIncomplete(a, status);
                    assertThat(status.allSucceeded()).isTrue();
                    double[] x = shop.solve(factors, Layout.vector(4), 30, 14, 23, 34);
                    assertThat(relativeError(x, new double[] {1, 2, 3, 4})).isLessThan(16 * type.epsilon());
                    solved++;
                }
            }
        }
        assertThat(solved).isGreaterThan(20);
    }

    /** Returns whether the permuted arrow's leading block has a transversal, which makes its determinant nonzero. */
    private static boolean hasMinor(int[] p, int[] q, int size) {
        int rows = IntStream.of(p).limit(size).map(i -> 1 << i).sum();
        int columns = IntStream.of(q).limit(size).map(j -> 1 << j).sum();
        int unmatchedRows = Integer.bitCount(rows & ~columns & ~1);
        int unmatchedColumns = Integer.bitCount(columns & ~rows & ~1);
        return unmatchedRows <= (columns & 1) && unmatchedColumns <= (rows & 1);
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void choleskyMirrorsTheLowerTriangleAndZeroesTheUpper(Target target, ElementType<T> type) {
        try (Workshop<T> shop = new Workshop<>(target, type)) {
            CsrMatrix<T> t = shop.matrix(Rows.full(2));
            CsrFactors<T> factors = CsrFactors.cholesky(shop.context, t, shop.ints(1, 0));
            factors.refactor(shop.matrix(Rows.of(new double[][] {{10, 99}, {2, 4}})));
            assertThat(read(t.values())).containsExactly(2, 0, 1, 3);
            t.values().copyFrom(target.buffer(shop.context, type, 2, Double.NaN, 1, 3));
            assertThat(shop.solve(factors, Layout.vector(2), 14, 10)).containsExactly(1, 2);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void whatFallsOutsideThePatternIsRefusedOrCounted(Target target, ElementType<T> type) {
        Rows incomplete = Rows.of(new double[][] {{2, 2, 4}, {1, 3, 0}, {2, 0, 1}});
        try (Workshop<T> shop = new Workshop<>(target, type)) {
            CsrMatrix<T> t = shop.matrix(incomplete.poisoned());
            CsrFactors<T> factors = CsrFactors.lu(shop.context, t, null, null);
            CsrMatrix<T> a = shop.matrix(Rows.of(new double[][] {{2, 2, 4}, {2, 5, 7}, {4, 0, 9}}));
            assertRefused(() -> factors.refactor(a), "no place for 1 entries of matrix and 2 of fill");
            assertThat(DoubleStream.of(read(t.values())).allMatch(Double::isNaN))
                    .isTrue();
            BatchStatus status = shop.context.newStatus(1);
            factors.refactorIncomplete(a, status);
            shop.assertHolds(incomplete, t);
            assertThat(factors.droppedEntries()).isEqualTo(1);
            assertThat(factors.droppedFill()).isEqualTo(2);

            factors.refactorIncomplete(shop.matrix(Rows.of(new double[][] {{2, 0, 0}, {0, 5, 0}, {0, 0, 9}})), status);
            assertThat(read(t.values())).containsExactly(2, 0, 0, 0, 5, 0, 9);
            assertThat(factors.droppedEntries()).isZero();
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void breakdownsNameTheColumnInTheMatrix(Target target, ElementType<T> type) {
        try (Workshop<T> shop = new Workshop<>(target, type)) {
            CsrFactors<T> lu = CsrFactors.lu(shop.context, shop.matrix(Rows.full(2)), null, shop.ints(1, 0));
            assertBreaks(lu, shop.matrix(Rows.of(new double[][] {{49, 49}, {49, 49}})), Reason.ZERO_PIVOT, 0);
            assertBreaks(lu, shop.matrix(Rows.of(new double[][] {{1, 0}, {1, 1}})), Reason.ZERO_PIVOT, 1);
            assertBreaks(lu, shop.matrix(Rows.of(new double[][] {{Double.NaN, 1}, {1, 0}})), Reason.NOT_FINITE, -1);
            assertThatIllegalStateException().isThrownBy(() -> shop.solve(lu, Layout.vector(2), 5, 11));
            lu.refactor(shop.matrix(Rows.of(new double[][] {{1, 2}, {3, 4}})));
            assertThat(shop.solve(lu, Layout.vector(2), 5, 11)).containsExactly(1, 2);

            CsrFactors<T> cholesky = CsrFactors.cholesky(shop.context, shop.matrix(Rows.full(2)), shop.ints(1, 0));
            CsrMatrix<T> indefinite = shop.matrix(Rows.of(new double[][] {{1, 2}, {2, 1}}));
            assertBreaks(cholesky, indefinite, Reason.NOT_POSITIVE_DEFINITE, 0);
            CsrMatrix<T> spoilt = shop.matrix(Rows.of(new double[][] {{Double.NaN, 0}, {0, 1}}));
            assertBreaks(cholesky, spoilt, Reason.NOT_FINITE, -1);

            CsrMatrix<T> noPivot = shop.matrix(Rows.of(new double[][] {{1, 1}, {1, 0}}));
            BatchStatus status = shop.context.newStatus(1);
            CsrFactors.lu(shop.context, noPivot, null, null).refactorIncomplete(indefinite, status);
            assertThat(status.pivot(0)).isEqualTo(1);
            CsrMatrix<T> empty = shop.matrix(Rows.of(new double[2][2]));
            CsrFactors.cholesky(shop.context, empty, null).refactorIncomplete(indefinite, status);
            assertThat(status.pivot(0)).isZero();
        }
    }

    private static <T extends Scalar> void assertBreaks(CsrFactors<T> factors, CsrMatrix<T> a, Reason reason, int at) {
        BreakdownException breakdown = assertThrows(BreakdownException.class, () -> factors.refactor(a));
        assertThat(breakdown.reason()).isEqualTo(reason);
        assertThat(breakdown.index()).isEqualTo(at);
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void misuseIsRefusedBeforeAnythingIsWritten(Target target, ElementType<T> type) {
        Map<String, Rows> malformed = Map.of(
                "run from 1", new Rows(new int[] {1, 1, 1, 2}, new int[] {0, 1}, 1, 1),
                "to 1, but", new Rows(new int[] {0, 1, 1, 1}, new int[] {0, 1}, 1, 1),
                "fall from 9", new Rows(new int[] {0, 9, 1, 2}, new int[] {0, 1}, 1, 1),
                "has column 3", new Rows(new int[] {0, 1, 1, 2}, new int[] {0, 3}, 1, 1),
                "has column -1", new Rows(new int[] {0, 1, 1, 2}, new int[] {0, -1}, 1, 1),
                "has column 0", new Rows(new int[] {0, 2, 2, 2}, new int[] {1, 0}, 1, 1),
                "has column 2", new Rows(new int[] {0, 2, 2, 2}, new int[] {2, 2}, 1, 1));
        try (Workshop<T> shop = new Workshop<>(target, type)) {
            CsrMatrix<T> t = shop.matrix(EXAMPLE_FACTORS);
            CsrFactors<T> factors = CsrFactors.lu(shop.context, t, shop.ints(1, 2, 0), shop.ints(2, 0, 1));
            malformed.forEach((message, rows) -> {
                assertRefused(() -> factors.refactor(shop.matrix(rows)), message);
                assertRefused(() -> CsrFactors.cholesky(shop.context, shop.matrix(rows), null), message);
            });
            assertRefused(() -> CsrFactors.lu(shop.context, t, shop.ints(0, 1, 1), null), "rowOrder[2] is 1");
            assertRefused(() -> CsrFactors.cholesky(shop.context, t, shop.ints(0, 1)), "order has 2");
            assertRefused(() -> factors.rebind(t, null, shop.ints(0, 3, 1)), "columnOrder[1] is 3");
            assertRefused(() -> factors.rebind(shop.matrix(EXAMPLE), null, null), "another pattern");
            assertRefused(() -> factors.refactor(shop.matrix(Rows.full(2))), "order 2");
            assertRefused(() -> factors.refactor(t), "overlaps");
            BatchStatus insideT = BatchStatus.wrap(t.rowPointers().slice(1, 1));
            assertRefused(() -> factors.refactorIncomplete(shop.matrix(EXAMPLE), insideT), "status is written");
            assertRefused(
                    () -> factors.refactorIncomplete(shop.matrix(EXAMPLE), shop.context.newStatus(2)), "2 members");
            assertRefused(() -> factors.solveInPlace(t.values().as(Layout.vector(3))), "overlaps");
            assertRefused(() -> shop.solve(factors, Layout.vector(2), 1, 1), "must have 1 of 3 x 1");
            shop.assertHolds(EXAMPLE_FACTORS, t);
            assertThat(shop.solve(factors, Layout.vector(3), 8, 7, 11.5)).containsExactly(1, 2, 3);
            factors.close();
            assertThatIllegalStateException().isThrownBy(() -> factors.refactor(shop.matrix(EXAMPLE)));
        }
    }

    private static void assertRefused(Runnable call, String message) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(message);
    }
}
