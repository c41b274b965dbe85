package dev.ladder.cli.files;

import dev.ladder.cli.support.Failure;
import dev.ladder.cli.support.Failures;
import dev.ladder.cli.support.Figures;
import java.io.EOFException;
import java.nio.file.Path;

/** What every format refuses: damage, and sizes that the file or the heap cannot hold. */
final class Refusals {
    /** The longest array that every JVM allocates. */
    static final int MAX_COUNT = Integer.MAX_VALUE - 8;

    private static final int MAX_DEFLATE_RATIO = 1032;
    private static final int MAX_QUOTED_LENGTH = 60;

    private Refusals() {}

    /** Requires that deflated data of {@code packedBytes} can hold {@code bytes}. */
    static void requireInflatable(Path file, long bytes, long packedBytes) {
        if (bytes < 0 || bytes / MAX_DEFLATE_RATIO > packedBytes) {
            throw Failure.badInput(file + ": promises more data than a file of this length can hold");
        }
    }

    /** Requires room for a sparse matrix: the values, and the indices both as read and in the pattern. */
    static void requireRoomForEntries(Path file, long entries, boolean complex) {
        requireRoom(file, entries, complex, 4 * Integer.BYTES);
    }

    static void requireRoom(Path file, long entries, boolean complex, int indexBytes) {
        int parts = complex ? 2 : 1;
        if (entries > MAX_COUNT / parts) {
            throw Failure.badInput(file + ": " + Figures.count(entries) + " entries are more than the limit of "
                    + Figures.count(MAX_COUNT / parts));
        }
        requireHeap(file, entries * (Double.BYTES * parts + indexBytes));
    }

    static void requireHeap(Path file, long bytes) {
        if (bytes > Runtime.getRuntime().maxMemory()) {
            throw Failure.badInput(file + ": reading it needs at least " + Figures.count(bytes >> 20) + " MiB, but "
                    + Failures.heapLimit());
        }
    }

    /** Words what a format's library threw, which may wrap a refusal of ours. */
    static Failure damaged(Path file, String expected, Exception failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return switch (cause) {
            case Failure ours -> ours;
            case EOFException _ -> Failure.badInput(file + ": the file ends too early, so it is truncated or damaged");
            default ->
                Failure.badInput(file + ": is damaged, or is not " + expected
                        + (cause.getMessage() == null ? "" : ": " + printable(cause.getMessage())));
        };
    }

    /** Returns a file's own text for a message. */
    static String quoted(String text) {
        return "'" + printable(text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "..." : text)
                + "'";
    }

    static String printable(String text) {
        return text.replaceAll("\\p{C}", "?");
    }
}
