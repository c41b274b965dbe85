package dev.ladder.rocm.internal.log;

import dev.ladder.rocm.internal.log.Destinations.Opening;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one journal of the process, between its beginning and its end. The actions return whether they succeeded. */
public final class ProcessLog {
    private static volatile @Nullable Journal journal;

    private ProcessLog() {}

    static @Nullable Journal journal() {
        return journal;
    }

    public static synchronized boolean begin() {
        if (journal != null) {
            return false;
        }
        try {
            journal = new Journal("ROCSOLVER", Opening.REPLACE);
            return true;
        } catch (IllegalArgumentException e) {
            System.getLogger("dev.ladder.rocm").log(System.Logger.Level.WARNING, e.getMessage());
            return false;
        }
    }

    public static synchronized boolean apply(Consumer<Journal> action) {
        Journal current = journal;
        if (current == null) {
            return false;
        }
        action.accept(current);
        return !current.hasFailed();
    }

    public static synchronized boolean end() {
        boolean written = apply(Journal::flushProfile);
        apply(Journal::close);
        journal = null;
        return written;
    }
}
