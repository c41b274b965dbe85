package dev.ladder;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.cpu.CpuBackend;
import dev.ladder.internal.cpu.runtime.Cpu;

/** A context over any back end. */
sealed class BackendContext implements Context, Backend.Holder, Cpu.Holder permits DeviceContext {
    private static final int MOST_THREADS = 4096;

    private final Backend backend;
    private final Cpu cpu;

    BackendContext(Backend backend, Cpu cpu) {
        this.cpu = cpu;
        this.backend = backend;
    }

    static Context onCpu(int threads, boolean vectors) {
        if (threads < 1 || threads > MOST_THREADS) {
            throw new IllegalArgumentException("threads is " + threads + ", but must be from 1 to " + MOST_THREADS);
        }
        CpuBackend backend = new CpuBackend(threads, vectors);
        return new BackendContext(backend, backend.cpu());
    }

    @Override
    public final Cpu host() {
        return cpu;
    }

    @Override
    public final Backend backend() {
        return backend;
    }

    @Override
    public final <T> Buffer<T> allocate(ElementType<T> type, long length) {
        requireLength(type, length);
        return backend.allocate(type, length);
    }

    final void requireLength(ElementType<?> type, long length) {
        backend.requireOpen();
        Arguments.atLeast("length", length, 0);
        if (length > Long.MAX_VALUE / type.bytes()) {
            throw new IllegalArgumentException("length is " + length + ", which overflows as a number of bytes");
        }
    }

    @Override
    public final <T> Buffer<T> copyOf(Buffer<T> source) {
        backend.requireOpen();
        return backend.copyOf(source);
    }

    @Override
    public final void synchronize() {
        backend.requireOpen();
        backend.synchronize();
    }

    @Override
    public final void releaseWorkspace() {
        backend.requireOpen();
        cpu.releaseScratch();
        backend.releaseWorkspace();
    }

    @Override
    public final void close() {
        backend.close();
    }

    @Override
    public final String toString() {
        return backend.toString();
    }
}
