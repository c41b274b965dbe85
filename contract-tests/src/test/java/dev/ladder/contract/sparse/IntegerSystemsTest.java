package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Against exact arithmetic: every regular system is solved, and every singular one refused, however rows are scaled. */
class IntegerSystemsTest {
    private static final int MEMBERS = 48;
    private static final int PATTERNS = Integer.getInteger("ladder.patterns", 60);

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void lu(Target target, ElementType<T> type) {
        run(target, type, false);
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void cholesky(Target target, ElementType<T> type) {
        run(target, type, true);
    }

    private static <T extends Scalar> void run(Target target, ElementType<T> type, boolean cholesky) {
        Random random = new Random(target.ordinal());
        int singular = 0;
        int patterns = target == Target.GPU ? PATTERNS / 3 : PATTERNS;
        try (Context context = target.open()) {
            for (int round = 0; round < patterns; round++) {
                SparsePattern pattern = IntegerSystem.pattern(random, random.nextInt(2, 8), cholesky);
                int spread = round % 3 == 0 ? 0 : round % 3 == 1 ? 8 : type.isSinglePrecision() ? 35 : 70;
                List<IntegerSystem<T>> systems = Stream.generate(() -> cholesky
                                ? IntegerSystem.semidefinite(random, type, pattern, spread)
                                : IntegerSystem.general(random, type, pattern, spread))
                        .limit(MEMBERS)
                        .toList();
                singular +=
                        (int) systems.stream().filter(IntegerSystem::singular).count();
                SparseOptions options = SparseOptions.defaults().withRefinement(round % 4 != 0);
                Function<Triplets<T>, SparseFactorization<T>> factor = matrix -> cholesky
                        ? SparseCholesky.factor(context, matrix.matrix(), SparseAnalysis.forCholesky(pattern, options))
                        : SparseLu.factor(context, matrix.matrix(), SparseAnalysis.forLu(matrix.matrix(), options));
                new Round<>(target, context, systems, round % 4 != 0).check(factor);
            }
        }
        assertThat(singular).isBetween(patterns * MEMBERS / 5, patterns * MEMBERS * 4 / 5);
    }

    /** Systems of one pattern. Unchecked solutions are as good as the growth allows, so only their verdicts count. */
    private record Round<T extends Scalar>(
            Target target, Context context, List<IntegerSystem<T>> systems, boolean refines) {
        void check(Function<Triplets<T>, SparseFactorization<T>> factor) {
            for (IntegerSystem<T> system : systems) {
                if (isAccepted(system, () -> factor.apply(system.matrix()).close())) {
                    try (SparseFactorization<T> factors = factor.apply(system.matrix())) {
                        solve(system, factors);
                    }
                }
            }
            IntegerSystem<T> first = systems.stream()
                    .filter(system -> !system.singular())
                    .findFirst()
                    .orElseThrow();
            try (SparseFactorization<T> factors = factor.apply(first.matrix())) {
                checkBatch(factors);
                for (IntegerSystem<T> system : systems) {
                    if (isAccepted(
                            system, () -> factors.refactor(system.matrix().matrix()))) {
                        solve(system, factors);
                    }
                }
            }
        }

        private boolean isAccepted(IntegerSystem<T> system, Runnable factor) {
            try {
                factor.run();
            } catch (BreakdownException refusal) {
                assertTrue(system.singular(), describe(system, refusal.getMessage()));
                assertTrue(refusal.reason().name().endsWith("SINGULAR"), describe(system, refusal.getMessage()));
                return false;
            }
            assertTrue(!system.singular(), describe(system, "a singular matrix passed"));
            return true;
        }

        private void solve(IntegerSystem<T> system, SparseFactorization<T> factors) {
            try (Buffer<T> x = target.buffer(context, factors.type(), system.b().clone())) {
                factors.solveInPlace(x);
                double[] found = Numbers.read(x);
                assertTrue(!refines || system.isSolvedBy(found), describe(system, Arrays.toString(found)));
            }
        }

        private void checkBatch(SparseFactorization<T> factors) {
            int entries = factors.analysis().pattern().entries();
            try (SparseBatch<T> batch = factors.batch(MEMBERS);
                    BatchStatus status = context.newStatus(MEMBERS);
                    Buffer<T> values =
                            joined(factors.type(), system -> system.matrix().values());
                    Buffer<T> x = joined(factors.type(), IntegerSystem::b)) {
                batch.refactor(values.as(Layout.strided(entries, MEMBERS)), status);
                batch.solveInPlace(x.as(Layout.strided(factors.order(), MEMBERS)), status);
                double[] found = Numbers.read(x);
                for (int member = 0; member < MEMBERS; member++) {
                    IntegerSystem<T> system = systems.get(member);
                    int start = member * system.b().length;
                    double[] own = Arrays.copyOfRange(found, start, start + system.b().length);
                    Supplier<String> what = describe(system, status.outcome(member) + Arrays.toString(own));
                    assertEquals(system.singular(), status.outcome(member) == BatchStatus.Outcome.BREAKDOWN, what);
                    assertEquals(!system.singular(), status.outcome(member).isSuccess(), what);
                    assertTrue(
                            system.singular() ? Arrays.equals(own, system.b()) : !refines || system.isSolvedBy(own),
                            what);
                }
            }
        }

        private Buffer<T> joined(ElementType<T> type, Function<IntegerSystem<T>, double[]> part) {
            return target.buffer(
                    context,
                    type,
                    systems.stream().map(part).flatMapToDouble(Arrays::stream).toArray());
        }

        private static Supplier<String> describe(IntegerSystem<?> system, String outcome) {
            return () -> outcome + " for x = " + Arrays.toString(system.x()) + " and the values "
                    + Arrays.toString(system.matrix().values());
        }
    }
}
