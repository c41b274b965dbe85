package dev.ladder.cuda.driver;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** The CUDA driver calls that Ladder uses. Handles and device pointers are longs, and every failure throws. */
public final class Driver {
    private static final int OUT_OF_MEMORY = 2;
    private static final int NOT_READY = 600;
    private static final int EVENT_DISABLE_TIMING = 2;
    private static final int STREAM_NON_BLOCKING = 1;
    private static final int MAX_DYNAMIC_SHARED_SIZE = 8;
    private static final int NAME_BYTES = 256;
    private static @Nullable Driver loaded;

    private final Functions library;

    /** A CUdevice_attribute. */
    public enum Attribute {
        MULTIPROCESSORS(16),
        COMPUTE_MODE(20),
        THREADS_PER_MULTIPROCESSOR(39),
        MAJOR_VERSION(75),
        MINOR_VERSION(76),
        SHARED_BYTES_PER_MULTIPROCESSOR(81),
        SHARED_BYTES_PER_BLOCK(97),
        BLOCKS_PER_MULTIPROCESSOR(106),
        RESERVED_SHARED_BYTES(111),
        HAS_MEMORY_POOLS(115);

        private final int code;

        Attribute(int code) {
            this.code = code;
        }
    }

    public Driver(Functions library) {
        this.library = library;
    }

    /** Returns the driver, or throws {@link UnsupportedOperationException} with the reason why it cannot be used. */
    public static synchronized Driver load() {
        if (loaded == null) {
            Driver driver = new Driver(new NativeLibrary("libcuda.so.1", "the NVIDIA driver"));
            int result = driver.library.call("cuInit", 0);
            if (result != 0) {
                throw new UnsupportedOperationException("the NVIDIA driver reports " + driver.describe(result));
            }
            loaded = driver;
        }
        return loaded;
    }

    /** Returns the latest CUDA that the driver serves, as 12040 for 12.4. */
    public int version() {
        return (int) query("cuDriverGetVersion");
    }

    public int deviceCount() {
        return (int) query("cuDeviceGetCount");
    }

    public int device(int ordinal) {
        return (int) query("cuDeviceGet", ordinal);
    }

