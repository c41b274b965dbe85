package dev.ladder.benchmarks.harness;

/** A peer or a data file is not on this machine. */
public final class MissingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MissingException(String message) {
        super(message);
    }
}
