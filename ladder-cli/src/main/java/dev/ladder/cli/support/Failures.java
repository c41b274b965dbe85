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

    /** Says what was too large, and keeps any detail that the library gave. */
    public static String outOfMemory(String what, OutOfMemoryError failure) {
        String detail = failure.getMessage();
        boolean plain = detail == null || detail.startsWith("Java heap space");
        return "out of memory for " + what + (plain ? "" : " (" + detail + ")") + "; " + heapLimit();
    }

    public static String heapLimit() {
        long mebibytes = Runtime.getRuntime().maxMemory() >> 20;
        return "the heap's limit is " + Figures.count(mebibytes) + " MiB, which JAVA_OPTS=-Xmx"
                + Math.ceilDiv(2 * mebibytes, 1024) + "g raises";
    }

    public static String describe(Throwable failure) {
        return switch (failure) {
            case NoSuchFileException e when e.getReason() == null -> e.getFile() + ": no such file";
            case AccessDeniedException e when e.getReason() == null -> e.getFile() + ": permission denied";
            case UncheckedIOException e when e.getCause() != null -> describe(e.getCause());
            case OutOfMemoryError e -> outOfMemory("the problem", e);
            case Failure _,
                    BreakdownException _,
                    BackendUnavailableException _,
                    IllegalArgumentException _,
                    IOException _ -> String.valueOf(failure.getMessage());
            default -> "unexpected " + failure;
        };
    }
}