    public String name(int device) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment name = arena.allocate(NAME_BYTES);
            call("cuDeviceGetName", name.address(), NAME_BYTES, device);
            return name.getString(0);
        }
    }

    public int attribute(int device, Attribute attribute) {
        return (int) query("cuDeviceGetAttribute", attribute.code, device);
    }

    /** Returns the compute capability, as 75 for 7.5. */
    public int architecture(int device) {
        return 10 * attribute(device, Attribute.MAJOR_VERSION) + attribute(device, Attribute.MINOR_VERSION);
    }

    public long totalBytes(int device) {
        return query("cuDeviceTotalMem_v2", device);
    }

    public long retainPrimaryContext(int device) {
        return query("cuDevicePrimaryCtxRetain", device);
    }

    public void makeCurrentIfNoneIs(long context) {
        if (query("cuCtxGetCurrent") == 0) {
            call("cuCtxSetCurrent", context);
        }
    }

    /** Returns a driver whose calls run in a context, and leave the thread's own context current. */
    public Driver in(long context) {
        return new Driver((function, arguments) -> {
            call("cuCtxPushCurrent_v2", context);
            try {
                return library.call(function, arguments);
            } finally {
                library.call("cuCtxPopCurrent_v2", 0);
            }
        });
    }

    public long createStream() {
        return query("cuStreamCreate", STREAM_NON_BLOCKING);
    }

    public void destroyStream(long stream) {
        call("cuStreamDestroy_v2", stream);
    }

    public void synchronize(long stream) {
        call("cuStreamSynchronize", stream);
    }

    public long createEvent() {
        return query("cuEventCreate", EVENT_DISABLE_TIMING);
    }

    public void record(long event, long stream) {
        call("cuEventRecord", event, stream);
    }

    /** Returns whether the work before the event's latest record is done, or it has no record. */
    public boolean hasHappened(long event) {
        int result = library.call("cuEventQuery", event);
        if (result != NOT_READY) {
            check("cuEventQuery", result);
        }
        return result == 0;
    }

    /** Makes later work on {@code stream} wait for the work so far on {@code earlier}. The host does not wait. */
    public void follow(long stream, long earlier) {
        if (stream == earlier) {
            return;
        }
        long event = createEvent();
        try {
            record(event, earlier);
            call("cuStreamWaitEvent", stream, event, 0);
        } finally {
            library.call("cuEventDestroy_v2", event);
        }
    }

    public long allocate(long bytes, long stream) {
        try {
            return query("cuMemAllocAsync", bytes, stream);
        } catch (OutOfMemoryError _) {
            throw new OutOfMemoryError("the GPU has no room for " + bytes + " more bytes");
        }
    }

    public void free(long address, long stream) {
        call("cuMemFreeAsync", address, stream);
    }

    /** Returns page-locked memory that is freed when the arena closes. */
    public MemorySegment allocatePinned(long bytes, Arena arena) {
        long address = query("cuMemAllocHost_v2", Math.max(bytes, 1));
        return MemorySegment.ofAddress(address).reinterpret(bytes, arena, _ -> call("cuMemFreeHost", address));
    }

    public void fill(long address, byte value, long bytes, long stream) {
        call("cuMemsetD8Async", address, Byte.toUnsignedInt(value), bytes, stream);
    }

    public void copyToDevice(long target, MemorySegment source, long stream) {
        call("cuMemcpyHtoDAsync_v2", target, source.address(), source.byteSize(), stream);
    }

    public void copyToHost(MemorySegment target, long source, long stream) {
        call("cuMemcpyDtoHAsync_v2", target.address(), source, target.byteSize(), stream);
    }

    public void copyOnDevice(long target, long source, long bytes, long stream) {
        call("cuMemcpyDtoDAsync_v2", target, source, bytes, stream);
    }

    /** Loads a compiled kernel into the current context for good, and returns its CUfunction. */
    public long loadFunction(Binary binary) {
        try (Arena arena = Arena.ofConfined()) {
            long module = query(
                    "cuModuleLoadData",
                    arena.allocateFrom(ValueLayout.JAVA_BYTE, binary.code()).address());
            return query(
                    "cuModuleGetFunction",
                    module,
                    arena.allocateFrom(binary.symbol()).address());
        }
    }

    public void allowSharedBytes(long function, int bytes) {
        call("cuFuncSetAttribute", function, MAX_DYNAMIC_SHARED_SIZE, bytes);
    }

    /** {@code shape} is the grid's three extents and then the block's; {@code parameters} points to each argument. */
    public void launch(long function, int[] shape, int sharedBytes, long stream, MemorySegment parameters) {
        call(
                "cuLaunchKernel",
                function,
                shape[0],
                shape[1],
                shape[2],
                shape[3],
                shape[4],
                shape[5],
                sharedBytes,
                stream,
                parameters.address(),
                0);
    }

    /** Calls a function whose first argument receives its result. */
    private long query(String function, long... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment result = arena.allocate(ValueLayout.JAVA_LONG);
            long[] all = new long[arguments.length + 1];
            all[0] = result.address();
            System.arraycopy(arguments, 0, all, 1, arguments.length);
            call(function, all);
            return result.get(ValueLayout.JAVA_LONG, 0);
        }
    }

    private void call(String function, long... arguments) {
        check(function, library.call(function, arguments));
    }

    private void check(String function, int result) {
        if (result == OUT_OF_MEMORY) {
            throw new OutOfMemoryError(function + " failed: " + describe(result));
        }
        if (result != 0) {
            throw new IllegalStateException(function + " failed: " + describe(result));
        }
    }

    private String describe(int result) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(ValueLayout.JAVA_LONG);
            boolean known = library.call("cuGetErrorString", result, text.address()) == 0;
            return "error " + result + (known ? ", " + NativeLibrary.string(text.get(ValueLayout.JAVA_LONG, 0)) : "");
        }
    }
}
