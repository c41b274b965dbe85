package dev.ladder.internal.front;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.cpu.CpuBackend;
import dev.ladder.internal.memory.Memory;
import java.lang.foreign.Arena;
import org.jspecify.annotations.Nullable;

/** Packed copies of operands in a back end's memory, which are freed together. */
public final class Copies implements AutoCloseable {
    private final Backend backend;
    private final Recycler memory;

    public Copies(Backend backend) {
        this(backend, new Recycler());
    }

    /** These copies are freed with the recycler. */
    public Copies(Backend backend, Recycler memory) {
        this.backend = backend;
        this.memory = memory;
    }

    /** Returns whether the entries are all one number. Such an operand may lie on the host whatever the back end. */
    public static boolean isConstant(Operand<?> operand) {
        return operand.layout().increment() == 0 && operand.layout().columns() == 1 && isShared(operand);
    }

    /** Requires an operand that the back end can read, or that {@link #copy} brings to it. */
    public static void requireReadable(Backend backend, String name, Operand<?> operand) {
        if (isConstant(operand) && operand.buffer(0) instanceof Memory memory && memory.inArray) {
            memory.requireOpen(name);
        } else {
            Arguments.readable(backend, name, operand);
        }
    }

    /** Copies as the back end does, but also from a constant on the host. */
    public static <T> void copy(Backend backend, Operand<T> from, Operand<T> to) {
        if (from.isEmpty()) {
            return;
        }
        if (backend instanceof CpuBackend || from.buffer(0).isOnDevice()) {
            backend.copy(from, to, false);
            return;
        }
        try (Buffer<T> number = backend.copyOf(from.buffer(0).slice(from.offset(0), 1))) {
            backend.copy(number.as(from.layout().withOffset(0)), to, false);
        }
    }

    /** Returns a copy without padding. Members that lie side by side still do, and those that are one stay one. */
    public <T> Operand<T> of(Operand<T> source) {
        return padded(source, 0, source.layout().rows());
    }

    /** As {@link #of}, for members of more rows, which are zeros but for the source's from row {@code above} on. */
    public <T> Operand<T> padded(Operand<T> source, int above, int rows) {
        Layout layout = source.layout();
        Layout member = Layout.matrix(rows, layout.columns());
        int count = source.count();
        if (count > 1 && isShared(source)) {
            return padded(member(source, 0), above, rows).buffer(0).as(member.batched(count, 0));
        }
        Layout whole = count > 1 && layout.batchAxes() > 0 && layout.batchStride(0) == 1
                ? member.withIncrement(count)
                        .withLeadingDimension((long) rows * count)
                        .batched(count, 1)
                : member.batched(count, member.requiredLength());
        Operand<T> copy = rows == layout.rows() ? room(source.type(), whole) : zeros(source.type(), whole);
        long step = whole.increment();
        copy(
                backend,
                source,
                view(copy, above * step, layout.rows(), step, layout.columns(), whole.leadingDimension()));
        return copy;
    }

    /** Returns a copy whose members are column-major, one after another. */
    public <T> Operand<T> oneAfterAnother(Operand<T> source) {
        Layout member = packed(source.layout());
        Operand<T> copy = room(source.type(), member.batched(source.count(), member.requiredLength()));
        copy(backend, source, copy);
        return copy;
    }

    /** Returns zeros whose members are column-major, one after another. */
    public <T> Operand<T> zeros(ElementType<T> type, int rows, int columns, int count) {
        return zeros(type, Layout.matrix(rows, columns).batched(count, (long) rows * columns));
    }

    private <T> Operand<T> zeros(ElementType<T> type, Layout layout) {
        return spareOrNew(memory.reuseCleared(type, layout.requiredLength()), type, layout);
    }

    private <T> Operand<T> spareOrNew(@Nullable Buffer<T> spare, ElementType<T> type, Layout layout) {
        return (spare == null ? memory.own(allocate(backend, type, layout.requiredLength())) : spare).as(layout);
    }

    /** Returns zeros, in native memory if they are for the host and too many for an array. */
    static <T> Buffer<T> allocate(Backend backend, ElementType<T> type, long length) {
        return length <= Memory.MAX_ARRAY_LENGTH / type.parts() || !(backend instanceof CpuBackend)
                ? backend.allocate(type, length)
                : Buffer.wrap(type, Arena.ofAuto().allocate(length * type.bytes(), type.bytes()));
    }

    /** Returns room that holds anything. */
    private <T> Operand<T> room(ElementType<T> type, Layout layout) {
        return spareOrNew(memory.reuse(type, layout.requiredLength()), type, layout);
    }

    /** Returns the entries in host memory. */
    public <T> Operand<T> onHost(Operand<T> source) {
        if (!source.buffer(0).isOnDevice()) {
            return source;
        }
        Operand<T> packed = oneAfterAnother(source);
        Buffer<T> buffer = packed.buffer(0);
        ElementType<T> type = source.type();
        return (type.isSinglePrecision()
                        ? Buffer.wrap(type, buffer.toFloatArray())
                        : Buffer.wrap(type, buffer.toDoubleArray()))
                .as(packed.layout());
    }

    /** Returns a view of one member. */
    public static <T> Operand<T> member(Operand<T> operand, int member) {
        return operand.buffer(member)
                .as(firstRows(operand.layout(), operand.layout().rows()).withOffset(operand.offset(member)));
    }

    /** Returns a view of row 0 of every member. */
    static <T> Operand<T> firstRow(Operand<T> operand) {
        return view(operand, firstRows(operand.layout(), 1));
    }

    /** Returns a view of the same members, of which the first has another layout. */
    public static <T> Operand<T> view(Operand<T> operand, Layout first) {
        Layout whole = operand.layout();
        Layout layout = first;
        for (int axis = 0; axis < whole.batchAxes(); axis++) {
            layout = layout.batched(whole.batchExtent(axis), whole.batchStride(axis));
        }
        return operand.buffers().size() == 1
                ? operand.buffer(0).as(layout)
                : Operand.of(operand.type(), operand.buffers(), layout);
    }

    /** Returns a view of each member as a matrix with other steps, which starts {@code skipped} elements further on. */
    public static <T> Operand<T> view(
            Operand<T> operand, long skipped, int rows, long rowStep, int columns, long columnStep) {
        return view(
                operand,
                Layout.matrix(rows, columns)
                        .withIncrement(rowStep)
                        .withLeadingDimension(columnStep)
                        .withOffset(operand.layout().offset() + skipped));
    }

    private static Layout firstRows(Layout layout, int rows) {
        return Layout.matrix(rows, layout.columns())
                .withIncrement(layout.increment())
                .withLeadingDimension(layout.leadingDimension())
                .withOffset(layout.offset());
    }

    private static Layout packed(Layout layout) {
        return Layout.matrix(layout.rows(), layout.columns());
    }

    private static boolean isShared(Operand<?> operand) {
        Layout layout = operand.layout();
        for (int axis = 0; axis < layout.batchAxes(); axis++) {
            if (layout.batchExtent(axis) > 1 && layout.batchStride(axis) != 0) {
                return false;
            }
        }
        return operand.buffers().size() == 1;
    }

    @Override
    public void close() {
        memory.close();
    }
}
