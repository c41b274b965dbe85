package dev.ladder.cli.bench.problems.rotation;

import dev.ladder.cli.bench.harness.Data;
import dev.ladder.cli.bench.harness.Form;
import dev.ladder.cli.bench.harness.HostArray;
import dev.ladder.cli.bench.harness.Problem;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.HipBlas;
import dev.ladder.rocm.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** rotm. Verification goes through every flag, with NaN in the entries that the flag implies. */
public final class Rotm<T extends Scalar> extends PairRotation<T> {
    private static final double UNREAD = Double.NaN;

    /** As stored, then as applied. Each H is close to orthogonal, so that nothing cancels or grows much. */
    private static final double[][][] VARIANTS = {
        {{0, UNREAD, -0.03, 0.02, UNREAD}, {1, -0.03, 0.02, 1}},
        {{1, 0.02, UNREAD, UNREAD, 0.03}, {0.02, -1, 1, 0.03}},
        {{-1, 0.9, -0.3, 0.4, 0.8}, {0.9, -0.3, 0.4, 0.8}},
        {{-2, UNREAD, UNREAD, UNREAD, UNREAD}, {1, 0, 0, 1}}
    };

    private final Data<T> param;
    private double[] h = {};

    public Rotm(Setup<T> setup) {
        super(setup);
        setup.requireReal();
        this.param = setup.input().inPointerMode();
    }

    @Override
    Map<String, Object> leadingColumns() {
        return withSizes(super.leadingColumns());
    }

    @Override
    public Map<String, Object> columns() {
        if (setup.form() != Form.STRIDED) {
            return super.columns();
        }
        return Problem.columns(
                List.of("N", "incx", "stride_x", "incy", "stride_y", "batch_count"),
                n,
                incx,
                strideX,
                incy,
                strideY,
                count);
    }

    @Override
    public int variants() {
        return VARIANTS.length;
    }

    @Override
    public void generate(int variant, Random random) {
        generateVectors(random);
        h = VARIANTS[variant][1];
        HostArray params = param.define(scalars(PARAM_LENGTH));
        for (int member = 0; member < count; member++) {
            for (int i = 0; i < PARAM_LENGTH; i++) {
                params.set(params.at(member, i), VARIANTS[variant][0][i]);
            }
        }
    }

    @Override
    public Status call(Handle handle) {
        return switch (setup.form()) {
            case SINGLE -> HipBlas.rotm(handle, n, x.buffer(), incx, y.buffer(), incy, param.buffer());
            case BATCHED ->
                HipBlas.rotmBatched(handle, n, x.members(), incx, y.members(), incy, param.members(), count);
            default ->
                HipBlas.rotmStridedBatched(
                        handle,
                        n,
                        x.buffer(),
                        incx,
                        strideX,
                        y.buffer(),
                        incy,
                        strideY,
                        param.buffer(),
                        stride(PARAM_LENGTH),
                        count);
        };
    }

    @Override
    public Optional<Runnable> reference() {
        return Optional.of(() -> transform(x.host(), y.host()));
    }

    private void transform(HostArray xs, HostArray ys) {
        for (int member = 0; member < count; member++) {
            for (int i = 0; i < n; i++) {
                double oldX = xs.re(xs.at(member, i));
                double oldY = ys.re(ys.at(member, i));
                xs.set(xs.at(member, i), h[0] * oldX + h[2] * oldY);
                ys.set(ys.at(member, i), h[1] * oldX + h[3] * oldY);
            }
        }
    }

    @Override
    public double flops() {
        return 4.0 * n * count;
    }
}
