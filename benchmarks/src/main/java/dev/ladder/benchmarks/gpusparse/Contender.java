package dev.ladder.benchmarks.gpusparse;

import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.data.Buffer;

/** A solver that has analysed a batch whose values and right-hand sides are where it needs them. */
interface Contender<T> extends AutoCloseable {
    String name();

    void refactor();

    /** Restores what a solve overwrites. */
    void reset();

    void solve();

    /** Returns the solutions, one member after another. */
    Buffer<T> solutions();

    default Candidate refactoring() {
        return Candidate.of(name(), this::refactor);
    }

    default Candidate solving() {
        return new Candidate(name(), this::reset, this::solve);
    }

    @Override
    void close();
}
