package dev.ladder.cuda.runtime;

import dev.ladder.cuda.driver.Binary;
import dev.ladder.cuda.driver.Driver;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A kernel on its way into a card: compiled once, by any thread, and loaded by the first to launch it. Thread-safe. */
final class DeviceFunction {
    private final Driver driver;
    private final Supplier<Binary> compiler;
    private final Executor threads;
    private final AtomicBoolean started = new AtomicBoolean();
    /** Kept only until it is loaded. */
    private @Nullable Binary binary;

    private volatile boolean compiled;
    private volatile long handle;
    private volatile int allowedSharedBytes;

    DeviceFunction(Driver driver, Supplier<Binary> compiler, Executor threads) {
        this.threads = threads;
        this.driver = driver;
        this.compiler = compiler;
    }

    boolean isLoaded() {
        return handle != 0;
    }

    /** Returns whether a launch would not have to wait for another thread's compilation. */
    boolean isCompiled() {
        return compiled || isLoaded();
    }

    void startCompiling() {
        if (!isLoaded() && !started.getAndSet(true)) {
            threads.execute(this::compile);
        }
    }

    private synchronized void compile() {
        try {
            binary = isLoaded() ? null : compiler.get();
        } catch (IllegalStateException _) {
            // The launch compiles it again, and throws on the caller's thread.
        } finally {
            compiled = true;
        }
    }

    /** Returns the CUfunction, allowed that much dynamic shared memory. */
    long handle(int sharedBytes) {
        if (!isLoaded() || sharedBytes > allowedSharedBytes) {
            prepare(sharedBytes);
        }
        return handle;
    }

    private synchronized void prepare(int sharedBytes) {
        if (!isLoaded()) {
            handle = driver.loadFunction(binary != null ? binary : compiler.get());
            binary = null;
        }
        if (sharedBytes > allowedSharedBytes) {
            driver.allowSharedBytes(handle, sharedBytes);
            allowedSharedBytes = sharedBytes;
        }
    }
}
