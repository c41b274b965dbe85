package dev.ladder;

/** A system could not be solved because of its numbers. Misuse throws {@link IllegalArgumentException} instead. */
public final class BreakdownException extends ArithmeticException {
    private static final long serialVersionUID = 1;

    /** Why the elimination stopped. */
    private final Reason reason;
    /** Where it stopped, or -1. */
    private final int index;

    /** Why an elimination stopped. */
    public enum Reason {
        /** No nonzero pivot exists in a column. */
        SINGULAR,
        /** The pattern alone makes the matrix singular, whatever its values. */
        STRUCTURALLY_SINGULAR,
        /** An unpivoted routine met a zero pivot. The matrix need not be singular. */
        ZERO_PIVOT,
        /** A Cholesky factorization met a pivot that is not positive. */
        NOT_POSITIVE_DEFINITE,
        /** The input holds an infinity or NaN, or the computation overflowed. */
        NOT_FINITE,
        /** No choice of pivots gave a small backward error. The matrix need not be singular. */
        INACCURATE
    }

    /** Makes an exception about a row or column in the caller's numbering, from 0, or -1 if none is to blame. */
    public BreakdownException(Reason reason, int index, String message) {
        super(message);
        this.reason = reason;
        this.index = index;
    }

    /** Returns why the elimination stopped. */
    public Reason reason() {
        return reason;
    }

    /** Returns the failed pivot's index in the caller's numbering, from 0, or -1 if no pivot is to blame. */
    public int index() {
        return index;
    }
}
