package dev.ladder.cli.bench.problems.rotation;

import dev.ladder.cli.bench.harness.Data;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import java.util.Map;
import java.util.Random;

/** A rotation of two vectors. */
abstract class PairRotation<T extends Scalar> extends Rotation<T> {
    final int n;
    final int incx;
    final int incy;
    final long strideX;
    final long strideY;
    final Data<T> x;
    final Data<T> y;

    PairRotation(Setup<T> setup) {
        super(setup);
        this.n = setup.flags().get("n", 128);
        this.incx = setup.flags().get("incx", 1);
        this.incy = setup.flags().get("incy", 1);
        this.strideX = stride(n * Math.max(Math.abs((long) incx), 1));
        this.strideY = stride(n * Math.max(Math.abs((long) incy), 1));
        this.x = setup.output();
        this.y = setup.output();
    }

    final void generateVectors(Random random) {
        x.define(vectors(incx, strideX)).fill(random, 1, 10);
        y.define(vectors(incy, strideY)).fill(random, 1, 10);
    }

    private Layout vectors(long increment, long stride) {
        Layout forward = Layout.vector(n).withIncrement(Math.abs(increment));
        return (increment < 0 ? forward.reversed() : forward).batched(count, stride);
    }

    /** With increment 0 one element goes through all n rotations, and collects their rounding errors. */
    @Override
    public final double tolerance() {
        return super.tolerance() * (incx == 0 || incy == 0 ? n : 1);
    }

    final Map<String, Object> withSizes(Map<String, Object> columns) {
        columns.put("N", n);
        columns.put("incx", incx);
        columns.put("incy", incy);
        return columns;
    }

    @Override
    public final boolean isEmpty() {
        return n <= 0 || super.isEmpty();
    }

    @Override
    public final double scalarsMoved() {
        return 4.0 * n * count;
    }
}
