package dev.ladder.cli.bench.problems.rotation;

import dev.ladder.cli.bench.harness.Data;
import dev.ladder.cli.bench.harness.HostArray;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.HipBlas;
import dev.ladder.rocm.Status;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** rotmg. Verification also takes weights so large and so small that H is rescaled. */
public final class Rotmg<T extends Scalar> extends Rotation<T> {
    private static final double GAMMA = 4096;
    private static final double[] WEIGHT_SCALES = {1, 0x1p28, 0x1p-30, 0x1p52};

    private final Data<T> d1;
    private final Data<T> d2;
    private final Data<T> x1;
    private final Data<T> y1;
    private final Data<T> param;

    public Rotmg(Setup<T> setup) {
        super(setup);
        setup.requireReal();
        this.d1 = setup.output().inPointerMode();
        this.d2 = setup.output().inPointerMode();
        this.x1 = setup.output().inPointerMode();
        this.y1 = setup.input().inPointerMode();
        this.param = setup.output().inPointerMode();
    }

    @Override
    public int variants() {
        return WEIGHT_SCALES.length;
    }

    @Override
    public void generate(int variant, Random random) {
        List.of(d1, d2, x1, y1).forEach(data -> data.define(scalars(1)).fill(random, 1, 10));
        param.define(scalars(PARAM_LENGTH));
        for (HostArray weights : List.of(d1.host(), d2.host())) {
            for (int member = 0; member < count; member++) {
                weights.set(weights.at(member, 0), weights.re(weights.at(member, 0)) * WEIGHT_SCALES[variant]);
            }
        }
    }

    @Override
    public Status call(Handle handle) {
        long stride = stride(1);
        return switch (setup.form()) {
            case SINGLE -> HipBlas.rotmg(handle, d1.buffer(), d2.buffer(), x1.buffer(), y1.buffer(), param.buffer());
            case BATCHED ->
                HipBlas.rotmgBatched(
                        handle, d1.members(), d2.members(), x1.members(), y1.members(), param.members(), count);
            default ->
                HipBlas.rotmgStridedBatched(
                        handle,
                        d1.buffer(),
                        stride,
                        d2.buffer(),
                        stride,
                        x1.buffer(),
                        stride,
                        y1.buffer(),
                        stride,
                        param.buffer(),
                        stride(PARAM_LENGTH),
                        count);
        };
    }

    @Override
    public Optional<Runnable> reference() {
        return Optional.of(() -> IntStream.range(0, count).forEach(this::generateMember));
    }

    /** For positive data. H is column-major, so row i is h[i] and h[i + 2]. */
    private void generateMember(int member) {
        int p = d1.host().at(member, 0);
        double first = d1.host().re(p);
        double second = d2.host().re(p);
        double x = x1.host().re(p);
        double y = y1.host().re(p);
        int flag = first * x * x > second * y * y ? 0 : 1;
        double[] h = flag == 0
                ? new double[] {1, -y / x, second * y / (first * x), 1}
                : new double[] {first * x / (second * y), -1, 1, x / y};
        double determinant = h[0] * h[3] - h[1] * h[2];
        double[] weights = {(flag == 0 ? first : second) / determinant, (flag == 0 ? second : first) / determinant};
        for (int row = 0; row < 2; row++) {
            while (weights[row] <= 1 / (GAMMA * GAMMA) || weights[row] >= GAMMA * GAMMA) {
                double factor = weights[row] > 1 ? GAMMA : 1 / GAMMA;
                weights[row] /= factor * factor;
                h[row] *= factor;
                h[row + 2] *= factor;
                flag = -1;
            }
        }
        d1.host().set(p, weights[0]);
        d2.host().set(p, weights[1]);
        x1.host().set(p, h[0] * x + h[2] * y);
        param.host().set(param.host().at(member, 0), flag);
        for (int k = 0; k < h.length; k++) {
            boolean onDiagonal = k == 0 || k == 3;
            if (flag == -1 || onDiagonal == (flag == 1)) {
                param.host().set(param.host().at(member, k + 1), h[k]);
            }
        }
    }
}
