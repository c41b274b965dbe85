package dev.ladder.data;

import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.memory.Region;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A buffer in a Java array or in native memory. */
final class HostBuffer<T> extends Memory implements Buffer<T> {
    private final ElementType<T> type;

    HostBuffer(ElementType<T> type, MemorySegment segment, @Nullable Region parent) {
        super(segment, part(type), parent);
        this.type = requireWhole(type, byteSize());
    }

    /** Views the whole of an array of {@code parts} doubles, floats or ints. */
    HostBuffer(ElementType<T> type, Object array, int parts) {
        this(type, array, 0, (long) parts * type.realType().bytes(), null);
    }

    private HostBuffer(ElementType<T> type, Object array, long address, long byteSize, @Nullable Region parent) {
        super(array, address, byteSize, part(type), parent);
        this.type = requireWhole(type, byteSize);
    }

    static <T extends Scalar> HostBuffer<T> zeros(ElementType<T> type, int length) {
        int parts = Math.multiplyExact(length, type.parts());
        return new HostBuffer<>(type, type.isSinglePrecision() ? new float[parts] : new double[parts], parts);
    }

    /** Returns the memory of a buffer that this thread can read. */
    static Memory readable(String name, Buffer<?> buffer) {
        if (!(Region.of(name, buffer) instanceof Memory memory)) {
            throw new IllegalArgumentException(name + " is a " + buffer + ", but must be in "
                    + (buffer.isOnDevice() ? "host memory" : "one array or segment"));
        }
        memory.requireOpen(name);
        if (!memory.isAccessible()) {
            throw new IllegalArgumentException(name + " is confined to another thread");
        }
        return memory;
    }

    private static <T> ElementType<T> requireWhole(ElementType<T> type, long bytes) {
        if (bytes % type.bytes() != 0) {
            throw new IllegalArgumentException(bytes + " bytes are not a whole number of " + type + " elements");
        }
        return type;
    }

    private static Part part(ElementType<?> type) {
        return switch (type.realType().bytes()) {
            case Double.BYTES -> Part.DOUBLE;
            case Byte.BYTES -> Part.BYTE;
            default -> type.isSinglePrecision() ? Part.FLOAT : Part.INT;
        };
    }

    static void requireParts(ElementType<?> type, ElementType<?> arrayType) {
        if (!type.realType().equals(arrayType)) {
            throw new IllegalArgumentException("an array of " + arrayType + " cannot hold " + type + " elements");
        }
    }

    static int arrayLength(Buffer<?> buffer) {
        long entries = buffer.length() * buffer.type().parts();
        if (entries > MAX_ARRAY_LENGTH) {
            throw new IllegalArgumentException(buffer.length() + " elements do not fit a Java array; copy slices");
        }
        return (int) entries;
    }

    @Override
    public ElementType<T> type() {
        return type;
    }

    @Override
    public long length() {
        return byteSize() / type.bytes();
    }

    @Override
    public Buffer<T> slice(long offset, long length) {
        requireSlice(offset, length, length());
        long skipped = offset * type.bytes();
        return inArray
                ? new HostBuffer<>(type, space(), address() + skipped, length * type.bytes(), this)
                : new HostBuffer<>(type, segment().asSlice(skipped, length * type.bytes()), this);
    }

    @Override
    public boolean isOnDevice() {
        return false;
    }

    @Override
    public MemorySegment segment() {
        requireOpen("the buffer");
        return super.segment();
    }

    @Override
    public long deviceAddress() {
        throw new IllegalStateException("a host buffer has no device address");
    }

    @Override
    public void copyFrom(Buffer<T> source) {
        Region region = Region.of("source", source);
        requireCopy(type, source.type(), region);
        if (region instanceof Memory host) {
            copy(host, 0, this, 0, byteSize());
        } else if (source instanceof NestedBuffer<?> nested) {
            nested.copyTo(this);
        } else {
            region.copyTo(segment());
        }
    }

    @Override
    public String toString() {
        return "host buffer of " + length() + " " + type;
    }
}
