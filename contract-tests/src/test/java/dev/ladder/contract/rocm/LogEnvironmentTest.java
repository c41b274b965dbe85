package dev.ladder.contract.rocm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.HipBlas;
import dev.ladder.rocm.HipSparse;
import dev.ladder.rocm.RocSolver;
import dev.ladder.rocm.RocSolverLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The variables that set up the logs, in a JVM of their own. */
class LogEnvironmentTest {
    private static final String SUMLU = "./ladder bench -f csrrf_sumlu -n 0 --nnzL 0 --nnzU 0";
    private static final String GTSV = "./ladder bench -f gtsv2 -m 0 -n 0";
    private static final String ROT = "./ladder bench -f rot -r d -n 1 --incx 1 --incy 1";

    @TempDir
    Path folder;

    /** Makes one call of each library, with the process-wide log around the first and the last. */
    public static void main(String[] arguments) {
        try (Handle handle = Handle.create(Context.scalarCpu(1))) {
            HipSparse.gtsv2(handle, 0, 0, null, null, null, null, 0, null);
            System.out.println(RocSolverLog.log_begin());
            RocSolver.csrrf_sumlu(handle, 0, 0, null, null, null, 0, null, null, null, null, null, null);
            Buffer<Float64> one = Buffer.wrap(new double[] {1});
            HipBlas.rot(handle, 1, Buffer.wrap(new double[1]), 1, Buffer.wrap(new double[1]), 1, one, one);
            RocSolverLog.log_end();
        }
    }

    private List<String> run(Map<String, String> variables) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder builder = new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName());
        builder.environment().keySet().removeIf(name -> name.startsWith("ROC"));
        builder.environment().putAll(variables);
        Process process =
                builder.directory(folder.toFile()).redirectErrorStream(true).start();
        List<String> lines = process.inputReader().lines().toList();
        process.waitFor();
        return lines;
    }

    private List<String> read(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file));
    }

    @Test
    void eachLayerGoesToItsOwnFileOrTheCommonOne() throws Exception {
        Files.writeString(folder.resolve("bench.log"), "stale\n");
        assertThat(run(Map.of(
                        "ROCSOLVER_LAYER",
                        "23",
                        "ROCSOLVER_LEVELS",
                        "2",
                        "ROCSOLVER_LOG_BENCH_PATH",
                        "bench.log",
                        "ROCSOLVER_LOG_PATH",
                        "rest.log")))
                .contains("SUCCESS")
                .noneMatch(line -> line.contains("---"));
        assertThat(read("bench.log")).containsExactly(SUMLU, ROT);
        assertThat(read("rest.log"))
                .containsSubsequence(
                        "------- ENTER hipblas_drot trace tree -------",
                        "    Rotations.rot",
                        "        rot",
                        "------- PROFILE -------");
    }

    @Test
    void aHandleLogsItsOwnLibrariesAndWritesItsProfileWhenClosed() throws Exception {
        assertThat(run(Map.of("ROCBLAS_LAYER", "6", "ROCBLAS_LOG_PATH", "blas.log", "ROCSPARSE_LAYER", "2")))
                .contains(GTSV)
                .doesNotContain(ROT, SUMLU);
        assertThat(read("blas.log")).startsWith(ROT, "------- PROFILE -------").doesNotContain(GTSV);
    }

    @ParameterizedTest
    @CsvSource({
        "ROCSOLVER_LAYER, -1",
        "ROCSOLVER_LAYER, all",
        "ROCSOLVER_LEVELS, 0",
        "ROCSOLVER_LOG_TRACE_PATH, missing/trace.log"
    })
    void aBadVariableIsNamed(String variable, String value) throws Exception {
        assertThat(run(Map.of(variable, value))).contains("INTERNAL_ERROR").anyMatch(line -> line.contains(variable));
    }
}
