package dev.ladder.expander;

/** The sources break a rule of the expander. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refusal(String message) {
        super(message);
    }
}
