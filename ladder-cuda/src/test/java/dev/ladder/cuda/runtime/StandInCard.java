package dev.ladder.cuda.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.cuda.driver.Binary;
import dev.ladder.cuda.driver.Driver;
import dev.ladder.cuda.driver.Functions;
import dev.ladder.cuda.driver.Source;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A driver that refuses what a card with given limits would. Kernels do nothing, and large allocations are only
 * counted, so a call of any size takes no time.
 */
public final class StandInCard implements Functions {
    public static final Limits H100 = new Limits(90, 80L << 30, 132, 2048, 32, 228 << 10, 227 << 10, 1024);
    public static final Map<String, Limits> CARDS = Map.of(
            "V100",
            new Limits(70, 16L << 30, 80, 2048, 32, 96 << 10, 96 << 10, 0),
            "T4",
            SmallCard.T4.limits(),
            "A100",
            new Limits(80, 40L << 30, 108, 2048, 32, 164 << 10, 163 << 10, 1024),
            "RTX_3060",
            SmallCard.RTX_3060.limits(),
            "RTX_4090",
            SmallCard.RTX_4090.limits(),
            "H100",
            H100);

    private static final int OUT_OF_MEMORY = 2;
    private static final int LARGEST_REAL_BYTES = 1 << 18;
    private static final long FIRST_UNREAL_ADDRESS = 1L << 60;

    /** The launches, fills, copies and waits so far. */
    public final List<String> work = new ArrayList<>();

    /** The byte that kernels seem to have written wherever the host looks, if not 0. */
    public byte found;

    /** By the numbers of CUdevice_attribute. */
    final Map<Integer, Integer> attributes = new HashMap<>();
    /** The errors with which functions fail. */
    final Map<String, Integer> errors = new HashMap<>();

    int driverVersion = 13000;

    private final Limits limits;
    private final List<Loaded> kernels = new ArrayList<>();
    private final Map<Long, MemorySegment> real = new HashMap<>();
    private final Map<Long, Long> sizes = new HashMap<>();
    private long nextUnrealAddress = FIRST_UNREAL_ADDRESS;

    private static final class Loaded {
        final String expression;
        final Footprint footprint;
        long allowedSharedBytes;

        Loaded(String expression) {
            this.expression = expression;
            this.footprint = Footprint.of(expression);
        }
    }

    public StandInCard(Limits limits) {
        this.limits = limits;
        attributes.putAll(Map.of(
                16, limits.multiprocessors(),
                20, 0,
                39, limits.threadsPerMultiprocessor(),
                75, limits.architecture() / 10,
                76, limits.architecture() % 10,
                81, limits.sharedBytesPerMultiprocessor(),
                97, limits.sharedBytesPerBlock(),
                106, limits.blocksPerMultiprocessor(),
                111, limits.reservedSharedBytes(),
                115, 1));
    }

    /** Returns the card as a device, which imitates the named card, if any, and shows each source that it compiles. */
    public Device open(@Nullable String imitated, Consumer<Source> compiling, Executor threads) {
        Device.Compiler compiler = source -> {
            compiling.accept(source);
            return new Binary(source.kernel(), new byte[1]);
        };
        return new Device(new Driver(this), 0, compiler, threads, SmallCard.named(imitated));
    }

    /** Returns an address that is not part of the card's memory, and lies so far from all others. */
    public long reserve(long bytes) {
        long address = nextUnrealAddress;
        nextUnrealAddress += Math.ceilDiv(bytes + 1, 256) * 256;
        return address;
    }

