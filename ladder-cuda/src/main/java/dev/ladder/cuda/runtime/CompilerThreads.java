package dev.ladder.cuda.runtime;

import java.util.concurrent.Executor;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Gives each compilation a thread, even on few cores, so that the slowest never starts last. A process that exits while
 * NVRTC works may crash, so its exit waits for those in progress, which also leaves their kernels in the cache.
 */
final class CompilerThreads implements Executor {
    /** The compiler recurses deeply, and is written for the stack of a C program. */
    private static final long STACK_BYTES = 8L << 20;

    private final ReentrantReadWriteLock exit = new ReentrantReadWriteLock();

    CompilerThreads() {
        Runtime.getRuntime().addShutdownHook(new Thread(exit.writeLock()::lock, "ladder-compiler-exit"));
    }

    /** Does nothing once the process is exiting. */
    @Override
    public void execute(Runnable compilation) {
        Thread.ofPlatform()
                .name("ladder-compiler")
                .daemon()
                .stackSize(STACK_BYTES)
                .start(() -> {
                    Lock working = exit.readLock();
                    if (!exit.hasQueuedThreads() && working.tryLock()) {
                        try {
                            compilation.run();
                        } finally {
                            working.unlock();
                        }
                    }
                });
    }
}
