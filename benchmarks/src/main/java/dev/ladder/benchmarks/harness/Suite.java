package dev.ladder.benchmarks.harness;

/** A family's benchmarks. A suite checks the results of whatever it times, and throws if they are wrong. */
public interface Suite {
    void run(Report report) throws Exception;
}
