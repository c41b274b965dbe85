package dev.ladder.cuda.sparse;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Device memory that is freed together. Not thread-safe. */
final class DeviceArrays implements AutoCloseable {
    final Gpu gpu;
    private final List<Buffer<?>> buffers = new ArrayList<>();

    DeviceArrays(Gpu gpu) {
        this.gpu = gpu;
    }

    /** Builds something that owns new arrays, and frees them if that fails, as it does when memory runs out. */
    static <R> R building(Gpu gpu, Function<DeviceArrays, R> builder) {
        DeviceArrays arrays = new DeviceArrays(gpu);
        try {
            return builder.apply(arrays);
        } catch (RuntimeException | Error e) {
            arrays.close();
            throw e;
        }
    }

    /** Returns uninitialised memory. */
    <T> Buffer<T> allocate(ElementType<T> type, long length) {
        Buffer<T> buffer = gpu.allocate(type, length);
        buffers.add(buffer);
        return buffer;
    }

    /** Returns the address of a copy. */
    long upload(int... array) {
        return upload(Buffer.wrap(array));
    }

    long upload(double[] array) {
        return upload(Buffer.wrap(array));
    }

    private <T> long upload(Buffer<T> host) {
        Buffer<T> copy = allocate(host.type(), host.length());
        copy.copyFrom(host);
        return copy.deviceAddress();
    }

    @Override
    public void close() {
        buffers.forEach(Buffer::close);
        buffers.clear();
    }
}
