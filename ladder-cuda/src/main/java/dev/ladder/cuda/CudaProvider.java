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
        Driver driver = Driver.load();
        int count = driver.deviceCount();
        requireOneThatOpens(count);
        return IntStream.range(0, count)
                .mapToObj(ordinal -> Device.describe(driver, ordinal))
                .toList();
    }

    private static void requireOneThatOpens(int count) {
        for (int ordinal = 0; ; ordinal++) {
            try {
                Device.open(ordinal);
                return;
            } catch (UnsupportedOperationException refusal) {
                if (ordinal >= count - 1) {
                    throw refusal;
                }
            }
        }
    }

    @Override
    public GpuBackend open(int device) {
        return new CudaBackend(Device.open(device).adoptThread());
    }
}
