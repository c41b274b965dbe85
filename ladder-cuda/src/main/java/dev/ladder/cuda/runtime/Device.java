package dev.ladder.cuda.runtime;

import dev.ladder.cuda.driver.Binary;
import dev.ladder.cuda.driver.Driver;
import dev.ladder.cuda.driver.Driver.Attribute;
import dev.ladder.cuda.driver.Nvrtc;
import dev.ladder.cuda.driver.Source;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One card: its primary context and the kernels loaded into it. As in the CUDA runtime, these last as long as the
 * process, because making them takes far longer than a solve. Thread-safe.
 */
public final class Device {
    private static final Map<Integer, Device> OPENED = new ConcurrentHashMap<>();

    private final Driver driver;
    private final Compiler compiler;
    private final Staging staging;
    private final Map<Kernel, Function> functions = new ConcurrentHashMap<>();
    private final int ordinal;
    private final int handle;
    private final long context;
    private final int multiprocessors;
    private final int sharedBytesPerBlock;

    interface Compiler {
        Binary compile(Source source);
    }

    /** A loaded kernel, and the most dynamic shared memory that it has been allowed. */
    private static final class Function {
        private final long handle;
        private volatile int sharedBytes;

        Function(long handle) {
            this.handle = handle;
        }
    }

    Device(Driver loaded, int ordinal, Compiler compiler) {
        this.ordinal = ordinal;
        this.compiler = compiler;
        this.handle = loaded.device(ordinal);
        this.context = loaded.retainPrimaryContext(handle);
        this.driver = loaded.in(context);
        this.staging = new Staging(driver);
        this.multiprocessors = driver.attribute(handle, Attribute.MULTIPROCESSORS);
        this.sharedBytesPerBlock = driver.attribute(handle, Attribute.SHARED_BYTES_PER_BLOCK);
    }

    public static Device open(int ordinal) {
        int count = Driver.load().deviceCount();
        if (ordinal < 0 || ordinal >= count) {
            throw new UnsupportedOperationException("device " + ordinal + " was asked for, and there are " + count);
        }
        return OPENED.computeIfAbsent(ordinal, _ -> new Device(Driver.load(), ordinal, cachingCompiler()));
    }

    private static Compiler cachingCompiler() {
        Nvrtc nvrtc = new Nvrtc();
        KernelCache cache = KernelCache.ofUser();
        return source -> cache.get(nvrtc.version(), source, () -> nvrtc.compile(source));
    }

    public static String describe(int ordinal) {
        Driver driver = Driver.load();
        int handle = driver.device(ordinal);
        return "GPU " + ordinal + ", " + driver.name(handle) + ", " + (driver.totalBytes(handle) >> 20) + " MiB, "
                + architecture(driver, handle);
    }

    private static String architecture(Driver driver, int handle) {
        return "sm_" + driver.attribute(handle, Attribute.MAJOR_VERSION)
                + driver.attribute(handle, Attribute.MINOR_VERSION);
    }

    /** Gives a thread without a CUDA context this device's, as the CUDA runtime does when it starts. */
    public Device adoptThread() {
        Driver.load().makeCurrentIfNoneIs(context);
        return this;
    }

    public int multiprocessors() {
        return multiprocessors;
    }

    /** Returns the most shared memory that one block can have. */
    public int sharedBytesPerBlock() {
        return sharedBytesPerBlock;
    }

    /** Returns the driver, whose calls go to this device. */
    Driver driver() {
        return driver;
    }

    Staging staging() {
        return staging;
    }

    /** Returns a kernel's CUfunction, compiled if need be, and allowed that much dynamic shared memory. */
    long function(Kernel kernel, int sharedBytes) {
        Function function = functions.computeIfAbsent(kernel, this::load);
        if (sharedBytes > function.sharedBytes) {
            synchronized (function) {
                int most = Math.max(sharedBytes, function.sharedBytes);
                driver.allowSharedBytes(function.handle, most);
                function.sharedBytes = most;
            }
        }
        return function.handle;
    }

    private Function load(Kernel kernel) {
        Source source = KernelSources.of(kernel, architecture(driver, handle));
        return new Function(driver.loadFunction(compiler.compile(source)));
    }

    @Override
    public String toString() {
        return describe(ordinal);
    }
}
