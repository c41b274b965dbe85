package dev.ladder.data;

import dev.ladder.internal.memory.Lattice;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a batch of vectors or matrices lies in a buffer. Entry (i, j) of a member is the element at
 *
 * <pre>offset + i * increment + j * leadingDimension + sum over batch axes k of position_k * stride_k</pre>
 *
 * <p>Members are numbered with axis 0 running fastest. Strides may be negative, and stride 0 shares one member over an
 * axis. Layouts are immutable.
 */
public final class Layout {
    private static final int FIRST_BATCH_AXIS = 2;

    private final long offset;
    /** Rows, columns, then the batch axes. */
    private final int[] extents;

    private final long[] strides;
    private final int count;
    private final long lowest;
    private final long highest;

    private Layout(long offset, int[] extents, long[] strides) {
        this.offset = offset;
        this.extents = extents;
        this.strides = strides;
        try {
            int members = 1;
            long low = offset;
            long high = offset;
            for (int axis = 0; axis < extents.length; axis++) {
                if (axis >= FIRST_BATCH_AXIS) {
                    members = Math.multiplyExact(members, extents[axis]);
                }
                long reach = Math.multiplyExact(Math.max(extents[axis] - 1, 0), strides[axis]);
                low = Math.addExact(low, Math.min(reach, 0));
                high = Math.addExact(high, Math.max(reach, 0));
            }
            count = members;
            lowest = low;
            highest = Math.incrementExact(high) - 1;
        } catch (ArithmeticException overflow) {
            throw new IllegalArgumentException("the strides or the batch count overflow in " + this, overflow);
        }
    }

    /** Returns one vector of adjacent elements. */
    public static Layout vector(int length) {
        return matrix(size("length", length), 1);
    }

    /** Returns one column-major matrix without padding. */
    public static Layout matrix(int rows, int columns) {
        return new Layout(0, new int[] {size("rows", rows), size("columns", columns)}, new long[] {1, rows});
    }

    /** Returns {@code count} vectors, one after another: entry i of member b is at {@code b * length + i}. */
    public static Layout strided(int length, int count) {
        return vector(length).batched(count, length);
    }

    /** Returns {@code count} vectors side by side: entry i of member b is at {@code i * count + b}. */
    public static Layout interleaved(int length, int count) {
        return vector(length).withIncrement(size("count", count)).batched(count, 1);
    }

    /**
     * Returns every line along one axis of a row-major array, whose last axis runs fastest. Members are numbered in
     * row-major order of the other axes.
     */
    public static Layout alongAxis(int axis, int... shape) {
        requireAxis(axis, shape);
        int length = size("the extent of axis " + axis, shape[axis]);
        int inner = lines(shape, axis + 1, shape.length);
        int outer = lines(shape, 0, axis);
        Layout line = vector(length).withIncrement(inner);
        Layout plane = axis == shape.length - 1 ? line : line.batched(inner, 1);
        return axis == 0 ? plane : plane.batched(outer, (long) inner * length);
    }

    /**
     * As {@link #alongAxis}, for the cells that are not ghosts. The shape is that of the whole array, which has so many
     * ghost cells at each end of each axis.
     */
    public static Layout interiorAlongAxis(int axis, int ghosts, int... shape) {
        int[] from = new int[shape.length];
        int[] to = new int[shape.length];
        for (int k = 0; k < shape.length; k++) {
            from[k] = size("ghosts", ghosts);
            to[k] = size("the extent of axis " + k, shape[k]) - ghosts;
            if (to[k] < ghosts) {
                throw new IllegalArgumentException("axis " + k + " of the shape " + Arrays.toString(shape)
                        + " has no room for " + ghosts + " ghost cells at each end; the shape includes them");
            }
        }
        return boxAlongAxis(axis, from, to, shape);
    }

    /**
     * As {@link #alongAxis}, for the cells whose index on each axis k is at least {@code from[k]} and below {@code
     * to[k]}. It suits ghost cells that differ between the axes or the ends.
     */
    public static Layout boxAlongAxis(int axis, int[] from, int[] to, int... shape) {
        requireAxis(axis, shape);
        boolean fits = from.length == shape.length && to.length == shape.length;
        for (int k = 0; fits && k < shape.length; k++) {
            fits = 0 <= from[k] && from[k] <= to[k] && to[k] <= shape[k];
        }
        if (!fits) {
            throw new IllegalArgumentException("the box from " + Arrays.toString(from) + " to " + Arrays.toString(to)
                    + " does not lie in the shape " + Arrays.toString(shape));
        }
        Layout box = vector(to[axis] - from[axis]);
        long stride = 1;
        for (int k = shape.length - 1; k >= 0; k--) {
            box = k == axis ? box.withIncrement(stride) : box.joined(to[k] - from[k], stride);
            if (shape[k] > 0 && stride > Long.MAX_VALUE / shape[k]) {
                throw new IllegalArgumentException("shape " + Arrays.toString(shape) + " has over 2^63 - 1 cells");
            }
            box = box.withOffset(box.offset + from[k] * stride);
            stride *= shape[k];
        }
        return box;
    }

