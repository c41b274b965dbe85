package dev.ladder.cuda.runtime;

import dev.ladder.cuda.driver.Driver;
import dev.ladder.cuda.driver.Driver.Attribute;

/**
 * All that launch plans know of a card. Every supported card has 65,536 registers on a multiprocessor and takes blocks
 * of 1024 threads.
 *
 * @param architecture the compute capability, as 75 for 7.5
 * @param sharedBytesPerBlock bounds a block's static and dynamic shared memory together
 * @param reservedSharedBytes what the driver takes of a multiprocessor's shared memory for each block
 */
public record Limits(
        int architecture,
        long memoryBytes,
        int multiprocessors,
        int threadsPerMultiprocessor,
        int blocksPerMultiprocessor,
        int sharedBytesPerMultiprocessor,
        int sharedBytesPerBlock,
        int reservedSharedBytes) {
    /** The lanes of a warp, as in {@code warp.cuh}. */
    public static final int WARP = 32;

    static Limits of(Driver driver, int device) {
        return new Limits(
                driver.architecture(device),
                driver.totalBytes(device),
                driver.attribute(device, Attribute.MULTIPROCESSORS),
                driver.attribute(device, Attribute.THREADS_PER_MULTIPROCESSOR),
                driver.attribute(device, Attribute.BLOCKS_PER_MULTIPROCESSOR),
                driver.attribute(device, Attribute.SHARED_BYTES_PER_MULTIPROCESSOR),
                driver.attribute(device, Attribute.SHARED_BYTES_PER_BLOCK),
                driver.attribute(device, Attribute.RESERVED_SHARED_BYTES));
    }

    Limits loweredTo(Limits other) {
        return new Limits(
                Math.min(architecture, other.architecture),
                Math.min(memoryBytes, other.memoryBytes),
                Math.min(multiprocessors, other.multiprocessors),
                Math.min(threadsPerMultiprocessor, other.threadsPerMultiprocessor),
                Math.min(blocksPerMultiprocessor, other.blocksPerMultiprocessor),
                Math.min(sharedBytesPerMultiprocessor, other.sharedBytesPerMultiprocessor),
                Math.min(sharedBytesPerBlock, other.sharedBytesPerBlock),
                Math.min(reservedSharedBytes, other.reservedSharedBytes));
    }

    /** Returns whether a block can have so much shared memory, static and dynamic together. */
    public boolean fits(long sharedBytes) {
        return sharedBytes <= sharedBytesPerBlock;
    }

    /**
     * Returns how many blocks the card runs at once.
     *
     * @param sharedBytes a block's shared memory, which must {@link #fits fit}
     * @param wanted the most that are wanted on a multiprocessor, or that its registers hold
     */
    public int residentBlocks(int threads, int sharedBytes, int wanted) {
        if (!fits(sharedBytes)) {
            throw new IllegalStateException("no block of " + sharedBytes + " shared bytes fits " + this);
        }
        // Blocks after the first leave one reserve to spare, rather than count on the last byte.
        int room = sharedBytesPerMultiprocessor - reservedSharedBytes;
        int bySharedMemory = Math.max(room / Math.max(sharedBytes + reservedSharedBytes, 1), 1);
        int byThreads = Math.min(threadsPerMultiprocessor / threads, blocksPerMultiprocessor);
        return multiprocessors * Math.min(wanted, Math.min(bySharedMemory, byThreads));
    }
}
