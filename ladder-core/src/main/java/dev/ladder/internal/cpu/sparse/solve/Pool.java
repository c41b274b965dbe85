package dev.ladder.internal.cpu.sparse.solve;

import java.util.ArrayDeque;
import java.util.Deque;

/** Lends work space to each of any number of concurrent calls. Thread-safe. */
abstract class Pool<W> {
    private final Deque<W> spare = new ArrayDeque<>(2);

    abstract W make();

    final synchronized W borrow() {
        return spare.isEmpty() ? make() : spare.pop();
    }

    final synchronized void giveBack(W lent) {
        spare.push(lent);
    }
}
