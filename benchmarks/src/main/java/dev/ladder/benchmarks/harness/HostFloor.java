package dev.ladder.benchmarks.harness;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Locale;

/** The least time in which one thread can move bytes, from the speed of a copy far larger than the caches. */
public record HostFloor(double bytesPerSecond) {
    private static final long COPY_BYTES = 1L << 28;

    public static HostFloor measure() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment source = arena.allocate(COPY_BYTES).fill((byte) 1);
            MemorySegment target = arena.allocate(COPY_BYTES);
            Timing copy = Race.run(List.of(Candidate.of("copy", () -> target.copyFrom(source))))
                    .getFirst();
            return new HostFloor(2 * COPY_BYTES / copy.seconds());
        }
    }

    /** Returns the floor for bytes read plus bytes written. */
    public double seconds(double bytes) {
        return bytes / bytesPerSecond;
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "copy %.1f GB/s", bytesPerSecond / 1e9);
    }
}
