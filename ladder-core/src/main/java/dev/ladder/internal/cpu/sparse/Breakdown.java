package dev.ladder.internal.cpu.sparse;

/** The values cannot be factored or solved with. The public API turns this into its own exceptions. */
public final class Breakdown extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Kind kind;
    private final int column;
    private final int member;
    private final int line;

    /** What is wrong. */
    public enum Kind {
        SINGULAR,
        NOT_POSITIVE_DEFINITE,
        NOT_HERMITIAN,
        NOT_FINITE,
        INACCURATE
    }

    public Breakdown(Kind kind, int column, String message) {
        this(kind, column, -1, -1, message);
    }

    private Breakdown(Kind kind, int column, int member, int line, String message) {
        super(message, null, false, false);
        this.kind = kind;
        this.column = column;
        this.member = member;
        this.line = line;
    }

    /** Reports a singular matrix, and the cures. */
    public static Breakdown singular(int column) {
        return new Breakdown(
                Kind.SINGULAR,
                column,
                "the matrix is singular to working precision: column " + column + " depends on the others. Fix one"
                        + " unknown, or solve anyway with SparseOptions.withSingularAllowed(true)");
    }

    /** Returns this failure as that of a member, and of one of its right-hand sides or -1. */
    public Breakdown at(int failedMember, int failedLine) {
        return new Breakdown(kind, column, failedMember, failedLine, String.valueOf(getMessage()));
    }

    public Kind kind() {
        return kind;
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
