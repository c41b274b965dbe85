package dev.ladder.contract.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.contract.block.Rig.Result;
import dev.ladder.contract.block.Rig.Route;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.Referee;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Members that are certified, checked, referred and refused, side by side. */
class BlockDoubtTest {
    private static final List<Route> PIVOTING = List.of(Route.PIVOTED, Route.PIVOTED_FACTORS);

    /** Block size and blocks: a system in each lane, and tiles. */
    private static final int[][] SHAPES = {{3, 6}, {17, 3}};

    private static final int SINGULAR = 3;
    private static final int HOLDS_NAN = 6;

    /** Makes ten members. The second to the seventh are doubted, each for another reason, and the last is definite. */
    static <T extends Scalar> Batch<T> mixed(ElementType<T> type, int[] shape, Random random) {
        Batch<T> batch = new Batch<>(type, shape[0], shape[1], 10).dominant(random);
        int far = type.isSinglePrecision() ? 80 : 700;
        batch.needExchange(1, batch.size, 1);
        batch.laplacian(2, 1, random);
        batch.laplacian(SINGULAR, 0, random);
        batch.scale(4, i -> i % 2 == 0 ? far : -far, _ -> 0);
        batch.scale(5, _ -> 0, j -> j % 2 == 0 ? far : -far);
        batch.set(HOLDS_NAN, 1, 0, Double.NaN, 0);
        batch.hermitian(9, 4, random);
        return batch;
    }

    /** Returns right-hand sides in the units of their rows. */
    static double[] sides(Batch<?> batch, int columns, Random random) {
        double[] b = Numbers.random(random, batch.type, batch.order * columns * batch.count);
        int far = batch.type.isSinglePrecision() ? 80 : 700;
        int parts = batch.type.parts();
        for (int k = 0; k < batch.order * columns * parts; k++) {
            int at = 4 * batch.order * columns * parts + k;
            b[at] = Math.scalb(b[at], k / parts % batch.order % 2 == 0 ? far : -far);
        }
        return b;
    }

    private static double[] line(Batch<?> batch, double[] packed, int line) {
        int length = batch.order * batch.type.parts();
        return Arrays.copyOfRange(packed, line * length, (line + 1) * length);
    }

    private static void assertSolved(Batch<?> batch, int member, double[] x, double[] b, int line) {
        assertThat(batch.dense(member).rowwiseError(batch.sides(x, 1, line), batch.sides(b, 1, line)))
                .as("%s, member %d, line %d", batch, member, line)
                .isLessThan(16 * batch.type.epsilon());
    }

