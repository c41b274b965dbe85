package dev.ladder.cli.solve;

import dev.ladder.cli.support.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Finds a mistaken output path before the work is done. */
final class OutputFile {
    private OutputFile() {}

    static void requireUsable(Path output, List<Path> matrices) throws IOException {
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
            if (Files.exists(output) && Files.isSameFile(output, matrix)) {
                throw Failure.badInput(output + ": the output would overwrite the matrix");
            }
        }
    }
}
