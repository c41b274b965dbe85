package dev.ladder.cli.solve;

import dev.ladder.Context;
import dev.ladder.cli.files.Columns;
import dev.ladder.cli.files.OutputFile;
import dev.ladder.cli.files.RightHandSides;
import dev.ladder.cli.files.RightHandSides.Fit;
import dev.ladder.cli.files.SolutionFile;
import dev.ladder.cli.support.BackendOptions;
import dev.ladder.cli.support.Failure;
import dev.ladder.cli.support.Failures;
import dev.ladder.cli.support.Progress;
import dev.ladder.data.Transpose;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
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
            "  ladder solve A.npz -b b.csv -o x.npy",
            "  ladder solve step1.mtx.gz step2.mtx.gz step3.mtx.gz --json",
            "  ladder solve stiffness.mtx --method cholesky --backend gpu",
            "  ladder solve coupled.mtx --block-size 4"
        })
public final class SolveCommand implements Callable<Integer> {
    enum Width {
        S,
        D,
        SINGLE,
        DOUBLE
    }

    @Parameters(
            paramLabel = "MATRIX",
            arity = "1..*",
            description = MatrixFile.FORMATS + ". Each is refactored if it has the pattern of the one before.")
    private List<Path> matrices = new ArrayList<>();

    @Option(names = "--variable", paramLabel = "NAME", description = MatrixFile.VARIABLE)
    private @Nullable String variable;

    @Mixin
    private RightHandSides rightHandSides = new RightHandSides();

    @Option(
            names = "-o",
            paramLabel = "OUT",
            description = "Write all solutions, in order, as one array: .npy, .csv, .txt, or else Matrix Market.")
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

    @Option(names = "--precision", paramLabel = "single|double", description = "Or s or d (default: double).")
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
            files.add(MatrixFile.open(path, variable));
            requireFittingSize(files.getLast(), files.getFirst());
        }
        if (output != null) {
            SolutionFile.requireUsable(output, matrices);
            Path given = rightHandSides.path();
            if (given != null) {
                OutputFile.requireApart(output, given, "the right-hand sides");
            }
        }
        Columns b = rightHandSides.read(fit(files.getFirst()), this::warn);
        boolean complex = files.stream().anyMatch(file -> file.shape().complex()) || (b != null && b.parts() == 2);
        boolean single = width == Width.S || width == Width.SINGLE;
        Precision<?> precision = single ? Precision.ofSingle(complex) : Precision.ofDouble(complex);
        List<Columns> solutions = solveAll(files, b == null ? null : checked(b, files, precision), precision);
        if (output != null) {
            write(output, solutions, precision);
        }
        return 0;
    }

    private void warn(String warning) {
        spec.commandLine().getErr().println("ladder: warning: " + warning);
    }

    private static Fit fit(MatrixFile file) {
        return new Fit(file.path(), file.shape().rows());
    }

    /** Returns the right-hand sides as real or complex as the run is. */
    private Columns checked(Columns given, List<MatrixFile> files, Precision<?> precision) {
        Path path = Objects.requireNonNull(rightHandSides.path());
        for (MatrixFile file : files) {
            fit(file).require(path, given.rows(), given.count());
        }
        Columns b = precision.type().isComplex() ? given.asComplex() : given;
        MatrixFile.requireFinite(
                path, b.values(), precision, k -> "entry (" + (k % b.rows() + 1) + ", " + (k / b.rows() + 1) + ")");
        return b;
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

    private void requireFittingSize(MatrixFile file, MatrixFile first) {
        int order = first.shape().rows();
        boolean likeRightHandSide = !file.path().equals(first.path()) && rightHandSides.path() == null;
        file.requireSquare(likeRightHandSide ? "; if it is the right-hand side, write -b " + file.path() : "");
        if (output != null && file.shape().rows() != order) {
            throw file.badInput("the order is " + file.shape().rows() + ", but that of " + first.path() + " is " + order
                    + ", so -o cannot put their solutions in one array");
        }
    }

    /** Returns the solutions if they are to be written. */
    private List<Columns> solveAll(List<MatrixFile> files, @Nullable Columns b, Precision<?> precision)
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
            for (MatrixFile file : files) {
                Outcome outcome;
                try (Progress progress =
                        new Progress(err, "reading " + file.path().getFileName())) {
                    Matrix matrix = file.read(precision);
                    progress.show("solving " + file.path().getFileName());
                    try {
                        outcome = sequence.solve(file, matrix, b);
                    } catch (OutOfMemoryError e) {
                        throw file.badInput(Failures.outOfMemory(matrix.factorsName(), e));
                    }
                } finally {
                    warnings.forEach(this::warn);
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

    private void write(Path file, List<Columns> solutions, Precision<?> precision) throws IOException {
        PrintWriter err = spec.commandLine().getErr();
        int count = solutions.stream().mapToInt(Columns::count).sum();
        try {
            double[] values = solutions.stream()
                    .flatMapToDouble(x -> Arrays.stream(x.values()))
                    .toArray();
            Columns x = new Columns(
                    solutions.getFirst().rows(), count, precision.type().parts(), values);
            OutputFile.write(
                    () -> {
                        try (Progress _ = new Progress(err, "writing " + file.getFileName())) {
                            SolutionFile.write(file, x, precision.buffer(values));
                        }
                    },
                    err);
        } catch (OutOfMemoryError e) {
            throw Failure.badInput(file + ": " + Failures.outOfMemory("all " + count + " solutions in one array", e));
        }
    }
}
