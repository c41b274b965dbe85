package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.Pivots;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import dev.ladder.sparse.SparseOrdering;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A refactorization of the changed columns is one of all, in its bits and in its verdicts. */
class PartialRefactorTest {
    private final Random random = new Random(7);

    private static Pivots refactor(SparseFactorization<?> factors, double[] values, int... changed) {
        return factors.type().isSinglePrecision()
                ? factors.refactor(Numbers.wrap(factors.type(), values).toFloatArray(), changed)
                : factors.refactor(values, changed);
    }

    /** Shrinks a random entry off the diagonal, or enlarges one on it, with its repeats and mirror images. */
    private int[] change(Triplets<?> matrix, double[] values) {
        SparsePattern pattern = matrix.pattern();
        int chosen = random.nextInt(pattern.entries());
        int row = pattern.row(chosen);
        int column = pattern.column(chosen);
        int[] changed = IntStream.range(0, pattern.entries())
                .filter(entry -> (pattern.row(entry) == row && pattern.column(entry) == column)
                        || (pattern.row(entry) == column && pattern.column(entry) == row))
                .toArray();
        int parts = matrix.type().parts();
        for (int k = 0; k < changed.length * parts; k++) {
            values[changed[k / parts] * parts + k % parts] *= row == column ? 1.25 : 0.75;
        }
        return changed;
    }

    private <T extends Scalar> void assertFollows(
            Target target, Context context, Specimen<T> specimen, SparseOptions options, int steps) {
        Triplets<T> given = specimen.given();
        double[] values = given.values().clone();
        double[] b = Numbers.random(random, given.type(), given.order());
        try (SparseFactorization<T> part = specimen.factor(context, options.withRefinement(false));
                SparseFactorization<T> whole = specimen.factor(context, options.withRefinement(false))) {
            for (int step = 0; step < steps; step++) {
                int[] changed = change(given, values);
                // Now and then a change goes unlisted.
                assertThat(refactor(part, values, step % 7 == 3 ? new int[0] : changed))
                        .isEqualTo(whole.refactor(given.with(values).matrix()));
                assertArrayEquals(solve(target, context, whole, b), solve(target, context, part, b), specimen.name());
            }
        }
    }

    private static <T extends Scalar> double[] solve(
            Target target, Context context, SparseFactorization<T> factors, double[] b) {
        try (Buffer<T> x = target.buffer(context, factors.type(), b.clone())) {
            factors.solveInPlace(x);
            double[] solution = Numbers.read(x);
            assertThat(Arrays.stream(solution).allMatch(Double::isFinite)).isTrue();
            return solution;
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void everyFormOfFactorsKeepsItsBits(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (Specimen<T> specimen : Specimen.all(random, type)) {
                assertFollows(target, context, specimen, SparseOptions.defaults(), 6);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void soDoTapesAndPanelsOnThreads(Target target) {
        Triplets<Float64> tree = Generated.tree(random, ElementType.FLOAT64, 1000, 3);
        Triplets<Float64> mesh = Generated.mesh(random, ElementType.FLOAT64, 9, 3, 2);
        try (Context context = target.open()) {
            assertFollows(target, context, Specimen.lu("tapes", tree), SparseOptions.defaults(), 50);
            assertFollows(target, context, Specimen.lu("threads", mesh), SparseOptions.defaults(), 5);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void varyingEntriesAreOrderedLate(Target target) {
        try (Context context = target.open()) {
            for (Specimen<Float64> specimen : Specimen.all(random, ElementType.FLOAT64)) {
                SparseOptions options = SparseOptions.defaults().withVaryingEntries(new int[] {0});
                assertFollows(target, context, specimen, options, 3);
                try (SparseFactorization<Float64> factors = specimen.factor(context, options)) {
                    specimen.matrix().assertSolves(target, context, factors);
                    int[] order = factors.columnOrder();
                    if (factors.analysis().blocks() == 1) {
                        assertThat(Arrays.copyOfRange(order, Math.max(0, order.length - 2), order.length))
                                .as(specimen.name())
                                .contains(specimen.given().pattern().column(0));
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void stalePivotsAreReplacedAndBadValuesRefused(Target target, ElementType<T> type) {
        SparseOptions natural = SparseOptions.defaults().withOrdering(SparseOrdering.NATURAL);
        Triplets<T> first = Triplets.dense(type, 2, 1, 1, 2);
        try (Context context = target.open();
                SparseLu<T> lu = SparseLu.factor(context, first.matrix(), natural);
                SparseCholesky<T> cholesky = SparseCholesky.factor(context, first.matrix(), natural)) {
            refactor(lu, first.values());
            assertThat(refactor(lu, Triplets.real(type, 1e-12, 1, 1, 2), 0)).isEqualTo(Pivots.REPIVOTED);
            Triplets.dense(type, 1e-12, 1, 1, 2).assertSolves(target, context, lu);
            for (SparseFactorization<T> factors : List.of(lu, cholesky)) {
                for (double last : new double[] {0.5, 0.5 + type.epsilon() / 2, Double.NaN}) {
                    refactor(factors, first.values(), 0, 3);
                    refactor(factors, first.values());
                    first.assertSolves(target, context, factors);
                    assertThatThrownBy(() -> refactor(factors, Triplets.real(type, 2, 1, 1, last), 3))
                            .isInstanceOf(BreakdownException.class);
                    assertThatThrownBy(factors::inverseDiagonal).isInstanceOf(IllegalStateException.class);
                }
            }
            refactor(cholesky, first.values());
            assertThatThrownBy(() -> refactor(cholesky, first.values(), 4))
                    .hasMessageContaining("changedEntries[0] is 4");
            assertThatThrownBy(() -> refactor(cholesky, Triplets.real(type, 2, 1, 0.5, 2), 2))
                    .hasMessageContaining("does not match");
        }
    }
}
