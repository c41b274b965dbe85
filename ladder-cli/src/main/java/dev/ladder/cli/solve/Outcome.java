package dev.ladder.cli.solve;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.ladder.cli.files.Columns;
import dev.ladder.cli.support.Figures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A solution that passed its check, and how it came about. */
record Outcome(
        Path file, Matrix matrix, Work work, Columns x, double backwardError, double condition, double logDeterminant) {
    /** What was done, and how long it took. */
    record Work(
            Method method,
            String structure,
            Step step,
            long factorEntries,
            double factorSeconds,
            double solveSeconds) {}

    String json() throws IOException {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("file", file.toString());
        fields.put("n", matrix.order());
        fields.put("nnz", matrix.entries());
        fields.put("method", work.method().toString());
        fields.put("structure", work.structure());
        fields.put("step", work.step().toString());
        fields.put("factor_nnz", work.factorEntries());
        fields.put("backward_error", backwardError);
        fields.put("condition", Double.isFinite(condition) ? Double.valueOf(condition) : null);
        fields.put("log_determinant", Double.isFinite(logDeterminant) ? Double.valueOf(logDeterminant) : null);
        fields.put("factor_seconds", work.factorSeconds());
        fields.put("solve_seconds", work.solveSeconds());
        return JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES).asString(fields);
    }

    String text() {
        return String.join(
                System.lineSeparator(),
                file + ": order " + Figures.count(matrix.order()) + ", " + Figures.count(matrix.entries())
                        + " entries, method " + work.method() + " (" + work.structure() + ")"
                        + (x.count() == 1 ? "" : ", " + Figures.count(x.count()) + " right-hand sides"),
                "  " + work.step() + " " + Figures.time(work.factorSeconds()) + ", solve "
                        + Figures.time(work.solveSeconds()) + ", " + Figures.count(work.factorEntries())
                        + " entries in the factors",
                "  backward error " + Figures.magnitude(backwardError) + ", condition about "
                        + Figures.magnitude(condition));
    }
}
