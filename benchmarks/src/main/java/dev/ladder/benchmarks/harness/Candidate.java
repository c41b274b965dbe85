package dev.ladder.benchmarks.harness;

/** One way to do a piece of work. {@code reset}, which is not timed, restores its input before each {@code call}. */
public record Candidate(String name, Runnable reset, Runnable call) {
    public static Candidate of(String name, Runnable call) {
        return new Candidate(name, () -> {}, call);
    }
}
