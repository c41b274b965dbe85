package dev.ladder.cli.demo;

import dev.ladder.Context;

/** A generated job whose answer can be checked without the solver. Each way to do it returns its error. */
interface Demo {
    double TOLERANCE = 1e-11;

    String title();

    /** Says what the error is. */
    String measure();

    double byLadder(Context context, Stopwatch solver);

    double byPlainLoop(Stopwatch solver);

    static double largestDifference(double[] a, double[] b) {
        double largest = 0;
        for (int i = 0; i < a.length; i++) {
            largest = Math.max(largest, Math.abs(a[i] - b[i]));
        }
        return largest;
    }
}
