package dev.ladder.cli.bench.problems.rotation;

import dev.ladder.cli.bench.harness.Data;
import dev.ladder.cli.bench.harness.HostArray;
import dev.ladder.cli.bench.harness.Precision;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.cli.support.Failure;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.HipBlas;
import dev.ladder.rocm.Status;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** rot, with a sine of the vectors' type or a real one. */
public final class Rot<T extends Scalar> extends PairRotation<T> {
    private final Precision sineType;
    private final Data<? extends Scalar> c;
    private final Data<? extends Scalar> s;

    public Rot(Setup<T> setup) {
        super(setup);
        Precision real = setup.precision().real();
        Precision cosineType = Precision.named(setup.flags().get("b_type", real.toString()));
        this.sineType =
                Precision.named(setup.flags().get("c_type", setup.precision().toString()));
        if (cosineType != real || (sineType != real && sineType != setup.precision())) {
            throw Failure.badInput(
                    "rot on " + setup.precision() + " cannot have c of " + cosineType + " and s of " + sineType);
        }
        this.c = setup.workbench().input(real.type()).inPointerMode();
        this.s = setup.workbench().input(sineType.type()).inPointerMode();
    }

    @Override
    Map<String, Object> leadingColumns() {
        Map<String, Object> columns = super.leadingColumns();
        columns.put("c_type", sineType.toString());
        columns.put("compute_type", setup.precision().toString());
        return withSizes(columns);
    }

    @Override
    public void generate(int variant, Random random) {
        generateVectors(random);
        double angle = random.nextDouble(0.1, 0.6);
        double phase = sineType.type().isComplex() ? 1 : 0;
        c.define(Math.cos(angle));
        s.define(Layout.vector(1)).set(0, Math.sin(angle) * Math.cos(phase), Math.sin(angle) * Math.sin(phase));
    }

    @Override
    public Status call(Handle handle) {
        return switch (setup.form()) {
            case SINGLE -> HipBlas.rot(handle, n, x.buffer(), incx, y.buffer(), incy, c.buffer(), s.buffer());
            case BATCHED ->
                HipBlas.rotBatched(handle, n, x.members(), incx, y.members(), incy, c.buffer(), s.buffer(), count);
            default ->
                HipBlas.rotStridedBatched(
                        handle, n, x.buffer(), incx, strideX, y.buffer(), incy, strideY, c.buffer(), s.buffer(), count);
        };
    }

    @Override
    public Optional<Runnable> reference() {
        return Optional.of(() -> rotate(
                x.host(), y.host(), c.host().re(0), s.host().re(0), s.host().im(0)));
    }

    private void rotate(HostArray xs, HostArray ys, double cosine, double sineRe, double sineIm) {
        for (int member = 0; member < count; member++) {
            for (int i = 0; i < n; i++) {
                int p = xs.at(member, i);
                int q = ys.at(member, i);
                double xRe = xs.re(p);
                double xIm = xs.im(p);
                double yRe = ys.re(q);
                double yIm = ys.im(q);
                xs.set(p, cosine * xRe + sineRe * yRe - sineIm * yIm, cosine * xIm + sineRe * yIm + sineIm * yRe);
                ys.set(q, cosine * yRe - sineRe * xRe - sineIm * xIm, cosine * yIm - sineRe * xIm + sineIm * xRe);
            }
        }
    }

    @Override
    public double flops() {
        int perPair = sineType.type().isComplex() ? 20 : 6 * setup.type().parts();
        return (double) perPair * n * count;
    }
}
