package dev.ladder.internal.cpu.runtime;

import java.util.Locale;

/** When a context's kernels use the Vector API. */
public enum VectorUse {
    NEVER,
    /** Once they have proved faster than the plain ones: see {@link Tiers}. */
    AUTO,
    /** From the first call, for programs that do their own warm-up. */
    ALWAYS,
    /** Plain and vector kernels alternate, within a call too, so that tests can compare their bits. */
    IN_TURN;

    /** Returns what the system property {@code ladder.vectors} asks for. */
    public static VectorUse configured() {
        String name = System.getProperty("ladder.vectors");
        return name == null ? AUTO : valueOf(name.toUpperCase(Locale.ROOT));
    }
}
