package dev.ladder.rotation;

import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float32;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import java.util.List;

/**
 * Plane rotations under their BLAS names, for one pair of vectors or a batch.
 *
 * <p>All operands of a call have the same number of members; batch stride 0 shares an input. A scalar is a vector of
 * length 1, so a run of them has the layout {@code Layout.strided(1, count)}. Where x or y has increment 0, its pairs
 * are transformed in order. The methods are thread-safe.
 */
public final class Rotations {
    private static final int PARAM_LENGTH = 5;

    private Rotations() {}

    /** Sets x' = c x + s y and y' = c y - s x, on the calling thread. */
    public static void rot(double[] x, double[] y, double c, double s) {
        rot(Context.cpu(1), vector(x), vector(y), vector(new double[] {c}), vector(new double[] {s}));
    }

    /** Sets x' = c x + s y and y' = c y - s x, on the calling thread. */
    public static void rot(float[] x, float[] y, float c, float s) {
        rot(Context.cpu(1), vector(x), vector(y), vector(new float[] {c}), vector(new float[] {s}));
    }

    /** Sets x' = c x + s y and y' = c y - conj(s) x in each member. c is real, and s is real or of x's type. */
    public static <T extends Scalar> void rot(
            Context context, Operand<T> x, Operand<T> y, Operand<? extends Scalar> c, Operand<? extends Scalar> s) {
        Backend backend = Backend.of(context);
        requirePairs(backend, x, y);
        Arguments.type("c", c.type(), x.type().realType());
        Arguments.type("s", s.type(), s.type().isComplex() ? x.type() : x.type().realType());
        requireCoefficients(backend, "c", c, 1, x, y);
        requireCoefficients(backend, "s", s, 1, x, y);
        if (!x.isEmpty()) {
            backend.rotations().rot(x, y, c, s);
        }
    }

    /** Applies the modified rotation {@code param}, on the calling thread. */
    public static void rotm(double[] x, double[] y, double[] param) {
        rotm(Context.cpu(1), vector(x), vector(y), vector(param));
    }

    /** Applies the modified rotation {@code param}, on the calling thread. */
    public static void rotm(float[] x, float[] y, float[] param) {
        rotm(Context.cpu(1), vector(x), vector(y), vector(param));
    }

    /**
     * Sets x' = h11 x + h12 y and y' = h21 x + h22 y in each member, for a real type. A member of {@code param} is
     * (flag, h11, h21, h12, h22). Flag -2 changes nothing; any other negative flag uses all four entries; 0 implies h11
     * = h22 = 1; any other implies h12 = 1 and h21 = -1. Implied entries are ignored.
     */
    public static <T extends Scalar> void rotm(Context context, Operand<T> x, Operand<T> y, Operand<T> param) {
        Backend backend = Backend.of(context);
        Arguments.type("x", x.type(), x.type().realType());
        requirePairs(backend, x, y);
        Arguments.type("param", param.type(), x.type());
        requireCoefficients(backend, "param", param, PARAM_LENGTH, x, y);
        if (!x.isEmpty()) {
            backend.rotations().rotm(x, y, param);
        }
    }

    /**
     * Finds, for each member, the real c and the s with which {@code rot} takes (a, b) to (r, 0), and overwrites a with
     * r. Nothing overflows unless r does. For a real type, r has the sign of the larger input, and b becomes BLAS's z:
     * s if |a| &gt; |b|, else 1 / c, or 1 where c = 0. For a complex type, r has the phase of a, and b is kept.
     */
    public static <T extends Scalar> void rotg(
            Context context, Operand<T> a, Operand<T> b, Operand<? extends Scalar> c, Operand<T> s) {
        Backend backend = Backend.of(context);
        Arguments.type("b", b.type(), a.type());
        Arguments.type("c", c.type(), a.type().realType());
        Arguments.type("s", s.type(), a.type());
        requireScalars(
                backend,
                List.of(
                        new Named("a", a, 1, true),
                        new Named("b", b, 1, !b.type().isComplex()),
                        new Named("c", c, 1, true),
                        new Named("s", s, 1, true)));
        if (!a.isEmpty()) {
            backend.rotations().rotg(a, b, c, s);
        }
    }

