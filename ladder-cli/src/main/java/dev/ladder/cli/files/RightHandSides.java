package dev.ladder.cli.files;

import dev.ladder.cli.support.Failure;
import dev.ladder.cli.support.Failures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where the right-hand sides are, and their reading. */
public final class RightHandSides {
    @Option(
            names = "-b",
            paramLabel = "RHS",
            description = "Right-hand sides, one in each column: Matrix Market, .npy, .csv or .txt (default: A times a "
                    + "vector of ones).")
    private @Nullable Path path;

    @Option(
            names = "--columns",
            split = ",",
            paramLabel = "N",
            description = "The columns of a .csv or .txt to solve for, counted from 1 (default: all with numbers).")
    private List<Integer> columns = new ArrayList<>();

    @Option(
            names = "--decimal",
            paramLabel = "point|comma",
            description = "The decimal mark of a .csv or .txt whose numbers leave it open.")
    private @Nullable Notation notation;

    /** The matrix that right-hand sides must fit. */
    public record Fit(Path matrix, int order) {
        public void require(Path file, long rows, long columns) {
            if (rows != order) {
                throw misfit(
                        file, String.valueOf(rows), columns == order ? "; save each right-hand side as a column" : "");
            }
        }

        Failure misfit(Path file, String rows, String remedy) {
            return Failure.badInput(
                    file + ": the right-hand side has " + rows + " rows, but " + matrix + " has " + order + remedy);
        }
    }

    public @Nullable Path path() {
        return path;
    }

    /** Returns the right-hand sides, or null if no file was given. */
    public @Nullable Columns read(Fit fit, Consumer<String> warnings) throws IOException {
        Format format = path == null ? null : Format.ofInput(path);
        if (format != Format.TEXT && (notation != null || !columns.isEmpty())) {
            throw Failure.badInput("--columns and --decimal go with -b and a table in .csv or .txt");
        }
        if (path == null || format == null) {
            return null;
        }
        try {
            return switch (format) {
                case MATRIX_MARKET -> readMarket(path, fit);
                case NUMPY -> readNumpy(path, fit);
                case TEXT -> TextColumns.read(path, fit, columns, notation, warnings);
                case SCIPY -> throw notColumns(path, "save them with numpy.save('b.npy', b)");
                case MATLAB -> throw notColumns(path, "save them with writematrix(b, 'b.csv')");
                case COLLECTION -> throw notColumns(path, "unpack it, and give the file NAME_b.mtx");
            };
        } catch (OutOfMemoryError e) {
            throw Failure.badInput(path + ": " + Failures.outOfMemory("the right-hand sides", e));
        }
    }

    private static Failure notColumns(Path path, String remedy) {
        return Failure.badInput(
                path + ": right-hand sides are read from Matrix Market, .npy, .csv and .txt; " + remedy);
    }

    private static Columns readMarket(Path path, Fit fit) throws IOException {
        MarketFile file = MarketFile.open(path);
        fit.require(path, file.shape().rows(), file.shape().columns());
        return file.readColumns();
    }

    private static Columns readNumpy(Path path, Fit fit) {
        try (InputStream bytes = Files.newInputStream(path)) {
            NumpyArray array = NumpyArray.open(path, bytes, Files.size(path));
            long[] shape = array.shape();
            if (shape.length != 1 && shape.length != 2) {
                throw Failure.badInput(path + ": the array has " + shape.length + " dimensions, but must have 1 or 2");
            }
            long count = shape.length == 1 ? 1 : shape[1];
            fit.require(path, shape[0], count);
            return array.columns(fit.order(), (int) Math.min(count, Refusals.MAX_COUNT));
        } catch (IOException e) {
            throw Refusals.damaged(path, "an array from numpy.save", e);
        }
    }
}
