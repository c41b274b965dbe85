package dev.ladder.internal.backend.sparse;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.data.Transpose;

/**
 * The values and factors of a batch of matrices with one {@code FactorStructure}, in a back end's memory. It only
 * judges each member: the host takes over those that are {@link #UNSOUND}, and names what is wrong with them.
 *
 * <p>A member's results do not depend on its place in the batch. Solves may be called from several threads at once.
 */
public interface FixedPivotFactors<T> extends AutoCloseable {
    /** The verdict on a member or a solution that passed. It is also the status code of success. */
    int SOUND = 0;

    /** The verdict on any other. */
    int UNSOUND = 1;

    /** Returns how many members lie side by side in the fastest layout: the lanes of a CPU, all of them on a GPU. */
    int interleaving();

    /**
     * Keeps a copy of each member's values, which come in the caller's entry order, and factors it. A member is unsound
     * if a number is not finite, a pivot is zero (for Cholesky, not positive), {@code FactorStructure.instabilityLimit}
     * is exceeded, it should be Hermitian and is not, or it has drifted from the {@code Baseline} and fails its probe.
     * The call waits for the verdicts.
     */
    void refactor(Operand<T> values, int[] verdicts);

    /** Overwrites each column of each member with its solution. Unsound members are left as they are. */
    void solve(Operand<T> x, Transpose transpose);

    /**
     * Solves likewise, and refines as {@code Refinement} lays down. The verdict on column c of member m goes to index
     * {@code m * columns + c}. An unsound column, like every column of an unsound member, keeps its right-hand side.
     */
    void solveRefined(Operand<T> x, Transpose transpose, Buffer<Int32> verdicts);

    /** Copies a member's values, summed and ordered as in {@code EntryMap.pattern}, to a buffer on the host. */
    void copyValues(int member, Buffer<T> host);

    @Override
    void close();
}
