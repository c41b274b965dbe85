package dev.ladder.internal.cpu.sparse;

/** The values cannot be factored or solved with. The public API turns this into its own exceptions. */
public final class Breakdown extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Kind kind;
    private final int column;

    /** What is wrong. */
    public enum Kind {
        SINGULAR,
        NOT_POSITIVE_DEFINITE,
        NOT_HERMITIAN,
        NOT_FINITE,
        INACCURATE
    }

    Breakdown(Kind kind, int column, String message) {
        super(message, null, false, false);
        this.kind = kind;
        this.column = column;
    }

    public Kind kind() {
        return kind;
    }

    /** Returns the column to blame, in the caller's numbering, or -1. */
    public int column() {
        return column;
    }
}
