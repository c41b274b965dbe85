package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.internal.backend.Referee;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The factors of a group of matrices. Each is certified in order, or factored with exchanges, or left to the referee.
 * Once {@link Stages#factor} has returned them, any number of threads may solve with them.
 */
public final class GroupFactors<T> {
    /** The number of the first matrix in its batch. */
    final int first;

    final int width;

    /** Null if no matrix is certified. */
    @Nullable
    Band inOrder;

    /** Null if no matrix is solved with exchanges. */
    @Nullable
    ExchangedFactors exchanged;

    /** The matrices, numbered within the group, that are not solved with exchanges. */
    final BitSet notExchanged = new BitSet();

    final Map<Integer, Referee.Ruling<T>> rulings = new ConcurrentHashMap<>();

    GroupFactors(int first, int width) {
        this.first = first;
        this.width = width;
    }
}
