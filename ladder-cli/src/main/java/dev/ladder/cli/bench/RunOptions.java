package dev.ladder.cli.bench;

import dev.ladder.cli.support.Failure;
import picocli.CommandLine.Option;

/** The flags that say how to run a problem, whatever its function. */
final class RunOptions {
    @Option(
            names = {"-i", "--iters"},
            paramLabel = "N",
            description = "Timed calls; 0 skips timing (10).")
    int iterations = 10;

    @Option(
            names = {"-j", "--cold_iters"},
            paramLabel = "N",
            description = "Untimed calls first, at least (2).")
    int coldIterations = 2;

    @Option(
            names = {"-v", "--verify"},
            paramLabel = "0|1",
            description = "Compare with a plain reference, and exit with 1 on a mismatch (0).")
    int verify;

    @Option(
            names = "--perf",
            paramLabel = "0|1",
            description = "Print only the median microseconds, then any error (0).")
    int perf;

    @Option(names = "--mem_query", paramLabel = "0|1", description = "Print only the size of the work space (0).")
    int memoryQuery;

    @Option(names = "--profile", paramLabel = "DEPTH", description = "Log a profile of the timed calls (0).")
    int profileDepth;

    @Option(names = "--profile_kernels", paramLabel = "0|1", description = "Include kernels, from depth 2 on (0).")
    int profileKernels;

    @Option(names = "--json", description = "Print one JSON object instead.")
    boolean json;

    void validate() {
        requireCount("--iters", iterations);
        requireCount("--cold_iters", coldIterations);
        requireCount("--profile", profileDepth);
        requireSwitch("--verify", verify);
        requireSwitch("--perf", perf);
        requireSwitch("--mem_query", memoryQuery);
        requireSwitch("--profile_kernels", profileKernels);
    }

    private static void requireSwitch(String flag, int value) {
        if (value != 0 && value != 1) {
            throw Failure.badInput(flag + " is " + value + ", but must be 0 or 1");
        }
    }

    private static void requireCount(String flag, int value) {
        if (value < 0) {
            throw Failure.badInput(flag + " is " + value + ", but must not be negative");
        }
    }
}
