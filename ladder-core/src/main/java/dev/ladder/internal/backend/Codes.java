package dev.ladder.internal.backend;

/** The status code that kernels write for each member of a batch. A positive code k means breakdown at pivot k - 1. */
public final class Codes {
    public static final int OK = 0;
    /** Succeeded, but only after choosing new pivots. */
    public static final int REPIVOTED = -1;
    /** An infinity or NaN was met where no pivot is to blame. */
    public static final int NOT_FINITE = -2;
    /** No choice of pivots gave a small backward error. */
    public static final int INACCURATE = -3;

    private Codes() {}

    /** Returns the code of a member whose lines have these two: a breakdown, else NOT_FINITE, else INACCURATE. */
    public static int worse(int first, int second) {
        return severity(second) > severity(first) ? second : first;
    }

    private static int severity(int code) {
        return switch (code) {
            case OK -> 0;
            case REPIVOTED -> 1;
            case INACCURATE -> 2;
            case NOT_FINITE -> 3;
            default -> 4;
        };
    }

    public static int breakdownAt(int pivot) {
        return pivot + 1;
    }
}
