package dev.ladder.internal.pivoting.sparse.engine;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.cpu.runtime.Scratch;
import java.util.ArrayList;
import java.util.List;

/** An operand where the CPU can reach it: itself if it is on the host, else a copy that closing writes back. */
public final class HostCopy<T> implements AutoCloseable {
    private final List<Buffer<T>> spans = new ArrayList<>();
    private final List<Buffer<T>> copies = new ArrayList<>();
    private final Operand<T> operand;

    /** The operand must not be empty. */
    public HostCopy(Operand<T> given) {
        if (!given.buffer(0).isOnDevice()) {
            operand = given;
            return;
        }
        // Only the span of the entries travels, so other threads may work on the rest of the buffer.
        Layout layout = given.layout();
        long first = layout.offset() + reachBack(layout.rows(), layout.increment());
        first += reachBack(layout.columns(), layout.leadingDimension());
        for (int axis = 0; axis < layout.batchAxes(); axis++) {
            first += reachBack(layout.batchExtent(axis), layout.batchStride(axis));
        }
        for (Buffer<T> buffer : given.buffers()) {
            spans.add(buffer.slice(first, layout.requiredLength() - first));
            copies.add(zeros(given.type(), spans.getLast().length()));
            copies.getLast().copyFrom(spans.getLast());
        }
        Layout moved = layout.withOffset(layout.offset() - first);
        operand = copies.size() == 1 ? copies.getFirst().as(moved) : Operand.of(given.type(), copies, moved);
    }

    private static long reachBack(int extent, long stride) {
        return Math.min(0, (extent - 1) * stride);
    }

    static <T> Buffer<T> zeros(ElementType<T> type, long length) {
        return Buffer.wrap(type, Scratch.newMemory(type, length).segment());
    }

    public Operand<T> operand() {
        return operand;
    }

    @Override
    public void close() {
        for (int i = 0; i < spans.size(); i++) {
            spans.get(i).copyFrom(copies.get(i));
        }
    }
}
