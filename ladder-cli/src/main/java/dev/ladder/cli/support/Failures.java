package dev.ladder.cli.support;

import dev.ladder.BackendUnavailableException;
import dev.ladder.BreakdownException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever a command throws into one line on standard error and an exit code. */
public final class Failures {
    private Failures() {}

    public static int report(Throwable failure, PrintWriter err) {
        err.println("ladder: " + describe(failure));
        return switch (failure) {
            case Failure ours -> ours.exitCode();
            case BreakdownException _ -> Failure.NUMERICAL;
            default -> Failure.BAD_INPUT;
        };
    }

    public static int reportUsage(ParameterException failure) {
        CommandLine command = failure.getCommandLine();
        PrintWriter err = command.getErr();
        err.println("ladder: " + failure.getMessage());
        if (command.getParent() == null && !(failure instanceof UnmatchedArgumentException)) {
            command.usage(err);
        } else {
            UnmatchedArgumentException.printSuggestions(failure, err);
            err.println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return Failure.BAD_INPUT;
    }

    public static String describe(Throwable failure) {
        return switch (failure) {
            case NoSuchFileException e when e.getReason() == null -> e.getFile() + ": no such file";
            case AccessDeniedException e when e.getReason() == null -> e.getFile() + ": permission denied";
            case UncheckedIOException e when e.getCause() != null -> describe(e.getCause());
            case OutOfMemoryError e ->
                "out of memory: " + e.getMessage() + " (JAVA_OPTS passes JVM flags such as -Xmx16g)";
            case Failure _,
                    BreakdownException _,
                    BackendUnavailableException _,
                    IllegalArgumentException _,
                    IOException _ -> String.valueOf(failure.getMessage());
            default -> "unexpected " + failure;
        };
    }
}
