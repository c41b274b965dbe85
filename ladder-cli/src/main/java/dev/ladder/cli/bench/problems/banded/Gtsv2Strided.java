package dev.ladder.cli.bench.problems.banded;

import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.HipSparse;
import dev.ladder.rocm.Status;
import java.util.Map;

/** gtsv2StridedBatch. */
public final class Gtsv2Strided<T extends Scalar> extends Banded<T> {
    public Gtsv2Strided(Setup<T> setup) {
        super(setup, 3, setup.batchCount());
    }

    @Override
    public Map<String, Object> columns() {
        Map<String, Object> columns = columns("batch_count");
        columns.put("batch_stride", twiceM());
        return columns;
    }

    @Override
    Layout diagonalLayout() {
        return sidesLayout();
    }

    @Override
    Layout sidesLayout() {
        return Layout.vector(m).batched(sides, twiceM());
    }

    @Override
    Status bufferSize(Handle handle, long[] bytes) {
        return HipSparse.gtsv2StridedBatch_bufferSizeExt(handle, m, null, null, null, null, sides, twiceM(), bytes);
    }

    @Override
    public Status call(Handle handle) {
        return HipSparse.gtsv2StridedBatch(
                handle, m, diagonal(0), diagonal(1), diagonal(2), x.buffer(), sides, twiceM(), work.buffer());
    }
}
