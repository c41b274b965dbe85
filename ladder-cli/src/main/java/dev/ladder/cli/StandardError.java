package dev.ladder.cli;

import java.io.FileDescriptor;
import java.lang.reflect.Field;

/** Undoes the launcher's filter on standard error, whose delay would put messages out of order. */
final class StandardError {
    private StandardError() {}

    /** The launcher opens {@code java.io} for this. Linking to dup2 would take longer than a small solve. */
    static void reclaim() {
        Integer original = Integer.getInteger("ladder.stderr");
        if (original == null) {
            return;
        }
        try {
            Field number = FileDescriptor.class.getDeclaredField("fd");
            number.setAccessible(true);
            number.setInt(FileDescriptor.err, original);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot redirect standard error", e);
        }
    }
}
