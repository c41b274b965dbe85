package dev.ladder.contract.support;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import java.util.Random;
import java.util.stream.IntStream;

/** Tests hold numbers of every type as doubles, complex ones as adjacent parts. */
public final class Numbers {
    private Numbers() {}

    public static <T> Buffer<T> wrap(ElementType<T> type, double... numbers) {
        if (!type.isSinglePrecision()) {
            return Buffer.wrap(type, numbers);
        }
        float[] rounded = new float[numbers.length];
        for (int i = 0; i < rounded.length; i++) {
            rounded[i] = (float) numbers[i];
        }
        return Buffer.wrap(type, rounded);
    }

    public static double[] read(Buffer<?> buffer) {
        if (!buffer.type().isSinglePrecision()) {
            return buffer.toDoubleArray();
        }
        float[] floats = buffer.toFloatArray();
        return IntStream.range(0, floats.length).mapToDouble(i -> floats[i]).toArray();
    }

    /** Returns {@code length} elements with parts in [-1, 1), each exact in the type. */
    public static double[] random(Random random, ElementType<?> type, int length) {
        double[] numbers = random.doubles((long) length * type.parts(), -1, 1).toArray();
        return read(wrap(type, numbers));
    }

    /** Returns |got - want| / |want| in the Frobenius norm, absolute if want is 0, and infinite on any NaN. */
    public static double relativeError(double[] got, double[] want) {
        if (got.length != want.length) {
            throw new AssertionError(got.length + " numbers, but " + want.length + " expected");
        }
        double difference = 0;
        double size = 0;
        for (int i = 0; i < want.length; i++) {
            difference += (got[i] - want[i]) * (got[i] - want[i]);
            size += want[i] * want[i];
        }
        double error = Math.sqrt(size == 0 ? difference : difference / size);
        return Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
    }
}
