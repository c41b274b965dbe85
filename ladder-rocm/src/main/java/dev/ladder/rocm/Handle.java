package dev.ladder.rocm;

import dev.ladder.Context;
import dev.ladder.internal.backend.Backend;
import dev.ladder.rocm.internal.log.Journal;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The first argument of every routine: a context, a stream and a pointer mode. One handle serves {@link RocSolver},
 * {@link HipSparse} and {@link HipBlas}. An output argument is an array whose first element is set.
 *
 * <p>A handle is not thread-safe. Give each thread its own; they may share a context.
 */
public final class Handle implements AutoCloseable {
    private static final long NO_QUERY = -1;

    private final Context context;
    private final Map<Library, Journal> journals = new EnumMap<>(Library.class);
    private Queue queue;
    private PointerMode pointerMode = PointerMode.HOST;
    private long queriedBytes = NO_QUERY;
    private String lastError = "";
    private boolean closed;

    private Handle(Context context) {
        this.context = context;
        this.queue = new Queue(context, Queue.streamOf(context));
    }

    /**
     * Returns a handle in host pointer mode, on the context's own stream. The context stays the caller's to close. The
     * variables {@code ROCBLAS_LAYER} and {@code ROCSPARSE_LAYER} switch on this handle's own logs.
     *
     * @throws IllegalArgumentException if a log's variable has a bad value or names a file that cannot be written
     */
    public static Handle create(Context context) {
        Backend.of(context).requireOpen();
        Handle handle = new Handle(context);
        try {
            Journal.ofHandle("ROCBLAS").ifPresent(journal -> handle.journals.put(Library.HIPBLAS, journal));
            Journal.ofHandle("ROCSPARSE").ifPresent(journal -> handle.journals.put(Library.HIPSPARSE, journal));
        } catch (IllegalArgumentException e) {
            handle.close();
            throw e;
        }
        return handle;
    }

    /**
     * Orders later calls on a {@code CUstream}, which must live until it is replaced or the handle is closed. 0 is the
     * default stream, and the only one on a CPU. A buffer's copies and its release are ordered with the calls that
     * were given it, on whichever stream.
     */
    public static Status setStream(@Nullable Handle handle, long stream) {
        if (handle == null || !handle.isOpen()) {
            return Status.INVALID_HANDLE;
        }
        if (stream == Queue.streamOf(handle.queue.context())) {
            return Status.SUCCESS;
        }
        if (!handle.queue.isOnGpu()) {
            return handle.fail(Status.INVALID_VALUE, "stream is " + stream + ", but a CPU has only stream 0");
        }
        handle.queue.close();
        handle.queue = new Queue(handle.context, stream);
        return Status.SUCCESS;
    }

    /** Gets the {@code CUstream} on which calls are ordered, or 0 on a CPU. */
    public static Status getStream(@Nullable Handle handle, long @Nullable [] stream) {
        if (handle == null || !handle.isOpen()) {
            return Status.INVALID_HANDLE;
        }
        return handle.output("stream", stream, Queue.streamOf(handle.queue.context()));
    }

    /** Sets where the rotations find their coefficients. */
    public static Status setPointerMode(@Nullable Handle handle, @Nullable PointerMode mode) {
        if (handle == null || !handle.isOpen()) {
            return Status.INVALID_HANDLE;
        }
        if (mode == null) {
            return handle.fail(Status.INVALID_VALUE, "mode is null");
        }
        handle.pointerMode = mode;
        return Status.SUCCESS;
    }

    /** Gets the pointer mode. */
    public static Status getPointerMode(@Nullable Handle handle, PointerMode @Nullable [] mode) {
        if (handle == null || !handle.isOpen()) {
            return Status.INVALID_HANDLE;
        }
        if (mode == null || mode.length == 0) {
            return handle.fail(Status.INVALID_POINTER, "mode is null or empty");
        }
        mode[0] = handle.pointerMode;
        return Status.SUCCESS;
    }

    /**
     * Starts a size query. Until it stops, routines check their sizes, compute nothing, and return {@link
     * Status#SIZE_INCREASED} or {@link Status#SIZE_UNCHANGED}. Their arrays may be null; if all are, the scalar type is
     * unknown and the answer holds for every type.
     */
    public static Status startDeviceMemorySizeQuery(@Nullable Handle handle) {
        if (handle == null || !handle.isOpen()) {
            return Status.INVALID_HANDLE;
        }
        if (handle.isInSizeQuery()) {
            return handle.fail(Status.SIZE_QUERY_MISMATCH, "a size query has already started");
        }
        handle.queriedBytes = 0;
        return Status.SUCCESS;
    }

    /** Stops a size query, and gets a bound on the bytes of work space that any one of its calls takes. */
    public static Status stopDeviceMemorySizeQuery(@Nullable Handle handle, long @Nullable [] bytes) {
        if (handle == null || !handle.isOpen()) {
            return Status.INVALID_HANDLE;
        }
        if (!handle.isInSizeQuery()) {
            return handle.fail(Status.SIZE_QUERY_MISMATCH, "no size query has started");
        }
        Status status = handle.output("bytes", bytes, handle.queriedBytes);
        if (status == Status.SUCCESS) {
            handle.queriedBytes = NO_QUERY;
        }
        return status;
    }

    /** Returns the cause of this handle's latest failed call, for people, or an empty string if none has failed. */
    public String lastError() {
        return lastError;
    }

    /** Frees the handle's work space and writes its own profiles. Closing again does nothing. */
    @Override
    public void close() {
        closed = true;
        queue.close();
        journals.values().forEach(Journal::close);
        journals.clear();
    }

    boolean isOpen() {
        return !closed && queue.isOpen();
    }

    Queue queue() {
        return queue;
    }

    PointerMode pointerMode() {
        return pointerMode;
    }

    @Nullable
    Journal journal(Library library) {
        return journals.get(library);
    }

    boolean isInSizeQuery() {
        return queriedBytes != NO_QUERY;
    }

    Status reportWorkspace(long bytes) {
        if (bytes <= queriedBytes) {
            return Status.SIZE_UNCHANGED;
        }
        queriedBytes = bytes;
        return Status.SIZE_INCREASED;
    }

    Status output(String name, long @Nullable [] output, long value) {
        if (output == null || output.length == 0) {
            return fail(Status.INVALID_POINTER, name + " is null or empty");
        }
        output[0] = value;
        return Status.SUCCESS;
    }

    Status fail(Status status, String cause) {
        lastError = cause;
        return status;
    }
}
