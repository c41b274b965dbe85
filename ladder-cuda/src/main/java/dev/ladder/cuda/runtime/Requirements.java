package dev.ladder.cuda.runtime;

import dev.ladder.cuda.driver.Driver;
import dev.ladder.cuda.driver.Driver.Attribute;

/** What Ladder needs of a card and its driver. Each refusal is an {@link UnsupportedOperationException}. */
final class Requirements {
    private static final int OLDEST_DRIVER = 12000;
    /** Kernels rely on lanes that wait for each other within a warp, which Volta brought. */
    private static final int OLDEST_ARCHITECTURE = 70;

    private static final int PROHIBITED = 2;
    private static final int EXCLUSIVE = 3;

    private Requirements() {}

    /** Checks what can be told without taking the card. */
    static void check(Driver driver, int ordinal) {
        int version = driver.version();
        if (version < OLDEST_DRIVER) {
            throw new UnsupportedOperationException("the NVIDIA driver serves CUDA " + version / 1000 + "."
                    + version % 1000 / 10 + ", but 12.0 (driver 525) or later is needed");
        }
        int count = driver.deviceCount();
        if (ordinal < 0 || ordinal >= count) {
            throw new UnsupportedOperationException("device " + ordinal + " was asked for, and there are " + count);
        }
        int device = driver.device(ordinal);
        int architecture = driver.architecture(device);
        if (architecture < OLDEST_ARCHITECTURE) {
            throw new UnsupportedOperationException(name(driver, ordinal) + " has compute capability "
                    + architecture / 10 + "." + architecture % 10 + ", but 7.0 or later is needed");
        }
        if (driver.attribute(device, Attribute.HAS_MEMORY_POOLS) == 0) {
            throw new UnsupportedOperationException(
                    name(driver, ordinal) + " has no memory pools (cuMemAllocAsync), from which Ladder allocates");
        }
        if (driver.attribute(device, Attribute.COMPUTE_MODE) == PROHIBITED) {
            throw new UnsupportedOperationException(name(driver, ordinal) + " is in the compute mode PROHIBITED");
        }
    }

    /** Returns the card's primary context, which lasts as long as the process. */
    static long takeContext(Driver driver, int ordinal) {
        int device = driver.device(ordinal);
        try {
            return driver.retainPrimaryContext(device);
        } catch (OutOfMemoryError e) {
            throw new UnsupportedOperationException(name(driver, ordinal) + " has no memory left for a context", e);
        } catch (IllegalStateException e) {
            String cause = driver.attribute(device, Attribute.COMPUTE_MODE) == EXCLUSIVE
                    ? " is in the compute mode EXCLUSIVE_PROCESS, and another process may hold it: "
                    : " cannot be opened: ";
            throw new UnsupportedOperationException(name(driver, ordinal) + cause + e.getMessage(), e);
        }
    }

    private static String name(Driver driver, int ordinal) {
        return "GPU " + ordinal + " (" + driver.name(driver.device(ordinal)) + ")";
    }
}
