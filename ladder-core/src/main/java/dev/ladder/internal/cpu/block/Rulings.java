package dev.ladder.internal.cpu.block;

import dev.ladder.internal.backend.Referee;
import dev.ladder.internal.backend.Referee.Ruling;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Asks the referee about a matrix once, when it is first doubted. Thread-safe. */
final class Rulings<T> {
    private final Referee<T> referee;
    private final Map<Integer, Ruling<T>> known = new ConcurrentHashMap<>();

    Rulings(Referee<T> referee) {
        this.referee = referee;
    }

    Ruling<T> on(int matrix) {
        return known.computeIfAbsent(matrix, referee::examine);
    }

    void forget(int first, int members) {
        for (int member = 0; member < members && !known.isEmpty(); member++) {
            known.remove(first + member);
        }
    }
}
