package dev.ladder.internal.memory;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** The bytes behind a buffer, and their lifetime. Every buffer is a region. */
public abstract class Region {
    /** Stands for the process's own address space, as an array stands for its elements. */
    protected static final Object NATIVE = new Object();

    private final Object space;
    private final long address;
    private final long byteSize;
    private final @Nullable Region parent;
    private @Nullable Runnable release;
    private volatile boolean closed;

    /** Regions can share bytes only within one {@code space}. A region closes with its {@code parent}. */
    protected Region(Object space, long address, long byteSize, @Nullable Region parent) {
        this.space = space;
        this.address = address;
        this.byteSize = byteSize;
        this.parent = parent;
    }

    public static Region of(String name, Object buffer) {
        if (buffer instanceof Region region) {
            return region;
        }
        throw new IllegalArgumentException(name + " is " + buffer + ", not a buffer made by Ladder");
    }

    protected final Object space() {
        return space;
    }

    public final long address() {
        return address;
    }

    public final long byteSize() {
        return byteSize;
    }

    @SuppressWarnings("ReferenceEquality")
    public final boolean intersects(Region other) {
        return space == other.space && address < other.address + other.byteSize && other.address < address + byteSize;
    }

    public boolean isOpen() {
        return !closed && (parent == null || parent.isOpen());
    }

    /** Returns whether this is a {@link NestedArray}, without loading that class. */
    public boolean isNested() {
        return false;
    }

    public boolean isWritable() {
        return true;
    }

    /** Copies every byte to host memory, and returns when they have arrived. */
    public abstract void copyTo(MemorySegment target);

    /** Returns true only if every byte is 0. A device's region looks without a copy on the heap; others need not look. */
    public boolean isKnownToBeZero() {
        return false;
    }

    /** Gives what frees the bytes. Each {@link #close} runs it. */
    public final void whenClosed(Runnable action) {
        release = action;
    }

    public void close() {
        closed = true;
        if (release != null) {
            release.run();
        }
    }

    public final void requireOpen(String name) {
        if (!isOpen()) {
            throw new IllegalStateException(name + " is closed");
        }
    }

    protected final void requireSlice(long offset, long length, long available) {
        requireOpen("the buffer");
        if (offset < 0 || length < 0 || length > available - offset) {
            throw new IllegalArgumentException(
                    "a slice of " + length + " elements from " + offset + " does not fit the " + this);
        }
    }

    protected final void requireCopy(Object type, Object sourceType, Region source) {
        requireOpen("the target buffer");
        source.requireOpen("the source buffer");
        if (!type.equals(sourceType) || byteSize != source.byteSize) {
            throw new IllegalArgumentException("the source is a " + source + ", but the target is a " + this);
        }
        if (!isWritable()) {
            throw new IllegalArgumentException("the target buffer is read-only");
        }
    }
}
