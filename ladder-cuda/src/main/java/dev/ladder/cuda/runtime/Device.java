package dev.ladder.cuda.runtime;

import dev.ladder.cuda.driver.Binary;
import dev.ladder.cuda.driver.Driver;
import dev.ladder.cuda.driver.Nvrtc;
import dev.ladder.cuda.driver.Source;
import dev.ladder.data.ElementType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One card: its primary context and the kernels loaded into it. As in the CUDA runtime, these last as long as the
 * process, because making them takes far longer than a solve. Thread-safe.
 */
public final class Device {
    private static final Map<Integer, Device> OPENED = new ConcurrentHashMap<>();
    private static final Kernel SMALL_KERNEL = Kernel.of("copy.cu", "copyScalars", ElementType.FLOAT64);

    private final Driver driver;
    private final Compiler compiler;
    private final Executor compilerThreads;
    private final Staging staging;
    private final Map<Kernel, DeviceFunction> functions = new ConcurrentHashMap<>();
    private final int ordinal;
    private final long context;
    private final int architecture;
    private final Limits limits;
    private final @Nullable SmallCard imitated;

    interface Compiler {
        Binary compile(Source source);
    }

    Device(Driver loaded, int ordinal, Compiler compiler, Executor compilerThreads, @Nullable SmallCard imitated) {
        Limits own = Limits.of(loaded, loaded.device(ordinal));
        this.ordinal = ordinal;
        this.compiler = compiler;
        this.compilerThreads = compilerThreads;
        this.architecture = own.architecture();
        this.imitated = imitated;
        this.limits = imitated == null ? own : own.loweredTo(imitated.limits());
        this.context = Requirements.takeContext(loaded, ordinal);
        this.driver = loaded.in(context);
        this.staging = new Staging(driver);
    }

    /** Returns a card, or throws {@link UnsupportedOperationException} with the reason why it cannot be used. */
    public static Device open(int ordinal) {
        return OPENED.computeIfAbsent(ordinal, _ -> {
            Driver driver = Driver.load();
            Requirements.check(driver, ordinal);
            int architecture = driver.architecture(driver.device(ordinal));
            Compiler compiler = caching(Nvrtc.suiting(driver.version(), architecture));
            SmallCard imitated = SmallCard.named(System.getProperty(SmallCard.PROPERTY));
            Executor threads = new CompilerThreads();
            // Starting the compiler and its cache takes about as long as making a context, so the two overlap.
            Supplier<Binary> small = () -> compiler.compile(KernelSources.of(SMALL_KERNEL, architecture, architecture));
            new DeviceFunction(driver, small, threads).startCompiling();
            return new Device(driver, ordinal, compiler, threads, imitated);
        });
    }

    private static Compiler caching(Nvrtc nvrtc) {
        KernelCache cache = KernelCache.ofUser();
        return source -> cache.get(nvrtc.version(), source, () -> nvrtc.compile(source));
    }

    public static String describe(Driver driver, int ordinal) {
        int handle = driver.device(ordinal);
        return "GPU " + ordinal + ", " + driver.name(handle) + ", " + (driver.totalBytes(handle) >> 20) + " MiB, sm_"
                + driver.architecture(handle);
    }

    /** Gives a thread without a CUDA context this device's, as the CUDA runtime does when it starts. */
    public Device adoptThread() {
        Driver.load().makeCurrentIfNoneIs(context);
        return this;
    }

    public Limits limits() {
        return limits;
    }

    /** Returns the driver, whose calls go to this device. */
    Driver driver() {
        return driver;
    }

    Staging staging() {
        return staging;
    }

    DeviceFunction function(Kernel kernel) {
        return functions.computeIfAbsent(
                kernel, _ -> new DeviceFunction(driver, () -> compile(kernel), compilerThreads));
    }

    private Binary compile(Kernel kernel) {
        return compiler.compile(KernelSources.of(kernel, architecture, limits.architecture()));
    }

    @Override
    public String toString() {
        return describe(driver, ordinal) + (imitated == null ? "" : ", with the limits of " + imitated);
    }
}
