package dev.ladder;

/** A system could not be solved because of its numbers. Misuse throws {@link IllegalArgumentException} instead. */
public final class BreakdownException extends ArithmeticException {
    private static final long serialVersionUID = 1;

    /** Why the elimination stopped. */
    private final Reason reason;
    /** Where it stopped, or -1. */
    private final int index;

    /** Which matrix of the call failed. */
    private final int member;

    /** Which of its right-hand sides, or -1. */
    private final long line;

    /** Why an elimination stopped. */
    public enum Reason {
        /** The matrix is singular, or a few roundings of its entries could make it so. */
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
        this(reason, index, 0, -1, message);
    }

    /** Makes an exception that also locates the failure in a batch: see {@link #member} and {@link #line}. */
    public BreakdownException(Reason reason, int index, int member, long line, String message) {
        super(message);
        this.reason = reason;
        this.index = index;
        this.member = member;
        this.line = line;
    }

    /** Returns why the elimination stopped. */
    public Reason reason() {
        return reason;
    }

    /**
     * Returns the failed pivot's index in the caller's numbering, from 0, or -1 if no pivot is to blame. For a singular
     * matrix, it is a column that depends on the others.
     */
    public int index() {
        return index;
    }

    /** Returns the number of the matrix that failed, which is 0 unless there is a batch of them. */
    public int member() {
        return member;
    }

    /**
     * Returns the first of that matrix's right-hand sides that could not be solved, or -1 if the matrix could not be
     * factored. Columns count first, and then the members of x that share the matrix.
     */
    public long line() {
        return line;
    }
}
