package dev.ladder.rocm;

import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.rocm.internal.log.Description;
import dev.ladder.rocm.internal.log.Journal;
import dev.ladder.rocm.internal.log.Trace;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One call of a routine. This class holds the order that all share: log, handle, sizes, size query, pointers, quick
 * return, work. A subclass fills in each stage, and throws a {@link Refusal} before it writes anything.
 */
abstract class Call<T> {
    static final List<ElementType<?>> REAL_TYPES = List.of(ElementType.FLOAT32, ElementType.FLOAT64);
    static final List<ElementType<?>> ALL_TYPES =
            List.of(ElementType.FLOAT32, ElementType.FLOAT64, ElementType.COMPLEX64, ElementType.COMPLEX128);
    private static final int WORKSPACE_ALIGNMENT = 64;

    private final Library library;
    private @Nullable Trace trace;

    Call(Library library) {
        this.library = library;
    }

    /** Returns the routine's name as the bench client knows it. */
    abstract String name();

    /** Returns the arrays of scalars. The first that is not null gives the call its type. */
    abstract List<Array<T>> scalars();

    List<ElementType<?>> types() {
        return ALL_TYPES;
    }

    abstract void describe(Description description);

    abstract void checkSizes();

    abstract boolean isEmpty();

    /** Returns a bound on the work space of a call that is not empty. */
    abstract long workspaceBytes(Handle handle, ElementType<?> type);

    abstract void checkPointers(Handle handle);

    /** Does what little an empty problem needs. */
    void returnQuickly(Handle handle) {}

    abstract void run(Handle handle, ElementType<T> type);

    /** Returns where the work runs. */
    Queue queue(Handle handle) {
        return handle.queue();
    }

    final Status on(@Nullable Handle handle) {
        Journal own = handle == null ? null : handle.journal(library);
        if (!Trace.isWanted(own)) {
            return guarded(handle, this::inOrder);
        }
        Description description = new Description(library.prefix, name(), knownType());
        describe(description);
        Context context =
                handle != null && queue(handle).isOpen() ? queue(handle).context() : null;
        try (Trace opened = Trace.open(description, own, context)) {
            trace = opened;
            return guarded(handle, this::inOrder);
        }
    }

    /** Checks the handle, runs the stages, and turns what they throw into a status. */
    final Status guarded(@Nullable Handle handle, Function<Handle, Status> stages) {
        if (handle == null || !handle.isOpen()) {
            return Status.INVALID_HANDLE;
        }
        try {
            return stages.apply(handle);
        } catch (RuntimeException | OutOfMemoryError failure) {
            Status status = switch (failure) {
                case Refusal refusal -> refusal.status;
                case IllegalArgumentException _ -> Status.INVALID_VALUE;
                case UnsupportedOperationException _ -> Status.NOT_IMPLEMENTED;
                case OutOfMemoryError _ -> Status.MEMORY_ERROR;
                default -> Status.INTERNAL_ERROR;
            };
            String cause = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
            return handle.fail(status, name() + ": " + cause);
        }
    }

    private Status inOrder(Handle handle) {
        checkSizes();
        if (handle.isInSizeQuery()) {
            return handle.reportWorkspace(isEmpty() ? 0 : workspaceBound(handle));
        }
        checkPointers(handle);
        if (isEmpty()) {
            returnQuickly(handle);
            return Status.SUCCESS;
        }
        run(handle, scalarType());
        return Status.SUCCESS;
    }

    private long workspaceBound(Handle handle) {
        long bytes = 0;
        for (ElementType<?> type : knownType() == null ? types() : List.of(scalarType())) {
            bytes = Math.max(bytes, workspaceBytes(handle, type));
        }
        return roundUp(bytes, WORKSPACE_ALIGNMENT);
    }

    static long roundUp(long bytes, int alignment) {
        return Math.ceilDiv(bytes, alignment) * alignment;
    }

    final @Nullable ElementType<T> knownType() {
        for (Array<T> array : scalars()) {
            ElementType<T> type = array.type();
            if (type != null) {
                return type;
            }
        }
        return null;
    }

    ElementType<T> scalarType() {
        ElementType<T> type = knownType();
        if (type == null) {
            throw badSize("every list of buffers is empty");
        }
        if (!types().contains(type)) {
            throw new Refusal(Status.INVALID_VALUE, "the buffers hold " + type + ", but must hold one of " + types());
        }
        return type;
    }

    /** Runs a part of the work under a name of its own in the logs. */
    final void step(String name, Runnable work) {
        if (trace == null) {
            work.run();
        } else {
            trace.step(name, work);
        }
    }

    final void atLeast(String name, long size, long least) {
        if (size < least) {
            throw badSize(name + " is " + size + ", but must be at least " + least);
        }
    }

    final Refusal badSize(@Nullable String cause) {
        return new Refusal(library.badSize, cause);
    }

    /** Returns {@code count} members of an array, after checking its type, back end and length. */
    final <E> Operand<E> operand(Queue queue, Array<E> array, ElementType<?> type, Layout member, int count) {
        List<Buffer<E>> members = array.members();
        if (members != null && members.size() < count) {
            throw badSize(array.name() + " lists " + members.size() + " buffers, but batchCount is " + count);
        }
        List<Buffer<E>> buffers =
                members == null ? List.of(Objects.requireNonNull(array.buffer())) : members.subList(0, count);
        Backend backend = Backend.of(queue.context());
        for (Buffer<E> buffer : buffers) {
            Arguments.type(array.name(), buffer.type(), type);
            requireUsable(backend, array.name(), buffer);
        }
        Buffer<E> first = buffers.getFirst();
        try {
            return members == null
                    ? first.as(count == 1 ? member : member.batched(count, array.stride()))
                    : queue.batch(array.name(), first.type(), buffers, member);
        } catch (IllegalArgumentException outOfBounds) {
            throw badSize(array.name() + ": " + outOfBounds.getMessage());
        }
    }

    /** Returns the first {@code length} elements of an array, after the same checks. */
    final <E> Buffer<E> prefix(Queue queue, Array<E> array, ElementType<?> type, long length) {
        Buffer<E> buffer = Objects.requireNonNull(array.buffer());
        Arguments.type(array.name(), buffer.type(), type);
        requireUsable(Backend.of(queue.context()), array.name(), buffer);
        if (buffer.length() < length) {
            throw badSize(array.name() + " has " + buffer.length() + " elements, but needs " + length);
        }
        return buffer.length() == length ? buffer : buffer.slice(0, length);
    }

    /** Sets the first {@code length} elements to zero, after the same checks. */
    final void clear(Queue queue, Array<Int32> array, long length) {
        Buffer<Int32> buffer = prefix(queue, array, ElementType.INT32, length);
        Arguments.writable(Backend.of(queue.context()), array.name(), buffer);
        buffer.copyFrom(Buffer.wrap(new int[(int) length]));
    }

    private static void requireUsable(Backend backend, String name, Buffer<?> buffer) {
        try {
            Arguments.readable(backend, name, buffer);
        } catch (IllegalStateException closed) {
            throw new Refusal(Status.INVALID_POINTER, closed.getMessage());
        }
    }
}
