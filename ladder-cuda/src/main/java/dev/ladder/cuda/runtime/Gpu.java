package dev.ladder.cuda.runtime;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.KernelEvents;
import dev.ladder.internal.memory.Region;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One stream on one card, with the memory allocated on it. Allocation is ordered on the stream too, so only reading a
 * result waits. Thread-safe; hold its monitor across launches that share the {@link #workspace}.
 */
public final class Gpu implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger("dev.ladder.cuda");

    private final Device device;
    private final long stream;
    private final @Nullable Gpu parent;
    private final KernelEvents events;
    private final Set<DeviceBuffer<?>> allocations = new HashSet<>();
    private final PointerTables tables = new PointerTables(this);
    private final Set<Arena> pinned = new HashSet<>();
    private final Spares spares = new Spares(this::freeInDriver);
    private final Loans loans;
    private @Nullable Buffer<?> workspace;
    /** Only the thread that holds the monitor sees one. */
    private @Nullable Backlog backlog;

    private volatile boolean closed;

    /** Makes a stream of its own. */
    public Gpu(Device device, KernelEvents events) {
        this.device = device;
        this.stream = device.driver().createStream();
        this.parent = null;
        this.loans = new Loans(device.driver());
        this.events = events;
    }

    /** Borrows a stream, and shares buffers with {@code parent}. */
    public Gpu(Gpu parent, long stream, KernelEvents events) {
        this.device = parent.device;
        this.stream = stream;
        this.parent = parent;
        this.loans = parent.loans;
        this.events = events;
    }

    public Device device() {
        return device;
    }

    public Limits limits() {
        return device.limits();
    }

    public long stream() {
        return stream;
    }

    KernelEvents events() {
        return events;
    }

    PointerTables tables() {
        return tables;
    }

    Loans loans() {
        return loans;
    }

    boolean isOpen() {
        return !closed;
    }

    private Gpu root() {
        return parent == null ? this : parent.root();
    }

    /** Returns whether kernels can reach a buffer. One that another stream made is borrowed from then on. */
    public boolean canUse(Region region) {
        if (!(region instanceof DeviceBuffer<?> buffer && buffer.gpu().root().equals(root()))) {
            return false;
        }
        if (!buffer.gpu().equals(this) && buffer.isOpen()) {
            loans.lend(buffer, this);
        }
        return true;
    }

    /** Makes later work wait for the work so far on another stream. The host does not wait. */
    public void follow(Gpu earlier) {
        device.driver().follow(stream, earlier.stream);
    }

    public Launch launch(Kernel kernel) {
        return new Launch(this, kernel);
    }

    /**
     * Runs steps that only launch and fill, in their order. Those of their kernels that are not loaded yet are compiled
     * side by side. The steps must not copy, wait, take work space or call this again.
     */
    public synchronized void launchTogether(Runnable steps) {
        Backlog waiting = new Backlog();
        backlog = waiting;
        try {
            steps.run();
        } finally {
            backlog = null;
        }
        waiting.finish();
    }

    /**
     * Says that the remaining steps of a {@link #launchTogether} are fallbacks, with nothing to do if at each of these
     * addresses, but for any that is 0, lie so many ints that are all zero. While a fallback's kernel is still
     * compiling, the host then looks at those ints rather than wait for it.
     */
    public synchronized void restIsIdleIfZero(int count, long... addresses) {
        Objects.requireNonNull(backlog)
                .restIsIdleIf(() -> Arrays.stream(addresses)
                        .filter(address -> address != 0)
                        .allMatch(address -> device.staging().isZero(address, (long) count * Integer.BYTES, stream)));
    }

    void issue(@Nullable DeviceFunction function, Runnable step) {
        if (Thread.holdsLock(this) && backlog != null) {
            backlog.offer(function, step);
        } else {
            step.run();
        }
    }

    /** Returns uninitialised memory, aligned to 256 bytes, that lives until it or this closes. */
    public synchronized <T> Buffer<T> allocate(ElementType<T> type, long length) {
        long address = spares.take(length * type.bytes());
        if (address == Spares.NONE) {
            address = device.driver().allocate(Math.max(length * type.bytes(), 1), stream);
        }
        DeviceBuffer<T> buffer = new DeviceBuffer<>(this, type, address, length, null);
        allocations.add(buffer);
        return buffer;
    }

    public <T> Buffer<T> copyOf(Buffer<T> source) {
        Buffer<T> copy = allocate(source.type(), source.length());
        copy.copyFrom(source);
        return copy;
    }

    public <T> Buffer<T> wrap(ElementType<T> type, long address, long length) {
        return new DeviceBuffer<>(this, type, address, length, null);
    }

    /** Returns zeros in page-locked host memory, which lives until it or this closes. */
    @SuppressWarnings("MustBeClosedChecker")
    public synchronized <T> Buffer<T> allocatePinned(ElementType<T> type, long length) {
        Arena arena = Arena.ofShared();
        MemorySegment memory = device.driver().allocatePinned(length * type.bytes(), arena);
        pinned.add(arena);
        Buffer<T> buffer = Buffer.wrap(type, memory.fill((byte) 0));
        Region.of("buffer", buffer).whenClosed(() -> freePinned(arena));
        return buffer;
    }

    /** Copies of native memory end before they return, so no stream can be using it. */
    private synchronized void freePinned(Arena arena) {
        if (pinned.remove(arena)) {
            release(arena::close);
        }
    }

    synchronized void free(DeviceBuffer<?> buffer) {
        if (allocations.remove(buffer)) {
            release(() -> loans.ownerFollows(buffer));
            spares.keepOrFree(buffer.address(), buffer.byteSize());
        }
    }

    private void freeInDriver(long address) {
        release(() -> device.driver().free(address, stream));
    }

    /**
     * After a kernel's fault the driver fails every call. The next wait reports that; a release does not, so that its
     * caller goes on to release the rest.
     */
    private static void release(Runnable step) {
        try {
            step.run();
        } catch (IllegalStateException failure) {
            LOG.log(System.Logger.Level.DEBUG, "cannot release a GPU resource", failure);
        }
    }

    /** Returns the address of uninitialised, reused memory, valid until the next call for more. */
    public synchronized long workspace(long bytes) {
        if (workspace == null || workspace.length() < bytes) {
            freeWorkspace();
            workspace = allocate(ElementType.INT8, bytes);
        }
        return workspace.deviceAddress();
    }

    private void freeWorkspace() {
        if (workspace != null) {
            workspace.close();
            workspace = null;
        }
    }

    /** Waits, because only then does the memory pool return freed memory to the system. */
    public void releaseWorkspace() {
        synchronized (this) {
            freeWorkspace();
            spares.freeAll();
        }
        synchronize();
    }

    public synchronized long workspaceBytes() {
        return workspace == null ? 0 : workspace.length();
    }

    public void fill(long address, byte value, long bytes) {
        if (bytes > 0) {
            issue(null, () -> device.driver().fill(address, value, bytes, stream));
        }
    }

    public void clear(Buffer<?> buffer) {
        fill(buffer.deviceAddress(), (byte) 0, buffer.length() * buffer.type().bytes());
    }

    /** Copies from memory that is ordered on {@code from}'s stream. Across streams, it waits for both. */
    void copy(long target, long source, long bytes, Gpu from) {
        if (bytes == 0) {
            return;
        }
        if (from.stream != stream) {
            from.synchronize();
        }
        device.driver().copyOnDevice(target, source, bytes, stream);
        if (from.stream != stream) {
            synchronize();
        }
    }

    void upload(long target, MemorySegment source) {
        if (source.isNative() && source.byteSize() > 0) {
            // The driver may read page-locked memory later, and the caller may overwrite it on return.
            device.driver().copyToDevice(target, source, stream);
            awaitTransfer(source);
            return;
        }
        device.staging().upload(target, source, stream);
    }

    void download(MemorySegment target, long source) {
        if (target.isNative() && target.byteSize() > 0) {
            device.driver().copyToHost(target, source, stream);
            awaitTransfer(target);
            return;
        }
        device.staging().download(target, source, stream);
    }

    private void awaitTransfer(MemorySegment host) {
        try {
            synchronize();
        } finally {
            Reference.reachabilityFence(host);
        }
    }

    public void synchronize() {
        device.driver().synchronize(stream);
    }

    /** Close those that were made from this one first. With a stream of its own, it waits and reports any fault. */
    @Override
    public synchronized void close() {
        List.copyOf(allocations).forEach(this::free);
        spares.freeAll();
        List.copyOf(pinned).forEach(this::freePinned);
        if (parent != null) {
            synchronized (loans) {
                closed = true;
                release(() -> loans.retire(stream));
            }
            return;
        }
        closed = true;
        release(() -> loans.end(stream));
        try {
            // The memory pool returns freed memory to the system when a stream is synchronised.
            synchronize();
        } finally {
            release(() -> device.driver().destroyStream(stream));
        }
    }
}
