package dev.ladder.internal.backend;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;

/**
 * A batch of block tridiagonal matrices. Each operand holds its square blocks side by side: block k of {@code lower}
 * is block (k + 1, k) of the matrix, and block k of {@code upper} is block (k, k + 1).
 */
public record BlockSystem<T>(Operand<T> lower, Operand<T> diagonal, Operand<T> upper) {
    public ElementType<T> type() {
        return diagonal.type();
    }

    public int blockSize() {
        return diagonal.layout().rows();
    }

    /** Returns the number of diagonal blocks. */
    public int blocks() {
        return blockSize() == 0 ? 0 : order() / blockSize();
    }

    public int order() {
        return diagonal.layout().columns();
    }

    public int count() {
        return diagonal.count();
    }
}
