package dev.ladder.cli.solve;

import java.util.Locale;

/** The values of {@code --method}. */
enum Method {
    AUTO,
    LU,
    CHOLESKY,
    BANDED,
    BLOCK;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