    /**
     * Finds, for each member of a real type, the {@code param} with which {@code rotm} zeroes y1 under the weights d1
     * and d2, and updates d1, d2 and x1. Implied entries of {@code param} are not written. Where no such rotation
     * exists, as for d1 &lt; 0, the flag is -1 and H, d1, d2 and x1 are 0. Finite weights are kept between 2^-24 and
     * 2^24 by rescaling H; an infinite or NaN weight is left unscaled.
     */
    public static <T extends Scalar> void rotmg(
            Context context, Operand<T> d1, Operand<T> d2, Operand<T> x1, Operand<T> y1, Operand<T> param) {
        Backend backend = Backend.of(context);
        List<Named> operands = List.of(
                new Named("d1", d1, 1, true),
                new Named("d2", d2, 1, true),
                new Named("x1", x1, 1, true),
                new Named("y1", y1, 1, false),
                new Named("param", param, PARAM_LENGTH, true));
        operands.forEach(named ->
                Arguments.type(named.name, named.operand.type(), d1.type().realType()));
        requireScalars(backend, operands);
        if (!d1.isEmpty()) {
            backend.rotations().rotmg(d1, d2, x1, y1, param);
        }
    }

    private record Named(String name, Operand<?> operand, int length, boolean written) {}

    private static void requireScalars(Backend backend, List<Named> operands) {
        for (Named named : operands) {
            Arguments.shape(
                    named.name,
                    named.operand,
                    named.length,
                    1,
                    operands.getFirst().operand.count());
            Arguments.readable(backend, named.name, named.operand);
            if (named.written) {
                Arguments.writable(backend, named.name, named.operand);
                operands.stream()
                        .filter(other -> !other.name.equals(named.name))
                        .forEach(other -> Arguments.disjoint(named.name, named.operand, other.name, other.operand));
            }
        }
    }

    private static <T> void requirePairs(Backend backend, Operand<T> x, Operand<T> y) {
        Arguments.type("y", y.type(), x.type());
        Arguments.shape("x", x, x.layout().rows(), 1, x.count());
        Arguments.shape("y", y, x.layout().rows(), 1, x.count());
        Arguments.writable(backend, "x", distinctEntries(x));
        Arguments.writable(backend, "y", distinctEntries(y));
        Arguments.disjoint("x", x, "y", y);
    }

    private static void requireCoefficients(
            Backend backend, String name, Operand<?> coefficients, int length, Operand<?> x, Operand<?> y) {
        Arguments.shape(name, coefficients, length, 1, x.count());
        Arguments.readable(backend, name, coefficients);
        Arguments.disjoint("x", x, name, coefficients);
        Arguments.disjoint("y", y, name, coefficients);
    }

    /** Increment 0 is allowed, so such vectors count as one entry each. */
    private static <T> Operand<T> distinctEntries(Operand<T> vectors) {
        Layout layout = vectors.layout();
        if (layout.increment() != 0 || vectors.isEmpty()) {
            return vectors;
        }
        Layout firsts = Layout.vector(1).withOffset(layout.offset());
        for (int axis = 0; axis < layout.batchAxes(); axis++) {
            firsts = firsts.batched(layout.batchExtent(axis), layout.batchStride(axis));
        }
        return layout.batchAxes() == 0
                ? Operand.of(vectors.type(), vectors.buffers(), firsts)
                : vectors.buffer(0).as(firsts);
    }

    private static Operand<Float64> vector(double[] array) {
        return Buffer.wrap(array).as(Layout.vector(array.length));
    }

    private static Operand<Float32> vector(float[] array) {
        return Buffer.wrap(array).as(Layout.vector(array.length));
    }
}
