package dev.ladder.cli.solve;

import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.banded.BandShape;
import dev.ladder.banded.Bandwidths;
import dev.ladder.block.BlockShape;
import dev.ladder.cli.files.Columns;
import dev.ladder.cli.support.Failure;
import dev.ladder.cli.support.Failures;
import dev.ladder.cli.support.Figures;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.BackwardError;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Solves one matrix after another: picks a method, refactors where the pattern stays, and checks each solution. */
final class Sequence implements AutoCloseable {
    /** A backward error above this many times epsilon is a failure. */
    private static final double ERROR_LIMIT = 1000;
    /** A scaled condition number above this over epsilon may leave under two correct digits. */
    private static final double CONDITION_LIMIT = 0.01;

    /** What the user asked for. The block size is 0 if none was given. */
    record Request(Method method, int blockSize, Transpose transpose, Precision<?> precision, boolean allowSingular) {}

    private final Context context;
    private final Request request;
    private final Consumer<String> warnings;
    private @Nullable Factors<?> factors;
    private @Nullable SparsePattern pattern;

    Sequence(Context context, Request request, Consumer<String> warnings) {
        this.context = context;
        this.request = request;
        this.warnings = warnings;
    }

    /** Solves with the right-hand sides given, or else with the one whose solution is all ones. */
    Outcome solve(MatrixFile file, Matrix matrix, @Nullable Columns given) {
        file.requireSolvable(matrix, request.precision());
        Columns b = given != null ? given : system(matrix).rowSums();
        MatrixFile.requireFinite(
                file.path(), b.values(), request.precision(), i -> "row " + (i + 1) + " of the right-hand side");
        Method method = choose(file, matrix);
        Outcome outcome;
        try {
            outcome = attempt(method, file, matrix, b);
        } catch (Failure failure) {
            // Only an attempt shows whether a matrix is definite.
            if (request.method() != Method.AUTO || method != Method.CHOLESKY) {
                throw failure;
            }
            outcome = attempt(Method.LU, file, matrix, b);
        }
        double scaled = Objects.requireNonNull(factors).factorization().scaledConditionEstimate();
        if (!(scaled * request.precision().type().epsilon() < CONDITION_LIMIT)) {
            warnings.accept(file.path() + ": the matrix is nearly singular (condition about "
                    + Figures.magnitude(scaled) + " in the best units), so the solution may be inaccurate");
        }
        return outcome;
    }

    private Method choose(MatrixFile file, Matrix matrix) {
        if (request.blockSize() > 0) {
            Optional<String> misfit = Structure.blockMisfit(matrix, request.blockSize());
            if (misfit.isEmpty()) {
                return Method.BLOCK;
            }
            if (request.method() == Method.BLOCK) {
                throw file.badInput(misfit.get());
            }
            warnings.accept(file.path() + ": " + misfit.get() + ", so another method is used");
        }
        if (request.method() != Method.AUTO) {
            return request.method();
        }
        if (holds(Method.LU, matrix)) {
            return Method.LU;
        }
        if (Structure.tellingBand(file.structureOf(matrix).pattern()).isPresent()) {
            return Method.BANDED;
        }
        return matrix.symmetry().invitesCholesky() ? Method.CHOLESKY : Method.LU;
    }

    private boolean holds(Method method, Matrix matrix) {
        return factors != null && factors.method() == method && matrix.pattern().equals(pattern);
    }

