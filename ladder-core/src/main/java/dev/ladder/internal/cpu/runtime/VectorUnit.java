package dev.ladder.internal.cpu.runtime;

import jdk.incubator.vector.DoubleVector;

/** The width of this JVM's vectors, found once. */
public final class VectorUnit {
    /** The preferred width in bits, or 0 if the JVM was started without the vector module. */
    public static final int BITS = find();

    private VectorUnit() {}

    private static int find() {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()) {
            return DoubleVector.SPECIES_PREFERRED.vectorBitSize();
        }
        System.getLogger("dev.ladder")
                .log(
                        System.Logger.Level.WARNING,
                        "Ladder is using scalar arithmetic, because the JVM lacks the vector module."
                                + " Start it with --add-modules jdk.incubator.vector.");
        return 0;
    }
}
