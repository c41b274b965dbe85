package dev.ladder.data;

import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.memory.Region;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A buffer in a Java array or in native memory. */
final class HostBuffer<T> extends Memory implements Buffer<T> {
    private final ElementType<T> type;

    HostBuffer(ElementType<T> type, MemorySegment segment, @Nullable Region parent) {
        super(segment, type.bytes() / type.parts(), parent);
        if (segment.byteSize() % type.bytes() != 0) {
            throw new IllegalArgumentException(
                    segment.byteSize() + " bytes are not a whole number of " + type + " elements");
        }
        this.type = type;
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
        return new HostBuffer<>(type, segment.asSlice(offset * type.bytes(), length * type.bytes()), this);
    }

    @Override
    public boolean isOnDevice() {
        return false;
    }

    @Override
    public MemorySegment segment() {
        requireOpen("the buffer");
        return segment;
    }

    @Override
    public long deviceAddress() {
        throw new IllegalStateException("a host buffer has no device address");
    }

    @Override
    public void copyFrom(Buffer<T> source) {
        Region region = Region.of("source", source);
        requireCopy(type, source.type(), region);
        region.copyTo(segment);
    }

    @Override
    public String toString() {
        return "host buffer of " + length() + " " + type;
    }
}
