package dev.ladder.benchmarks.harness;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Makes and compares buffers of any scalar type. An index counts reals, so a complex element takes two. */
public final class Samples {
    public static final List<ElementType<? extends Scalar>> TYPES =
            List.of(ElementType.FLOAT64, ElementType.FLOAT32, ElementType.COMPLEX128, ElementType.COMPLEX64);

    private Samples() {}

    /** Returns BLAS's letter for the type. */
    public static String letter(ElementType<?> type) {
        return String.valueOf("dszc".charAt(TYPES.indexOf(type)));
    }

    public static <T> Buffer<T> of(ElementType<T> type, int length, IntToDoubleFunction real) {
        if (!type.isSinglePrecision()) {
            double[] array = new double[length * type.parts()];
            Arrays.setAll(array, real);
            return Buffer.wrap(type, array);
        }
        float[] array = new float[length * type.parts()];
        for (int i = 0; i < array.length; i++) {
            array[i] = (float) real.applyAsDouble(i);
        }
        return Buffer.wrap(type, array);
    }

    /** Returns a copy in native memory, aligned to a cache line, as a native peer likes it. */
    public static <T> Buffer<T> nativeCopy(Arena arena, Buffer<T> source) {
        Buffer<T> copy = Buffer.wrap(
                source.type(), arena.allocate(source.length() * source.type().bytes(), 64));
        copy.copyFrom(source);
        return copy;
    }

    /** Throws unless no real differs by over {@code epsilons} times eps times the largest expected one. */
    public static void requireClose(String what, Buffer<?> got, Buffer<?> expected, double epsilons) {
        IntToDoubleFunction ours = reals(got);
        IntToDoubleFunction theirs = reals(expected);
        double error = 0;
        double size = 0;
        for (int i = 0; i < expected.length() * expected.type().parts(); i++) {
            error = Math.max(error, Math.abs(ours.applyAsDouble(i) - theirs.applyAsDouble(i)));
            size = Math.max(size, Math.abs(theirs.applyAsDouble(i)));
        }
        if (!(error <= epsilons * got.type().epsilon() * size) || Double.isInfinite(error)) {
            throw new IllegalStateException(what + " is wrong by " + error + " in " + size);
        }
    }

    private static IntToDoubleFunction reals(Buffer<?> buffer) {
        if (buffer.type().isSinglePrecision()) {
            float[] floats = buffer.toFloatArray();
            return i -> floats[i];
        }
        double[] doubles = buffer.toDoubleArray();
        return i -> doubles[i];
    }
}
