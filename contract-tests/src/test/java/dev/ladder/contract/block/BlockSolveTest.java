package dev.ladder.contract.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.contract.block.Rig.Result;
import dev.ladder.contract.block.Rig.Route;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Scalar;
import dev.ludovic.netlib.lapack.JavaLAPACK;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.netlib.util.intW;

/** Seeded problems in every layout and type, against a dense solve and LAPACK. */
@Tag("widths")
class BlockSolveTest {
    /** Kernels are compiled for each small size and type, so only double sweeps all, and only on the CPU. */
    private static int[] sizes(Target target, ElementType<?> type) {
        if (target == Target.GPU) {
            return new int[] {1, 2, 3, 4, 8, 10, 16, 17, 32, 33};
        }
        return type.equals(ElementType.FLOAT64)
                ? IntStream.concat(IntStream.rangeClosed(1, 18), IntStream.of(23, 24, 25, 31, 32, 33, 64, 70))
                        .toArray()
                : new int[] {1, 2, 3, 4, 8, 10, 16, 17, 33};
    }

    static <T extends Scalar> void assertSolves(Rig rig, Route route, Batch<T> batch, int columns, Random random) {
        double[] b = Numbers.random(random, batch.type, batch.order * columns * batch.count);
        Result result = rig.solve(route, batch, columns, b);
        String what = route + ", " + batch + ", " + columns + " columns";
        assertThat(result.codes()).as(what).isEqualTo(new int[batch.count]);
        for (int member = 0; member < batch.count && b.length > 0; member++) {
            double error = batch.dense(member)
                    .backwardError(batch.sides(result.x(), columns, member), batch.sides(b, columns, member));
            assertThat(error).as(what).isLessThan(8 * batch.type.epsilon());
        }
    }

    private static <T extends Scalar> Batch<T> suiting(Route route, Batch<T> batch, Random random) {
        return route.pivots() ? batch.general(random) : batch.dominant(random);
    }

    /** Each size is a case of its own, so that a parallel run compiles their kernels at the same time. */
    static Stream<Arguments> targetsTypesAndSizes() {
        return Target.all()
                .flatMap(target -> Target.TYPES.stream()
                        .flatMap(type ->
                                Arrays.stream(sizes(target, type)).mapToObj(size -> Arguments.of(target, type, size))));
    }

