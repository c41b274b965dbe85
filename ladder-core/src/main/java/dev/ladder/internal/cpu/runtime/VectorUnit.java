package dev.ladder.internal.cpu.runtime;

import jdk.incubator.vector.VectorShape;

/** The width of this JVM's vectors, found once and without loading the vector classes, which is slow. */
public final class VectorUnit {
    /** The preferred width in bits, or 0 if the JVM was started without the vector module. */
    public static final int BITS = hasModule() ? VectorShape.preferredShape().vectorBitSize() : 0;

    /** The module is worth a line of the log, and the time to start a logger, once a job has been this long. */
    private static final long NOTICE_NANOS = 3_000_000_000L;

    private static long missedNanos;

    private VectorUnit() {}

    /** {@link ModuleLayer#findModule} would start the stream classes where there is none. */
    private static boolean hasModule() {
        for (Module module : ModuleLayer.boot().modules()) {
            if (module.getName().equals("jdk.incubator.vector")) {
                return true;
            }
        }
        return false;
    }

    /** Counts time in which the vector module was wanted and absent. */
    static synchronized void missed(long nanos) {
        boolean noticed = missedNanos >= NOTICE_NANOS;
        missedNanos += Math.min(nanos, NOTICE_NANOS);
        if (!noticed && missedNanos >= NOTICE_NANOS) {
            System.getLogger("dev.ladder")
                    .log(
                            System.Logger.Level.WARNING,
                            "Ladder is using scalar arithmetic, because the JVM lacks the vector module."
                                    + " Start it with --add-modules jdk.incubator.vector.");
        }
    }
}
