package dev.ladder.cli.support;

import java.util.Locale;

/** Numbers for people, the same in every locale. */
public final class Figures {
    private Figures() {}

    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** Two significant digits, as in {@code 1.2e-16}. */
    public static String magnitude(double value) {
        return value == 0 ? "0" : String.format(Locale.ROOT, "%.1e", value);
    }

    public static String time(double seconds) {
        if (seconds >= 1) {
            return String.format(Locale.ROOT, "%.2f s", seconds);
        }
        return String.format(Locale.ROOT, seconds < 0.01 ? "%.2f ms" : "%.0f ms", 1000 * seconds);
    }

    /** Returns the seconds since a reading of {@link System#nanoTime}. */
    public static double secondsSince(long start) {
        return (System.nanoTime() - start) * 1e-9;
    }
}
