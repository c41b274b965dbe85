package dev.ladder.cli.bench.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.rocm.RocSolverLog;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The bench command and the process-wide log. */
@Isolated
class BenchLogTest {
    private static List<String> standardErrorOf(Runnable action) {
        PrintStream standardError = System.err;
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        System.setErr(new PrintStream(written, true, StandardCharsets.UTF_8));
        try {
            action.run();
        } finally {
            System.setErr(standardError);
        }
        return written.toString(StandardCharsets.UTF_8).lines().toList();
    }

    /** Returns the bench log's line for the last call of a run. */
    private static String loggedBy(String flags) {
        return standardErrorOf(() -> {
                    RocSolverLog.log_begin();
                    try {
                        RocSolverLog.log_set_layer_mode(RocSolverLog.BENCH);
                        Bench.output(flags + " -i 1 -j 0 --perf 1");
                    } finally {
                        RocSolverLog.log_end();
                    }
                })
                .getLast();
    }

    @ParameterizedTest
    @MethodSource(Bench.FUNCTIONS)
    void aLoggedLineReplaysTheSameCall(String backend, String function) {
        String more = function.matches("rot(_.*)?") ? " -r z --c_type f64_r" : " -r d --rfinfo_mode 2";
        String logged = loggedBy(Bench.flags(function) + more + " --backend " + backend);
        assertThat(logged).startsWith("./ladder bench -f " + function + " -r ");
        assertThat(logged.endsWith(" --backend gpu")).isEqualTo(backend.equals("gpu"));
        String replay = logged.replace("./ladder bench ", "");
        assertThat(loggedBy(replay + (function.startsWith("rot") ? " --stride_scale 2.5" : "")))
                .isEqualTo(logged);
        Bench.assertVerifies(replay);
    }

    @ParameterizedTest
    @MethodSource(Bench.BACKENDS)
    void theProfileCountsOnlyTheTimedCalls(String backend) {
        String line = "-f csrrf_refactlu -r d -n 100 --nnzA 700 --nnzT 700 --backend " + backend;
        List<String> shallow = standardErrorOf(() -> Bench.output(line + " --profile 1 -i 3"));
        assertThat(shallow).hasSize(3).element(1).asString().startsWith("rocsolver_csrrf_refactlu: Calls: 3, ");
        assertThat(standardErrorOf(() -> Bench.output(line + " --profile 2")))
                .anyMatch(row -> row.startsWith("    CsrFactors.refactor: Calls: 10, "))
                .noneMatch(row -> row.startsWith("        "));
        assertThat(standardErrorOf(() -> Bench.output(line + " --profile 2 --profile_kernels 1")))
                .anyMatch(row -> row.startsWith("        "));
    }
}
