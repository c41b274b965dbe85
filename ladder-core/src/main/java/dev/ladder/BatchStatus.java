package dev.ladder;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.memory.Region;
import java.util.Objects;

/**
 * What happened to each member of a batch in the last call that was given this status; before any call, all are OK.
 * Reading it waits for the GPU; passing it to a call does not. A status serves one call at a time, and is not
 * thread-safe.
 */
public final class BatchStatus implements AutoCloseable {
    private static final int[] NO_CODES = {};

    private final Buffer<Int32> codes;
    private int[] hostCopy = NO_CODES;
    private boolean hostCopyIsStale = true;

    /** What happened to one member. */
    public enum Outcome {
        /** The member succeeded. */
        OK,
        /** The member succeeded, after its old pivots proved unsound and new ones were chosen. */
        REPIVOTED,
        /** The member is singular to working precision or, for Cholesky, not positive definite. Without pivoting, a pivot was zero. */
        BREAKDOWN,
        /** The member's input holds an infinity or NaN, or its computation overflowed. */
        NOT_FINITE,
        /** No choice of pivots gave the member a small backward error. It need not be singular. */
        INACCURATE;

        /** Returns whether the member's results can be used. */
        public boolean isSuccess() {
            return this == OK || this == REPIVOTED;
        }
    }

    private BatchStatus(Buffer<Int32> codes) {
        if (codes.length() > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("codes has " + codes.length() + " elements, more than any batch");
        }
        this.codes = codes;
    }

    /**
     * Returns a status that keeps its {@link #codes} in the caller's buffer, one for each member. If something else
     * writes that buffer on a GPU, {@link #outcome} and {@link #pivot} see it after the next {@link #firstFailure} or
     * {@link #allSucceeded}, which always read it anew.
     */
    public static BatchStatus wrap(Buffer<Int32> codes) {
        return new BatchStatus(codes);
    }

    /** Returns the number of members. */
    public int count() {
        return (int) codes.length();
    }

    /** Returns what happened to a member. */
    public Outcome outcome(int member) {
        return switch (code(member)) {
            case Codes.OK -> Outcome.OK;
            case Codes.REPIVOTED -> Outcome.REPIVOTED;
            case Codes.NOT_FINITE -> Outcome.NOT_FINITE;
            case Codes.INACCURATE -> Outcome.INACCURATE;
            default -> Outcome.BREAKDOWN;
        };
    }

    /** Returns the index, from 0 and in the caller's numbering, of the pivot at which a member broke down, or -1. */
    public int pivot(int member) {
        return Math.max(code(member), 0) - 1;
    }

    /** Returns the number of the first member that did not succeed, or -1. */
    public int firstFailure() {
        hostCopyIsStale = true;
        int count = count();
        int first = 0;
        Region region = Region.of("codes", codes);
        region.requireOpen("the buffer");
        if (region instanceof Memory host) {
            while (first < count && host.integer(first) == Codes.OK) {
                first++;
            }
        } else if (region.isKnownToBeZero()) {
            return -1;
        }
        for (int member = first; member < count; member++) {
            if (!outcome(member).isSuccess()) {
                return member;
            }
        }
        return -1;
    }

    /** Returns whether every member succeeded. */
    public boolean allSucceeded() {
        return firstFailure() < 0;
    }

    /**
     * Returns the codes, in the back end's memory, without waiting: 0 for OK, -1 for REPIVOTED, -2 for NOT_FINITE, -3
     * for INACCURATE, and k + 1 for BREAKDOWN at pivot k, like LAPACK's {@code info}.
     */
    public Buffer<Int32> codes() {
        hostCopyIsStale = true;
        return codes;
    }

    private int code(int member) {
        Objects.checkIndex(member, count());
        if (!codes.isOnDevice()) {
            Memory host = (Memory) Region.of("codes", codes);
            host.requireOpen("the buffer");
            return host.integer(member);
        }
        return hostCopy()[member];
    }

    private int[] hostCopy() {
        if (hostCopyIsStale) {
            hostCopy = hostCopy.length == count() ? hostCopy : new int[count()];
            Buffer.wrap(hostCopy).copyFrom(codes);
            hostCopyIsStale = false;
        }
        return hostCopy;
    }

    /** Closes the buffer of codes. */
    @Override
    public void close() {
        hostCopyIsStale = true;
        codes.close();
    }
}
