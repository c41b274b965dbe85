package dev.ladder.cuda.runtime;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** A stream's steps from the first whose kernel is not loaded. They wait, so that their kernels compile side by side. */
final class Backlog {
    /** The compiler recurses deeply, and is written for the stack of a C program. */
    private static final long STACK_BYTES = 8L << 20;

    private final List<Runnable> steps = new ArrayList<>();
    private final Set<DeviceFunction> missing = new LinkedHashSet<>();

    /** Runs a step, which launches the function if there is one, unless it must wait. */
    void offer(@Nullable DeviceFunction function, Runnable step) {
        if (function != null && !function.isLoaded()) {
            missing.add(function);
        }
        if (missing.isEmpty()) {
            step.run();
        } else {
            steps.add(step);
        }
    }

    void finish() {
        if (missing.size() > 1) {
            compileSideBySide();
        }
        steps.forEach(Runnable::run);
    }

    /**
     * No thread outlives this, for a process that exits while NVRTC works may crash. A kernel that fails here is
     * compiled again by its step, which then throws on the caller's thread.
     */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void compileSideBySide() {
        ThreadFactory threads = Thread.ofPlatform()
                .name("ladder-compiler")
                .stackSize(STACK_BYTES)
                .factory();
        // A thread for each, even on few cores, so that the slowest kernel never starts last.
        try (ExecutorService compilers = Executors.newThreadPerTaskExecutor(threads)) {
            missing.forEach(function -> compilers.submit(function::compile));
        }
    }
}
