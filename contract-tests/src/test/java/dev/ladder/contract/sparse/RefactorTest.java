package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.LinearSolver;
import dev.ladder.contract.support.NewJvm;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.Pivots;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** On the CPU, every {@link Stage} has the bits and the guard of the first. The large matrices take several tapes. */
class RefactorTest {
    private static final SparseOptions UNREFINED = SparseOptions.defaults().withRefinement(false);

    private final Random random = new Random(7);

    static Stream<Arguments> cpuTargets() {
        return Target.withTypes().filter(arguments -> arguments.get()[0] != Target.GPU);
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("cpuTargets")
    <T extends Scalar> void aRefactorizationHasTheBitsOfTheFirst(Target target, ElementType<T> type) {
        for (Triplets<T> matrix : List.of(
                Generated.mesh(random, type, 14, 2, 2),
                Generated.mesh(random, type, 24, 2, 1),
                Generated.disguised(random, Generated.scattered(random, type, 2500, 1), 12),
                Generated.scattered(random, type, 650, 2))) {
            assertSameBits(target, matrix);
        }
    }

    @Test
    void valuesTooManyForTheCacheHaveThemToo() {
        assertSameBits(Target.SCALAR, Generated.mesh(random, ElementType.FLOAT64, 25_000, 1, 2));
    }

    private <T extends Scalar> void assertSameBits(Target target, Triplets<T> matrix) {
        try (Context context = target.open()) {
            SparseLu<T> lu =
                    SparseLu.factor(context, matrix.matrix(), SparseAnalysis.forLu(matrix.matrix(), UNREFINED));
            assertThat(lu.factorEntries()).isGreaterThan(5000);
            double[] b = Numbers.random(random, matrix.type(), matrix.order());
            double[] first = solve(lu, matrix.type(), b);
            assertThat(matrix.backwardError(first, b, Transpose.NONE))
                    .isLessThan(1e4 * matrix.type().epsilon());
            Stage.TAPES.reach(lu, Generated.scaled(matrix, -1, -1, 0.75));
            assertThat(lu.refactor(matrix.matrix())).isEqualTo(Pivots.KEPT);
            assertArrayEquals(first, solve(lu, matrix.type(), b));
        }
    }

    private static <T extends Scalar> double[] solve(LinearSolver<T> lu, ElementType<T> type, double[] b) {
        Buffer<T> x = Numbers.wrap(type, b.clone());
        lu.solveInPlace(x);
        return Numbers.read(x);
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("cpuTargets")
    <T extends Scalar> void aBatchNeedsNoValuesOnceItIsFactored(Target target, ElementType<T> type) {
        int count = 16;
        Triplets<T> reference = Generated.mesh(random, type, 13, 2, 2);
        List<Triplets<T>> members = Stream.generate(() -> Generated.nudged(random, reference))
                .limit(count)
                .toList();
        double[] packed = members.stream()
                .flatMapToDouble(member -> Arrays.stream(member.values()))
                .toArray();
        double[] b = Numbers.random(random, type, count * reference.order());
        try (Context context = target.open();
                SparseBatch<T> batch =
                        SparseLu.factor(context, reference.matrix()).batch(count)) {
            BatchStatus status = context.newStatus(count);
            Placed<T> values = Placed.of(target, context, type, batch.valuesLayout(), packed);
            batch.refactor(values.operand(), status);
            values.operand().buffer(0).segment().fill((byte) -1);
            Placed<T> x = Placed.of(target, context, type, batch.vectorsLayout(), b);
            batch.solveInPlace(x.operand(), status);
            double[] solutions = x.read();
            int length = b.length / count;
            for (int member = 0; member < count; member++) {
                assertThat(status.outcome(member)).isEqualTo(BatchStatus.Outcome.OK);
                int from = member * length;
                members.get(member)
                        .assertSolved(
                                Arrays.copyOfRange(solutions, from, from + length),
                                Arrays.copyOfRange(b, from, from + length),
                                Transpose.NONE);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void theGuardSeesEveryEntry(Stage stage) {
        for (int order = 20; order < 24; order++) {
            Triplets<Float64> matrix = Generated.scattered(random, ElementType.FLOAT64, order, 2);
            SparseLu<Float64> lu = stage.reach(SparseLu.factor(matrix.matrix()), matrix);
            for (int entry = 0; entry < matrix.values().length; entry++) {
                double[] values = matrix.values().clone();
                values[entry] = Double.NaN;
                assertThatThrownBy(() -> lu.refactor(values)).isInstanceOf(BreakdownException.class);
            }
        }
    }

    /** In [1/m 1; 1 3], the multiplier is m. 1000 is within the limit, though 200 times that is not. */
    @ParameterizedTest
    @EnumSource
    void multipliersAreJudgedOneByOne(Stage stage) {
        int order = 400;
        int[] natural = IntStream.range(0, order).toArray();
        Triplets<Float64> tame = blocks(order, 1, 1);
        SparseAnalysis analysis = SparseAnalysis.forLu(tame.matrix(), UNREFINED.withOrdering(natural, natural));
        SparseLu<Float64> lu = stage.reach(SparseLu.factor(tame.matrix(), analysis), tame);
        assertThat(lu.refactor(blocks(order, 1000, 1000).values())).isEqualTo(Pivots.KEPT);
        // A huge entry elsewhere hides the growth, so only the multiplier can give this away.
        Triplets<Float64> stale = Generated.scaled(blocks(order, 1, 1e9), 1, 1, 1e9);
        assertThat(lu.refactor(stale.values())).isEqualTo(Pivots.REPIVOTED);
    }

    @ParameterizedTest
    @EnumSource
    void aRingThatLosesItsGroundIsRefused(Stage stage) {
        int order = 31;
        double[] entries = new double[order * order];
        for (int i = 0; i < order; i++) {
            int j = (i + 1) % order;
            double weight = random.nextDouble(0.1, 1);
            entries[i * order + i] += weight;
            entries[j * order + j] += weight;
            entries[i * order + j] -= weight;
            entries[j * order + i] -= weight;
        }
        Triplets<Float64> floating = Triplets.sparse(ElementType.FLOAT64, entries);
        Triplets<Float64> grounded = Generated.scaled(floating, 0, 0, 2);
        SparseLu<Float64> lu = stage.reach(SparseLu.factor(grounded.matrix()), grounded);
        assertThatThrownBy(() -> lu.refactor(floating.values())).isInstanceOf(BreakdownException.class);
        lu.refactor(grounded.values());
        grounded.assertSolves(Target.SCALAR, Context.scalarCpu(1), lu);
    }

    @Test
    void straightCodeHasTheBitsOfTheFirstFactors() {
        assertStraightBits(Generated.mesh(random, ElementType.FLOAT64, 6, 2, 2));
        assertStraightBits(Generated.mesh(random, ElementType.FLOAT32, 11, 2, 1));
        assertStraightBits(Generated.disguised(random, Generated.scattered(random, ElementType.FLOAT64, 1500, 1), 12));
        assertStraightBits(Generated.disguised(random, Generated.scattered(random, ElementType.FLOAT32, 300, 1), 4));
    }

    private <T extends Scalar> void assertStraightBits(Triplets<T> matrix) {
        SparseLu<T> lu = SparseLu.factor(matrix.matrix());
        double[] b = Numbers.random(random, matrix.type(), matrix.order());
        double[] checked = solve(lu, matrix.type(), b);
        double[] unchecked = solve(lu.withRefinement(false), matrix.type(), b);
        matrix.assertSolved(checked, b, Transpose.NONE);
        Stage.STRAIGHT_CODE.reach(lu, Generated.scaled(matrix, -1, -1, 0.75));
        assertThat(lu.refactor(matrix.matrix())).isEqualTo(Pivots.KEPT);
        assertArrayEquals(unchecked, solve(lu.withRefinement(false), matrix.type(), b));
        assertArrayEquals(checked, solve(lu, matrix.type(), b));
        b[b.length / 2] = Double.NaN;
        assertThatThrownBy(() -> solve(lu, matrix.type(), b)).isInstanceOf(BreakdownException.class);
    }

    @Test
    void straightCodeIsUnloadedWithItsFactors() throws Exception {
        NewJvm.runRepeatably(RefactorTest.class);
    }

    /** In the tests' own JVM, a method that waits for the compiler would hold its class. */
    public static void main(String[] arguments) {
        Triplets<Float64> matrix = Generated.scattered(new Random(7), ElementType.FLOAT64, 777, 1);
        Stage.STRAIGHT_CODE.reach(SparseLu.factor(matrix.matrix()), matrix).close();
        System.gc();
        assertThat(Stage.hasCode(matrix.order())).isFalse();
    }

    @Test
    void threadsWithinOneMatrixKeepTheBits() {
        Triplets<Float64> matrix = Generated.tree(random, ElementType.FLOAT64, 7000, 6);
        double[] b = Numbers.random(random, matrix.type(), matrix.order());
        SparseLu<Float64> alone = SparseLu.factor(matrix.matrix());
        double[] expected = alone.withRefinement(false).solve(b);
        matrix.assertSolved(expected, b, Transpose.NONE);
        try (Context context = Context.cpu(4)) {
            SparseLu<Float64> lu = SparseLu.factor(context, matrix.matrix(), alone.analysis());
            Stage.TAPES.reach(lu, Generated.scaled(matrix, -1, -1, 0.75));
            assertThat(lu.refactor(matrix.values())).isEqualTo(Pivots.KEPT);
            for (int solves = 0; solves < 40; solves++) {
                assertArrayEquals(expected, lu.withRefinement(false).solve(b));
            }
            assertArrayEquals(expected, lu.solve(b));
            double[] spoiled = matrix.values().clone();
            spoiled[spoiled.length / 2] = Double.NaN;
            assertThatThrownBy(() -> lu.refactor(spoiled)).isInstanceOf(BreakdownException.class);
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> lu.refactor(matrix.values())).isInstanceOf(CancellationException.class);
            assertThat(Thread.interrupted()).isTrue();
            lu.refactor(matrix.values());
            assertArrayEquals(expected, lu.solve(b));
        }
    }

    private static Triplets<Float64> blocks(int order, double multiplier, double lastMultiplier) {
        double[] entries = new double[order * order];
        for (int i = 0; i < order; i += 2) {
            double m = i + 2 < order ? multiplier : lastMultiplier;
            entries[i * order + i] = 1 / m;
            entries[i * order + i + 1] = 1;
            entries[(i + 1) * order + i] = 1;
            entries[(i + 1) * order + i + 1] = 3;
        }
        return Triplets.sparse(ElementType.FLOAT64, entries);
    }
}
