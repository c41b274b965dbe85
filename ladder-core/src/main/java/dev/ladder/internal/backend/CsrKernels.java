package dev.ladder.internal.backend;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.symbolic.fill.FactorPattern;

/** Refactorization and solves on factors whose values lie in the caller's compressed rows. */
public interface CsrKernels {
    /** The source of an entry of the factors that starts as zero. */
    int NO_SOURCE = -1;

    /** Returns the source that stands for the conjugate of entry {@code source} of the matrix, and the reverse. */
    static int conjugated(int source) {
        return -2 - source;
    }

    /** The row pointers and values of L, each of whose rows ends in its diagonal, and of U. */
    record Triangles<T>(Buffer<Int32> lowerPointers, Buffer<T> lower, Buffer<Int32> upperPointers, Buffer<T> upper) {
        public int order() {
            return (int) lowerPointers.length() - 1;
        }
    }

    /** Writes the values of L - I + U. */
    <T> void sum(Triangles<T> triangles, Buffer<T> sum);

    /** Writes the values of L, ones included, and of U. */
    <T> void split(Buffer<T> sum, Triangles<T> triangles);

    <T> Analysis<T> analyse(ElementType<T> type, FactorPattern pattern);

    /** Bounds what a refactorization, or a solve with so many columns, adds to {@link Backend#workspaceBytes}. */
    long workspaceBytes(ElementType<?> type, int order, int columns);

    /** What a back end keeps for one pattern. */
    interface Analysis<T> extends AutoCloseable {
        /** Says that the factors are those of G(i, j) = A(rowOrder[i], columnOrder[j]). It precedes all other calls. */
        void setOrders(int[] rowOrder, int[] columnOrder);

        /** Gives, for each position in the pattern, the entry of the matrix with which it starts. */
        void setSources(int[] sources);

        /**
         * Overwrites the factors and writes one of {@link Codes}, for the first row that is not finite or fails a test
         * of {@code CsrAudit}. A pivot goes by its column in A. After a failure every value of the factors is NaN.
         */
        void refactor(Buffer<T> matrix, Buffer<T> factors, Buffer<Int32> code);

        /** Overwrites the columns of one member. */
        void solve(Buffer<T> factors, Operand<T> b);

        @Override
        void close();
    }
}