    /** As {@link #batched}, but lengthens the slowest axis if the new one continues it. Kernels like long runs. */
    private Layout joined(int extent, long stride) {
        Layout more = batched(extent, stride);
        int last = extents.length - 1;
        if (batchAxes() == 0 || stride != extents[last] * strides[last]) {
            return more;
        }
        int[] longer = extents.clone();
        longer[last] *= extent;
        return new Layout(offset, longer, strides);
    }

    private static void requireAxis(int axis, int[] shape) {
        if (axis < 0 || axis >= shape.length) {
            throw new IllegalArgumentException("axis is " + axis + ", but the shape is " + Arrays.toString(shape));
        }
    }

    private static int lines(int[] shape, int from, int to) {
        long product = 1;
        for (int axis = from; axis < to; axis++) {
            product *= size("the extent of axis " + axis, shape[axis]);
            if (product > Integer.MAX_VALUE) {
                throw new IllegalArgumentException("shape " + Arrays.toString(shape) + " has over 2^31 - 1 lines");
            }
        }
        return (int) product;
    }

    private static int size(String name, int value) {
        if (value < 0) {
            throw new IllegalArgumentException(name + " is " + value + ", but must not be negative");
        }
        return value;
    }

    /** Returns this layout with entry (0, 0) of member 0 at {@code offset}. */
    public Layout withOffset(long offset) {
        return new Layout(offset, extents, strides);
    }

    /** Returns this layout with another distance between rows. The other strides stay as they are. */
    public Layout withIncrement(long increment) {
        return withStride(0, increment);
    }

    /** Returns this layout with another distance between columns. */
    public Layout withLeadingDimension(long leadingDimension) {
        return withStride(1, leadingDimension);
    }

    private Layout withStride(int axis, long stride) {
        long[] changed = strides.clone();
        changed[axis] = stride;
        return new Layout(offset, extents, changed);
    }

    /** Returns the same elements with the rows in reverse order, as a negative increment means in BLAS. */
    public Layout reversed() {
        return withOffset(offset + Math.max(rows() - 1, 0) * increment()).withIncrement(-increment());
    }

    /** Returns this layout repeated {@code extent} times, {@code stride} elements apart, on a new slowest axis. */
    public Layout batched(int extent, long stride) {
        int[] moreExtents = Arrays.copyOf(extents, extents.length + 1);
        long[] moreStrides = Arrays.copyOf(strides, strides.length + 1);
        moreExtents[extents.length] = size("the batch extent", extent);
        moreStrides[strides.length] = stride;
        return new Layout(offset, moreExtents, moreStrides);
    }

    /** Returns the number of rows of a member: a vector's length. */
    public int rows() {
        return extents[0];
    }

    /** Returns the number of columns of a member: 1 for a vector. */
    public int columns() {
        return extents[1];
    }

    /** Returns the number of members: the product of the batch extents. */
    public int count() {
        return count;
    }

    /** Returns the position of entry (0, 0) of member 0. */
    public long offset() {
        return offset;
    }

    /** Returns the position of entry (0, 0) of a member. */
    public long offset(int member) {
        int rest = Objects.checkIndex(member, count);
        long position = offset;
        int last = extents.length - 1;
        for (int axis = FIRST_BATCH_AXIS; axis < last; axis++) {
            position += (rest % extents[axis]) * strides[axis];
            rest /= extents[axis];
        }
        return position + rest * strides[last];
    }

    /** Returns the distance between rows. */
    public long increment() {
        return strides[0];
    }

    /** Returns the distance between columns. */
    public long leadingDimension() {
        return strides[1];
    }

    /** Returns the number of batch axes. */
    public int batchAxes() {
        return extents.length - FIRST_BATCH_AXIS;
    }

    /** Returns the number of positions on a batch axis. */
    public int batchExtent(int axis) {
        return extents[FIRST_BATCH_AXIS + Objects.checkIndex(axis, batchAxes())];
    }

    /** Returns the distance between positions on a batch axis. */
    public long batchStride(int axis) {
        return strides[FIRST_BATCH_AXIS + Objects.checkIndex(axis, batchAxes())];
    }

    /** Returns whether there are no rows, no columns or no members. */
    public boolean isEmpty() {
        return rows() == 0 || columns() == 0 || count == 0;
    }

    /** Returns the length of the shortest buffer that holds every entry. */
    public long requiredLength() {
        return isEmpty() ? 0 : highest + 1;
    }

    long lowest() {
        return lowest;
    }

    /** The entries' byte positions, counted from the lowest. */
    Lattice lattice(int elementBytes) {
        return new Lattice(extents, strides, elementBytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Layout that
                && offset == that.offset
                && Arrays.equals(extents, that.extents)
                && Arrays.equals(strides, that.strides);
    }

    @Override
    public int hashCode() {
        return Objects.hash(offset, Arrays.hashCode(extents), Arrays.hashCode(strides));
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("Layout[" + rows() + " x " + columns() + ", offset " + offset
                + ", increment " + increment() + ", leading dimension " + leadingDimension());
        for (int axis = 0; axis < batchAxes(); axis++) {
            text.append(", ").append(batchExtent(axis)).append(" at stride ").append(batchStride(axis));
        }
        return text.append(']').toString();
    }
}
