package dev.ladder;

/** The back end that was asked for cannot run here. The message says why. Ladder never falls back to another. */
public final class BackendUnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    BackendUnavailableException(String message, Throwable cause) {
        super(message, cause);
    }
}
