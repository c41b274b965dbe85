package dev.ladder.cuda.runtime;

import dev.ladder.cuda.driver.Functions;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A driver over host memory that runs a stream's work as late as CUDA's documents allow: when someone waits for it. */
final class LazyDriver implements Functions {
    static final long PRIMARY_CONTEXT = 11;
    private static final int NOT_READY = 600;
    private static final int ILLEGAL_ADDRESS = 700;

    final Deque<Long> contexts = new ArrayDeque<>();
    final List<String> calls = new ArrayList<>();
    final Set<Long> pinned = new HashSet<>();
    /** Whether a kernel has faulted, after which all work fails. */
    boolean faulted;

    private final Map<Long, Work> latest = new HashMap<>();
    private final Map<Long, Long> sizes = new HashMap<>();
    private final List<MemorySegment> memory = new ArrayList<>();
    private long handles = 100;

    private static final class Work {
        private final Runnable action;
        private boolean done;

        Work(Runnable action) {
            this.action = action;
        }

        void finish() {
            if (!done) {
                done = true;
                action.run();
            }
        }
    }

    /** Makes a stream or an event. */
    long create() {
        Work none = new Work(() -> {});
        none.finish();
        latest.put(++handles, none);
        return handles;
    }

    /** Returns the latest work of a stream or an event, which must not have been destroyed. */
    private Work latest(long handle) {
        return Objects.requireNonNull(latest.get(handle), "a destroyed handle");
    }

    void enqueue(long stream, Runnable action) {
        Work before = latest(stream);
        latest.put(stream, new Work(() -> {
            before.finish();
            action.run();
        }));
    }

    void destroy(long handle) {
        latest.remove(handle);
    }

    boolean isAllocated(long address) {
        return sizes.containsKey(address);
    }

    static MemorySegment at(long address, long bytes) {
        return MemorySegment.ofAddress(address).reinterpret(bytes);
    }

    private static long answer(long address, long value) {
        at(address, Long.BYTES).set(ValueLayout.JAVA_LONG, 0, value);
        return value;
    }

    private long allocate(long bytes) {
        memory.add(Arena.ofAuto().allocate(bytes, 256).fill((byte) -1));
        return memory.getLast().address();
    }

    @Override
    public int call(String function, long... a) {
        calls.add(function);
        if (function.matches("cu(Mem|Stream|Event).*")) {
            if (!Objects.equals(contexts.peek(), PRIMARY_CONTEXT)) {
                throw new AssertionError(function + " in context " + contexts.peek());
            }
            if (faulted) {
                return ILLEGAL_ADDRESS;
            }
        }
        switch (function) {
            case "cuDeviceGet", "cuDeviceGetAttribute", "cuDeviceTotalMem_v2" -> answer(a[0], 0);
            case "cuDevicePrimaryCtxRetain" -> answer(a[0], PRIMARY_CONTEXT);
            case "cuCtxPushCurrent_v2" -> contexts.push(a[0]);
            case "cuCtxPopCurrent_v2" -> contexts.pop();
            case "cuStreamCreate", "cuEventCreate" -> answer(a[0], create());
            case "cuStreamDestroy_v2", "cuEventDestroy_v2" -> destroy(a[0]);
            case "cuStreamSynchronize" -> latest(a[0]).finish();
            case "cuEventRecord" -> latest.put(a[0], latest(a[1]));
            case "cuStreamWaitEvent" -> enqueue(a[0], latest(a[1])::finish);
            case "cuEventQuery" -> {
                return latest(a[0]).done ? 0 : NOT_READY;
            }
            case "cuMemAllocHost_v2" -> pinned.add(answer(a[0], allocate(a[1])));
            case "cuMemFreeHost" -> pinned.remove(a[0]);
            case "cuMemAllocAsync" -> {
                long address = answer(a[0], allocate(a[1]));
                enqueue(a[2], () -> sizes.put(address, a[1]));
            }
            case "cuMemFreeAsync" -> enqueue(a[1], () -> sizes.remove(a[0]));
            case "cuMemsetD8Async" -> enqueue(a[3], () -> at(a[0], a[2]).fill((byte) a[1]));
            case "cuMemcpyHtoDAsync_v2", "cuMemcpyDtoHAsync_v2", "cuMemcpyDtoDAsync_v2" ->
                enqueue(a[3], () -> at(a[0], a[2]).copyFrom(at(a[1], a[2])));
            case "cuGetErrorString" -> {
                return 1;
            }
            default -> throw new AssertionError(function + " is not simulated");
        }
        return 0;
    }
}
