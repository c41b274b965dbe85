package dev.ladder.data;

import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.memory.NestedArray;
import dev.ladder.internal.memory.Region;
import java.lang.foreign.MemorySegment;

/** The buffer of a {@link Grid}. */
final class NestedBuffer<T extends Scalar> extends NestedArray implements Buffer<T> {
    private final ElementType<T> type;

    NestedBuffer(ElementType<T> type, Rows rows) {
        super(rows);
        this.type = type;
    }

    private NestedBuffer(NestedBuffer<T> parent, long offset, long length) {
        super(parent, offset * parent.type.parts(), length * parent.type.parts());
        this.type = parent.type;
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
        return new NestedBuffer<>(this, offset, length);
    }

    @Override
    public boolean isOnDevice() {
        return false;
    }

    @Override
    public MemorySegment segment() {
        throw new IllegalStateException("nested arrays are not one segment; flatten them with Context.copyOf or"
                + (type.isSinglePrecision() ? " toFloatArray" : " toDoubleArray"));
    }

    @Override
    public long deviceAddress() {
        throw new IllegalStateException("a host buffer has no device address");
    }

    @Override
    public void copyFrom(Buffer<T> source) {
        Region region = Region.of("source", source);
        requireCopy(type, source.type(), region);
        requireCurrent("the target buffer");
        Memory flat = region instanceof Memory memory && !sharesRowWith(memory) ? memory : flattened(source);
        copy(false, whole(), flat);
    }

    /** Copies all elements to memory of their type and number. */
    void copyTo(Memory target) {
        requireCurrent("the source buffer");
        if (sharesRowWith(target)) {
            Memory.copy(flattened(this), 0, target, 0, byteSize());
        } else {
            copy(true, whole(), target);
        }
    }

    @Override
    public void copyTo(MemorySegment target) {
        copyTo(new HostBuffer<>(type, target, null));
    }

    private Runs whole() {
        return new Runs(0, 0, 0, 0, 1, length() * type.parts());
    }

    private HostBuffer<T> flattened(Buffer<T> source) {
        HostBuffer<T> flat = HostBuffer.zeros(type, HostBuffer.arrayLength(source) / type.parts());
        flat.copyFrom(source);
        return flat;
    }

    @Override
    public String toString() {
        return "buffer of " + length() + " " + type + " in nested arrays";
    }
}
