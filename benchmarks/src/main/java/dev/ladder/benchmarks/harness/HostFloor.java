package dev.ladder.benchmarks.harness;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The least time in which one thread can move bytes, from the speed of a copy far larger than the caches. */
public record HostFloor(double bytesPerSecond) {
    private static final long COPY_BYTES = 1L << 28;

    /** The timings of some candidates, and the floor while they ran. */
    public record Raced(List<Timing> timings, HostFloor floor) {}

    public static HostFloor measure() {
        return race(List.of()).floor();
    }

    /** Races the candidates with the copy taking its turn among them, as a shared machine's bandwidth drifts. */
    public static Raced race(List<Candidate> candidates) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment source = arena.allocate(COPY_BYTES).fill((byte) 1);
            MemorySegment target = arena.allocate(COPY_BYTES);
            Candidate copy = Candidate.of("copy", () -> target.copyFrom(source));
            List<Timing> timings =
                    Race.run(Stream.concat(candidates.stream(), Stream.of(copy)).toList());
            HostFloor floor = new HostFloor(2 * COPY_BYTES / timings.getLast().seconds());
            return new Raced(timings.subList(0, candidates.size()), floor);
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
