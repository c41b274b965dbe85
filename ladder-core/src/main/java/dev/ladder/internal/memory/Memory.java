package dev.ladder.internal.memory;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/**
 * Host memory as kernels see it. A heap segment is unwrapped to its array, because code that sees both heap and native
 * segments runs many times slower.
 */
public class Memory extends Region {
    public static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    private static final double[] NO_DOUBLES = {};
    private static final float[] NO_FLOATS = {};
    /** Never started: a segment that this thread may use is not confined. */
    private static final Thread STRANGER = new Thread(null, () -> {}, "ladder-probe", 0, false);

    public final MemorySegment segment;
    /** Whether the elements lie in one of the arrays below, from {@link #start} on. The other is empty. */
    public final boolean inArray;

    public final double[] doubles;
    public final float[] floats;
    public final int start;

    private final boolean singlePrecision;

    public Memory(MemorySegment segment, int partBytes, @Nullable Region parent) {
        Object base = segment.isNative() ? NATIVE : segment.heapBase().orElseThrow(Memory::hiddenArray);
        super(base, segment.address(), segment.byteSize(), parent);
        if (segment.maxByteAlignment() < partBytes) {
            throw new IllegalArgumentException("the segment is not aligned to " + partBytes + " bytes: " + segment);
        }
        this.segment = segment;
        this.singlePrecision = partBytes == Float.BYTES;
        this.doubles = base instanceof double[] array && partBytes == Double.BYTES ? array : NO_DOUBLES;
        this.floats = base instanceof float[] array && partBytes == Float.BYTES ? array : NO_FLOATS;
        this.inArray = doubles.length + floats.length > 0;
        this.start = inArray ? (int) (segment.address() / partBytes) : 0;
    }

    private static IllegalArgumentException hiddenArray() {
        return new IllegalArgumentException(
                "a read-only heap segment hides its array, so overlaps cannot be checked; wrap the array itself");
    }

    /** Returns whether the elements start at index 0 of their array, which is all that the plain kernels handle. */
    public final boolean isPlain() {
        return (inArray && start == 0) || byteSize() == 0;
    }

    /** Reads a real number, or a part of a complex one, in either precision. Not for kernels. */
    public final double real(long index) {
        if (singlePrecision) {
            return inArray ? floats[start + (int) index] : segment.getAtIndex(ValueLayout.JAVA_FLOAT, index);
        }
        return inArray ? doubles[start + (int) index] : segment.getAtIndex(ValueLayout.JAVA_DOUBLE, index);
    }

    /** Writes what {@link #real} reads. */
    public final void setReal(long index, double value) {
        if (inArray && singlePrecision) {
            floats[start + (int) index] = (float) value;
        } else if (inArray) {
            doubles[start + (int) index] = value;
        } else if (singlePrecision) {
            segment.setAtIndex(ValueLayout.JAVA_FLOAT, index, (float) value);
        } else {
            segment.setAtIndex(ValueLayout.JAVA_DOUBLE, index, value);
        }
    }

    /** Returns whether other threads may use this memory. */
    public final boolean isShareable() {
        return inArray || segment.isAccessibleBy(STRANGER);
    }

    @Override
    public final boolean isOpen() {
        return super.isOpen() && (inArray || segment.scope().isAlive());
    }

    @Override
    public final boolean isWritable() {
        return !segment.isReadOnly();
    }

    @Override
    public final void copyTo(MemorySegment target) {
        target.copyFrom(segment);
    }
}