    private static void assertSpoilt(Batch<?> batch, double[] x, int line) {
        assertThat(Arrays.stream(line(batch, x, line)).allMatch(Double::isNaN))
                .as("%s, line %d", batch, line)
                .isTrue();
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void eachLineOfAMixedBatchIsRightOrNaN(Target target, ElementType<T> type) {
        Random random = new Random(1);
        try (Rig rig = new Rig(target, () -> Arrangement.any(random))) {
            for (int[] shape : SHAPES) {
                for (int columns : new int[] {1, 18}) {
                    Batch<T> batch = mixed(type, shape, random);
                    double[] b = sides(batch, columns, random);
                    List<Integer> poisoned = List.of(3 * columns - 1, 8 * columns);
                    poisoned.forEach(line -> b[line * batch.order * type.parts()] = Double.NaN);
                    for (Route route : PIVOTING) {
                        Result result = rig.solve(route, batch, columns, b);
                        int singular = result.codes()[SINGULAR];
                        int nan = Codes.NOT_FINITE;
                        assertThat(singular).isPositive();
                        assertThat(result.codes()).containsExactly(0, 0, nan, singular, 0, 0, nan, 0, nan, 0);
                        for (int line = 0; line < batch.count * columns; line++) {
                            int member = line / columns;
                            if (member == SINGULAR || member == HOLDS_NAN || poisoned.contains(line)) {
                                assertSpoilt(batch, result.x(), line);
                            } else {
                                assertSolved(batch, member, result.x(), b, line);
                            }
                        }
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aLineOfASharedMatrixSpoilsOnlyItself(Target target, ElementType<T> type) {
        Random random = new Random(2);
        try (Rig rig = new Rig(target, () -> Arrangement.any(random))) {
            for (int[] shape : SHAPES) {
                Batch<T> mixed = mixed(type, shape, random);
                for (int member : new int[] {0, 1, 2, SINGULAR, 5}) {
                    Batch<T> one = mixed.member(member);
                    double[] b = Numbers.random(random, type, one.order * 20);
                    b[17 * one.order * type.parts()] = Double.POSITIVE_INFINITY;
                    for (Route route : PIVOTING) {
                        Result result = rig.solve(route, one, 1, b);
                        assertThat(result.codes()[0] == Codes.NOT_FINITE).isEqualTo(member != SINGULAR);
                        for (int line = 0; line < 20; line++) {
                            if (member == SINGULAR || line == 17) {
                                assertSpoilt(one, result.x(), line);
                            } else {
                                assertSolved(one, 0, result.x(), b, line);
                            }
                        }
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void withoutPivotingAFailedLineIsNaN(Target target, ElementType<T> type) {
        Random random = new Random(3);
        try (Rig rig = new Rig(target, () -> Arrangement.any(random))) {
            for (int[] shape : SHAPES) {
                Batch<T> batch = new Batch<>(type, shape[0], shape[1], 10).dominant(random);
                batch.zeroColumn(2, batch.order - 1);
                double[] b = Numbers.random(random, type, batch.order * 2 * batch.count);
                b[11 * batch.order * type.parts()] = Double.NaN;
                for (Route route : List.of(Route.UNPIVOTED, Route.UNPIVOTED_FACTORS, Route.THOMAS)) {
                    Result result = rig.solve(route, batch, 2, b);
                    assertThat(result.codes()).containsExactly(0, 0, batch.order, 0, 0, Codes.NOT_FINITE, 0, 0, 0, 0);
                    for (int line = 0; line < 2 * batch.count; line++) {
                        if (line / 2 == 2 || line == 11) {
                            assertSpoilt(batch, result.x(), line);
                        } else {
                            assertSolved(batch, line / 2, result.x(), b, line);
                        }
                    }
                }
            }
        }
    }

    /** The scales span the type's range: of all rows or columns alike, of each at random, and of the solution. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void dominantMatricesAreRightAtAnyScale(Target target, ElementType<T> type) {
        Random random = new Random(4);
        int range = type.isSinglePrecision() ? 110 : 1000;
        int parts = type.parts();
        try (Rig rig = new Rig(target)) {
            for (int[] shape : new int[][] {{3, 2, 300}, {17, 2, 12}}) {
                Batch<T> batch = new Batch<>(type, shape[0], shape[1], shape[2]).dominant(random);
                int n = batch.order;
                double[] b = Numbers.random(random, type, n * batch.count);
                double[][] expected = new double[batch.count][];
                int[][] units = new int[batch.count][];
                for (int member = 0; member < batch.count; member++) {
                    expected[member] =
                            batch.dense(member).solve(batch.sides(b, 1, member)).packed(parts);
                    int first = random.nextInt(-range, range);
                    int second = member % 3 == 0 ? first : random.nextInt(-range, range);
                    int[] powers = random.ints(n, Math.min(first, second), Math.max(first, second) + 1)
                            .toArray();
                    int[] rows = member % 2 == 0 ? powers : new int[n];
                    int[] columns = member % 2 == 0 ? new int[n] : powers;
                    int room = member % 4 < 2 ? 0 : range - Math.max(Math.abs(first), Math.abs(second));
                    int size = random.nextInt(-room, room + 1);
                    batch.scale(member, i -> rows[i], j -> columns[j]);
                    for (int k = 0; k < n * parts; k++) {
                        b[member * n * parts + k] *= Math.scalb(1.0, rows[k / parts] + size);
                    }
                    units[member] =
                            Arrays.stream(columns).map(power -> power - size).toArray();
                }
                for (Route route : PIVOTING) {
                    Result result = rig.solve(route, batch, 1, b);
                    assertThat(result.codes()).containsOnly(Codes.OK);
                    for (int member = 0; member < batch.count; member++) {
                        double[] x = line(batch, result.x(), member);
                        int[] unit = units[member];
                        Arrays.setAll(x, k -> Math.scalb(x[k], unit[k / parts]));
                        assertThat(Numbers.relativeError(x, expected[member]))
                                .as("%s, member %d in units %s", batch, member, Arrays.toString(unit))
                                .isLessThan(32 * type.epsilon());
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("dev.ladder.contract.block.BlockSolveTest#types")
    <T extends Scalar> void bitsDependOnNeitherNeighboursNorLanes(ElementType<T> type) {
        Random random = new Random(5);
        try (Rig together = new Rig(Target.VECTOR, Context.cpu(3), () -> Arrangement.any(random));
                Rig alone = new Rig(Target.VECTOR);
                Rig scalar = new Rig(Target.SCALAR)) {
            for (int[] shape : new int[][] {{3, 6}, {10, 4}}) {
                for (Batch<T> batch : List.of(
                        mixed(type, shape, random), new Batch<>(type, shape[0], shape[1], 10).general(random))) {
                    double[] b = sides(batch, 1, random);
                    double[] x = scalar.solve(Route.PIVOTED, batch, 1, b).x();
                    for (Route route : PIVOTING) {
                        assertSameBits(together.solve(route, batch, 1, b).x(), x);
                        for (int member = 0; member < batch.count; member++) {
                            Result result = alone.solve(route, batch.member(member), 1, line(batch, b, member));
                            assertSameBits(result.x(), line(batch, x, member));
                        }
                    }
                }
            }
        }
    }

    /** Adding zero drops the sign of a zero. */
    static void assertSameBits(double[] actual, double[] expected) {
        assertThat(Arrays.stream(actual).map(entry -> entry + 0.0).toArray())
                .isEqualTo(Arrays.stream(expected).map(entry -> entry + 0.0).toArray());
    }

    @ParameterizedTest
    @MethodSource("dev.ladder.contract.block.BlockSolveTest#types")
    <T extends Scalar> void everydayMatricesSeldomReachTheReferee(ElementType<T> type) {
        Random random = new Random(6);
        for (int[] shape : new int[][] {{4, 32, 100}, {17, 8, 10}}) {
            Batch<T> batch = new Batch<>(type, shape[0], shape[1], shape[2]);
            double[] b = Numbers.random(random, type, batch.order * batch.count);
            double[] point = new double[b.length];
            Arrays.setAll(point, k -> k % (batch.order * type.parts()) == 0 ? 1 : 0);
            for (double[] sides : List.of(b, point, new double[b.length])) {
                assertThat(referred(batch.dominant(random), sides)).isEmpty();
                assertThat(referred(batch.poisson(), sides)).isEmpty();
                assertThat(referred(batch.smoother(random), sides)).isEmpty();
                assertThat(referred(batch.general(random), sides))
                        .hasSizeLessThanOrEqualTo(type.isSinglePrecision() ? batch.count / 5 : 0);
            }
        }
    }

    /** Their null vectors are of small integers, and their pivots seldom cancel to exactly zero. */
    @ParameterizedTest
    @MethodSource("dev.ladder.contract.block.BlockSolveTest#types")
    <T extends Scalar> void noSingularMatrixPassesTheProbes(ElementType<T> type) {
        Random random = new Random(7);
        for (int[] shape : new int[][] {{1, 7, 2000}, {3, 3, 2000}, {4, 40, 50}, {17, 2, 50}}) {
            Batch<T> batch = new Batch<>(type, shape[0], shape[1], shape[2]);
            for (int member = 0; member < batch.count; member++) {
                batch.laplacian(member, 0, random);
                int[] powers = random.ints(batch.order, -3, 4).toArray();
                batch.scale(member, i -> 10 * powers[i], j -> powers[j]);
            }
            assertThat(referred(batch, new double[batch.order * batch.count * type.parts()]))
                    .hasSize(batch.count);
        }
    }

    /** Returns the members about which the CPU's kernels ask the referee. */
    static <T extends Scalar> Set<Integer> referred(Batch<T> batch, double[] b) {
        try (Rig rig = new Rig(Target.VECTOR, Context.cpu(1), () -> Arrangement.STRIDED)) {
            BlockSystem<T> system = new BlockSystem<>(
                    rig.place(batch, batch.lower).operand(),
                    rig.place(batch, batch.diagonal).operand(),
                    rig.place(batch, batch.upper).operand());
            Operand<T> x = Numbers.wrap(batch.type, b.clone()).as(Layout.strided(batch.order, batch.count));
            Refusals<T> referee = new Refusals<>(new TreeSet<>());
            Backend.of(rig.context()).blocks().solve(system, true, x, Buffer.wrap(new int[batch.count]), referee);
            return referee.examined();
        }
    }

    /** A referee that notes each matrix and refuses it. */
    private record Refusals<T>(Set<Integer> examined) implements Referee<T>, Referee.Ruling<T> {
        @Override
        public boolean allowsSingular() {
            return false;
        }

        @Override
        public Ruling<T> examine(int matrix) {
            examined.add(matrix);
            return this;
        }

        @Override
        public int code() {
            return Codes.NOT_FINITE;
        }

        @Override
        public int solve(Operand<T> x, int member, int column) {
            return code();
        }
    }
}
