package dev.ladder.cuda.runtime;

import dev.ladder.cuda.driver.Driver;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Page-locked blocks through which Java arrays, which the collector may move, reach a card and return. The driver reads a block
 * only when the stream comes to its copy, so an event tells when the block may be filled again. Thread-safe.
 */
final class Staging {
    static final int BLOCK_BYTES = 1 << 18;
    private static final int BLOCKS = 32;
    private static final int NONE = -1;
    private static final MemorySegment ZEROS = Arena.global().allocate(BLOCK_BYTES);

    private final Driver driver;
    private final MemorySegment memory;
    private final long[] copied = new long[BLOCKS];
    private final boolean[] filling = new boolean[BLOCKS];

    Staging(Driver driver) {
        this.driver = driver;
        this.memory = driver.allocatePinned((long) BLOCKS * BLOCK_BYTES, Arena.global());
        for (int block = 0; block < BLOCKS; block++) {
            copied[block] = driver.createEvent();
        }
    }

    /** Takes the bytes before it returns. It waits for the stream only when every block is in use. */
    void upload(long target, MemorySegment heap, long stream) {
        for (long offset = 0; offset < heap.byteSize(); offset += BLOCK_BYTES) {
            MemorySegment chunk = heap.asSlice(offset, Math.min(BLOCK_BYTES, heap.byteSize() - offset));
            int block = take();
            if (block == NONE) {
                uploadAndWait(target + offset, chunk, stream);
            } else {
                uploadThrough(block, target + offset, chunk, stream);
            }
        }
    }

    private void uploadThrough(int block, long target, MemorySegment chunk, long stream) {
        try {
            MemorySegment staged = memoryOf(block).asSlice(0, chunk.byteSize());
            driver.copyToDevice(target, staged.copyFrom(chunk), stream);
            driver.record(copied[block], stream);
        } finally {
            giveBack(block);
        }
    }

    private void uploadAndWait(long target, MemorySegment chunk, long stream) {
        try (Arena arena = Arena.ofConfined()) {
            driver.copyToDevice(target, arena.allocate(chunk.byteSize()).copyFrom(chunk), stream);
            driver.synchronize(stream);
        }
    }

    /** Waits for the stream. */
    void download(MemorySegment heap, long source, long stream) {
        readWhile(source, heap.byteSize(), stream, (offset, chunk) -> {
            heap.asSlice(offset).copyFrom(chunk);
            return true;
        });
    }

    /** Waits for the stream. */
    boolean isZero(long source, long bytes, long stream) {
        return readWhile(source, bytes, stream, (_, chunk) -> chunk.mismatch(ZEROS.asSlice(0, chunk.byteSize())) < 0);
    }

    private interface Reader {
        boolean accepts(long offset, MemorySegment chunk);
    }

    private boolean readWhile(long source, long bytes, long stream, Reader reader) {
        int block = take();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment staged = block == NONE ? arena.allocate(BLOCK_BYTES) : memoryOf(block);
            for (long offset = 0; offset < bytes; offset += BLOCK_BYTES) {
                MemorySegment chunk = staged.asSlice(0, Math.min(BLOCK_BYTES, bytes - offset));
                driver.copyToHost(chunk, source + offset, stream);
                driver.synchronize(stream);
                if (!reader.accepts(offset, chunk)) {
                    return false;
                }
            }
            return true;
        } finally {
            if (block != NONE) {
                giveBack(block);
            }
        }
    }

    private MemorySegment memoryOf(int block) {
        return memory.asSlice((long) block * BLOCK_BYTES, BLOCK_BYTES);
    }

    private synchronized int take() {
        for (int block = 0; block < BLOCKS; block++) {
            if (!filling[block] && driver.hasHappened(copied[block])) {
                filling[block] = true;
                return block;
            }
        }
        return NONE;
    }

    private synchronized void giveBack(int block) {
        filling[block] = false;
    }
}
