package dev.ladder.internal.cpu.runtime;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.KernelEvents;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What one context may use of the processor: lanes, threads and scratch space. Thread-safe. */
public final class Cpu implements AutoCloseable {
    private static final int SPINS_BEFORE_YIELD = 200;

    /** A few times what it takes to wake a thread. */
    private static final long LINGER_NANOS = 300_000;

    /** What the contexts that {@link #shareScratch} have given back, until the garbage collector takes it. */
    private static final Deque<WeakReference<Scratch>> SHARED = new ArrayDeque<>(2);

    private final int threads;
    private final VectorUse vectorUse;
    private final KernelEvents events;
    private final Deque<Scratch> spare = new ArrayDeque<>(2);
    /** Its threads are daemons, start on demand and end when idle. */
    private final @Nullable ForkJoinPool pool;

    private boolean sharesScratch;

    /** What every context implements: one for a GPU has a thread of the host too, to choose pivots. */
    public interface Holder {
        Cpu host();
    }

    /** One piece of a kernel's work. A cut that changes the rounding must not depend on the number of threads. */
    @FunctionalInterface
    public interface Task {
        void run(int piece, Scratch scratch);
    }

    public Cpu(int threads, boolean vectors, KernelEvents events) {
        this.threads = threads;
        this.vectorUse = vectors ? VectorUse.configured() : VectorUse.NEVER;
        this.events = events;
        this.pool = threads > 1 ? new ForkJoinPool(threads - 1) : null;
    }

    public int threads() {
        return threads;
    }

    VectorUse vectorUse() {
        return vectorUse;
    }

    /** Returns the vector width in use, or 0 for scalar arithmetic. */
    public int vectorBits() {
        return vectorUse == VectorUse.NEVER ? 0 : VectorUnit.BITS;
    }

    /** Returns how many scalars a vector kernel takes at once; 1 where vectors do not pay. */
    public int lanes(ElementType<?> type) {
        int bits = vectorBits();
        return bits < 2 * Byte.SIZE * type.bytes()
                ? 1
                : bits / (Byte.SIZE * type.realType().bytes());
    }

    /**
     * Runs pieces 0 to {@code pieces - 1}, which start in that order, and returns when all are done. Other threads help
     * if {@code parallel}, which needs all memory to be shareable. Calls may nest.
     */
    public void run(String kernel, int pieces, boolean parallel, Task task) {
        events.started(kernel);
        try {
            if (pool != null && parallel && pieces > 1) {
                new Job(pieces, task).share(pool);
            } else {
                runHere(pieces, task);
            }
        } finally {
            events.ended(kernel);
        }
    }

    /** Starts a kernel on this thread that is too short to pay for a {@link Task}. */
    public Scratch begin(String kernel) {
        events.started(kernel);
        return borrow();
    }

    public void end(String kernel, Scratch scratch) {
        giveBack(scratch);
        events.ended(kernel);
    }

    private void runHere(int pieces, Task task) {
        Scratch scratch = borrow();
        try {
            for (int piece = 0; piece < pieces; piece++) {
                task.run(piece, scratch);
            }
        } finally {
            giveBack(scratch);
        }
    }

    /** Lends scratch space until {@link #giveBack}, for data that outlives one {@link #run}. */
    public synchronized Scratch borrow() {
        if (sharesScratch) {
            return borrowShared();
        }
        return spare.isEmpty() ? new Scratch() : spare.pop();
    }

    private static Scratch borrowShared() {
        synchronized (SHARED) {
            Scratch scratch = null;
            while (scratch == null) {
                scratch = SHARED.isEmpty() ? new Scratch() : SHARED.pop().get();
            }
            return scratch;
        }
    }

    public synchronized void giveBack(Scratch scratch) {
        if (sharesScratch) {
            synchronized (SHARED) {
                SHARED.push(new WeakReference<>(scratch));
            }
        } else {
            spare.push(scratch);
        }
    }

    /** For a context that may last one call: keeps no scratch space, but takes that of the last such context. */
    public synchronized void shareScratch() {
        sharesScratch = true;
    }

    /** Returns the size of the scratch space kept between calls. */
    public synchronized long scratchBytes() {
        return spare.stream().mapToLong(Scratch::bytes).sum();
    }

    /** Leaves the scratch space that is not lent to the garbage collector. */
    public synchronized void releaseScratch() {
        spare.clear();
    }

    @Override
    public synchronized void close() {
        releaseScratch();
        if (pool != null) {
            pool.shutdown();
        }
    }

    /** Keeps a helper awake for a moment, because calls tend to follow each other closely. */
    private static void linger(ForkJoinPool helpers) {
        long start = System.nanoTime();
        while (!helpers.hasQueuedSubmissions() && System.nanoTime() - start < LINGER_NANOS) {
            Thread.onSpinWait();
        }
    }

    /** Pieces that threads claim one by one. The caller takes part, so it never waits for a thread to start. */
    private final class Job {
        private final int pieces;
        private final Task task;
        private final AtomicInteger claimed = new AtomicInteger();
        private final AtomicInteger done = new AtomicInteger();
        private volatile @Nullable Throwable failure;

        Job(int pieces, Task task) {
            this.pieces = pieces;
            this.task = task;
        }

        @SuppressWarnings("ThreadPriorityCheck")
        void share(ForkJoinPool helpers) {
            for (int helper = 1; helper < Math.min(threads, pieces); helper++) {
                helpers.execute(() -> {
                    run();
                    linger(helpers);
                });
            }
            run();
            for (long spins = 0; done.get() < pieces; spins++) {
                if (spins < SPINS_BEFORE_YIELD) {
                    Thread.onSpinWait();
                } else {
                    Thread.yield();
                }
            }
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure instanceof RuntimeException exception) {
                throw exception;
            }
        }

        /** Only a thread with a piece borrows, so all scratch space is back when the job is done. */
        private void run() {
            Scratch scratch = null;
            int finished = 0;
            for (int piece = claimed.getAndIncrement(); piece < pieces; piece = claimed.getAndIncrement()) {
                try {
                    scratch = scratch == null ? borrow() : scratch;
                    task.run(piece, scratch);
                } catch (RuntimeException | Error e) {
                    failure = e;
                }
                finished++;
            }
            if (scratch != null) {
                giveBack(scratch);
            }
            done.addAndGet(finished);
        }
    }
}
