package dev.ladder.cli.bench.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.BackendUnavailableException;
import dev.ladder.GpuContext;
import dev.ladder.cli.bench.BenchCommand;
import dev.ladder.cli.bench.BenchFunction;
import dev.ladder.cli.support.Failures;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import picocli.CommandLine;

/** Runs the bench command in this JVM, without waiting for the JIT. */
public record Bench(int exitCode, List<String> out, String err) {
    static final String BACKENDS = "dev.ladder.cli.bench.contract.Bench#backends";
    static final String FUNCTIONS = "dev.ladder.cli.bench.contract.Bench#functions";

    /** The CPU, and the GPU where there is one. {@code -Dladder.targets=GPU} asks for the GPU alone. */
    static Stream<String> backends() {
        String targets = System.getProperty("ladder.targets");
        if (targets != null) {
            return Stream.of(targets.split(","))
                    .map(target -> target.equals("GPU") ? "gpu" : "cpu")
                    .distinct();
        }
        try {
            return GpuContext.devices().isEmpty() ? Stream.of("cpu") : Stream.of("cpu", "gpu");
        } catch (BackendUnavailableException e) {
            return Stream.of("cpu");
        }
    }

    /** Each ROCm function on each back end. */
    static Stream<Arguments> functions() {
        return backends()
                .flatMap(backend -> BenchFunction.all().stream()
                        .filter(function -> !function.name().equals("refactor"))
                        .map(function -> Arguments.of(backend, function.name())));
    }

    /** Returns flags for a small problem of a function, with unequal sizes and padding where it takes them. */
    public static String flags(String function) {
        String sizes = switch (function.replaceAll("_(npvt|nopivot|strided|interleaved|batch).*", "")) {
            case "geblttrf" -> "--nb 5 --nblocks 4 --lda 20 --ldb 21 --ldc 22";
            case "geblttrs" -> "--nb 5 --nblocks 4 --nrhs 2 --lda 20 --ldb 21 --ldc 22 --ldx 23";
            case "csrrf_sumlu" -> "-n 20 --nnzL 60 --nnzU 30";
            case "csrrf_splitlu" -> "-n 20 --nnzT 100";
            case "csrrf_analysis" -> "-n 20 --nnzM 60 --nnzT 100 --nrhs 2 --ldb 22";
            case "csrrf_refactlu", "csrrf_refactchol" -> "-n 20 --nnzA 60 --nnzT 100";
            case "csrrf_solve" -> "-n 20 --nnzT 100 --nrhs 3 --ldb 22";
            case "gtsv2", "gtsv", "gpsv" -> "-m 37 -n 4";
            default -> "-n 37 --incx -1 --incy 2 --stride_scale 2.5";
        };
        if (function.matches("geblttr.*interleaved.*")) {
            sizes += " --inca 3 --incb 3 --incc 4 --strideA 1 --strideB 1 --strideC 1"
                    + (function.startsWith("geblttrs") ? " --incx 3 --strideX 1" : "");
        }
        return "-f " + function + " --batch_count 3 " + sizes;
    }

    public static Bench run(String line) {
        return run(BenchFunction.all(), line);
    }

    static Bench run(List<BenchFunction> functions, String line) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        PrintWriter errors = new PrintWriter(err, true);
        int exitCode = new CommandLine(new BenchCommand(functions, Duration.ZERO))
                .setOut(new PrintWriter(out, true))
                .setErr(errors)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, _, _) -> Failures.report(failure, errors))
                .execute(line.split(" +"));
        return new Bench(exitCode, out.toString().lines().toList(), err.toString());
    }

    /** Returns the output of a run that must succeed, with single spaces between cells. */
    public static List<String> output(String line) {
        Bench bench = run(line);
        assertThat(bench.exitCode).as("%s: %s", line, bench.err).isZero();
        assertThat(bench.err).isEmpty();
        return bench.out.stream().map(row -> row.replaceAll(" +", " ").strip()).toList();
    }

    static void assertVerifies(String line) {
        String[] timeAndError =
                output(line + " -v 1 -i 1 -j 1 --perf 1").getFirst().split(" ");
        assertThat(Double.parseDouble(timeAndError[1])).isLessThan(1e-3);
    }
}
