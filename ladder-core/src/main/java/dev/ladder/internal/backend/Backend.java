package dev.ladder.internal.backend;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.internal.memory.Region;
import java.util.BitSet;

/** Memory and kernels on one kind of hardware. Kernels trust their arguments, and are given no empty problem. */
public abstract class Backend implements AutoCloseable {
    private final KernelEvents events = new KernelEvents();
    private volatile boolean closed;

    /** What every context implements besides its public interface. */
    public interface Holder {
        Backend backend();
    }

    /** Returns the back end behind a context, which must be open. */
    public static Backend of(Object context) {
        if (context instanceof Holder holder) {
            Backend backend = holder.backend();
            backend.requireOpen();
            return backend;
        }
        throw new IllegalArgumentException("context is " + context + ", not a context made by Ladder");
    }

    public final void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the context is closed");
        }
    }

    public final KernelEvents events() {
        return events;
    }

    /** Returns a buffer of zeros. */
    public abstract <T> Buffer<T> allocate(ElementType<T> type, long length);

    /** Returns a new buffer with the contents of one from anywhere. */
    public final <T> Buffer<T> copyOf(Buffer<T> source) {
        Region region = Region.of("source", source);
        region.requireOpen("the source buffer");
        if (region.isNested()) {
            // A GPU's buffers copy from one segment.
            Buffer<T> flat = source.type().isSinglePrecision()
                    ? Buffer.wrap(source.type(), source.toFloatArray())
                    : Buffer.wrap(source.type(), source.toDoubleArray());
            return canUse(Region.of("source", flat)) ? flat : copyOf(flat);
        }
        Buffer<T> copy = allocate(source.type(), source.length());
        copy.copyFrom(source);
        return copy;
    }

    /** Copies the scalars of an operand to another of its shape and count, or to itself, conjugated or not. */
    public abstract <T> void copy(Operand<T> from, Operand<T> to, boolean conjugate);

    /** Returns whether kernels can reach this memory. If so, its copies and its release wait for them from now on. */
    public abstract boolean canUse(Region region);

    /** Waits for all work issued so far. */
    public abstract void synchronize();

    /** Returns the size of the work space that calls so far have made this back end keep. */
    public abstract long workspaceBytes();

    /** Gives back the work space that this back end keeps outside the host's memory. */
    public void releaseWorkspace() {}

    public abstract BlockKernels blocks();

    public abstract CsrKernels csr();

    public abstract BandedKernels banded();

    /**
     * Solves for those members that need no exchanges, if this back end has a kernel for that, and returns them. The
     * other members of x stay as they are.
     */
    public <T> BitSet solveInOrder(WideBand<T> bands, Operand<T> x) {
        return new BitSet();
    }

    public abstract ProductKernels products();

    public abstract RotationKernels rotations();

    public abstract SparseKernels sparse();

    protected abstract void release();

    @Override
    public final synchronized void close() {
        if (!closed) {
            try {
                release();
            } finally {
                closed = true;
            }
        }
    }
}
