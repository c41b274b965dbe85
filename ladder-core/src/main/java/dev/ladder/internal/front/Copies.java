package dev.ladder.internal.front;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.cpu.CpuBackend;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.transfer.MemberCopy;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.memory.NestedArray;
import dev.ladder.internal.memory.Region;
import java.lang.foreign.Arena;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Packed copies of operands in a back end's memory, which are freed together. */
public final class Copies implements AutoCloseable {
    /** In elements, for a GPU's wide loads. */
    private static final int PLANE_ALIGNMENT = 32;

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
        return operand.layout().increment() == 0 && operand.layout().columns() == 1 && Operands.isShared(operand);
    }

    /** Returns whether the kernels can take a checked operand where it lies. */
    public static boolean isReachable(Backend backend, Operand<?> operand) {
        return operand.buffers().size() != 1 || backend.canUse((Region) operand.buffer(0));
    }

    public static boolean areReachable(Backend backend, List<? extends Operand<?>> operands) {
        for (int k = 0; k < operands.size(); k++) {
            if (!isReachable(backend, operands.get(k))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isNested(Operand<?> operand) {
        return operand.buffers().size() == 1 && operand.buffer(0) instanceof Region region && region.isNested();
    }

    /** Requires an operand that the back end can read, or that {@link #copy} brings to it. */
    public static void requireReadable(Backend backend, String name, Operand<?> operand) {
        if (isNested(operand)) {
            ((NestedArray) operand.buffer(0)).requireCurrent(name);
        } else if (isConstant(operand) && operand.buffer(0) instanceof Memory memory && memory.inArray) {
            memory.requireOpen(name);
        } else {
            Arguments.readable(backend, name, operand);
        }
    }

    /** Requires an operand that the back end or a {@link Portion} can write. */
    public static void requireWritable(Backend backend, String name, Operand<?> operand) {
        if (isNested(operand)) {
            requireReadable(backend, name, operand);
            Arguments.distinct(name, operand);
        } else {
            Arguments.writable(backend, name, operand);
        }
    }

    /** Copies as the back end does, but also from nested arrays, and to a GPU from a constant on the host. */
    private <T> void copy(Operand<T> from, Operand<T> to) {
        if (from.isEmpty()) {
            return;
        }
        if (isReachable(backend, from)) {
            backend.copy(from, to, false);
        } else if (backend instanceof CpuBackend) {
            MemberCopy.load(from, 0, to);
        } else {
            Operand<T> packed = isConstant(from)
                    ? from.buffer(0).slice(from.offset(0), 1).as(from.layout().withOffset(0))
                    : new Copies(new CpuBackend(1, false)).of(from);
            try (Buffer<T> uploaded = backend.copyOf(packed.buffer(0))) {
                backend.copy(uploaded.as(packed.layout()), to, false);
            }
        }
    }

    /** Returns a copy without padding. Members that lie side by side still do, and those that are one stay one. */
    public <T> Operand<T> of(Operand<T> source) {
        return padded(source, 0, source.layout().rows());
    }

    /** As {@link #of}, for members of more rows, which are zeros but for the source's from row {@code above} on. */
    public <T> Operand<T> padded(Operand<T> source, int above, int rows) {
        Layout layout = source.layout();
        int count = source.count();
        if (count > 1 && Operands.isShared(source)) {
            return padded(member(source, 0), above, rows)
                    .buffer(0)
                    .as(Layout.matrix(rows, layout.columns()).batched(count, 0));
        }
        Layout whole = packedLike(source, rows, count);
        Operand<T> copy = rows == layout.rows() ? room(source.type(), whole) : zeros(source.type(), whole);
        long step = whole.increment();
        copy(source, view(copy, above * step, layout.rows(), step, layout.columns(), whole.leadingDimension()));
        return copy;
    }

    /** Returns a layout without padding for so many rows and members, which lie side by side if the operand's do. */
    static Layout packedLike(Operand<?> operand, int rows, int count) {
        Layout layout = operand.layout();
        Layout member = Layout.matrix(rows, layout.columns());
        return count > 1 && liesSideBySide(layout)
                ? member.withIncrement(count)
                        .withLeadingDimension((long) rows * count)
                        .batched(count, 1)
                : member.batched(count, member.requiredLength());
    }

    /** Returns room whose columns are aligned planes of all members, which lie side by side if the operand's do. */
    public <T> Operand<T> planesLike(Operand<T> operand, int rows, int columns, int count) {
        long plane = Math.ceilDiv((long) rows * count, PLANE_ALIGNMENT) * PLANE_ALIGNMENT;
        Layout member = Layout.matrix(rows, columns).withLeadingDimension(plane);
        return room(
                operand.type(),
                count > 1 && liesSideBySide(operand.layout())
                        ? member.withIncrement(count).batched(count, 1)
                        : member.batched(count, rows));
    }

    private static boolean liesSideBySide(Layout layout) {
        return layout.batchAxes() > 0 && layout.batchStride(0) == 1;
    }

    /** Returns a copy whose members are column-major, one after another. */
    public <T> Operand<T> oneAfterAnother(Operand<T> source) {
        Layout member = packed(source.layout());
        Operand<T> copy = room(source.type(), member.batched(source.count(), member.requiredLength()));
        copy(source, copy);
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
    <T> Operand<T> room(ElementType<T> type, Layout layout) {
        return spareOrNew(memory.reuse(type, layout.requiredLength()), type, layout);
    }

    /** Returns the entries in host memory. */
    public <T> Operand<T> onHost(Operand<T> source) {
        return source.buffer(0).isOnDevice() ? downloaded(oneAfterAnother(source)) : source;
    }

    /** Returns one of these copies in host memory, with the same layout. */
    static <T> Operand<T> downloaded(Operand<T> copy) {
        Buffer<T> buffer = copy.buffer(0);
        if (!buffer.isOnDevice()) {
            return copy;
        }
        Buffer<T> host = allocate(new CpuBackend(1, false), copy.type(), buffer.length());
        host.copyFrom(buffer);
        return host.as(copy.layout());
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

    @Override
    public void close() {
        memory.close();
    }
}
