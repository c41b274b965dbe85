package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import dev.ladder.sparse.SparseOrdering;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A matrix that is singular to working precision is refused on every way in, unless the caller allows it. */
class SingularTest {
    private static final SparseOptions DEFAULTS = SparseOptions.defaults();

    private final Random random = new Random(5);

    private static <T extends Scalar> SparseFactorization<T> factor(
            Context context, Triplets<T> matrix, boolean cholesky, SparseOptions options) {
        return cholesky
                ? SparseCholesky.factor(context, matrix.matrix(), SparseAnalysis.forCholesky(matrix.pattern(), options))
                : SparseLu.factor(context, matrix.matrix(), SparseAnalysis.forLu(matrix.matrix(), options));
    }

    private static int assertSingular(Runnable call) {
        BreakdownException thrown = catchThrowableOfType(BreakdownException.class, call::run);
        assertThat(thrown)
                .hasMessageContaining("Fix one unknown")
                .hasMessageContaining("withSingularAllowed")
                .hasMessageContaining("column " + thrown.index());
        assertThat(thrown.reason()).isEqualTo(BreakdownException.Reason.SINGULAR);
        return thrown.index();
    }

    /** Offers it to a first factorization, to a refactorization and to a batch, the last two after a regular matrix. */
    private static <T extends Scalar> void assertAlwaysRefused(
            Target target,
            Context context,
            Triplets<T> regular,
            Triplets<T> singular,
            boolean cholesky,
            SparseOptions options) {
        assertSingular(() -> factor(context, singular, cholesky, options));
        double[] both = DoubleStream.concat(DoubleStream.of(regular.values()), DoubleStream.of(singular.values()))
                .toArray();
        try (SparseFactorization<T> factors = factor(context, regular, cholesky, options);
                SparseBatch<T> batch = factors.batch(2);
                BatchStatus status = context.newStatus(2);
                Buffer<T> values = target.buffer(context, regular.type(), both)) {
            batch.refactor(values.as(Layout.strided(regular.pattern().entries(), 2)), status);
            assertThat(status.outcome(0)).isEqualTo(BatchStatus.Outcome.OK);
            assertThat(status.outcome(1)).isEqualTo(BatchStatus.Outcome.BREAKDOWN);
            assertThat(catchThrowableOfType(BreakdownException.class, () -> batch.determinant(1))
                            .member())
                    .isEqualTo(1);
            assertSingular(() -> factors.refactor(singular.matrix()));
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void floatingNetworksAreRefused(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (Network network :
                    List.of(Network.ring(4), Network.ring(61), Network.grid(12, 2), Network.grid(11, 3))) {
                for (int decades = 0;
                        decades <= (type.isSinglePrecision() ? 3 : 10);
                        decades += network.nodes() > 1000 ? 5 : 1) {
                    double spread = decades;
                    double[] weights = random.doubles(network.from().length)
                            .map(power -> Math.pow(10, spread * power))
                            .toArray();
                    double leak = decades % 2 == 0 ? 1 : Math.pow(10, decades);
                    Triplets<T> grounded = network.matrix(type, k -> weights[k], 1, k -> k % 50 == 0 ? 8 * leak : 0);
                    Triplets<T> floating = network.matrix(type, k -> weights[k], 1, _ -> 0);
                    SparseOptions options = DEFAULTS.withRefinement(decades % 3 != 0);
                    assertAlwaysRefused(target, context, grounded, floating, false, options);
                    assertAlwaysRefused(target, context, grounded, floating, true, options);
                }
            }
        }
    }

    /** Rounding errors grow along the flow until the pivots are those of a regular matrix. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void generatorsWithNoSmallPivotAreRefused(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (Network network : List.of(Network.grid(400, 1), Network.grid(24, 2))) {
                for (double bias : new double[] {2, 0.5, 1.1, 7}) {
                    for (SparseOrdering ordering : List.of(SparseOrdering.NATURAL, SparseOrdering.AUTOMATIC)) {
                        SparseOptions options = DEFAULTS.withOrdering(ordering).withRefinement(bias > 1);
                        Triplets<T> closed = network.matrix(type, _ -> 0.1, bias, _ -> 0);
                        Triplets<T> leaking = network.matrix(type, _ -> 0.1, bias, _ -> 0.001);
                        Triplets<T> still = network.matrix(type, _ -> 0.1, 1, k -> k % 24 == 0 ? 0.1 : 0);
                        assertAlwaysRefused(target, context, leaking, closed, false, options);
                        assertAlwaysRefused(target, context, still, closed, false, options);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void theReportNamesAColumnOfTheIsland(Target target, ElementType<T> type) {
        Network chain = Network.grid(30, 1);
        double[] weights = random.doubles(29, 1, 2).toArray();
        Triplets<T> island =
                chain.matrix(type, k -> k == 9 || k == 16 ? 0 : weights[k], 1, k -> k == 0 || k == 29 ? 1 : 0);
        Triplets<T> triangle = Triplets.dense(type, 3, -1, -2, -1, 2, -1, -2, -1, 3);
        try (Context context = target.open()) {
            for (boolean cholesky : new boolean[] {false, true}) {
                assertThat(assertSingular(() -> factor(context, island, cholesky, DEFAULTS)))
                        .isBetween(10, 16);
                assertSingular(() -> factor(context, triangle, cholesky, DEFAULTS));
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void theOptionSolvesConsistentProblemsAndFindsNullVectors(Target target, ElementType<T> type) {
        SparseOptions allowed = DEFAULTS.withSingularAllowed(true);
        try (Context context = target.open()) {
            for (Network network :
                    List.of(Network.grid(1, 1), Network.grid(9, 1), Network.ring(4), Network.grid(11, 3))) {
                Triplets<T> floating = network.matrix(type, _ -> 1, 1, _ -> 0);
                for (boolean cholesky : new boolean[] {false, true}) {
                    try (SparseFactorization<T> factors =
                            factor(context, network.matrix(type, _ -> 1, 1, _ -> 1), cholesky, allowed)) {
                        factors.refactor(floating.matrix());
                        double[] integers = random.ints(network.nodes(), -9, 9)
                                .asDoubleStream()
                                .toArray();
                        double[] b = floating.times(Triplets.real(type, integers), Transpose.NONE);
                        floating.assertSolves(target, context, factors, b, Transpose.NONE);

                        double[] start = random.doubles(network.nodes(), 1, 2).toArray();
                        try (Buffer<T> x = target.buffer(context, type, Triplets.real(type, start))) {
                            factors.solveInPlace(x);
                            double[] nullVector = Numbers.read(x);
                            assertThat(nullVector[nullVector.length - type.parts()] / nullVector[0])
                                    .isCloseTo(1, within(1e4 * type.epsilon()));
                        }
                    }
                }
            }
        }
    }
}
