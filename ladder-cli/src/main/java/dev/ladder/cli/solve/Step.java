package dev.ladder.cli.solve;

import java.util.Locale;

/** How a matrix of a sequence came by its factors. */
enum Step {
    FACTOR,
    REFACTOR,
    REPIVOT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
