package dev.ladder.internal.cpu.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.internal.memory.Memory;

/** Refuses factors that cannot fit, before anything is allocated for them. */
public final class Capacity {
    private static final String NEED = "the factors need about ";

    private Capacity() {}

    /** Gives the estimate to an error that came all the same, because of work space or the heap's other contents. */
    public static OutOfMemoryError explained(OutOfMemoryError error, ElementType<?> type, long entries) {
        if (String.valueOf(error.getMessage()).startsWith(NEED)) {
            return error;
        }
        OutOfMemoryError refusal = new OutOfMemoryError(estimate(entries, (double) entries * type.bytes())
                + " or more, and the heap has no room for them and their work space; raise -Xmx");
        refusal.initCause(error);
        return refusal;
    }

    /** Requires room for {@code entries} entries in one array of the type, and for {@code bytes} bytes in the heap. */
    public static void require(ElementType<?> type, long entries, double bytes) {
        if (entries > Memory.MAX_ARRAY_LENGTH / type.parts()) {
            throw new OutOfMemoryError(estimate(entries, bytes) + ", more than 32-bit indices can reach");
        }
        requireHeap(entries, bytes);
    }

    public static void requireHeap(long entries, double bytes) {
        long heap = Runtime.getRuntime().maxMemory();
        if (bytes > heap) {
            throw new OutOfMemoryError(
                    estimate(entries, bytes) + ", but the heap holds at most " + (heap >> 20) + " MB; raise -Xmx");
        }
    }

    private static String estimate(long entries, double bytes) {
        return NEED + entries + " entries and " + ((long) bytes >> 20) + " MB";
    }
}
