package dev.ladder.cli.bench.problems.banded;

import dev.ladder.cli.bench.harness.Problem;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.HipSparse;
import dev.ladder.rocm.Status;
import java.util.Map;

/** gtsvInterleavedBatch and gpsvInterleavedBatch. */
public final class InterleavedBanded<T extends Scalar> extends Banded<T> {
    private final int algo;

    private InterleavedBanded(Setup<T> setup, int width, String algoFlag) {
        super(setup, width, setup.batchCount());
        this.algo = setup.flags().get(algoFlag, 0);
    }

    public static Problem gtsv(Setup<?> setup) {
        return new InterleavedBanded<>(setup, 3, "gtsv_alg");
    }

    public static Problem gpsv(Setup<?> setup) {
        return new InterleavedBanded<>(setup, 5, "gpsv_alg");
    }

    private boolean isTridiagonal() {
        return diagonals.size() == 3;
    }

    @Override
    public Map<String, Object> columns() {
        return columns("batch_count");
    }

    @Override
    public boolean hasInvalidValue() {
        return algo < 0 || algo > (isTridiagonal() ? 3 : 1);
    }

    @Override
    Layout diagonalLayout() {
        return sidesLayout();
    }

    @Override
    Layout sidesLayout() {
        return Layout.interleaved(m, sides);
    }

    @Override
    Status bufferSize(Handle handle, long[] bytes) {
        return isTridiagonal()
                ? HipSparse.gtsvInterleavedBatch_bufferSizeExt(handle, algo, m, null, null, null, null, sides, bytes)
                : HipSparse.gpsvInterleavedBatch_bufferSizeExt(
                        handle, algo, m, null, null, null, null, null, null, sides, bytes);
    }

    @Override
    public Status call(Handle handle) {
        return isTridiagonal()
                ? HipSparse.gtsvInterleavedBatch(
                        handle, algo, m, diagonal(0), diagonal(1), diagonal(2), x.buffer(), sides, work.buffer())
                : HipSparse.gpsvInterleavedBatch(
                        handle,
                        algo,
                        m,
                        diagonal(0),
                        diagonal(1),
                        diagonal(2),
                        diagonal(3),
                        diagonal(4),
                        x.buffer(),
                        sides,
                        work.buffer());
    }
}
