package dev.ladder.cli.bench.problems.sparse;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.cli.bench.harness.Data;
import dev.ladder.cli.bench.harness.HostArray;
import dev.ladder.cli.bench.harness.Problem;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.cli.bench.harness.Workbench;
import dev.ladder.cli.support.Failure;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.io.MatrixMarket;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.Status;
import dev.ladder.sparse.BackwardError;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseLu;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The public {@code refactor} of a sparse LU or of a batch, guard included, on a matrix from a file. */
public final class Refactor<T extends Scalar> implements Problem {
    private final Path file;
    private final int count;
    private final SparseMatrix<T> matrix;
    private final SparseLu<T> lu;
    private final Context context;
    private final Data<T> values;
    private @Nullable SparseBatch<T> factors;
    private @Nullable Batch<T> batch;

    private record Batch<T extends Scalar>(SparseBatch<T> factors, Operand<T> values, BatchStatus status) {}

    public Refactor(Setup<T> setup) {
        if (setup.flags().get("mem_query", 0) > 0 || setup.flags().get("profile", 0) > 0) {
            throw Failure.badInput("--mem_query and --profile are for the ROCm functions, not for refactor");
        }
        this.file = setup.flags().required("matrix", Path.class);
        this.count = setup.batchCount();
        this.context = setup.workbench().context();
        this.values = setup.input();
        try {
            this.matrix = MatrixMarket.readSparse(file, setup.type());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        try {
            this.lu = SparseLu.factor(context, matrix);
        } catch (BreakdownException e) {
            throw Failure.numerical(file + ": " + e.getMessage());
        } catch (IllegalArgumentException e) {
            throw Failure.badInput(file + ": " + e.getMessage());
        }
    }

    @Override
    public Map<String, Object> columns() {
        return Problem.columns(
                List.of("n", "nnz", "factor_nnz", "batch_c", "matrix"),
                lu.order(),
                matrix.pattern().entries(),
                lu.factorEntries(),
                count,
                file.toString());
    }

    @Override
    public boolean isEmpty() {
        return lu.order() == 0 || count == 0;
    }

    @Override
    public Status query(Handle handle) {
        return count < 0 ? Status.INVALID_SIZE : Status.SIZE_UNCHANGED;
    }

    /** Each member is another multiple of the matrix: the pivots stay sound, but stale factors would be wrong. */
    private double[] valuesOf(int member) {
        double scale = 1.25 - 0.125 * member / count;
        return DoubleStream.of(Data.toDoubles(matrix.values()))
                .map(value -> scale * value)
                .toArray();
    }

    @Override
    public void generate(int variant, Random random) {
        if (count > 1 && factors == null) {
            factors = lu.batch(count);
        }
        Layout layout = factors == null ? Layout.vector(matrix.pattern().entries()) : factors.valuesLayout();
        HostArray all = values.define(Layout.vector(Math.clamp(layout.requiredLength(), 0, Integer.MAX_VALUE)));
        int parts = matrix.type().parts();
        for (int member = 0; member < count; member++) {
            double[] own = valuesOf(member);
            for (int entry = 0; entry < layout.rows(); entry++) {
                all.set(position(layout, member, entry), own[entry * parts], own[(entry + 1) * parts - 1]);
            }
        }
    }

    private static int position(Layout layout, int member, int row) {
        return (int) (layout.offset(member) + row * layout.increment());
    }

    @Override
    public Status prepare(Handle handle) {
        if (factors != null) {
            batch = new Batch<>(factors, values.buffer().as(factors.valuesLayout()), context.newStatus(count));
        }
        return Status.SUCCESS;
    }

    @Override
    public Status call(Handle handle) {
        if (batch == null) {
            lu.refactor(values.buffer());
        } else {
            batch.factors.refactor(batch.values, batch.status);
        }
        return Status.SUCCESS;
    }

    @Override
    public Optional<Runnable> reference() {
        return Optional.empty();
    }

    /** Returns the worst backward error of a solve with the new factors. */
    @Override
    public double error(Handle handle, Workbench workbench) {
        ElementType<T> type = matrix.type();
        int n = lu.order();
        Buffer<T> ones = Data.toBuffer(
                type,
                DoubleStream.generate(() -> 1)
                        .limit((long) n * count * type.parts())
                        .toArray());
        Buffer<T> x = context.copyOf(ones);
        if (batch == null) {
            lu.solveInPlace(x);
        } else {
            batch.factors.solveInPlace(x.as(Layout.strided(n, count)), batch.status);
        }
        Buffer<T> solutions = Data.toBuffer(type, Data.toDoubles(x));
        return IntStream.range(0, count)
                .mapToDouble(member -> BackwardError.of(
                        SparseMatrix.of(matrix.pattern(), Data.toBuffer(type, valuesOf(member))),
                        solutions.slice((long) member * n, n),
                        ones.slice(0, n)))
                .reduce(0, Math::max);
    }

    @Override
    public double tolerance() {
        return 1000;
    }

    @Override
    public void close() {
        if (factors != null) {
            factors.close();
        }
        lu.close();
    }
}
