package dev.ladder.internal.cpu.sparse.supernodal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.KernelEvents;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Ordering;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Patterns;
import dev.ladder.internal.symbolic.fill.CholeskyPlanner;
import dev.ladder.internal.symbolic.fill.LuPlan;
import dev.ladder.internal.symbolic.fill.LuPlanner;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SupernodalFactorsTest {
    private static final Cpu VECTOR = new Cpu(1, true, new KernelEvents());
    private static final Cpu SCALAR = new Cpu(1, false, new KernelEvents());
    private static final ElementType<?> DOUBLE = ElementType.FLOAT64;

    static Stream<Arguments> variants() {
        return Stream.of(ElementType.FLOAT32, DOUBLE, ElementType.COMPLEX64, ElementType.COMPLEX128)
                .flatMap(type -> Stream.of(Arguments.of(type, VECTOR), Arguments.of(type, SCALAR)));
    }

    private static List<Pattern> symmetricPatterns() {
        Stream<Pattern> dense = IntStream.of(0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 17, 33, 63, 64, 65, 70, 131)
                .mapToObj(TestMatrix::dense);
        Pattern band = Patterns.ofColumns(200, k -> IntStream.rangeClosed(k - 9, k + 9));
        Pattern forest = Patterns.ofColumns(50, k -> IntStream.of(k, k % 3 == 0 ? k : k - 3, k % 3 == 0 ? k : k + 3));
        return Stream.concat(dense, Stream.of(band, forest, TestMatrix.mesh(9))).toList();
    }

    @ParameterizedTest
    @MethodSource("variants")
    void choleskySolvesHermitianSystems(ElementType<?> type, Cpu cpu) {
        for (Pattern pattern : symmetricPatterns()) {
            TestMatrix matrix = new TestMatrix(type, pattern, true);
            SupernodalFactors factors = cholesky(cpu, matrix, Ordering.NESTED_DISSECTION);
            assertThat(factors.instability(0)).isZero();
            assertThat(matrix.backwardError(factors, ones(pattern), 1, false)).isBetween(0.0, 10.0);
            assertThat(matrix.backwardError(factors, ones(pattern), cpu.lanes(type), false))
                    .isBetween(0.0, 10.0);
        }
    }

    @ParameterizedTest
    @MethodSource("variants")
    void luSolvesScaledAndReducibleSystems(ElementType<?> type, Cpu cpu) {
        Random random = new Random(1);
        Stream<Pattern> reducible = IntStream.of(20, 150, 600)
                .mapToObj(n -> Patterns.ofColumns(n, k -> IntStream.concat(IntStream.of(k), random.ints(k % 5, 0, n))));
        for (Pattern pattern :
                Stream.concat(symmetricPatterns().stream(), reducible).toList()) {
            TestMatrix matrix = new TestMatrix(type, pattern, false);
            double[] scales = random.ints(pattern.order(), -1, 2)
                    .mapToDouble(e -> Math.scalb(1.0, e))
                    .toArray();
            SupernodalFactors factors = lu(cpu, matrix, Ordering.MINIMUM_DEGREE, scales);
            assertThat(factors.instability(0)).isBetween(0.0, 4.0);
            assertThat(factors.changedPivotRows()).isFalse();
            assertSolves(matrix, factors, scales, cpu.lanes(type));
        }
    }

    @ParameterizedTest
    @MethodSource("variants")
    void exchangesRowsWithinAPanelOnlyWhenItMust(ElementType<?> type, Cpu cpu) {
        TestMatrix matrix = new TestMatrix(type, TestMatrix.dense(100), false);
        double[] scales = ones(matrix.pattern);
        SupernodalFactors factors = lu(cpu, matrix, Ordering.NATURAL, scales);
        int[] expected = IntStream.range(0, 100).toArray();
        for (int first : new int[] {0, 20, 70}) {
            for (int k = 0; k < 3; k++) {
                expected[first + k] = first + (k + 1) % 3;
                matrix.set(first + k, first + k, 0);
                matrix.set(expected[first + k], first + k, 150);
            }
        }
        for (boolean firstTime : new boolean[] {true, false}) {
            factors.factor(matrix.values());
            assertThat(factors.changedPivotRows()).isEqualTo(firstTime);
            assertThat(factors.pivotRows()).isEqualTo(expected);
            assertSolves(matrix, factors, scales, cpu.lanes(type));
        }
        factors.forgetPivotRows();
        assertThat(factors.pivotRows()).isSorted();
    }

    @Test
    void reportsAPivotThatOnlyAnotherPanelCouldReplace() {
        TestMatrix matrix = new TestMatrix(DOUBLE, TestMatrix.dense(100), false);
        for (int row = 0; row < 90; row++) {
            matrix.set(row, 0, 1e-9);
        }
        assertThat(lu(VECTOR, matrix, Ordering.NATURAL, ones(matrix.pattern)).instability(0))
                .isGreaterThan(1e8);
    }

    @Test
    void reportsGrowthUnderSmallMultipliers() {
        TestMatrix wilkinson = new TestMatrix(DOUBLE, TestMatrix.dense(80), false);
        for (int p = 0; p < 80 * 80; p++) {
            wilkinson.re[p] = p % 80 == p / 80 || p / 80 == 79 ? 1 : p % 80 > p / 80 ? -1 : 0;
        }
        assertThat(lu(VECTOR, wilkinson, Ordering.NATURAL, ones(wilkinson.pattern))
                        .instability(0))
                .isEqualTo(0x1p79);
    }

    @ParameterizedTest
    @MethodSource("variants")
    void noticesEveryEntryThatIsNotFiniteAndRecovers(ElementType<?> type, Cpu cpu) {
        Random random = new Random(2);
        Pattern pattern = Patterns.ofColumns(60, k -> IntStream.concat(IntStream.of(k), random.ints(k % 5, 0, 60)));
        TestMatrix matrix = new TestMatrix(type, pattern, false);
        SupernodalFactors factors = lu(cpu, matrix, Ordering.MINIMUM_DEGREE, ones(pattern));
        for (int real = 0; real < pattern.entries() * type.parts(); real++) {
            Memory values = matrix.values();
            matrix.write(values, real, real % 3 == 0 ? Double.NaN : Double.NEGATIVE_INFINITY);
            factors.factor(values);
            assertThat(Double.isFinite(factors.instability(0))).isFalse();
        }
        factors.factor(matrix.values());
        assertSolves(matrix, factors, ones(pattern), 1);
    }

    @Test
    void choleskyNamesTheFirstPivotThatIsNotPositive() {
        for (double spoiled : new double[] {-1, 0, Double.NaN, Double.POSITIVE_INFINITY}) {
            TestMatrix matrix = new TestMatrix(DOUBLE, TestMatrix.mesh(7), true);
            matrix.set(123, 123, spoiled);
            SupernodalFactors factors = cholesky(VECTOR, matrix, Ordering.MINIMUM_DEGREE);
            assertThat(factors.instability(0)).isInfinite();
            assertThat(factors.columnOrder()[factors.breakdown()]).isEqualTo(123);
        }
    }

    @Test
    void pivotsAreThoseOfTheSecondDifferenceMatrix() {
        TestMatrix matrix = new TestMatrix(DOUBLE, Patterns.ofColumns(40, k -> IntStream.of(k - 1, k, k + 1)), true);
        Arrays.setAll(matrix.re, p -> p % 3 == 0 ? 2 : -1);
        for (SupernodalFactors factors : List.of(
                cholesky(VECTOR, matrix, Ordering.NATURAL),
                lu(VECTOR, matrix, Ordering.NATURAL, ones(matrix.pattern)))) {
            double[] expected =
                    IntStream.rangeClosed(1, 40).mapToDouble(k -> (k + 1.0) / k).toArray();
            assertThat(factors.pivots().doubles).containsExactly(expected, within(1e-14));
        }
    }

    @Test
    void threadsChangeNoBit() {
        TestMatrix matrix = new TestMatrix(DOUBLE, TestMatrix.mesh(16), true);
        double[] scales = ones(matrix.pattern);
        double[] luAlone = solveForOnes(lu(VECTOR, matrix, Ordering.NESTED_DISSECTION, scales));
        double[] choleskyAlone = solveForOnes(cholesky(VECTOR, matrix, Ordering.MINIMUM_DEGREE));
        for (int threads : new int[] {2, 3, 8}) {
            try (Cpu cpu = new Cpu(threads, true, new KernelEvents())) {
                SupernodalFactors lu = lu(cpu, matrix, Ordering.NESTED_DISSECTION, scales);
                lu.factor(matrix.values());
                assertSolves(matrix, lu, scales, 1);
                assertThat(solveForOnes(lu)).isEqualTo(luAlone);
                assertThat(solveForOnes(cholesky(cpu, matrix, Ordering.MINIMUM_DEGREE)))
                        .isEqualTo(choleskyAlone);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("variants")
    void tiersChangeNoBit(ElementType<?> type, Cpu cpu) {
        Cpu inTurn = inTurn();
        for (boolean hermitian : new boolean[] {false, true}) {
            TestMatrix matrix = new TestMatrix(type, TestMatrix.mesh(12), hermitian);
            Memory[] solutions = new Memory[2];
            for (int k = 0; k < 2; k++) {
                Cpu used = k == 0 ? cpu : inTurn;
                SupernodalFactors factors = hermitian
                        ? cholesky(used, matrix, Ordering.NESTED_DISSECTION)
                        : lu(used, matrix, Ordering.NESTED_DISSECTION, ones(matrix.pattern));
                assertThat(matrix.backwardError(factors, ones(matrix.pattern), 1, false))
                        .isBetween(0.0, 10.0);
                solutions[k] = Scratch.newMemory(type, matrix.pattern.order());
                matrix.write(solutions[k], 0, 1);
                factors.solve(solutions[k], 1, false);
            }
            assertThat(solutions[0].segment().mismatch(solutions[1].segment())).isEqualTo(-1);
        }
    }

    private static Cpu inTurn() {
        String before = System.setProperty("ladder.vectors", "in_turn");
        try {
            return new Cpu(1, true, new KernelEvents());
        } finally {
            System.setProperty("ladder.vectors", before == null ? "auto" : before);
        }
    }

    @Test
    void anInterruptEndsALongFactorizationAndSpoilsNoLaterOne() {
        TestMatrix matrix = new TestMatrix(DOUBLE, TestMatrix.mesh(16), true);
        for (int threads : new int[] {1, 3}) {
            try (Cpu cpu = new Cpu(threads, true, new KernelEvents())) {
                SupernodalFactors factors = lu(cpu, matrix, Ordering.MINIMUM_DEGREE, ones(matrix.pattern));
                double[] expected = solveForOnes(factors);
                Thread.currentThread().interrupt();
                Throwable thrown = catchThrowable(() -> factors.factor(matrix.values()));
                assertThat(Thread.interrupted()).isTrue();
                assertThat(thrown).isInstanceOf(CancellationException.class);
                assertThat(solveForOnes(factor(factors, matrix))).isEqualTo(expected);
            }
        }
    }

    private static double[] solveForOnes(SupernodalFactors factors) {
        Memory x = Scratch.newMemory(DOUBLE, factors.rowOrder().length);
        Arrays.fill(x.doubles, 1);
        factors.solve(x, 1, false);
        return x.doubles;
    }

    private static void assertSolves(TestMatrix matrix, SupernodalFactors factors, double[] scales, int lanes) {
        for (boolean transposed : new boolean[] {false, true}) {
            assertThat(matrix.backwardError(factors, scales, 1, transposed)).isBetween(0.0, 10.0);
            assertThat(matrix.backwardError(factors, scales, lanes, transposed)).isBetween(0.0, 10.0);
        }
    }

    private static SupernodalFactors lu(Cpu cpu, TestMatrix matrix, Ordering ordering, double[] scales) {
        LuPlan plan = LuPlanner.plan(matrix.pattern, null, ordering);
        SupernodalAnalysis analysis =
                SupernodalAnalysis.ofLu(matrix.pattern, plan.rowOrder(), plan.columnOrder(), plan.blockStarts());
        assertThat(analysis.entries()).isEqualTo(plan.fill()).isLessThanOrEqualTo(analysis.storedScalars());
        return factor(new SupernodalFactors(cpu, matrix.type, analysis, scales), matrix);
    }

    private static SupernodalFactors cholesky(Cpu cpu, TestMatrix matrix, Ordering ordering) {
        int[] order = CholeskyPlanner.plan(matrix.pattern, ordering).order();
        SupernodalAnalysis analysis = SupernodalAnalysis.ofCholesky(matrix.pattern, order);
        return factor(new SupernodalFactors(cpu, matrix.type, analysis, ones(matrix.pattern)), matrix);
    }

    private static SupernodalFactors factor(SupernodalFactors factors, TestMatrix matrix) {
        Memory values = matrix.values();
        factors.factor(values);
        assertThat(values.segment().mismatch(matrix.values().segment())).isEqualTo(-1);
        return factors;
    }

    private static double[] ones(Pattern pattern) {
        double[] ones = new double[pattern.order()];
        Arrays.fill(ones, 1);
        return ones;
    }
}
