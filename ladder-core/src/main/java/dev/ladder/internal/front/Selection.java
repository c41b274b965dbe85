package dev.ladder.internal.front;

/**
 * Some entries of a matrix, in order: the diagonal blocks, column-major, or with blocks of 1 any diagonal. A diagonal
 * that is as long as the order wraps around.
 */
public record Selection(int blockSize, int offset, int columns) {
    long length() {
        return (long) blockSize * columns;
    }

    /** Returns the first row of the entries in the selection's column j. */
    int row(int j, int order) {
        return blockSize > 1 ? j - j % blockSize : columns == order ? j : j + Math.max(-offset, 0);
    }

    int column(int j, int order) {
        return offset == 0 ? j : columns == order ? Math.floorMod(j + offset, order) : j + Math.max(offset, 0);
    }
}
