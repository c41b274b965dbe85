package dev.ladder.contract.sparse;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.contract.support.Allocations;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads get the same bits, and warm calls allocate nothing. */
class SparseResourcesTest {
    private static final int THREADS = 16;

    private final Random random = new Random(11);

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void threadsThatShareAnAnalysisOrFactorsGetTheSameBits(Target target) throws Exception {
        ElementType<Float64> type = ElementType.FLOAT64;
        for (Triplets<Float64> matrix :
                List.of(Generated.mesh(random, type, 14, 2, 2), Generated.mesh(random, type, 6, 3, 3))) {
            double[] next = Generated.nudged(random, matrix).values();
            double[] b = Numbers.random(random, type, matrix.order());
            try (Context context = target.open();
                    Context alone = target == Target.GPU || target == Target.SCALAR ? target.open() : Context.cpu(1);
                    ExecutorService pool = Executors.newFixedThreadPool(THREADS)) {
                SparseLu<Float64> common = SparseLu.factor(alone, matrix.matrix());
                common.refactor(next);
                double[] expected = common.solve(b);
                matrix.with(next).assertSolved(expected, b, Transpose.NONE);
                SparseAnalysis shared = SparseAnalysis.forLu(matrix.matrix());
                Callable<Void> task = () -> {
                    try (SparseLu<Float64> own = SparseLu.factor(context, matrix.matrix(), shared)) {
                        for (int round = 0; round < 3; round++) {
                            own.refactor(next);
                            assertArrayEquals(expected, own.solve(b));
                            assertArrayEquals(expected, common.solve(b));
                        }
                    }
                    return null;
                };
                for (Future<Void> result : pool.invokeAll(Collections.nCopies(THREADS, task))) {
                    result.get();
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void columnsGetTheSameBitsOnAnyNumberOfThreads(boolean refined) {
        Triplets<Float64> matrix = Generated.mesh(random, ElementType.FLOAT64, 30, 2, 1);
        int order = matrix.order();
        double[] b = Numbers.random(random, matrix.type(), order * 61);
        double[] x = b.clone();
        SparseAnalysis analysis =
                SparseAnalysis.forLu(matrix.matrix(), SparseOptions.defaults().withRefinement(refined));
        try (Context context = Context.cpu(4)) {
            SparseLu.factor(context, matrix.matrix(), analysis)
                    .solveInPlace(Buffer.wrap(x).as(Layout.matrix(order, 61)));
        }
        SparseLu<Float64> alone = SparseLu.factor(matrix.matrix(), analysis);
        for (int from = 0; from < b.length; from += order) {
            assertArrayEquals(
                    alone.solve(Arrays.copyOfRange(b, from, from + order)), Arrays.copyOfRange(x, from, from + order));
        }
    }

    @Tag("allocation")
    @Test
    void warmCallsAllocateNothingWithAllFourTypesInUse() {
        List<Runnable> calls = new ArrayList<>();
        try (Context context = Context.cpu(1)) {
            Target.TYPES.forEach(type -> addCalls(context, type, calls));
            Allocations.assertAtMostWhenWarm(0, calls);
        }
    }

    private <T extends Scalar> void addCalls(Context context, ElementType<T> type, List<Runnable> calls) {
        Triplets<T> matrix = Generated.hermitian(Generated.mesh(random, type, 6, 2, 2));
        int order = matrix.order();
        Buffer<T> values = matrix.matrix().values();
        Buffer<T> x = context.allocate(type, order);
        Operand<T> columns = context.allocate(type, 8L * order).as(Layout.matrix(order, 8));
        SparseLu<T> lu = SparseLu.factor(context, matrix.matrix());
        SparseCholesky<T> cholesky = SparseCholesky.factor(context, matrix.matrix());
        calls.add(() -> lu.refactor(values));
        calls.add(() -> cholesky.refactor(values));
        calls.add(() -> lu.solveInPlace(x, Transpose.CONJUGATE_TRANSPOSE));
        calls.add(() -> cholesky.solveInPlace(x));
        calls.add(() -> lu.solveInPlace(columns));
        SparseAnalysis unrefined =
                SparseAnalysis.forLu(matrix.matrix(), SparseOptions.defaults().withRefinement(false));
        SparseLu<T> rough = SparseLu.factor(context, matrix.matrix(), unrefined);
        Operand<T> slabs = Target.NATIVE
                .buffer(context, type, new double[48 * order * type.parts()])
                .as(Layout.matrix(order, 48));
        calls.add(() -> rough.solveInPlace(slabs));
        if (type.isSinglePrecision()) {
            float[] array = values.toFloatArray();
            float[] vector = x.toFloatArray();
            calls.add(() -> lu.refactor(array));
            calls.add(() -> lu.solveInPlace(vector));
        } else {
            double[] array = values.toDoubleArray();
            double[] vector = x.toDoubleArray();
            calls.add(() -> lu.refactor(array));
            calls.add(() -> lu.solveInPlace(vector));
        }
        SparseBatch<T> batch = lu.batch(8);
        BatchStatus status = context.newStatus(8);
        Operand<T> members = values.as(Layout.vector((int) values.length()).batched(8, 0));
        Operand<T> vectors = columns.buffer(0).as(batch.vectorsLayout());
        calls.add(() -> batch.refactor(members, status));
        calls.add(() -> batch.solveInPlace(vectors, status));
    }
}
