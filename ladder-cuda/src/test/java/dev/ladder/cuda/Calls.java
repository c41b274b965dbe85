package dev.ladder.cuda;

import dev.ladder.BatchStatus;
import dev.ladder.GpuContext;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.block.BlockThomas;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.cuda.driver.Source;
import dev.ladder.cuda.runtime.Limits;
import dev.ladder.cuda.runtime.StandInCard;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BandedKernels.TridiagonalStep;
import dev.ladder.internal.backend.BandedSystem;
import dev.ladder.internal.backend.GpuBackend;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Calls of the public API that run through the real back end to a {@link StandInCard}, on operands with no memory. */
final class Calls implements AutoCloseable {
    static final List<ElementType<? extends Scalar>> TYPES =
            List.of(ElementType.FLOAT32, ElementType.FLOAT64, ElementType.COMPLEX64, ElementType.COMPLEX128);

    final StandInCard card;
    final GpuContext gpu;

    enum Form {
        TRIDIAGONAL,
        PERIODIC,
        PENTADIAGONAL
    }

    Calls(Limits limits) {
        this(limits, null, _ -> {});
    }

    Calls(Limits limits, @Nullable String imitated, Consumer<Source> compiling) {
        this(limits, imitated, compiling, Runnable::run);
    }

    Calls(Limits limits, @Nullable String imitated, Consumer<Source> compiling, Executor threads) {
        this.card = new StandInCard(limits);
        try {
            Constructor<?> context = Class.forName("dev.ladder.DeviceContext").getDeclaredConstructor(GpuBackend.class);
            context.setAccessible(true);
            this.gpu = (GpuContext) context.newInstance(new CudaBackend(card.open(imitated, compiling, threads)));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot make a context", e);
        }
    }

    <T> Buffer<T> buffer(ElementType<T> type, long length) {
        return gpu.wrap(type, card.reserve(length * type.bytes()), length);
    }

    <T> Operand<T> operand(ElementType<T> type, Layout layout) {
        return buffer(type, layout.requiredLength()).as(layout);
    }

    BatchStatus status(int count) {
        return BatchStatus.wrap(buffer(ElementType.INT32, count));
    }

    <T extends Scalar> BandedMatrix<T> band(ElementType<T> type, Form form, Layout layout) {
        Buffer<T> entries = buffer(type, layout.requiredLength());
        return switch (form) {
            case TRIDIAGONAL -> Tridiagonal.batch(gpu, layout, entries, entries, entries);
            case PERIODIC ->
                Tridiagonal.batch(gpu, layout, entries, entries, entries).periodic();
            case PENTADIAGONAL -> Pentadiagonal.batch(gpu, layout, entries, entries, entries, entries, entries);
        };
    }

    /** Solves with pivoting and without. */
    <T extends Scalar> void solveBands(ElementType<T> type, Form form, Layout matrices, Layout sides) {
        BandedMatrix<T> matrix = band(type, form, matrices);
        Operand<T> x = operand(type, sides);
        matrix.solveInPlace(x, status(matrices.count()));
        matrix.withoutPivoting().solveInPlace(x, status(matrices.count()));
    }

    /** Asks the back end itself, because the front would go by an answer that this card does not give. */
    <T extends Scalar> void step(ElementType<T> type, boolean periodic, Layout layout) {
        Operand<T> entries = operand(type, layout);
        BandedSystem<T> system = new BandedSystem<>(List.of(entries, entries, entries), true, periodic);
        Operand<T> x = operand(type, layout);
        Backend.of(gpu)
                .banded()
                .stepAll(
                        new TridiagonalStep<>(system, false, system, false, null, x, x, 2),
                        buffer(ElementType.INT32, layout.count()));
    }

    /** Solves at once and with factors, with pivoting and without, and in place. */
    <T extends Scalar> void solveBlocks(ElementType<T> type, int size, int blocks, int count) {
        Operand<T> lower = operand(type, matrices(size, size * (blocks - 1), count));
        Operand<T> diagonal = operand(type, matrices(size, size * blocks, count));
        Operand<T> upper = operand(type, lower.layout());
        BatchStatus status = status(count);
        BlockTridiagonal<T> pivoted = BlockTridiagonal.of(gpu, lower, diagonal, upper);
        for (BlockTridiagonal<T> matrix : List.of(pivoted, pivoted.withoutPivoting())) {
            matrix.solveInPlace(operand(type, matrices(size * blocks, 1, count)), status);
            try (var factors = matrix.factor(status)) {
                factors.solveInPlace(operand(type, matrices(size * blocks, 5, count)), status);
            }
        }
        BlockThomas.factorInPlace(gpu, lower, diagonal, upper, status);
        BlockThomas.solveInPlace(gpu, lower, diagonal, upper, operand(type, matrices(size, blocks, count)), status);
    }

    static Layout matrices(int rows, int columns, int count) {
        return Layout.matrix(rows, columns).batched(count, (long) rows * columns);
    }

    /** Refactors and solves batches of a dominant band of a half-width. */
    <T extends Scalar> void solveSparse(ElementType<T> type, int order, int half, boolean cholesky, int... counts) {
        solveSparse(type, order, offset -> Math.abs(offset) <= half, cholesky, SparseOptions.defaults(), counts);
    }

    <T extends Scalar> void solveSparse(
            ElementType<T> type,
            int order,
            IntPredicate diagonals,
            boolean cholesky,
            SparseOptions options,
            int... counts) {
        int[] places = IntStream.range(0, order * order)
                .filter(place -> diagonals.test(place % order - place / order))
                .toArray();
        double[] parts = new double[places.length * type.parts()];
        float[] singleParts = new float[parts.length];
        for (int k = 0; k < places.length; k++) {
            parts[k * type.parts()] = singleParts[k * type.parts()] = places[k] % (order + 1) == 0 ? 4 * order : 1;
        }
        SparseMatrix<T> matrix = SparseMatrix.of(
                SparsePattern.ofTriplets(
                        order,
                        order,
                        IntStream.of(places).map(place -> place / order).toArray(),
                        IntStream.of(places).map(place -> place % order).toArray()),
                type.isSinglePrecision() ? Buffer.wrap(type, singleParts) : Buffer.wrap(type, parts));
        try (SparseFactorization<T> factors =
                cholesky ? SparseCholesky.factor(gpu, matrix, options) : SparseLu.factor(gpu, matrix, options)) {
            for (int count : counts) {
                try (SparseBatch<T> batch = factors.batch(count);
                        BatchStatus status = gpu.newStatus(count)) {
                    batch.refactor(operand(type, batch.valuesLayout()), status);
                    batch.solveInPlace(operand(type, batch.vectorsLayout()), status);
                    batch.withRefinement(false)
                            .solveInPlace(operand(type, matrices(order, 70, count)), Transpose.TRANSPOSE, status);
                }
            }
        }
    }

    @Override
    public void close() {
        gpu.close();
    }
}