    public long allocatedBytes() {
        return sizes.values().stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public int call(String function, long... a) {
        if (errors.containsKey(function)) {
            return errors.get(function);
        }
        switch (function) {
            case "cuDriverGetVersion" -> answer(a[0], driverVersion);
            case "cuDeviceGetCount", "cuDevicePrimaryCtxRetain", "cuStreamCreate", "cuEventCreate" -> answer(a[0], 1);
            case "cuDeviceGet", "cuModuleLoadData" -> answer(a[0], 0);
            case "cuDeviceGetName" -> LazyDriver.at(a[0], a[1]).setString(0, "Stand-in");
            case "cuDeviceGetAttribute" -> answer(a[0], Objects.requireNonNull(attributes.get((int) a[1])));
            case "cuDeviceTotalMem_v2" -> answer(a[0], limits.memoryBytes());
            case "cuMemAllocHost_v2" -> answer(a[0], allocateReal(a[1]));
            case "cuMemAllocAsync" -> {
                if (allocatedBytes() + a[1] > limits.memoryBytes()) {
                    return OUT_OF_MEMORY;
                }
                long address = a[1] <= LARGEST_REAL_BYTES ? allocateReal(a[1]) : reserve(a[1]);
                sizes.put(address, a[1]);
                answer(a[0], address);
            }
            case "cuMemFreeAsync" -> {
                assertThat(sizes.remove(a[0])).isNotNull();
                real.remove(a[0]);
                work.add(function);
            }
            case "cuMemsetD8Async", "cuMemcpyHtoDAsync_v2", "cuMemcpyDtoHAsync_v2", "cuMemcpyDtoDAsync_v2" ->
                write(function, a[0], a[1], a[2]);
            case "cuStreamSynchronize" -> work.add(function);
            case "cuModuleGetFunction" -> {
                kernels.add(new Loaded(LazyDriver.at(a[2], Integer.MAX_VALUE).getString(0)));
                answer(a[0], kernels.size());
            }
            case "cuFuncSetAttribute" -> allow(kernels.get((int) a[0] - 1), a[2]);
            case "cuLaunchKernel" -> launch(kernels.get((int) a[0] - 1), a[1], a[2], a[4] * a[5] * a[6], a[7]);
            case "cuGetErrorString" -> {
                return 1;
            }
            case "cuCtxPushCurrent_v2", "cuCtxPopCurrent_v2" -> {}
            default -> assertThat(function).matches("cu(Event|Stream).*");
        }
        return 0;
    }

    private static void answer(long address, long value) {
        LazyDriver.at(address, Long.BYTES).set(ValueLayout.JAVA_LONG, 0, value);
    }

    private long allocateReal(long bytes) {
        MemorySegment memory = Arena.ofAuto().allocate(bytes, 256);
        real.put(memory.address(), memory);
        return memory.address();
    }

    private void write(String function, long target, long source, long bytes) {
        work.add(function + " " + bytes);
        if (target >= FIRST_UNREAL_ADDRESS) {
            return;
        }
        if (function.startsWith("cuMemset")) {
            LazyDriver.at(target, bytes).fill((byte) source);
        } else if (source >= FIRST_UNREAL_ADDRESS || found != 0) {
            LazyDriver.at(target, bytes).fill(found);
        } else {
            LazyDriver.at(target, bytes).copyFrom(LazyDriver.at(source, bytes));
        }
    }

    private void allow(Loaded kernel, long sharedBytes) {
        assertThat(sharedBytes + kernel.footprint.staticSharedBytes())
                .as("the shared memory of " + kernel.expression)
                .isLessThanOrEqualTo(limits.sharedBytesPerBlock());
        kernel.allowedSharedBytes = sharedBytes;
    }

    private void launch(Loaded kernel, long gridX, long gridY, long threads, long sharedBytes) {
        String launch = kernel.expression + " " + gridX + "x" + gridY + " " + threads + " " + sharedBytes;
        boolean gridFits = gridX >= 1 && gridY >= 1 && gridY <= 65535;
        boolean blockFits = threads >= 1 && threads % Limits.WARP == 0 && threads <= kernel.footprint.mostThreads();
        if (!gridFits || !blockFits || sharedBytes < 0 || sharedBytes > kernel.allowedSharedBytes) {
            throw new AssertionError("the card refuses " + launch);
        }
        work.add(launch);
    }
}
