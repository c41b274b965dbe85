package dev.ladder.cli.bench;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.ladder.Context;
import dev.ladder.cli.bench.harness.Flags;
import dev.ladder.cli.bench.harness.Precision;
import dev.ladder.cli.bench.harness.Problem;
import dev.ladder.cli.bench.harness.Result;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.cli.bench.harness.Style;
import dev.ladder.cli.bench.harness.Workbench;
import dev.ladder.cli.support.BackendOptions;
import dev.ladder.cli.support.Failure;
import dev.ladder.cli.support.Failures;
import dev.ladder.rocm.Handle;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.UnmatchedArgumentException;

/** {@code ladder bench}: the clients of rocSOLVER, hipSPARSE and hipBLAS in one. */
@Command(
        name = "bench",
        description = "Time and verify one routine, with the flags and output of ROCm's bench clients.",
        abbreviateSynopsis = true,
        sortOptions = false,
        footerHeading = "%nFunctions:%n",
        footer = {
            "  geblttrf_npvt, geblttrs_npvt, and each with _batched, _strided_batched or",
            "    _interleaved_batched",
            "  csrrf_sumlu, _splitlu, _analysis, _refactlu, _refactchol, _solve",
            "  gtsv2, gtsv2_nopivot, gtsv2_strided_batch, gtsv_interleaved_batch,",
            "    gpsv_interleaved_batch",
            "  rot, rotm, rotg, rotmg, and each with _batched or _strided_batched",
            "  refactor",
            "%nExamples:",
            "  ladder bench -f geblttrf_npvt -r d --nb 32 --nblocks 20 -v 1",
            "  ladder bench -f gtsv2_strided_batch -m 256 --batch_count 4096 --perf 1",
            "  ladder bench -f refactor -r d --matrix A.mtx"
        })
public final class BenchCommand implements Callable<Integer> {
    private final List<BenchFunction> functions;
    private final Duration quiet;

    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Option(
            names = {"-f", "--function"},
            required = true,
            paramLabel = "NAME",
            description = "See the list below.")
    private String functionName = "";

    @Option(
            names = {"-r", "--precision"},
            paramLabel = "TYPE",
            description = "s, d, c, z; f32_r, f64_r, f32_c, f64_c; single or double (s).")
    private String precisionName = "s";

    @Mixin
    private final RunOptions options = new RunOptions();

    @Mixin
    private final BackendOptions backend = new BackendOptions();

    @Option(
            names = {"-d", "--device"},
            paramLabel = "N",
            description = "The GPU's number (0).")
    private int device;

    public BenchCommand() {
        this(BenchFunction.all(), Duration.ofMillis(300));
    }

    /** Timing starts once the JIT has rested for {@code quiet}. */
    public BenchCommand(List<BenchFunction> functions, Duration quiet) {
        this.functions = functions;
        this.quiet = quiet;
    }

    @Spec
    void addProblemFlags(CommandSpec command) {
        spec = command;
        Flags.addTo(command);
    }

    @Override
    public Integer call() throws IOException {
        options.validate();
        BenchFunction function = functions.stream()
                .filter(each -> each.name().equals(functionName))
                .findFirst()
                .orElseThrow(this::unknownFunction);
        Flags flags = new Flags(spec.commandLine().getParseResult());
        Precision precision =
                Precision.named(function.style() == Style.HIPBLAS ? flags.get("a_type", precisionName) : precisionName);
        try (Context context = open();
                Handle handle = Handle.create(context)) {
            Workbench workbench = new Workbench(context, function.form());
            try (Problem problem = function.problem()
                    .apply(new Setup<>(flags, precision, precision.type(), function.form(), workbench))) {
                flags.requireConsumed(function.style().toleratedFlags());
                report(new Run(function, problem, workbench, handle, options, quiet), precision);
            }
        } catch (OutOfMemoryError e) {
            throw Failure.badInput(Failures.outOfMemory("the arrays of " + functionName + " at these sizes", e));
        }
        return 0;
    }

    /** picocli ranks the names, as it does for a mistyped command. */
    private Failure unknownFunction() {
        CommandSpec names = CommandSpec.create();
        functions.forEach(each -> names.addSubcommand(each.name(), CommandSpec.create()));
        List<String> near =
                new UnmatchedArgumentException(new CommandLine(names), List.of(functionName)).getSuggestions();
        return Failure.badInput("there is no function " + functionName + "; "
                + (near.isEmpty() ? "" : "did you mean " + String.join(" or ", near) + "? ")
                + "ladder bench --help lists them");
    }

    private Context open() {
        // A bench client times warm kernels, and does its own warm-up.
        System.getProperties().putIfAbsent("ladder.vectors", "always");
        if (device == 0) {
            return backend.open();
        }
        if (!backend.isGpu()) {
            throw Failure.badInput("--device " + device + " needs --backend gpu");
        }
        return Context.gpu(device);
    }

    private void report(Run run, Precision precision) throws IOException {
        Optional<Run.Notice> notice = run.notice();
        if (notice.isPresent()) {
            String message = notice.get().message();
            print(
                    run,
                    precision,
                    notice.get().bytes() < 0
                            ? Map.of("message", message)
                            : Map.of("workspace_bytes", notice.get().bytes()),
                    List.of(message, "No performance data to collect.", "No computations to verify."));
            return;
        }
        Result result = run.measure(precision);
        print(
                run,
                precision,
                result.fields(),
                options.perf == 1
                        ? List.of(result.brief())
                        : run.function().style().lines(result));
        if (!result.passed()) {
            throw Failure.numerical(String.format(
                    Locale.ROOT,
                    "%s failed verification: the error is %.3g, and the limit %.3g",
                    functionName,
                    result.error(),
                    result.tolerance()));
        }
    }

    private void print(Run run, Precision precision, Map<String, Object> fields, List<String> lines)
            throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        if (options.json) {
            Map<String, Object> object = new LinkedHashMap<>();
            object.put("function", functionName);
            object.put("precision", precision.toString());
            object.put("backend", backend.isGpu() ? "gpu" : "cpu");
            object.put("hardware", run.workbench().context().toString());
            object.put("arguments", run.problem().columns());
            object.putAll(fields);
            out.println(JSON.std.asString(object));
        } else {
            lines.forEach(out::println);
        }
        out.flush();
    }
}