    private Outcome attempt(Method method, MatrixFile file, Matrix matrix, Columns b) {
        try {
            long start = System.nanoTime();
            Step step = factor(method, file, matrix);
            double factorSeconds = Figures.secondsSince(start);
            Factors<?> made = Objects.requireNonNull(factors);
            start = System.nanoTime();
            Columns x = solution(made, file, b);
            Outcome.Work work = new Outcome.Work(
                    method,
                    made.structure(),
                    step,
                    made.entries().getAsLong(),
                    factorSeconds,
                    Figures.secondsSince(start));
            return new Outcome(
                    file.path(),
                    matrix,
                    work,
                    x,
                    checkedError(file, matrix, x, b),
                    made.factorization().conditionEstimate(),
                    made.factorization().determinant().logAbs());
        } catch (BreakdownException e) {
            file.requireNoneFlushed(matrix, request.precision());
            throw file.explain(e);
        } catch (IllegalArgumentException e) {
            Optional<String> violation = method == Method.CHOLESKY ? Structure.asymmetry(matrix) : Optional.empty();
            throw file.badInput(violation
                    .map(words -> "Cholesky was asked for, but the matrix is " + words
                            + ". If the file holds one triangle,"
                            + " its Matrix Market header must say symmetric or hermitian; otherwise use --method lu")
                    .orElse(Failures.describe(e)));
        }
    }

    private Columns solution(Factors<?> made, MatrixFile file, Columns b) {
        try {
            return made.solve(context, b, request.transpose());
        } catch (OutOfMemoryError e) {
            throw file.badInput(
                    Failures.outOfMemory(b.count() + " solutions of " + Figures.count(b.rows()) + " rows", e));
        }
    }

    private Step factor(Method method, MatrixFile file, Matrix matrix) {
        boolean same = holds(method, matrix);
        if (same && (method == Method.LU || method == Method.CHOLESKY)) {
            return Objects.requireNonNull(factors).refactor(matrix);
        }
        close();
        Precision<?> precision = request.precision();
        factors = switch (method) {
            case BANDED -> banded(file, matrix);
            case BLOCK ->
                Factors.block(context, precision, matrix, new BlockShape(request.blockSize()), request.allowSingular());
            case LU, CHOLESKY, AUTO -> Factors.sparse(context, precision, matrix, method, request.allowSingular());
        };
        pattern = matrix.pattern();
        return same ? Step.REFACTOR : Step.FACTOR;
    }

    private Factors<?> banded(MatrixFile file, Matrix matrix) {
        Optional<BandShape> shape = BandShape.of(file.structureOf(matrix).pattern())
                .or(() -> BandShape.of(matrix.withoutZeros().pattern()));
        if (shape.isPresent()) {
            return Factors.banded(context, request.precision(), matrix, shape.get(), request.allowSingular());
        }
        Matrix nonzeros = matrix.withoutZeros();
        Optional<String> misfit = Structure.bandMisfit(nonzeros);
        if (misfit.isPresent()) {
            throw file.badInput(misfit.get());
        }
        return Factors.banded(
                context, request.precision(), matrix, Bandwidths.of(nonzeros.pattern()), request.allowSingular());
    }

    private Matrix system(Matrix matrix) {
        return request.transpose() == Transpose.NONE ? matrix : matrix.transposed();
    }

    private double checkedError(MatrixFile file, Matrix matrix, Columns x, Columns b) {
        double error = backwardError(request.precision().widened(), matrix, x, b);
        // The residual itself is rounded, once for each entry of a row.
        double limit = ERROR_LIMIT * request.precision().type().epsilon() + matrix.longestLine() * Math.ulp(1.0);
        if (!(error <= limit)) {
            throw file.numerical("the solution fails its check: the backward error is " + Figures.magnitude(error)
                    + ", above the limit of " + Figures.magnitude(limit));
        }
        return error;
    }

    private <T extends Scalar> double backwardError(Precision<T> exact, Matrix matrix, Columns x, Columns b) {
        SparseMatrix<T> a = exact.sparse(matrix);
        double worst = 0;
        for (int j = 0; j < x.count(); j++) {
            double error =
                    BackwardError.of(a, exact.buffer(x.column(j)), exact.buffer(b.column(j)), request.transpose());
            worst = Math.max(worst, error);
        }
        return worst;
    }

    @Override
    public void close() {
        if (factors != null) {
            factors.close();
            factors = null;
        }
    }
}
