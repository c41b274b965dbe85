package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.BandedStep;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.contract.support.Allocations;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BandedKernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What solves on the CPU keep and allocate. */
class MemoryUseTest {
    private static <T extends Scalar> Runnable solve(
            Context context, ElementType<T> type, int width, Layout layout, Layout sides) {
        return solve(Target.VECTOR, context, type, width, layout, sides);
    }

    private static <T extends Scalar> Runnable solve(
            Target target, Context context, ElementType<T> type, int width, Layout layout, Layout sides) {
        Random random = new Random(12);
        int length = (int) layout.requiredLength();
        double[] large = Arrays.stream(Numbers.random(random, type, length))
                .map(part -> part + 8)
                .toArray();
        Buffer<T> beside = target.buffer(context, type, Numbers.random(random, type, length));
        // A pentadiagonal matrix has its large entries below the diagonal too, and so exchanges rows.
        BandedMatrix<T> matrix = width == 3
                ? Tridiagonal.batch(context, layout, beside, Numbers.wrap(type, large), beside)
                : Pentadiagonal.batch(
                        context, layout, beside, Numbers.wrap(type, large), beside, Numbers.wrap(type, large), beside);
        return solve(target, context, matrix, sides);
    }

    private static <T extends Scalar> Runnable solveRings(Context context, ElementType<T> type, Layout layout) {
        Buffer<T> beside = Numbers.wrap(type, Numbers.random(new Random(12), type, (int) layout.requiredLength()));
        double[] large = new double[(int) layout.requiredLength() * type.parts()];
        Arrays.fill(large, 8);
        Tridiagonal<T> open = Tridiagonal.batch(context, layout, beside, Numbers.wrap(type, large), beside);
        return solve(Target.VECTOR, context, open.periodic(), layout);
    }

    private static <T extends Scalar> Runnable solve(
            Target target, Context context, BandedMatrix<T> matrix, Layout sides) {
        ElementType<T> type = matrix.type();
        Operand<T> x = target.buffer(context, type, new double[(int) sides.requiredLength() * type.parts()])
                .as(sides);
        BatchStatus status = context.newStatus(matrix.count());
        return () -> {
            matrix.solveInPlace(x, status);
            assertThat(status.firstFailure()).isEqualTo(-1);
        };
    }

    private static long workspace(int width, Layout layout, Layout sides) {
        try (Context context = Context.cpu(1)) {
            solve(context, ElementType.FLOAT64, width, layout, sides).run();
            Backend backend = Backend.of(context);
            BandedKernels.Shape shape = new BandedKernels.Shape(
                    ElementType.FLOAT64, width / 2, layout.rows(), layout.count(), sides.columns(), true);
            assertThat(backend.workspaceBytes())
                    .isPositive()
                    .isLessThanOrEqualTo(backend.banded().workspaceBytes(shape));
            return backend.workspaceBytes();
        }
    }

    @Test
    void workspaceKeepsItsBoundAndIgnoresTheNumberOfSystems() {
        for (int width : new int[] {3, 5}) {
            for (IntFunction<Layout> batch :
                    List.<IntFunction<Layout>>of(n -> Layout.strided(20, n), n -> Layout.interleaved(20, n))) {
                assertThat(workspace(width, batch.apply(8192), batch.apply(8192)))
                        .isEqualTo(workspace(width, batch.apply(1024), batch.apply(1024)));
            }
            assertThat(workspace(width, Layout.strided(40, 4096), Layout.strided(40, 4096)))
                    .isEqualTo(workspace(width, Layout.strided(40, 1024), Layout.strided(40, 1024)));
            workspace(width, Layout.vector(50), Layout.matrix(50, 300));
            workspace(width, Layout.vector(200), Layout.matrix(200, 300));
            workspace(width, Layout.strided(50, 3), Layout.matrix(50, 300).batched(3, 15_000));
            workspace(width, Layout.vector(30_000), Layout.vector(30_000));
        }
    }

    /** One boxed vector per row of a pack would come to several bytes per element. */
    @Tag("allocation")
    @Test
    void warmKernelsAllocateNothingPerElement() {
        int elements = 1 << 14;
        List<Runnable> calls = new ArrayList<>();
        try (Context context = Context.cpu(1)) {
            for (ElementType<? extends Scalar> type : Target.TYPES) {
                calls.add(solve(context, type, 3, Layout.interleaved(128, 128), Layout.interleaved(128, 128)));
                calls.add(solve(context, type, 3, Layout.strided(128, 128), Layout.strided(128, 128)));
                calls.add(solve(Target.NATIVE, context, type, 3, Layout.strided(128, 128), Layout.strided(128, 128)));
                calls.add(solve(context, type, 5, Layout.strided(128, 128), Layout.strided(128, 128)));
                calls.add(solve(context, type, 3, Layout.vector(128), Layout.matrix(128, 128)));
                calls.add(solveRings(context, type, Layout.strided(128, 128)));
                if (!type.isComplex()) {
                    calls.add(solve(Target.NATIVE, context, type, 3, Layout.vector(128), Layout.matrix(128, 128)));
                }
                calls.add(solve(context, type, 3, Layout.vector(elements), Layout.vector(elements)));
            }
            Allocations.assertAtMostWhenWarm(elements / 2, calls);
        }
    }

    @Tag("allocation")
    @Test
    void warmStepsAndProductsBoxNoVectors() {
        int elements = 1 << 14;
        List<Runnable> calls = new ArrayList<>();
        try (Context context = Context.cpu(1)) {
            for (ElementType<? extends Scalar> type : List.of(ElementType.FLOAT64, ElementType.COMPLEX128)) {
                addStepsAndProducts(calls, Target.VECTOR, context, type);
                addStepsAndProducts(calls, Target.NATIVE, context, type);
            }
            Allocations.assertAtMostWhenWarm(2 * elements, calls);
        }
    }

    private static <T extends Scalar> void addStepsAndProducts(
            List<Runnable> calls, Target target, Context context, ElementType<T> type) {
        BandedMatrix<T> wide = Pentadiagonal.constant(context, type, 256, 1, 1, 8, 1, 1);
        BandedMatrix<T> narrow = Tridiagonal.constant(context, type, 256, 1, 8, 1);
        Buffer<T> x = target.buffer(context, type, new double[256 * 64 * type.parts()]);
        Buffer<T> y = target.buffer(context, type, new double[256 * 64 * type.parts()]);
        for (Layout layout : List.of(Layout.strided(256, 64), Layout.interleaved(256, 64))) {
            calls.add(() -> BandedStep.of(narrow, narrow).advance(x.as(layout), 1));
            calls.add(() -> BandedStep.of(wide, wide).advance(x.as(layout), 1));
        }
        calls.add(() -> narrow.multiply(x.as(Layout.strided(256, 64)), y.as(Layout.strided(256, 64))));
    }
}
