package dev.ladder.internal.cpu.arithmetic;

/** {@link Mask} for one lane. */
final class OneTruth {
    private OneTruth() {}

    static boolean and(boolean a, boolean b) {
        return a && b;
    }

    static boolean or(boolean a, boolean b) {
        return a || b;
    }

    static boolean not(boolean a) {
        return !a;
    }

    static boolean any(boolean a) {
        return a;
    }

    static boolean all(boolean a) {
        return a;
    }

    static long bits(boolean a) {
        return a ? 1 : 0;
    }
}
