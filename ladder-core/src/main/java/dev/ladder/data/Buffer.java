package dev.ladder.data;

import java.lang.foreign.MemorySegment;

/**
 * A run of elements in a Java array, in native memory or on a GPU. Lengths and offsets count elements, and a complex
 * element counts once.
 *
 * <p>The {@code wrap} methods share the caller's memory without copying, for use with any CPU context. A context's
 * {@code allocate} and {@code copyOf} make buffers that its back end can use. Ladder accepts no buffers
 * but its own, so do not implement this interface.
 *
 * <p>Like an array, a buffer may be read by many threads, but not while one writes or closes it.
 *
 * @param <T> the element type
 */
public interface Buffer<T> extends AutoCloseable {
    /** Returns a view of the array. */
    static Buffer<Float64> wrap(double[] array) {
        return wrap(ElementType.FLOAT64, array);
    }

    /** Returns a view of the array. */
    static Buffer<Float32> wrap(float[] array) {
        return wrap(ElementType.FLOAT32, array);
    }

    /** Returns a view of the array. */
    static Buffer<Int32> wrap(int[] array) {
        return new HostBuffer<>(ElementType.INT32, array, array.length);
    }

    /** Returns a view of the array as {@link Float64} or {@link Complex128} elements. */
    static <T> Buffer<T> wrap(ElementType<T> type, double[] array) {
        HostBuffer.requireParts(type, ElementType.FLOAT64);
        return new HostBuffer<>(type, array, array.length);
    }

    /** Returns a view of the array as {@link Float32} or {@link Complex64} elements. */
    static <T> Buffer<T> wrap(ElementType<T> type, float[] array) {
        HostBuffer.requireParts(type, ElementType.FLOAT32);
        return new HostBuffer<>(type, array, array.length);
    }

    /**
     * Returns a view of host memory, aligned to its parts and in native byte order. A heap segment must be writable.
     * Work on a confined arena's segment stays on the calling thread; use a shared or automatic arena to let a
     * context's threads take part.
     */
    static <T> Buffer<T> wrap(ElementType<T> type, MemorySegment segment) {
        return new HostBuffer<>(type, segment, null);
    }

    /** Returns the element type. */
    ElementType<T> type();

    /** Returns the number of elements. */
    long length();

    /** Returns a view of {@code length} elements from {@code offset} on. It lives as long as this buffer. */
    Buffer<T> slice(long offset, long length);

    /** Returns whether the elements are in a GPU's memory. */
    boolean isOnDevice();

    /**
     * Returns the memory of a host buffer, without copying.
     *
     * @throws IllegalStateException if the buffer is on a GPU, or is that of a {@link Grid}
     */
    MemorySegment segment();

    /**
     * Returns the device pointer of the first element, for other GPU libraries.
     *
     * @throws IllegalStateException if the buffer is on the host
     */
    long deviceAddress();

    /**
     * Overwrites this buffer with one of the same length. A copy between host and GPU is ordered with the calls of every
     * context that was given the GPU buffer, and the host's side of it is done on return.
     */
    void copyFrom(Buffer<T> source);

    /** Returns a copy of {@link Float64} or {@link Complex128} elements. */
    default double[] toDoubleArray() {
        double[] array = new double[HostBuffer.arrayLength(this)];
        wrap(type(), array).copyFrom(this);
        return array;
    }

    /** Returns a copy of {@link Float32} or {@link Complex64} elements. */
    default float[] toFloatArray() {
        float[] array = new float[HostBuffer.arrayLength(this)];
        wrap(type(), array).copyFrom(this);
        return array;
    }

    /** Returns a copy of {@link Int32} elements. */
    default int[] toIntArray() {
        HostBuffer.requireParts(type(), ElementType.INT32);
        int[] array = new int[HostBuffer.arrayLength(this)];
        new HostBuffer<>(type(), array, array.length).copyFrom(this);
        return array;
    }

    /** Returns this buffer seen through a layout; short for {@code Operand.of(this, layout)}. */
    default Operand<T> as(Layout layout) {
        return Operand.of(this, layout);
    }

    /**
     * Ends the use of this buffer and of its slices, and frees the memory if a context allocated it. Closing a slice
     * or a view leaves the memory under it alone. Closing again does nothing.
     */
    @Override
    void close();
}
