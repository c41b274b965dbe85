package dev.ladder.cli.solve;

import dev.ladder.Context;
import dev.ladder.cli.support.BackendOptions;
import dev.ladder.cli.support.Failure;
import dev.ladder.cli.support.Failures;
import dev.ladder.cli.support.Progress;
import dev.ladder.data.Layout;
import dev.ladder.data.Transpose;
import dev.ladder.io.MatrixMarket;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "solve",
        description = "Solve A x = b for each matrix, and check the solutions.",
        sortOptions = false,
        sortSynopsis = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  ladder solve A.mtx -b b.mtx -o x.mtx",
            "  ladder solve step1.mtx.gz step2.mtx.gz step3.mtx.gz --json",
            "  ladder solve stiffness.mtx --method cholesky --backend gpu",
            "  ladder solve coupled.mtx --block-size 4"
        })
public final class SolveCommand implements Callable<Integer> {
    enum Width {
        S,
        D
    }

    @Parameters(
            paramLabel = "MATRIX",
            arity = "1..*",
            description =
                    "Matrix Market files, plain or .gz. Each is refactored if it has the pattern of the one before.")
    private List<Path> matrices = new ArrayList<>();

    @Option(
            names = "-b",
            paramLabel = "RHS",
            description = "Right-hand sides, one in each column (default: A times a vector of ones).")
    private @Nullable Path rightHandSides;

    @Option(names = "-o", paramLabel = "OUT", description = "Write all solutions, in order, as one array.")
    private @Nullable Path output;

    @Option(
            names = "--method",
            paramLabel = "METHOD",
            description = "${COMPLETION-CANDIDATES} (default: auto, which picks from the structure).")
    private Method method = Method.AUTO;

    @Option(names = "--block-size", paramLabel = "N", description = "The block size of a block tridiagonal matrix.")
    private @Nullable Integer blockSize;

    @Option(names = "--transpose", description = "Solve with the transpose of A, not conjugated.")
    private boolean transpose;

    @Option(names = "--allow-singular", description = "Solve a matrix that is singular to working precision, too.")
    private boolean allowSingular;

    @Option(names = "--precision", paramLabel = "s|d", description = "Single or double precision (default: d).")
    private Width width = Width.D;

    @Mixin
    private BackendOptions backend = new BackendOptions();

    @Option(names = "--json", description = "Print one JSON object a line for each matrix.")
    private boolean json;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        requireFittingBlockSize();
        List<MatrixFile> files = new ArrayList<>();
        for (Path path : matrices) {
            files.add(MatrixFile.open(path));
        }
        MatrixFile rhs = rightHandSides == null ? null : MatrixFile.open(rightHandSides);
        for (MatrixFile file : files) {
            requireFittingSize(file, files.getFirst(), rhs);
        }
        if (output != null) {
            OutputFile.requireUsable(output, matrices);
        }
        boolean complex = files.stream().anyMatch(MatrixFile::isComplex) || (rhs != null && rhs.isComplex());
        Precision<?> precision = width == Width.S ? Precision.ofSingle(complex) : Precision.ofDouble(complex);
        List<Columns> solutions = solveAll(files, rhs, precision);
        if (output != null) {
            try (Progress _ = new Progress(spec.commandLine().getErr(), "writing " + output.getFileName())) {
                write(output, solutions, precision);
            }
        }
        return 0;
    }

    private void requireFittingBlockSize() {
        if (blockSize == null && method == Method.BLOCK) {
            throw Failure.badInput("--method block needs --block-size");
        }
        if (blockSize != null && blockSize < 1) {
            throw Failure.badInput("--block-size is " + blockSize + ", but must be at least 1");
        }
        if (blockSize != null && method != Method.BLOCK && method != Method.AUTO) {
            throw Failure.badInput("--block-size goes with --method block or auto, not " + method);
        }
    }

    private void requireFittingSize(MatrixFile file, MatrixFile first, @Nullable MatrixFile rhs) {
        file.requireSquare();
        int order = file.header().rows();
        if (rhs != null && rhs.header().rows() != order) {
            throw rhs.badInput("the right-hand side has " + rhs.header().rows() + " rows, but " + file.path() + " has "
                    + order + (rhs.header().columns() == order ? "; save each right-hand side as a column" : ""));
        }
        if (output != null && order != first.header().rows()) {
            throw file.badInput("the order is " + order + ", but that of " + first.path() + " is "
                    + first.header().rows() + ", so -o cannot put their solutions in one array");
        }
    }

    /** Returns the solutions if they are to be written. */
    private List<Columns> solveAll(List<MatrixFile> files, @Nullable MatrixFile rhs, Precision<?> precision)
            throws IOException {
        PrintWriter err = spec.commandLine().getErr();
        Sequence.Request request = new Sequence.Request(
                method,
                blockSize == null ? 0 : blockSize,
                transpose ? Transpose.TRANSPOSE : Transpose.NONE,
                precision,
                allowSingular);
        List<String> warnings = new ArrayList<>();
        List<Columns> solutions = new ArrayList<>();
        try (Context context = backend.open();
                Sequence sequence = new Sequence(context, request, warnings::add)) {
            Columns b = rhs == null ? null : rhs.readColumns(precision);
            for (MatrixFile file : files) {
                Outcome outcome;
                try (Progress progress =
                        new Progress(err, "reading " + file.path().getFileName())) {
                    Matrix matrix = file.read(precision);
                    progress.show("solving " + file.path().getFileName());
                    outcome = sequence.solve(file, matrix, b);
                } catch (OutOfMemoryError e) {
                    throw file.badInput(Failures.describe(e));
                } finally {
                    warnings.forEach(warning -> err.println("ladder: warning: " + warning));
                    warnings.clear();
                }
                spec.commandLine().getOut().println(json ? outcome.json() : outcome.text());
                if (output != null) {
                    solutions.add(outcome.x());
                }
            }
        }
        return solutions;
    }

    private static void write(Path file, List<Columns> solutions, Precision<?> precision) throws IOException {
        double[] values = solutions.stream()
                .flatMapToDouble(x -> Arrays.stream(x.values()))
                .toArray();
        int columns = solutions.stream().mapToInt(Columns::count).sum();
        MatrixMarket.write(
                file,
                precision.buffer(values).as(Layout.matrix(solutions.getFirst().rows(), columns)));
    }
}
