package dev.ladder.cli.bench.harness;

import dev.ladder.Context;
import dev.ladder.GpuContext;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.rocm.PointerMode;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** An array of a problem, twice: in a buffer for the call, and on the host for the reference. */
public final class Data<E> {
    private final ElementType<E> type;
    private final BitSet unspecified = new BitSet();
    private HostArray host;
    private double[] original = {};
    private Buffer<E> pristine;
    private Buffer<E> buffer;
    private List<Buffer<E>> members;
    private boolean followsPointerMode;

    Data(ElementType<E> type) {
        this.type = type;
        this.host = new HostArray(type, Layout.vector(0));
        this.pristine = Buffer.wrap(type, MemorySegment.NULL);
        this.buffer = Buffer.wrap(type, MemorySegment.NULL);
        this.members = List.of(buffer);
    }

    /** Keeps the buffer in host memory while the pointer mode says so. */
    public Data<E> inPointerMode() {
        followsPointerMode = true;
        return this;
    }

    /** Gives the array a shape, with at most one batch axis, and returns its host side to be filled. */
    public HostArray define(Layout layout) {
        host = new HostArray(type, layout);
        unspecified.clear();
        return host;
    }

    public void define(double... values) {
        System.arraycopy(values, 0, define(Layout.vector(values.length)).numbers(), 0, values.length);
    }

    public void define(int[] values) {
        define(Arrays.stream(values).asDoubleStream().toArray());
    }

    /** Leaves a member out of verification. */
    public void markUnspecified(int member) {
        unspecified.set(member);
    }

    public HostArray host() {
        return host;
    }

    public Buffer<E> buffer() {
        return buffer;
    }

    /** Returns a view of each member, as a pointer array. */
    public List<Buffer<E>> members() {
        return members;
    }

    /** Takes the host side as the original, rounded to the type. */
    void freeze() {
        double[] numbers = host.numbers();
        if (type.isSinglePrecision()) {
            Arrays.setAll(numbers, i -> (float) numbers[i]);
        }
        original = numbers.clone();
    }

    void upload(Context context, PointerMode mode) {
        pristine.close();
        buffer.close();
        boolean onHost = followsPointerMode && mode == PointerMode.HOST;
        Context home = onHost ? Context.scalarCpu(1) : context;
        Buffer<E> rounded = toBuffer(type, original);
        pristine = home instanceof GpuContext ? home.copyOf(rounded) : rounded;
        buffer = home.copyOf(pristine);
        members = List.of();
    }

    /** Cuts the buffer into its members. */
    void split() {
        Layout layout = host.layout();
        members = IntStream.range(0, layout.count())
                .mapToLong(member -> Math.min(layout.offset(member) - layout.offset(), buffer.length()))
                .mapToObj(start -> buffer.slice(start, buffer.length() - start))
                .toList();
    }

    void restore() {
        buffer.copyFrom(pristine);
    }

    void restoreHost() {
        System.arraycopy(original, 0, host.numbers(), 0, original.length);
    }

    /** Returns the worst member's error against the host side. Indices must be equal. */
    double error() {
        double[] got = toDoubles(buffer);
        if (type.equals(ElementType.INT32)) {
            return Arrays.equals(got, host.numbers()) ? 0 : Double.POSITIVE_INFINITY;
        }
        return IntStream.range(0, host.layout().count())
                .filter(member -> !unspecified.get(member))
                .mapToDouble(member -> host.relativeError(got, member))
                .reduce(0, Math::max);
    }

    /** Returns the numbers as a host buffer, which shares the array if the type is made of doubles. */
    public static <E> Buffer<E> toBuffer(ElementType<E> type, double[] numbers) {
        if (type.equals(ElementType.INT32)) {
            int[] indices =
                    Arrays.stream(numbers).mapToInt(number -> (int) number).toArray();
            return Buffer.wrap(type, MemorySegment.ofArray(indices));
        }
        if (!type.isSinglePrecision()) {
            return Buffer.wrap(type, numbers);
        }
        float[] floats = new float[numbers.length];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = (float) numbers[i];
        }
        return Buffer.wrap(type, floats);
    }

    /** Returns a copy of any buffer's numbers. */
    public static double[] toDoubles(Buffer<?> source) {
        if (source.type().equals(ElementType.INT32)) {
            return Arrays.stream(source.toIntArray()).asDoubleStream().toArray();
        }
        if (!source.type().isSinglePrecision()) {
            return source.toDoubleArray();
        }
        float[] floats = source.toFloatArray();
        return IntStream.range(0, floats.length).mapToDouble(i -> floats[i]).toArray();
    }
}
