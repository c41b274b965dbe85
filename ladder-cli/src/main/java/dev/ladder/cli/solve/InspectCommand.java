package dev.ladder.cli.solve;

import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.cli.files.MatrixInput.Shape;
import dev.ladder.cli.files.OutputFile;
import dev.ladder.cli.solve.Picture.Layer;
import dev.ladder.cli.solve.Picture.Panel;
import dev.ladder.cli.support.Failure;
import dev.ladder.cli.support.Failures;
import dev.ladder.cli.support.Figures;
import dev.ladder.cli.support.Progress;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "inspect",
        description = "Show a matrix's size, structure, fill and condition.",
        footerHeading = "%nExamples:%n",
        footer = {"  ladder inspect A.mtx", "  ladder inspect A.mtx.gz --plot A.png"})
public final class InspectCommand implements Callable<Integer> {
    @Parameters(paramLabel = "MATRIX", description = MatrixFile.FORMATS + ".")
    @SuppressWarnings("NullAway.Init")
    private Path path;

    @Option(names = "--variable", paramLabel = "NAME", description = MatrixFile.VARIABLE)
    private @Nullable String variable;

    @Option(names = "--plot", paramLabel = "FILE.png", description = "Draw the matrix beside its factors.")
    private @Nullable Path plot;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    private final Map<String, String> facts = new LinkedHashMap<>();
    private final List<Panel> panels = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        MatrixFile file = MatrixFile.open(path, variable);
        if (plot != null) {
            if (!plot.toString().toLowerCase(Locale.ROOT).endsWith(".png")) {
                throw Failure.badInput(plot + ": --plot writes PNG, so the name must end in .png");
            }
            OutputFile.requireUsable(plot, List.of(path));
        }
        Precision<?> precision = Precision.ofDouble(file.shape().complex());
        try (Progress progress = new Progress(spec.commandLine().getErr(), "reading " + path.getFileName())) {
            Matrix matrix = file.read(precision);
            describe(file, matrix);
            progress.show("factoring " + path.getFileName());
            try (Context context = Context.cpu()) {
                file.requireSquare();
                describeStructure(file, matrix);
                file.requireSolvable(matrix, precision);
                describeFactors(context, precision, matrix);
            } catch (Failure e) {
                facts.put("factors", "none: " + e.getMessage());
            } catch (BreakdownException e) {
                facts.put("factors", "none: " + file.explain(e).getMessage());
            } catch (OutOfMemoryError e) {
                facts.put("factors", "none: " + Failures.outOfMemory(matrix.factorsName(), e));
            } catch (IllegalArgumentException e) {
                facts.put("factors", "none: " + Failures.describe(e));
            }
        }
        facts.forEach((name, fact) -> spec.commandLine().getOut().printf("%-11s %s%n", name, fact));
        if (plot != null) {
            Path picture = plot;
            OutputFile.write(
                    () -> Picture.write(picture, panels), spec.commandLine().getErr());
        }
        return 0;
    }

    private void describe(MatrixFile file, Matrix matrix) {
        Shape shape = file.shape();
        String size = Figures.count(shape.rows()) + " x " + Figures.count(shape.columns());
        long zeros = IntStream.range(0, matrix.entries()).filter(matrix::isZero).count();
        facts.put("file", path + " (" + shape.form() + ")");
        facts.put("size", size);
        facts.put(
                "entries",
                Figures.count(matrix.entries()) + ", of which " + Figures.count(zeros) + " are stored zeros");
        panels.add(new Panel(
                "A: " + size + ", " + Figures.count(matrix.entries()) + " entries",
                List.of(new Layer(matrix.pattern(), Picture.MATRIX))));
    }

    private void describeStructure(MatrixFile file, Matrix matrix) {
        SparsePattern pattern = file.structureOf(matrix).pattern();
        IntSummaryStatistics offsets = IntStream.range(0, pattern.entries())
                .map(k -> pattern.column(k) - pattern.row(k))
                .summaryStatistics();
        offsets.accept(0);
        long onDiagonal = IntStream.range(0, matrix.entries())
                .filter(k -> matrix.pattern().row(k) == matrix.pattern().column(k) && !matrix.isZero(k))
                .count();
        facts.put("structure", Structure.tellingBand(pattern).orElse("general sparse"));
        facts.put(
                "bandwidth",
                Figures.count(-offsets.getMin()) + " below, " + Figures.count(offsets.getMax()) + " above");
        facts.put("symmetry", Structure.symmetry(matrix));
        facts.put("diagonal", Figures.count(matrix.order() - onDiagonal) + " zeros");
    }

    private void describeFactors(Context context, Precision<?> precision, Matrix matrix) {
        try (Factors<?> factors = factor(context, precision, matrix)) {
            SparseFactorization<?> factorization = (SparseFactorization<?>) factors.factorization();
            boolean lu = factors.method() == Method.LU;
            String entries = Figures.count(factorization.factorEntries()) + " entries";
            facts.put("factors", (lu ? "sparse LU, " : "sparse Cholesky (positive definite), ") + entries);
            // A Cholesky factor stands for both triangles.
            long both = lu ? factorization.factorEntries() : 2 * factorization.factorEntries() - matrix.order();
            facts.put(
                    "fill",
                    String.format(Locale.ROOT, "%.2f times the matrix", both / Math.max(matrix.entries(), 1.0)));
            facts.put(
                    "condition",
                    "about " + Figures.magnitude(factorization.conditionEstimate()) + " in the 1-norm, and "
                            + Figures.magnitude(factorization.scaledConditionEstimate()) + " in the best units");
            if (plot != null) {
                List<Layer> layers = new ArrayList<>();
                layers.add(new Layer(factorization.lower().pattern(), Picture.LOWER));
                if (factorization instanceof SparseLu<?> withUpper) {
                    layers.add(new Layer(withUpper.upper().pattern(), Picture.UPPER));
                }
                panels.add(new Panel((lu ? "L and U" : "Cholesky factor L") + " of A reordered: " + entries, layers));
            }
        }
    }

    private static Factors<?> factor(Context context, Precision<?> precision, Matrix matrix) {
        Method method = matrix.symmetry().invitesCholesky() ? Method.CHOLESKY : Method.LU;
        try {
            return Factors.sparse(context, precision, matrix, method, false);
        } catch (BreakdownException e) {
            if (method == Method.LU) {
                throw e;
            }
            return Factors.sparse(context, precision, matrix, Method.LU, false);
        }
    }
}