    @ParameterizedTest
    @MethodSource("targetsTypesAndSizes")
    <T extends Scalar> void everyBlockSizeInAnyLayout(Target target, ElementType<T> type, int size) {
        Random random = new Random(new SplittableRandom(size).nextLong());
        try (Rig rig = new Rig(target, () -> Arrangement.any(random))) {
            for (Route route : Route.values()) {
                int count = 1 + random.nextInt(size < 17 ? 20 : 2);
                Batch<T> batch = new Batch<>(type, size, 1 + random.nextInt(size < 17 ? 6 : 3), count);
                assertSolves(rig, route, suiting(route, batch, random), 1 + random.nextInt(6), random);
            }
            Batch<T> dominant = new Batch<>(type, size, 3, size < 17 ? 9 : 2).dominant(random);
            assertSolves(rig, Route.PIVOTED, dominant, 1, random);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void everyLayoutMatchesADenseSolve(Target target, ElementType<T> type) {
        Random random = new Random(2);
        for (Arrangement arrangement : Arrangement.values()) {
            try (Rig rig = new Rig(target, () -> arrangement)) {
                assertMatchesDense(rig, new Batch<>(type, 4, 5, 18).dominant(random), 2, random);
                assertMatchesDense(rig, new Batch<>(type, 17, 3, 2).dominant(random), 5, random);
            }
        }
    }

    private static <T extends Scalar> void assertMatchesDense(Rig rig, Batch<T> batch, int columns, Random random) {
        double[] b = Numbers.random(random, batch.type, batch.order * columns * batch.count);
        double[] expected = IntStream.range(0, batch.count)
                .mapToObj(member -> batch.dense(member).solve(batch.sides(b, columns, member)))
                .flatMapToDouble(x -> Arrays.stream(x.packed(batch.type.parts())))
                .toArray();
        for (Route route : Route.values()) {
            assertThat(Numbers.relativeError(rig.solve(route, batch, columns, b).x(), expected))
                    .as("%s, %s", route, batch)
                    .isLessThan(8 * batch.type.epsilon());
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void everyNumberOfBlocks(Target target) {
        Random random = new Random(3);
        try (Rig rig = new Rig(target)) {
            for (int blocks = 0; blocks <= 70; blocks++) {
                for (Route route : Route.values()) {
                    Batch<Float64> batch = new Batch<>(ElementType.FLOAT64, 3, blocks, 1 + blocks % 5);
                    assertSolves(rig, route, batch.dominant(random), 1 + blocks % 2, random);
                }
                assertSolves(
                        rig, Route.PIVOTED, new Batch<>(ElementType.FLOAT64, 2, blocks, 3).general(random), 1, random);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void longSystemsWithManyColumns(Target target, ElementType<T> type) {
        Random random = new Random(4);
        try (Rig rig = new Rig(target)) {
            for (Route route : Route.values()) {
                assertSolves(rig, route, suiting(route, new Batch<>(type, 8, 37, 1), random), 35, random);
                assertSolves(rig, route, new Batch<>(type, 4, 41, 5).dominant(random), 17, random);
            }
        }
    }

    /** These systems pass through the CPU's work space in several windows. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void longSystemsWithOneColumn(Target target) {
        Random random = new Random(10);
        try (Rig rig = new Rig(target)) {
            for (int[] shape : new int[][] {{10, 70, 5}, {17, 20, 1}}) {
                Batch<Float64> batch = new Batch<>(ElementType.FLOAT64, shape[0], shape[1], shape[2]);
                for (Route route : Route.values()) {
                    assertSolves(rig, route, suiting(route, batch, random), 1, random);
                }
                batch.dominant(random).needExchange(batch.count - 1, batch.order - 1, batch.order - 2);
                assertSolves(rig, Route.PIVOTED, batch, 1, random);
                assertSolves(rig, Route.PIVOTED_FACTORS, batch, 1, random);
            }
        }
    }

    /** The CPU seeks pivots only once a multiplier is large, so it must watch every one. */
    @ParameterizedTest
    @MethodSource("types")
    <T extends Scalar> void oneExchangeIsFoundWhereverItLies(ElementType<T> type) {
        Random random = new Random(11);
        try (Rig rig = new Rig(Target.VECTOR)) {
            for (int[] shape : type.isComplex() ? new int[][] {{4, 9}} : new int[][] {{3, 9}, {10, 9}, {10, 1}}) {
                Batch<T> batch = new Batch<>(type, shape[0], 2, shape[1]);
                for (int i = 1; i < batch.order; i++) {
                    for (int j = 0; j < i; j++) {
                        batch.dominant(random).needExchange(random.nextInt(batch.count), i, j);
                        assertSolves(rig, Route.PIVOTED, batch, 1, random);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void pivotingNeedsNoRegularDiagonalBlock(Target target, ElementType<T> type) {
        Random random = new Random(5);
        try (Rig rig = new Rig(target)) {
            for (int size : new int[] {1, 3, 8, 17, 33}) {
                Batch<T> batch = new Batch<>(type, size, 4, size < 17 ? 9 : 1).general(random);
                Arrays.fill(batch.diagonal, 0);
                assertSolves(rig, Route.PIVOTED, batch, 1, random);
                assertSolves(rig, Route.PIVOTED_FACTORS, batch, 2, random);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void oneMatrixServesManyMembers(Target target, ElementType<T> type) {
        Random random = new Random(6);
        try (Rig rig = new Rig(target, () -> Arrangement.any(random))) {
            for (Route route :
                    new Route[] {Route.PIVOTED, Route.PIVOTED_FACTORS, Route.UNPIVOTED, Route.UNPIVOTED_FACTORS}) {
                for (int size : new int[] {3, 8}) {
                    Batch<T> batch = suiting(route, new Batch<>(type, size, 20, 1), random);
                    double[] b = Numbers.random(random, type, batch.order * 3 * 14);
                    Result result = rig.solve(route, batch, 3, b);
                    assertThat(result.codes()).containsExactly(0);
                    assertThat(batch.dense(0).backwardError(batch.sides(result.x(), 42, 0), batch.sides(b, 42, 0)))
                            .isLessThan(8 * type.epsilon());
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void agreesWithLapack(Target target) {
        Random random = new Random(7);
        try (Rig rig = new Rig(target)) {
            for (int size : new int[] {2, 8, 17}) {
                Batch<Float64> batch = new Batch<>(ElementType.FLOAT64, size, 6, 5).general(random);
                double[] b = Numbers.random(random, batch.type, batch.order * 2 * batch.count);
                double[] x = rig.solve(Route.PIVOTED, batch, 2, b).x();
                int n = batch.order;
                for (int member = 0; member < batch.count; member++) {
                    double[] expected = batch.sides(b, 2, member).packed(1);
                    intW info = new intW(-1);
                    JavaLAPACK.getInstance()
                            .dgesv(n, 2, batch.dense(member).packed(1), n, new int[n], expected, n, info);
                    assertThat(info.val).isZero();
                    assertThat(Numbers.relativeError(batch.sides(x, 2, member).packed(1), expected))
                            .isLessThan(1e-11);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("types")
    <T extends Scalar> void bitsDoNotDependOnThreads(ElementType<T> type) {
        Random random = new Random(8);
        for (Route route : Route.values()) {
            for (Batch<T> batch : List.of(new Batch<>(type, 4, 40, 130), new Batch<>(type, 17, 8, 1))) {
                int columns = batch.count == 1 ? 40 : 1;
                suiting(route, batch, random);
                double[] b = Numbers.random(random, type, batch.order * columns * batch.count);
                try (Rig one = new Rig(Target.VECTOR, Context.cpu(1), () -> Arrangement.STRIDED);
                        Rig five = new Rig(Target.VECTOR, Context.cpu(5), () -> Arrangement.STRIDED)) {
                    double[] x = one.solve(route, batch, columns, b).x();
                    assertThat(Arrays.stream(x).allMatch(Double::isFinite)).isTrue();
                    assertThat(Arrays.mismatch(
                                    five.solve(route, batch, columns, b).x(), x))
                            .isEqualTo(-1);
                }
            }
        }
    }

    static List<ElementType<? extends Scalar>> types() {
        return Target.TYPES;
    }

    /** Blocks in registers, in shared memory and in global memory; few long systems, and many short ones. */
    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void everyKernel(Target target) {
        Random random = new Random(9);
        try (Rig rig = new Rig(target, () -> Arrangement.PADDED)) {
            for (Route route : Route.values()) {
                assertSolves(rig, route, suiting(route, new Batch<>(ElementType.FLOAT64, 3, 4, 11), random), 2, random);
                assertSolves(rig, route, new Batch<>(ElementType.FLOAT64, 3, 21, 2).dominant(random), 1, random);
                assertSolves(rig, route, suiting(route, new Batch<>(ElementType.FLOAT64, 33, 3, 1), random), 1, random);
            }
            assertSolves(rig, Route.PIVOTED, new Batch<>(ElementType.FLOAT64, 3, 4, 11).dominant(random), 1, random);
            assertSolves(rig, Route.PIVOTED, new Batch<>(ElementType.FLOAT64, 3, 21, 2).general(random), 9, random);
            assertSolves(rig, Route.PIVOTED, new Batch<>(ElementType.FLOAT64, 72, 2, 1).general(random), 1, random);
        }
    }
}
