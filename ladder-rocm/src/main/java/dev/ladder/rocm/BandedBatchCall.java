package dev.ladder.rocm;

import dev.ladder.data.Buffer;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.internal.log.Description;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The batched hipSPARSE solvers: each system has one right-hand side, laid out as its diagonals are. */
final class BandedBatchCall<T extends Scalar> extends BandedCall<T> {
    private final Routine routine;
    private final int algo;
    private final int batchCount;
    private final int batchStride;

    enum Routine {
        GTSV_STRIDED("gtsv2_strided_batch", 0),
        GTSV_INTERLEAVED("gtsv_interleaved_batch", 3),
        GPSV_INTERLEAVED("gpsv_interleaved_batch", 1);

        private final String function;
        private final int lastAlgo;

        Routine(String function, int lastAlgo) {
            this.function = function;
            this.lastAlgo = lastAlgo;
        }
    }

    BandedBatchCall(
            Routine routine,
            int algo,
            int m,
            List<Array<T>> diagonals,
            @Nullable Buffer<T> x,
            int batchCount,
            int batchStride) {
        super(m, diagonals, Array.of("x", x));
        this.routine = routine;
        this.algo = algo;
        this.batchCount = batchCount;
        this.batchStride = batchStride;
    }

    static <T> List<Array<T>> five(
            @Nullable Buffer<T> ds,
            @Nullable Buffer<T> dl,
            @Nullable Buffer<T> d,
            @Nullable Buffer<T> du,
            @Nullable Buffer<T> dw) {
        return List.of(
                Array.of("ds", ds), Array.of("dl", dl), Array.of("d", d), Array.of("du", du), Array.of("dw", dw));
    }

    @Override
    String name() {
        return routine.function;
    }

    @Override
    void describe(Description description) {
        if (routine != Routine.GTSV_STRIDED) {
            description.flag(routine == Routine.GTSV_INTERLEAVED ? "gtsv_alg" : "gpsv_alg", algo);
        }
        description.flag("m", m).flag("batch_count", batchCount).note("batch_stride", batchStride);
    }

    @Override
    void checkSizes() {
        if (algo < 0 || algo > routine.lastAlgo) {
            throw new Refusal(Status.INVALID_VALUE, "algo is " + algo + ", but must be from 0 to " + routine.lastAlgo);
        }
        atLeast("m", m, 0);
        atLeast("batchCount", batchCount, 0);
        if (routine != Routine.GPSV_INTERLEAVED) {
            checkStride();
        }
    }

    /** gpsv alone looks at its arrays before its stride. */
    @Override
    void checkStrideAfterArrays() {
        checkStride();
    }

    private void checkStride() {
        atLeast("batchStride", batchStride, routine == Routine.GTSV_STRIDED ? m : batchCount);
    }

    @Override
    int systems() {
        return batchCount;
    }

    @Override
    int columns() {
        return 1;
    }

    @Override
    boolean isPivoted() {
        return routine != Routine.GTSV_STRIDED;
    }

    @Override
    Layout diagonalLayout() {
        return routine == Routine.GTSV_STRIDED
                ? Layout.vector(m).batched(batchCount, batchStride)
                : Layout.interleaved(m, batchCount).withIncrement(batchStride);
    }
}
