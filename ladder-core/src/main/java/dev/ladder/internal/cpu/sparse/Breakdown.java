package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.backend.Codes;

/** Carries one of {@link Codes}, and its message, up to the public API, which throws its own exceptions. */
public final class Breakdown extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int code;
    private final Blame blame;
    private final int column;
    private final int member;
    private final int line;

    /** What is wrong with the column that a positive code names. */
    public enum Blame {
        DEPENDENT,
        NOT_POSITIVE,
        NOT_HERMITIAN,
        NONE
    }

    /** Reports {@link Codes#NOT_FINITE} or {@link Codes#INACCURATE}, in a column or -1. */
    public Breakdown(int code, int column, String message) {
        this(code, Blame.NONE, column, -1, -1, message);
    }

    /** Reports a breakdown at a column. */
    public Breakdown(Blame blame, int column, String message) {
        this(Codes.breakdownAt(column), blame, column, -1, -1, message);
    }

    private Breakdown(int code, Blame blame, int column, int member, int line, String message) {
        super(message, null, false, false);
        this.code = code;
        this.blame = blame;
        this.column = column;
        this.member = member;
        this.line = line;
    }

    /** Reports a singular matrix, and the cures. */
    public static Breakdown singular(int column) {
        return new Breakdown(
                Blame.DEPENDENT,
                column,
                "the matrix is singular to working precision: column " + column + " depends on the others. Fix one"
                        + " unknown, or solve anyway with SparseOptions.withSingularAllowed(true)");
    }

    /** Returns this failure as that of a member, and of one of its right-hand sides or -1. */
    public Breakdown at(int failedMember, int failedLine) {
        return new Breakdown(code, blame, column, failedMember, failedLine, String.valueOf(getMessage()));
    }

    public int code() {
        return code;
    }

    public Blame blame() {
        return blame;
    }

    /** Returns the column of the matrix to blame, in the caller's numbering, or -1. */
    public int column() {
        return column;
    }

    /** Returns the member that failed, or -1. */
    public int member() {
        return member;
    }

    /** Returns the column of x that failed, or -1. */
    public int line() {
        return line;
    }
}
