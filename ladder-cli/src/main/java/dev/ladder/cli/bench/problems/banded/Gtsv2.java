package dev.ladder.cli.bench.problems.banded;

import dev.ladder.cli.bench.harness.Problem;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.HipSparse;
import dev.ladder.rocm.Status;
import java.util.Map;

/** gtsv2 and gtsv2_nopivot: one matrix and n right-hand sides. */
public final class Gtsv2<T extends Scalar> extends Banded<T> {
    private final boolean pivoted;

    private Gtsv2(Setup<T> setup, boolean pivoted) {
        super(setup, 3, setup.flags().get("n", 128));
        this.pivoted = pivoted;
    }

    public static Problem pivoted(Setup<?> setup) {
        return new Gtsv2<>(setup, true);
    }

    public static Problem unpivoted(Setup<?> setup) {
        return new Gtsv2<>(setup, false);
    }

    @Override
    public Map<String, Object> columns() {
        return columns("N");
    }

    @Override
    Layout diagonalLayout() {
        return Layout.vector(m);
    }

    @Override
    Layout sidesLayout() {
        return Layout.vector(m).batched(sides, twiceM());
    }

    @Override
    Status bufferSize(Handle handle, long[] bytes) {
        return pivoted
                ? HipSparse.gtsv2_bufferSizeExt(handle, m, sides, null, null, null, null, twiceM(), bytes)
                : HipSparse.gtsv2_nopivot_bufferSizeExt(handle, m, sides, null, null, null, null, twiceM(), bytes);
    }

    @Override
    public Status call(Handle handle) {
        return pivoted
                ? HipSparse.gtsv2(
                        handle, m, sides, diagonal(0), diagonal(1), diagonal(2), x.buffer(), twiceM(), work.buffer())
                : HipSparse.gtsv2_nopivot(
                        handle, m, sides, diagonal(0), diagonal(1), diagonal(2), x.buffer(), twiceM(), work.buffer());
    }

    @Override
    public double scalarsMoved() {
        return 3.0 * m + 2.0 * m * sides;
    }
}
