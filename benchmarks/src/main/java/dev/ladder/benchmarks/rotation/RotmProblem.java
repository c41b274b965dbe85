package dev.ladder.benchmarks.rotation;

import dev.ladder.Context;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.rotation.Rotations;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/** A strided batch whose H is orthogonal, so that repeated calls need no reset. */
record RotmProblem<T extends Scalar>(int length, int count, Buffer<T> x, Buffer<T> y, Buffer<T> param) {
    private static final double[] PARAM = {-1, 0.6, -0.8, 0.8, 0.6};

    static <T extends Scalar> RotmProblem<T> of(ElementType<T> type, int length, int count) {
        SplittableRandom random = new SplittableRandom(1);
        return new RotmProblem<>(
                length,
                count,
                Samples.of(type, length * count, _ -> random.nextDouble()),
                Samples.of(type, length * count, _ -> random.nextDouble()),
                Samples.of(type, PARAM.length * count, i -> PARAM[i % PARAM.length]));
    }

    RotmProblem<T> map(UnaryOperator<Buffer<T>> copy) {
        return new RotmProblem<>(length, count, copy.apply(x), copy.apply(y), copy.apply(param));
    }

    void apply(Context context) {
        Layout layout = Layout.strided(length, count);
        Rotations.rotm(context, x.as(layout), y.as(layout), param.as(Layout.strided(PARAM.length, count)));
    }
}
