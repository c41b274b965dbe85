package dev.ladder;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.GpuBackend;
import dev.ladder.internal.backend.GpuProvider;
import dev.ladder.internal.backend.KernelEvents;
import dev.ladder.internal.cpu.runtime.Cpu;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Function;

/** A context over the GPU back end that the service loader finds. */
final class DeviceContext extends BackendContext implements GpuContext {
    private final GpuBackend gpu;

    private DeviceContext(GpuBackend gpu) {
        super(gpu, new Cpu(1, true, new KernelEvents()));
        this.gpu = gpu;
    }

    static GpuContext open(int device) {
        return new DeviceContext(withProvider(provider -> provider.open(device)));
    }

    static List<String> describeAll() {
        return withProvider(GpuProvider::devices);
    }

    private static <R> R withProvider(Function<GpuProvider, R> action) {
        try {
            return action.apply(ServiceLoader.load(GpuProvider.class, GpuProvider.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(() -> new UnsupportedOperationException("ladder-cuda is not among the libraries")));
        } catch (UnsupportedOperationException e) {
            throw new BackendUnavailableException("no GPU is available: " + e.getMessage(), e);
        }
    }

    @Override
    public long stream() {
        gpu.requireOpen();
        return gpu.stream();
    }

    @Override
    public GpuContext onStream(long stream) {
        gpu.requireOpen();
        return new DeviceContext(gpu.onStream(stream));
    }

    @Override
    public <T> Buffer<T> wrap(ElementType<T> type, long deviceAddress, long length) {
        requireLength(type, length);
        if (deviceAddress % type.bytes() != 0 || (deviceAddress == 0 && length > 0)) {
            throw new IllegalArgumentException("deviceAddress is 0x" + Long.toHexString(deviceAddress)
                    + ", but must be a nonzero multiple of " + type.bytes());
        }
        return gpu.wrap(type, deviceAddress, length);
    }

    @Override
    public <T> Buffer<T> allocatePinned(ElementType<T> type, long length) {
        requireLength(type, length);
        return gpu.allocatePinned(type, length);
    }
}
