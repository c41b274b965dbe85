package dev.ladder.contract.rocm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.HipSparse;
import dev.ladder.rocm.Status;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A banded system that fails returns SUCCESS and all NaN, and its sound neighbour is solved. */
class FailedSystemTest {
    private static final int M = 4;
    private static final double[] LOWER = {0, -0.1, -0.7, -0.3};
    private static final double[] UPPER = {-0.1, -0.7, -0.3, 0};
    private static final double[] DOMINANT = {1.1, 1.8, 2, 1.3};
    private static final double[] NEUMANN = {0.1, 0.8, 1, 0.3};
    private static final double[] ZERO_PIVOT = {0, 1.8, 2, 1.3};
    private static final double[] SPOILT = {1.1, 1.8, 2, Double.NaN};
    /** Also the solution, since each row of the dominant matrix sums to 1. */
    private static final double[] ONES = {1, 1, 1, 1};

    /** A sound system and then one with the given diagonal. */
    private static final class Pair<T extends Scalar> {
        private final Example.Bench<T> bench;
        private final boolean interleaved;
        final Buffer<T> zeros;
        final Buffer<T> dl;
        final Buffer<T> d;
        final Buffer<T> du;
        final Buffer<T> x;
        final Buffer<Int32> codes;

        Pair(Example.Bench<T> bench, boolean interleaved, double[] diagonal) {
            this.bench = bench;
            this.interleaved = interleaved;
            this.zeros = both(new double[M], new double[M]);
            this.dl = both(LOWER, LOWER);
            this.d = both(DOMINANT, diagonal);
            this.du = both(UPPER, UPPER);
            this.x = both(ONES, ONES);
            this.codes = bench.context().allocate(ElementType.INT32, 64);
        }

        private int place(int system, int row) {
            return (interleaved ? 2 * row + system : M * system + row)
                    * bench.type().parts();
        }

        Buffer<T> both(double[] first, double[] second) {
            double[] numbers = new double[2 * M * bench.type().parts()];
            for (int i = 0; i < M; i++) {
                numbers[place(0, i)] = first[i];
                numbers[place(1, i)] = second[i];
            }
            return bench.target().buffer(bench.context(), bench.type(), numbers);
        }

        double[] solution(int system) {
            double[] all = Numbers.read(x);
            double[] solution = new double[M];
            Arrays.setAll(solution, i -> all[place(system, i)]);
            return solution;
        }

        void assertFailed(int system) {
            assertThat(DoubleStream.of(solution(system)).boxed()).allMatch(number -> number.isNaN());
        }

        void assertOnlySecondFailed(Status status) {
            assertThat(status).isEqualTo(Status.SUCCESS);
            assertThat(Numbers.relativeError(solution(0), ONES))
                    .isLessThan(8 * bench.type().epsilon());
            assertFailed(1);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void batches(Target target, ElementType<T> type) {
        try (Context context = target.open();
                Handle handle = Handle.create(context)) {
            Example.Bench<T> bench = new Example.Bench<>(target, context, handle, type);
            for (double[] diagonal : new double[][] {NEUMANN, SPOILT}) {
                for (int algo = 0; algo <= 3; algo++) {
                    Pair<T> p = new Pair<>(bench, true, diagonal);
                    p.assertOnlySecondFailed(
                            HipSparse.gtsvInterleavedBatch(handle, algo, M, p.dl, p.d, p.du, p.x, 2, p.codes));
                    assertThat(p.codes.toIntArray()[0]).isZero();
                    assertThat(p.codes.toIntArray()[1]).isNotZero();
                }
                Pair<T> p = new Pair<>(bench, true, diagonal);
                p.assertOnlySecondFailed(HipSparse.gpsvInterleavedBatch(
                        handle, 0, M, p.zeros, p.dl, p.d, p.du, p.zeros, p.x, 2, p.codes));
            }
            for (double[] diagonal : new double[][] {ZERO_PIVOT, SPOILT}) {
                Pair<T> p = new Pair<>(bench, false, diagonal);
                p.assertOnlySecondFailed(HipSparse.gtsv2StridedBatch(handle, M, p.dl, p.d, p.du, p.x, 2, M, p.codes));
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void oneMatrixWithTwoColumns(Target target, ElementType<T> type) {
        try (Context context = target.open();
                Handle handle = Handle.create(context)) {
            Example.Bench<T> bench = new Example.Bench<>(target, context, handle, type);
            Pair<T> singular = new Pair<>(bench, false, NEUMANN);
            assertThat(HipSparse.gtsv2(
                            handle,
                            M,
                            2,
                            singular.dl,
                            singular.d.slice(M, M),
                            singular.du,
                            singular.x,
                            M,
                            singular.codes))
                    .isEqualTo(Status.SUCCESS);
            Pair<T> stuck = new Pair<>(bench, false, ZERO_PIVOT);
            assertThat(HipSparse.gtsv2_nopivot(
                            handle, M, 2, stuck.dl, stuck.d.slice(M, M), stuck.du, stuck.x, M, stuck.codes))
                    .isEqualTo(Status.SUCCESS);
            for (int column = 0; column < 2; column++) {
                singular.assertFailed(column);
                stuck.assertFailed(column);
            }
            Pair<T> p = new Pair<>(bench, false, DOMINANT);
            p.x.copyFrom(p.both(ONES, SPOILT));
            p.assertOnlySecondFailed(HipSparse.gtsv2(handle, M, 2, p.dl, p.d, p.du, p.x, M, p.codes));
        }
    }
}
