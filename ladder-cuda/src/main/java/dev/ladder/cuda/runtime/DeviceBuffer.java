package dev.ladder.cuda.runtime;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.internal.memory.Region;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A buffer in a GPU's memory. Its copies run on the stream that made it, in order with those that borrow it. */
final class DeviceBuffer<T> extends Region implements Buffer<T> {
    private final Gpu gpu;
    private final ElementType<T> type;
    private final Set<Gpu> borrowers;

    DeviceBuffer(Gpu gpu, ElementType<T> type, long address, long length, @Nullable DeviceBuffer<T> parent) {
        super(gpu.device(), address, length * type.bytes(), parent);
        this.gpu = gpu;
        this.type = type;
        this.borrowers = parent == null ? new HashSet<>() : parent.borrowers;
    }

    Gpu gpu() {
        return gpu;
    }

    /** Returns the other streams that were given this buffer or any slice of it. Only {@link Loans} touches them. */
    Set<Gpu> borrowers() {
        return borrowers;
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
        return new DeviceBuffer<>(gpu, type, address() + offset * type.bytes(), length, this);
    }

    @Override
    public boolean isOnDevice() {
        return true;
    }

    @Override
    public MemorySegment segment() {
        throw new IllegalStateException("a GPU buffer has no host memory; copy it first");
    }

    @Override
    public long deviceAddress() {
        requireOpen("the buffer");
        return address();
    }

    @Override
    public void copyFrom(Buffer<T> source) {
        Region region = Region.of("source", source);
        requireCopy(type, source.type(), region);
        gpu.loans().ownerFollows(this);
        if (!(source instanceof DeviceBuffer<T> other)) {
            gpu.upload(address(), source.segment());
        } else if (intersects(other)) {
            throw new IllegalArgumentException("the source overlaps the target, which a copy on a GPU cannot");
        } else {
            other.gpu.loans().ownerFollows(other);
            gpu.copy(address(), other.address(), byteSize(), other.gpu);
            other.gpu.loans().borrowersFollow(other);
        }
        gpu.loans().borrowersFollow(this);
    }

    @Override
    public void copyTo(MemorySegment target) {
        gpu.loans().ownerFollows(this);
        gpu.download(target, address());
    }

    @Override
    public boolean isKnownToBeZero() {
        gpu.loans().ownerFollows(this);
        return gpu.device().staging().isZero(address(), byteSize(), gpu.stream());
    }

    @Override
    public boolean isOpen() {
        return super.isOpen() && gpu.isOpen();
    }

    @Override
    public void close() {
        super.close();
        gpu.free(this);
    }

    @Override
    public String toString() {
        return "GPU buffer of " + length() + " " + type;
    }
}
