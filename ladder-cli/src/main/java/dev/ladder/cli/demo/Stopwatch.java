package dev.ladder.cli.demo;

import dev.ladder.cli.support.Figures;

/** Adds up the time that a job spends in its solver. */
final class Stopwatch {
    private long started;
    private double seconds;

    void start() {
        started = System.nanoTime();
    }

    void stop() {
        seconds += Figures.secondsSince(started);
    }

    double seconds() {
        return seconds;
    }
}
