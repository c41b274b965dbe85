package dev.ladder.cuda.runtime;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The cards that tests can make a larger one imitate, by the system property {@value #PROPERTY}. */
enum SmallCard {
    T4,
    RTX_3060,
    RTX_4090;

    static final String PROPERTY = "ladder.gpu.limits";

    /** Returns the card of a name, or none for none. */
    static @Nullable SmallCard named(@Nullable String name) {
        if (name == null) {
            return null;
        }
        for (SmallCard card : values()) {
            if (card.name().equals(name)) {
                return card;
            }
        }
        throw new IllegalArgumentException(
                PROPERTY + " is \"" + name + "\", but must be one of " + Arrays.toString(values()));
    }

    Limits limits() {
        return switch (this) {
            case T4 -> new Limits(75, 15L << 30, 40, 1024, 16, 64 << 10, 64 << 10, 0);
            case RTX_3060 -> new Limits(86, 12L << 30, 28, 1536, 16, 100 << 10, 99 << 10, 1024);
            case RTX_4090 -> new Limits(89, 24L << 30, 128, 1536, 24, 100 << 10, 99 << 10, 1024);
        };
    }
}
