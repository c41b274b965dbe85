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

    public final int width;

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

    /** Returns the factors in order, or null unless they serve every matrix that is not left to the referee. */
    public @Nullable Band withoutExchanges() {
        return exchanged == null ? inOrder : null;
    }

    /** Brings complex factors that were made with some lanes into packs for the machine's, so that both tiers can read them. */
    public void pack(int madeWith, int lanes) {
        if (inOrder != null) {
            inOrder.pack(madeWith, lanes);
        }
        if (exchanged != null) {
            exchanged.matrices().pack(madeWith, lanes);
            exchanged.factors().pack(madeWith, lanes);
        }
    }
}
