package dev.ladder.cuda;

import dev.ladder.cuda.driver.Driver;
import dev.ladder.cuda.runtime.Device;
import dev.ladder.internal.backend.GpuBackend;
import dev.ladder.internal.backend.GpuProvider;
import java.util.List;
import java.util.stream.IntStream;

/** Offers NVIDIA GPUs to {@code Context.gpu()}. */
public final class CudaProvider implements GpuProvider {
    @Override
    public List<String> devices() {
        // Opening one shows that the compiler is there too.
        Device.open(0);
        return IntStream.range(0, Driver.load().deviceCount())
                .mapToObj(Device::describe)
                .toList();
    }

    @Override
    public GpuBackend open(int device) {
        return new CudaBackend(Device.open(device).adoptThread());
    }
}
