package dev.ladder.internal.symbolic.matching;

/** No permutation gives the pattern a full diagonal, so the matrix is singular whatever its values. */
public final class StructurallySingularException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int row;
    private final int column;

    StructurallySingularException(int row, int column) {
        super("structurally singular: no entry is left to be the pivot of row " + row + " or of column " + column);
        this.row = row;
        this.column = column;
    }

    /** Returns the first row that a maximum matching leaves out. */
    public int row() {
        return row;
    }

    /** Returns the first column that a maximum matching leaves out. */
    public int column() {
        return column;
    }
}
