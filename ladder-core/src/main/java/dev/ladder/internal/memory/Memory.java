package dev.ladder.internal.memory;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Host memory as kernels see it. A heap segment is unwrapped to its array, because code that sees both heap and native
 * segments runs many times slower. An array gets a segment only on demand, because the first one is slow to make.
 */
public class Memory extends Region {
    public static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    private static final double[] NO_DOUBLES = {};
    private static final float[] NO_FLOATS = {};
    private static final int[] NO_INTS = {};

    /** Whether the elements lie in one of the arrays below, from {@link #start} on. The others are empty. */
    public final boolean inArray;

    public final double[] doubles;
    public final float[] floats;
    public final int[] ints;
    public final int start;

    /** For kernels, where not {@link #inArray}. All else calls {@link #segment()}. */
    @SuppressWarnings("NullAway.Init")
    public MemorySegment view;

    private final Part part;

    /** What memory is made of. A complex number is two parts. */
    public enum Part {
        DOUBLE(Double.BYTES),
        FLOAT(Float.BYTES),
        INT(Integer.BYTES),
        BYTE(Byte.BYTES);

        final int bytes;

        Part(int bytes) {
            this.bytes = bytes;
        }
    }

    /** Never started: a segment that this thread may use is not confined. */
    private static final class Stranger {
        static final Thread THREAD = new Thread(null, () -> {}, "ladder-probe", 0, false);
    }

    protected Memory(MemorySegment segment, Part part, @Nullable Region parent) {
        this(
                segment.isNative() ? NATIVE : segment.heapBase().orElseThrow(Memory::hiddenArray),
                segment.address(),
                segment.byteSize(),
                part,
                parent);
        if (segment.maxByteAlignment() < part.bytes) {
            throw new IllegalArgumentException("the segment is not aligned to " + part.bytes + " bytes: " + segment);
        }
        this.view = segment;
    }

    /** Views so many bytes, from a byte {@code address} on, of an array of doubles, floats or ints. */
    protected Memory(Object array, long address, long byteSize, Part part, @Nullable Region parent) {
        super(array, address, byteSize, parent);
        this.part = part;
        this.doubles = array instanceof double[] a && part == Part.DOUBLE ? a : NO_DOUBLES;
        this.floats = array instanceof float[] a && part == Part.FLOAT ? a : NO_FLOATS;
        this.ints = array instanceof int[] a && part == Part.INT ? a : NO_INTS;
        this.inArray = doubles.length + floats.length + ints.length > 0;
        this.start = inArray ? (int) (address / part.bytes) : 0;
    }

    public static Memory of(double[] array) {
        return new Memory(array, 0, (long) array.length * Double.BYTES, Part.DOUBLE, null);
    }

    public static Memory of(float[] array) {
        return new Memory(array, 0, (long) array.length * Float.BYTES, Part.FLOAT, null);
    }

    private static IllegalArgumentException hiddenArray() {
        return new IllegalArgumentException(
                "a read-only heap segment hides its array, so overlaps cannot be checked; wrap the array itself");
    }

    /** Returns the same bytes as a segment. */
    public MemorySegment segment() {
        if (view == null) {
            MemorySegment whole = switch (space()) {
                case double[] array -> MemorySegment.ofArray(array);
                case float[] array -> MemorySegment.ofArray(array);
                default -> MemorySegment.ofArray((int[]) space());
            };
            view = whole.asSlice(address(), byteSize());
        }
        return view;
    }

    /** Returns whether the elements start at index 0 of their array, which is all that the plain kernels handle. */
    public final boolean isPlain() {
        return (inArray && start == 0) || byteSize() == 0;
    }

    /** Reads a real number, or a part of a complex one, in either precision. Not for kernels. */
    public final double real(long index) {
        if (part == Part.FLOAT) {
            return inArray ? floats[start + (int) index] : view.getAtIndex(ValueLayout.JAVA_FLOAT, index);
        }
        return inArray ? doubles[start + (int) index] : view.getAtIndex(ValueLayout.JAVA_DOUBLE, index);
    }

    /** Writes what {@link #real} reads. */
    public final void setReal(long index, double value) {
        if (inArray && part == Part.FLOAT) {
            floats[start + (int) index] = (float) value;
        } else if (inArray) {
            doubles[start + (int) index] = value;
        } else if (part == Part.FLOAT) {
            view.setAtIndex(ValueLayout.JAVA_FLOAT, index, (float) value);
        } else {
            view.setAtIndex(ValueLayout.JAVA_DOUBLE, index, value);
        }
    }

    public final int integer(long index) {
        return inArray ? ints[start + (int) index] : view.getAtIndex(ValueLayout.JAVA_INT, index);
    }

    public final void setInteger(long index, int value) {
        if (inArray) {
            ints[start + (int) index] = value;
        } else {
            view.setAtIndex(ValueLayout.JAVA_INT, index, value);
        }
    }

    /** Sets every byte to zero. */
    public final void clear() {
        if (ints.length > 0) {
            Arrays.fill(ints, start, start + (int) (byteSize() / part.bytes), 0);
        } else {
            segment().fill((byte) 0);
        }
    }

    /** Copies {@code bytes} bytes between memories of one type. Offsets count bytes too. */
    public static void copy(Memory from, long fromOffset, Memory to, long toOffset, long bytes) {
        if (from.inArray && to.inArray) {
            int size = from.part.bytes;
            int fromIndex = from.start + (int) (fromOffset / size);
            System.arraycopy(
                    from.space(), fromIndex, to.space(), to.start + (int) (toOffset / size), (int) (bytes / size));
        } else {
            MemorySegment.copy(from.segment(), fromOffset, to.segment(), toOffset, bytes);
        }
    }

    /** Returns whether the calling thread may use this memory. */
    public final boolean isAccessible() {
        return view == null || view.isAccessibleBy(Thread.currentThread());
    }

    /** Returns whether other threads may use this memory. */
    public final boolean isShareable() {
        return view == null || inArray || view.isAccessibleBy(Stranger.THREAD);
    }

    @Override
    public final boolean isOpen() {
        return super.isOpen() && (view == null || inArray || view.scope().isAlive());
    }

    @Override
    public final boolean isWritable() {
        return view == null || !view.isReadOnly();
    }

    @Override
    public final void copyTo(MemorySegment target) {
        target.copyFrom(segment());
    }
}
