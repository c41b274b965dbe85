package dev.ladder.cli;

import dev.ladder.cli.bench.BenchCommand;
import dev.ladder.cli.demo.DemoCommand;
import dev.ladder.cli.solve.InspectCommand;
import dev.ladder.cli.solve.SolveCommand;
import dev.ladder.cli.support.Failures;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The root command. Commands print through {@code spec.commandLine()}'s writers, and report trouble by throwing. */
@Command(
        name = "ladder",
        description = "Direct solvers for banded, block tridiagonal and sparse systems, on CPUs and NVIDIA GPUs.",
        synopsisSubcommandLabel = "COMMAND",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:done",
            "1:numerical failure or failed verification",
            "2:bad usage, bad input or no such back end"
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  ladder demo",
            "  ladder solve A.mtx -b b.mtx -o x.mtx",
            "  ladder inspect A.mtx --plot A.png",
            "  ladder solve --help",
            "  source <(ladder completion)"
        })
public final class Ladder {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    @SuppressWarnings("unused")
    private boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    @SuppressWarnings("unused")
    private boolean version;

    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            SolveCommand.class,
            InspectCommand.class,
            BenchCommand.class,
            DevicesCommand.class,
            CompletionCommand.class);

    private Ladder() {}

    public static void main(String[] arguments) {
        StandardError.reclaim();
        int code = run(writer(System.out), writer(System.err), arguments);
        // System.exit starts a logger, which is slow.
        if (code != 0) {
            System.exit(code);
        }
    }

    private static PrintWriter writer(PrintStream stream) {
        return new PrintWriter(stream, true, stream.charset());
    }

    /** Runs a command and returns its exit code. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        CommandLine ladder = new CommandLine(new Ladder());
        ladder.getCommandSpec().version("ladder " + Ladder.class.getPackage().getImplementationVersion());
        // Reading every command's options would take longer than a small solve.
        boolean solve = arguments.length > 0 && arguments[0].equals("solve");
        for (Class<?> command : solve ? List.of(SolveCommand.class) : COMMANDS) {
            ladder.addSubcommand(command);
        }
        ladder.setOut(out)
                .setErr(err)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((failure, _) -> Failures.reportUsage(failure))
                .setExecutionExceptionHandler((failure, _, _) -> Failures.report(failure, err));
        try {
            int code = ladder.execute(arguments);
            return out.checkError() ? Failures.report(new IOException("cannot write to standard output"), err) : code;
        } catch (VirtualMachineError | LinkageError e) {
            return Failures.report(e, err);
        } finally {
            err.flush();
        }
    }
}
