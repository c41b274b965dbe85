package dev.ladder.cli;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;

/** Undoes the launcher's filter on standard error, whose delay would put messages out of order. */
final class StandardError {
    private static final int DESCRIPTOR = 2;

    private StandardError() {}

    static void reclaim() {
        Integer original = Integer.getInteger("ladder.stderr");
        if (original == null) {
            return;
        }
        Linker linker = Linker.nativeLinker();
        try {
            int _ = (int) linker.downcallHandle(
                            linker.defaultLookup().findOrThrow("dup2"),
                            FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT))
                    .invokeExact(original.intValue(), DESCRIPTOR);
        } catch (Throwable e) {
            throw new IllegalStateException("cannot call dup2", e);
        }
    }
}
