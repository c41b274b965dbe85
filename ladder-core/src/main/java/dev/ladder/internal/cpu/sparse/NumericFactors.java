package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.memory.Memory;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Triangular factors of G(i, j) = s(r) A(r, columnOrder[j]), where r = rowOrder[i] and the row scales s are powers of
 * two, fixed when the factors are made. Cholesky has one order and no scales. All memory is plain.
 *
 * <p>Factors hold either one matrix, or one in each lane. Solves write nothing here, so they may run at once.
 */
public interface NumericFactors {
    /** Hears which pivots are final. */
    interface Progress {
        void finished(int from, int to);
    }

    /** The steps of a solve with A, in the caller's numbering, for one lane and with the bits of the general ones. */
    interface Shortcut {
        /** x = A⁻¹ b. The three vectors differ. */
        void substitute(Memory b, Memory work, Memory x);

        /** r -= A x. */
        void subtractProduct(Memory values, Memory x, Memory r);
    }

    /** Returns the row of A behind each row of G. It never changes. */
    int[] rowOrder();

    /** Returns the column of A behind each column of G. It never changes. */
    int[] columnOrder();

    /** Returns the number of entries of the factors, with one diagonal, and with the entries above the blocks. */
    long entries();

    /** Says that these factors serve a batch: preparing for repeats pays at once, and the threads have other work. */
    default void joinBatch() {}

    /** Factors the matrix with these unscaled values, which run parallel to its pattern. Allocates nothing. */
    void factor(Memory values);

    /** Factors likewise, and reports runs of finished pivots, in order, while they are still in the cache. */
    default void factor(Memory values, Progress progress) {
        factor(values);
        progress.finished(0, columnOrder().length);
    }

    /**
     * Brings sound factors of one matrix up to date, with the bits of {@link #factor}, after a change of entries in these
     * rows and columns of A. The {@link #instability} may leave out columns that were not computed again.
     */
    void factorDependents(Memory values, BitSet changedRows, BitSet changedColumns);

    /**
     * Returns the larger of the multipliers' size and of the growth from G to U in the last factorization; for Cholesky,
     * 0. It is NaN or infinite after a zero pivot, a Cholesky pivot that is not positive, or a number that is not finite.
     * In repeated factorizations, a figure within the limit of the pivots may be understated.
     */
    double instability(int lane);

    /** Returns the column of G with the first unusable pivot of a failed Cholesky factorization of one matrix. */
    int breakdown();

    /**
     * Solves with G, or with its unconjugated transpose, in place. Row i of {@code x} is the pack at {@code i * lanes}.
     * Cholesky factors are never asked for the transpose.
     */
    void solve(Memory x, int lanes, boolean transposed);

    /** Returns code that was made for this one matrix, if there is any by now. */
    default @Nullable Shortcut shortcut() {
        return null;
    }

    /** Returns packs of the pivots in the order of G's columns: U's diagonal, or the squares of Cholesky's. */
    Memory pivots();

    /** Returns a bound on the length of a chain of pivots in which each depends on the one before. */
    default int longestChain() {
        return columnOrder().length;
    }

    /** Returns the row of A that holds each pivot: {@link #rowOrder}, after any exchanges of the factors' own. */
    default int[] pivotRows() {
        return rowOrder();
    }

    /** Returns whether the last factorization changed {@link #pivotRows}. */
    default boolean changedPivotRows() {
        return false;
    }

    /** Resets {@link #pivotRows}, so that the next factorization does not depend on earlier ones. */
    default void forgetPivotRows() {}
}
