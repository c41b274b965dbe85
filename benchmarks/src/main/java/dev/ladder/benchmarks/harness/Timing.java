package dev.ladder.benchmarks.harness;

/** A candidate's median time. */
public record Timing(String name, double seconds) {
    /** Returns the time for one of {@code count} equal parts of the work. */
    public Timing per(double count) {
        return new Timing(name, seconds / count);
    }
}
