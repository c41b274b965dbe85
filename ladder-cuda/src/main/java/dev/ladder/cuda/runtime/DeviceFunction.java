package dev.ladder.cuda.runtime;

import dev.ladder.cuda.driver.Binary;
import dev.ladder.cuda.driver.Driver;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A kernel on its way into a card: compiled once, by any thread, and loaded by the first to launch it. Thread-safe. */
final class DeviceFunction {
    private final Driver driver;
    private final Supplier<Binary> compiler;
    /** Kept only until it is loaded. */
    private @Nullable Binary binary;

    private volatile long handle;
    private volatile int allowedSharedBytes;

    DeviceFunction(Driver driver, Supplier<Binary> compiler) {
        this.driver = driver;
        this.compiler = compiler;
    }

    boolean isLoaded() {
        return handle != 0;
    }

    synchronized void compile() {
        if (binary == null && !isLoaded()) {
            binary = compiler.get();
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
