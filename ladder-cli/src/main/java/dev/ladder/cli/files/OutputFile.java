package dev.ladder.cli.files;

import dev.ladder.cli.support.Failure;
import dev.ladder.cli.support.Failures;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** What holds for any file that a command writes. */
public final class OutputFile {
    private static final int PATIENCE_SECONDS = 5;

    private OutputFile() {}

    /** Writes one file through {@link dev.ladder.io.AtomicFile}. */
    public interface Writing {
        void run() throws IOException;
    }

    /** Finds a mistaken path before the work is done. */
    public static void requireUsable(Path output, List<Path> matrices) throws IOException {
        if (Files.isDirectory(output)) {
            throw Failure.badInput(output + ": is a folder, not a file");
        }
        Path folder = output.toAbsolutePath().resolveSibling(".");
        if (!Files.isDirectory(folder)) {
            throw Failure.badInput(output + ": its folder does not exist");
        }
        if (!Files.isWritable(Files.exists(output) ? output : folder)) {
            throw Failure.badInput(output + ": permission denied");
        }
        for (Path matrix : matrices) {
            requireApart(output, matrix, "the matrix");
        }
    }

    /** Refuses an input under any name or link. A terminal or a pipe loses nothing. */
    public static void requireApart(Path output, Path input, String content) throws IOException {
        if (Files.isRegularFile(output) && Files.exists(input) && Files.isSameFile(output, input)) {
            throw Failure.badInput(output + ": the output would overwrite " + content);
        }
    }

    /** Turns Ctrl-C or a kill during the writing into an interrupt, which removes the draft, and reports it. */
    public static void write(Writing writing, PrintWriter err) throws IOException {
        Thread writer = Thread.currentThread();
        CompletableFuture<String> report = new CompletableFuture<>();
        Thread hook = new Thread(() -> {
            writer.interrupt();
            // A write to a pipe may block for good.
            err.print(report.completeOnTimeout("ladder: writing was interrupted\n", PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .join());
            err.flush();
        });
        Runtime.getRuntime().addShutdownHook(hook);
        String message = "";
        try {
            writing.run();
        } catch (IOException e) {
            message = "ladder: " + Failures.describe(e) + "\n";
            throw e;
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException shuttingDown) {
                report.complete(message);
                // This blocks until the hook has printed and the JVM halts, with the signal's exit code.
                Runtime.getRuntime().exit(1);
            }
        }
    }
}
