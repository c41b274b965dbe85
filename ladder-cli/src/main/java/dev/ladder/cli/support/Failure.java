package dev.ladder.cli.support;

/** Ends a command with a message on standard error and an exit code. */
public final class Failure extends RuntimeException {
    static final int NUMERICAL = 1;
    static final int BAD_INPUT = 2;
    private static final long serialVersionUID = 1;

    private final int exitCode;

    private Failure(int exitCode, String message) {
        super(message);
        this.exitCode = exitCode;
    }

    /** A breakdown or a failed verification: exit code 1. */
    public static Failure numerical(String message) {
        return new Failure(NUMERICAL, message);
    }

    /** Bad usage or bad input: exit code 2. */
    public static Failure badInput(String message) {
        return new Failure(BAD_INPUT, message);
    }

    int exitCode() {
        return exitCode;
    }
}
