package dev.ladder.data;

import dev.ladder.internal.memory.Footprint;
import dev.ladder.internal.memory.NestedArray;
import dev.ladder.internal.memory.Region;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A batch of vectors or matrices: a layout in one buffer, or in each of a list of buffers. An operand is an immutable
 * view whose bounds are checked once, so make it once and use it for many calls.
 *
 * @param <T> the element type
 */
public final class Operand<T> {
    private final ElementType<T> type;
    private final List<Buffer<T>> buffers;
    private final Layout layout;
    private final int count;
    private @Nullable Footprint footprint;

    private Operand(ElementType<T> type, List<Buffer<T>> buffers, Layout layout) {
        if (!layout.isEmpty() && layout.lowest() < 0) {
            throw new IllegalArgumentException(layout + " reaches position " + layout.lowest() + ", before its buffer");
        }
        for (int i = 0; i < buffers.size(); i++) {
            Buffer<T> buffer = buffers.get(i);
            if (!buffer.type().equals(type)) {
                throw new IllegalArgumentException("buffer " + i + " holds " + buffer.type() + ", not " + type);
            }
            if (buffers.size() > 1 && buffer instanceof Region region && region.isNested()) {
                throw new IllegalArgumentException(
                        "buffer " + i + " lies in nested arrays, so it cannot be one of a list");
            }
            if (buffer.length() < layout.requiredLength()) {
                throw new IllegalArgumentException((buffers.size() == 1 ? "the buffer" : "buffer " + i) + " has "
                        + buffer.length() + " elements, but " + layout + " needs " + layout.requiredLength()
                        + remedy(buffer.length(), layout));
            }
        }
        this.type = type;
        this.buffers = buffers;
        this.layout = layout;
        this.count = buffers.size() * layout.count();
    }

    /** Guesses what a short buffer was meant as. */
    private static String remedy(long length, Layout layout) {
        if (length == 1 && layout.rows() > 1) {
            return "; for a constant, see Operand.constant";
        }
        return layout.count() > 1 && length == (long) layout.rows() * layout.columns()
                ? "; to share one member among all, give it without batch axes and add batched(" + layout.count()
                        + ", 0)"
                : "";
    }

    /** Returns the members that {@code layout} places in {@code buffer}. */
    public static <T> Operand<T> of(Buffer<T> buffer, Layout layout) {
        return new Operand<>(buffer.type(), List.of(buffer), layout);
    }

    /** Returns a pointer-array batch: member b lies in {@code members.get(b)}, under a layout without batch axes. */
    public static <T> Operand<T> of(ElementType<T> type, List<Buffer<T>> members, Layout layout) {
        if (layout.batchAxes() != 0) {
            throw new IllegalArgumentException("a list of buffers takes a layout without batch axes, not " + layout);
        }
        return new Operand<>(type, List.copyOf(members), layout);
    }

    /**
     * Returns a vector whose entries are all one number, rounded to the type. As a diagonal of a banded matrix it suits
     * any context, serves every member of a batch, and needs no closing.
     */
    public static <T extends Scalar> Operand<T> constant(ElementType<T> type, int length, double value) {
        return constant(type, length, value, 0);
    }

    /** As {@link #constant(ElementType, int, double)}, with an imaginary part, which must be 0 for a real type. */
    public static <T extends Scalar> Operand<T> constant(
            ElementType<T> type, int length, double real, double imaginary) {
        HostBuffer<T> number = HostBuffer.zeros(type, 1);
        number.setReal(0, real);
        if (type.isComplex()) {
            number.setReal(1, imaginary);
        } else if (imaginary != 0) {
            throw new IllegalArgumentException("imaginary is " + imaginary + ", but " + type + " is real");
        }
        return number.as(Layout.vector(length).withIncrement(0));
    }

    /** Returns the element type. */
    public ElementType<T> type() {
        return type;
    }

    /** Returns the layout within each buffer. */
    public Layout layout() {
        return layout;
    }

    /** Returns the one buffer, or the buffers of a pointer-array batch. */
    public List<Buffer<T>> buffers() {
        return buffers;
    }

    /** Returns the number of members. */
    public int count() {
        return count;
    }

    /** Returns the buffer that holds a member. */
    public Buffer<T> buffer(int member) {
        return buffers.get(buffers.size() == 1 ? 0 : member);
    }

    /** Returns the position of a member's entry (0, 0) in its buffer. */
    public long offset(int member) {
        return buffers.size() == 1 ? layout.offset(member) : layout.offset();
    }

    /** Returns whether there are no entries. */
    public boolean isEmpty() {
        return count == 0 || layout.isEmpty();
    }

    /** Returns whether two entries lie at one place. Such an operand can be read but not written. */
    public boolean overlapsItself() {
        return !isEmpty() && footprint().overlapsItself();
    }

    /**
     * Returns whether an entry shares memory with an entry of {@code other}. Interleaved operands do not. A {@link
     * Grid} overlaps whatever reaches one of its rows other than through the same outer array.
     */
    public boolean overlaps(Operand<?> other) {
        if (isEmpty() || other.isEmpty()) {
            return false;
        }
        if (sharesRowWith(other) || other.sharesRowWith(this)) {
            return true;
        }
        if (buffers.size() == 1 && other.buffers.size() == 1 && !region(0).intersects(other.region(0))) {
            return false;
        }
        return footprint().overlaps(other.footprint());
    }

    private boolean sharesRowWith(Operand<?> other) {
        for (int i = 0; region(0).isNested() && i < other.buffers.size(); i++) {
            if (((NestedArray) region(0)).sharesRowWith(other.region(i))) {
                return true;
            }
        }
        return false;
    }

    private Region region(int index) {
        return Region.of("the buffer", buffers.get(index));
    }

    // A footprint is immutable, so a race only computes it twice.
    private Footprint footprint() {
        Footprint known = footprint;
        if (known == null) {
            Region[] regions = new Region[buffers.size()];
            for (int i = 0; i < regions.length; i++) {
                regions[i] = region(i);
            }
            known = new Footprint(regions, layout.lowest() * type.bytes(), layout.lattice(type.bytes()));
            footprint = known;
        }
        return known;
    }

    @Override
    public String toString() {
        return type + " " + layout + (buffers.size() == 1 ? "" : " in each of " + buffers.size() + " buffers");
    }
}
