package dev.ladder.cli.demo;

import dev.ladder.Context;
import dev.ladder.cli.support.Figures;

/** A generated problem whose answer can be checked without the solver. */
interface Demo {
    double TOLERANCE = 1e-11;

    /** {@code measure} says what {@code error} is. */
    record Result(String times, String measure, double error) {}

    String title();

    Result run(Context context);

    /** Repeats the work while the JIT compiler does its own, and describes the first time and the best. */
    static String time(Runnable work) {
        long start = System.nanoTime();
        work.run();
        double first = Figures.secondsSince(start);
        double best = first;
        while (Figures.secondsSince(start) < first + 1.5) {
            long again = System.nanoTime();
            work.run();
            best = Math.min(best, Figures.secondsSince(again));
        }
        return Figures.time(first) + " at first, " + Figures.time(best) + " at best";
    }

    static double largestDifference(double[] a, double[] b) {
        double largest = 0;
        for (int i = 0; i < a.length; i++) {
            largest = Math.max(largest, Math.abs(a[i] - b[i]));
        }
        return largest;
    }
}
