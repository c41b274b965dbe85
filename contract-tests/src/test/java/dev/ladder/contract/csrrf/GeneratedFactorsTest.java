package dev.ladder.contract.csrrf;

import static dev.ladder.contract.support.Numbers.read;
import static dev.ladder.contract.support.Numbers.relativeError;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Overlaps;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.sparse.CsrFactors;
import dev.ladder.sparse.CsrMatrix;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Recovers factors from their product, with P different from Q. */
@Tag("widths")
class GeneratedFactorsTest {
    private final Random random = new Random(2);

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void lightFill(Target target, ElementType<T> type) {
        checkBothMethods(target, type, 45, 0.06, 1, 19, 67);
    }

    /** So many products for each entry that a GPU does not list them. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void heavyFill(Target target, ElementType<T> type) {
        checkBothMethods(target, type, 130, 0.3, 2);
    }

    /** An arrow's fill is heavy too. Within the pattern, incomplete factors still multiply to the matrix. */
    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void heavyFillThatIsDropped(Target target, ElementType<T> type) {
        int order = 180;
        boolean[][] arrow = new boolean[order][order];
        for (int i = 0; i < order; i++) {
            for (int j = 0; j < order; j++) {
                arrow[i][j] = i == 0 || j == 0 || i / 2 == j / 2;
            }
        }
        for (boolean cholesky : new boolean[] {false, true}) {
            KnownFactors known = new KnownFactors(random, type, arrow, cholesky);
            try (Workshop<T> shop = new Workshop<>(target, type)) {
                CsrMatrix<T> t = shop.matrix(known.factors.poisoned());
                CsrFactors<T> factors = analyse(shop, known, t, cholesky);
                factors.refactorIncomplete(shop.matrix(known.matrix), shop.context.newStatus(1));
                assertThat(relativeError(read(t.values()), known.factors.values))
                        .isLessThan(16 * type.epsilon());
                int outside = (cholesky ? order * (order + 1) / 2 : order * order) - t.entries();
                assertThat(factors.droppedEntries()).isEqualTo(outside);
                assertThat(factors.droppedFill()).isEqualTo(outside);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void everySmallOrder(Target target, ElementType<T> type) {
        for (int order = 0; order <= 35; order++) {
            checkBothMethods(target, type, order, order % 3 * 0.1, order % 5);
        }
        checkBothMethods(target, type, 200, 0.008, 1, 70);
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void theSecondOfTwoThreadsThatRefactorIsRefused(Target target) {
        ElementType<Float64> type = ElementType.FLOAT64;
        KnownFactors known = new KnownFactors(random, type, KnownFactors.filledPattern(random, 60, 0.3, false), false);
        try (Workshop<Float64> shop = new Workshop<>(target, type)) {
            CsrMatrix<Float64> t = shop.matrix(known.factors.poisoned());
            CsrMatrix<Float64> a = shop.matrix(known.matrix);
            CsrFactors<Float64> factors = analyse(shop, known, t, false);
            factors.refactor(a);
            Overlaps.assertSecondIsRefused(shop.context, () -> factors.refactor(a), () -> factors.refactor(a));
            assertThat(relativeError(read(t.values()), known.factors.values)).isLessThan(16 * type.epsilon());
        }
    }

    private <T extends Scalar> void checkBothMethods(
            Target target, ElementType<T> type, int order, double density, int... columnCounts) {
        for (boolean cholesky : new boolean[] {false, true}) {
            boolean[][] pattern = KnownFactors.filledPattern(random, order, density, cholesky);
            KnownFactors known = new KnownFactors(random, type, pattern, cholesky);
            try (Workshop<T> shop = new Workshop<>(target, type)) {
                Context context = shop.context;
                CsrMatrix<T> t = shop.matrix(known.factors.poisoned());
                CsrMatrix<T> a = shop.matrix(known.matrix);
                CsrFactors<T> factors = analyse(shop, known, t, cholesky);
                factors.refactor(a);
                double[] first = read(t.values());
                assertThat(relativeError(first, known.factors.values)).isLessThan(16 * type.epsilon());
                assertThat(factors.droppedEntries() + factors.droppedFill()).isZero();
                assertThat(Backend.of(context).workspaceBytes())
                        .isLessThanOrEqualTo(Backend.of(context).csr().workspaceBytes(type, order, 0));
                factors.refactor(a);
                for (int columns : columnCounts) {
                    checkSolves(shop, known, factors, columns);
                }
                shop.assertHolds(known.matrix, a);
                shop.assertHolds(new Rows(known.factors.pointers, known.factors.columns, first), t);
                factors.close();
            }
        }
    }

    private static <T extends Scalar> CsrFactors<T> analyse(
            Workshop<T> shop, KnownFactors known, CsrMatrix<T> t, boolean cholesky) {
        return cholesky
                ? CsrFactors.cholesky(shop.context, t, shop.ints(known.rowOrder))
                : CsrFactors.lu(shop.context, t, shop.ints(known.rowOrder), shop.ints(known.columnOrder));
    }

    private <T extends Scalar> void checkSolves(
            Workshop<T> shop, KnownFactors known, CsrFactors<T> factors, int count) {
        int order = known.matrix.order();
        double[] x = Numbers.random(random, shop.type, order * count);
        double[] b = known.times(x);
        Layout byColumns = Layout.matrix(order, count).withLeadingDimension(order + 3L);
        Layout byRows =
                byColumns.withIncrement(count + 1L).withLeadingDimension(1).withOffset(2);
        double[] solved = shop.solve(factors, byColumns, b);
        assertThat(relativeError(solved, x)).isLessThan(16 * shop.type.epsilon());
        assertThat(shop.solve(factors, byRows, b)).containsExactly(solved);
        assertThat(Backend.of(shop.context).workspaceBytes())
                .isLessThanOrEqualTo(Backend.of(shop.context).csr().workspaceBytes(shop.type, order, count));
        if (count > 0) {
            int length = order * shop.type.parts();
            assertThat(shop.solve(factors, Layout.vector(order), Arrays.copyOf(b, length)))
                    .containsExactly(Arrays.copyOf(solved, length));
        }
    }
}
