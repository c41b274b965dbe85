package dev.ladder.powsybl;

import dev.ladder.sparse.SparseOptions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The frames of a factory's closed decompositions, the most recent first. One has one user at a time. Thread-safe. */
final class FrameCache {
    static final int MOST_FRAMES = 8;

    /** Of all factors together. */
    private static final long MOST_ENTRIES = 1 << 22;

    private final SparseOptions options;
    private final Deque<Frame> idle = new ArrayDeque<>();

    /** A frame, and where its user's matrix lies in it. */
    record Loan(Frame frame, Placement placement) {}

    FrameCache(SparseOptions options) {
        this.options = options;
    }

    /** Returns a new frame, with the factors of the matrix. */
    Loan analyse(Equations equations, double[] values) {
        Frame frame = new Frame(equations, values, options);
        return new Loan(frame, frame.own);
    }

    /** Takes out a frame that has a place for the matrix, if there is one. It has yet to be refactored. */
    @Nullable
    Loan borrow(Equations equations, double[] values) {
        // The search reads only what never changes in a frame, so it needs no lock.
        for (Frame frame : frames()) {
            Placement placement = frame.place(equations, values);
            if (placement != null && take(frame)) {
                return new Loan(frame, placement);
            }
        }
        return null;
    }

    synchronized List<Frame> frames() {
        return List.copyOf(idle);
    }

    private synchronized boolean take(Frame frame) {
        return idle.remove(frame);
    }

    synchronized void giveBack(Frame frame) {
        if (frame.entries() > MOST_ENTRIES) {
            return;
        }
        idle.addFirst(frame);
        while (idle.size() > MOST_FRAMES
                || idle.stream().mapToLong(Frame::entries).sum() > MOST_ENTRIES) {
            idle.removeLast();
        }
    }
}
