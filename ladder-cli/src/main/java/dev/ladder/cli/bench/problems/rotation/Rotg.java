package dev.ladder.cli.bench.problems.rotation;

import dev.ladder.cli.bench.harness.Data;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.HipBlas;
import dev.ladder.rocm.Status;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** rotg. */
public final class Rotg<T extends Scalar> extends Rotation<T> {
    private final Data<T> a;
    private final Data<T> b;
    private final Data<? extends Scalar> c;
    private final Data<T> s;

    public Rotg(Setup<T> setup) {
        super(setup);
        this.a = setup.output().inPointerMode();
        this.b = setup.output().inPointerMode();
        this.c = setup.workbench().output(setup.precision().real().type()).inPointerMode();
        this.s = setup.output().inPointerMode();
    }

    @Override
    public void generate(int variant, Random random) {
        List.of(a, b, c, s).forEach(data -> data.define(scalars(1)).fill(random, 1, 10));
    }

    @Override
    public Status call(Handle handle) {
        long stride = stride(1);
        return switch (setup.form()) {
            case SINGLE -> HipBlas.rotg(handle, a.buffer(), b.buffer(), c.buffer(), s.buffer());
            case BATCHED -> HipBlas.rotgBatched(handle, a.members(), b.members(), c.members(), s.members(), count);
            default ->
                HipBlas.rotgStridedBatched(
                        handle, a.buffer(), stride, b.buffer(), stride, c.buffer(), stride, s.buffer(), stride, count);
        };
    }

    @Override
    public Optional<Runnable> reference() {
        return Optional.of(() ->
                IntStream.range(0, count).forEach(member -> generateAt(a.host().at(member, 0))));
    }

    /** The data is positive, so the real case has the complex case's formulas, and also writes z. */
    private void generateAt(int p) {
        double sizeOfA = Math.hypot(a.host().re(p), a.host().im(p));
        double phaseRe = a.host().re(p) / sizeOfA;
        double phaseIm = a.host().im(p) / sizeOfA;
        double bRe = b.host().re(p);
        double bIm = b.host().im(p);
        double r = Math.hypot(sizeOfA, Math.hypot(bRe, bIm));
        a.host().set(p, phaseRe * r, phaseIm * r);
        c.host().set(p, sizeOfA / r);
        s.host().set(p, (phaseRe * bRe + phaseIm * bIm) / r, (phaseIm * bRe - phaseRe * bIm) / r);
        if (!setup.type().isComplex()) {
            b.host().set(p, sizeOfA > bRe ? bRe / r : r / sizeOfA);
        }
    }
}
