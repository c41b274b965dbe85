package dev.ladder.internal.pivoting.sparse.engine;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.sparse.FixedPivotFactors;

/** A back end's verdicts on columns, and their copy on the host. Not thread-safe. */
public final class Verdicts implements AutoCloseable {
    private final Buffer<Int32> buffer;
    private final int[] verdicts;
    private final Buffer<Int32> host;

    public Verdicts(Backend backend, int length) {
        buffer = backend.allocate(ElementType.INT32, length);
        verdicts = new int[length];
        host = Buffer.wrap(verdicts);
    }

    public int capacity() {
        return verdicts.length;
    }

    /** Returns where the back end writes. */
    public Buffer<Int32> buffer() {
        return buffer;
    }

    /** Waits for the verdicts, and returns whether the first {@code count} are sound. */
    public boolean fetch(int count) {
        host.copyFrom(buffer);
        for (int index = 0; index < count; index++) {
            if (!isSound(index)) {
                return false;
            }
        }
        return true;
    }

    public boolean isSound(int index) {
        return verdicts[index] == FixedPivotFactors.SOUND;
    }

    @Override
    public void close() {
        buffer.close();
    }
}
