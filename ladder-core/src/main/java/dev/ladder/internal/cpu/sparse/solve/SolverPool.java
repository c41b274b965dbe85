package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.data.ElementType;
import java.util.ArrayDeque;
import java.util.Deque;

/** Lends a {@link Solver} to each of any number of concurrent solves. Thread-safe. */
final class SolverPool {
    private final Deque<Solver> spare = new ArrayDeque<>(2);
    private final ElementType<?> type;
    private final int order;
    private final int lanes;

    SolverPool(ElementType<?> type, int order, int lanes) {
        this.type = type;
        this.order = order;
        this.lanes = lanes;
    }

    synchronized Solver borrow() {
        return spare.isEmpty() ? new Solver(type, order, lanes) : spare.pop();
    }

    synchronized void giveBack(Solver solver) {
        solver.view.release();
        solver.slab.release();
        spare.push(solver);
    }
}
