package dev.ladder.rocm;

import org.jspecify.annotations.Nullable;

/** Carries a failed check to the top of its {@link Call}, which returns the status. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final Status status;

    Refusal(Status status, @Nullable String cause) {
        super(cause, null, false, false);
        this.status = status;
    }

    static <A> A unlessPresent(String name, @Nullable A argument) {
        if (argument == null) {
            throw new Refusal(Status.INVALID_POINTER, name + " is null");
        }
        return argument;
    }
}
