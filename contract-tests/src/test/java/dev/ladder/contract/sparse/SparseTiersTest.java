package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.LinearSolver;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Many columns and batches have the same bits on plain and vector kernels, with refinement and without. */
class SparseTiersTest {
    private static final int COLUMNS = 75;

    private final Random random = new Random(3);

    static List<ElementType<? extends Scalar>> types() {
        return Target.TYPES;
    }

    private static void assertSameOnEachTier(Function<Context, List<double[]>> work) {
        String before = System.getProperty("ladder.vectors", "auto");
        List<double[]> expected = List.of();
        for (String tier : List.of("never", "always", "in_turn")) {
            System.setProperty("ladder.vectors", tier);
            try (Context context = Context.cpu(1)) {
                List<double[]> results = work.apply(context);
                expected = expected.isEmpty() ? results : expected;
                for (int k = 0; k < results.size(); k++) {
                    assertArrayEquals(expected.get(k), results.get(k), tier + ", result " + k);
                }
            } finally {
                System.setProperty("ladder.vectors", before);
            }
        }
    }

    private static <T extends Scalar> double[] solved(
            LinearSolver<T> solver, double[] b, Layout layout, Transpose transpose) {
        Buffer<T> x = Numbers.wrap(solver.type(), b.clone());
        solver.solveInPlace(x.as(layout), transpose);
        // Adding zero turns -0 into 0.
        return Arrays.stream(Numbers.read(x)).map(number -> number + 0.0).toArray();
    }

    private static double[] part(double[] all, int index, int count) {
        return Arrays.copyOfRange(all, all.length / count * index, all.length / count * (index + 1));
    }

    /** A weak diagonal, with pivots held to it, makes some columns need a correction. */
    @ParameterizedTest
    @MethodSource("types")
    <T extends Scalar> void manyColumns(ElementType<T> type) {
        Triplets<T> tame = Generated.mesh(random, type, 17, 2, 1);
        Triplets<T> grown = Generated.scaled(tame, 0, 0, 1e-4);
        Triplets<T> hermitian = Generated.hermitian(tame);
        int[] natural = IntStream.range(0, tame.order()).toArray();
        SparseOptions held =
                SparseOptions.defaults().withOrdering(natural, natural).withPivotTolerance(1e-5);
        double[] b = IntStream.range(0, COLUMNS)
                .mapToObj(column ->
                        grown.times(Numbers.random(random, type, tame.order()), Transpose.values()[column % 3]))
                .flatMapToDouble(Arrays::stream)
                .toArray();
        Layout layout = Layout.matrix(tame.order(), COLUMNS);
        assertSameOnEachTier(context -> {
            SparseLu<T> lu = SparseLu.factor(context, grown.matrix(), held);
            SparseCholesky<T> cholesky = SparseCholesky.factor(context, hermitian.matrix(), SparseOptions.defaults());
            List<double[]> results = new ArrayList<>();
            for (Transpose transpose : Transpose.values()) {
                double[] x = solved(lu, b, layout, transpose);
                for (int column = 0; column < COLUMNS; column++) {
                    grown.assertSolved(part(x, column, COLUMNS), part(b, column, COLUMNS), transpose);
                }
                double[] rough = solved(lu.withRefinement(false), b, layout, transpose);
                assertThat(rough).isNotEqualTo(x);
                results.addAll(List.of(x, rough, solved(cholesky, b, layout, transpose)));
            }
            return results;
        });
    }

    /** The mesh's separators are wide supernodes, and the later refactorizations play tapes. */
    @ParameterizedTest
    @MethodSource("types")
    <T extends Scalar> void wideSupernodes(ElementType<T> type) {
        Triplets<T> mesh = Generated.mesh(random, type, 17, 2, 1);
        double[] b = Numbers.random(random, type, mesh.order());
        assertSameOnEachTier(context -> {
            SparseLu<T> lu = SparseLu.factor(context, mesh.matrix());
            List<double[]> results = new ArrayList<>();
            for (int step = 0; step < 30; step++) {
                lu.refactor(mesh.matrix());
                results.add(solved(lu.withRefinement(false), b, Layout.vector(mesh.order()), Transpose.NONE));
                assertArrayEquals(results.getFirst(), results.getLast());
            }
            mesh.assertSolved(results.getLast(), b, Transpose.NONE);
            return results;
        });
    }

    @ParameterizedTest
    @MethodSource("types")
    <T extends Scalar> void batches(ElementType<T> type) {
        int count = 37;
        Triplets<T> reference = Generated.mesh(random, type, 6, 2, 2);
        List<Triplets<T>> members = Stream.generate(() -> Generated.nudged(random, reference))
                .limit(count)
                .toList();
        double[] values = members.stream()
                .flatMapToDouble(member -> Arrays.stream(member.values()))
                .toArray();
        double[] b = Numbers.random(random, type, count * reference.order());
        Layout layout = Layout.strided(reference.order(), count);
        assertSameOnEachTier(context -> {
            SparseBatch<T> batch = SparseLu.factor(context, reference.matrix()).batch(count);
            BatchStatus status = context.newStatus(count);
            List<double[]> results = new ArrayList<>();
            for (Transpose transpose : Transpose.values()) {
                batch.refactor(
                        Numbers.wrap(type, values)
                                .as(Layout.strided(reference.pattern().entries(), count)),
                        status);
                double[] x = solved(batch, b, layout, transpose);
                for (int member = 0; member < count; member++) {
                    assertThat(status.outcome(member)).isEqualTo(BatchStatus.Outcome.OK);
                    members.get(member).assertSolved(part(x, member, count), part(b, member, count), transpose);
                }
                results.addAll(List.of(x, solved(batch.withRefinement(false), b, layout, transpose)));
            }
            return results;
        });
    }

    @Test
    void aViewChecksWhatTheOptionsWouldNot() {
        Triplets<Float64> matrix = Generated.mesh(random, ElementType.FLOAT64, 5, 2, 1);
        SparseLu<Float64> lu =
                SparseLu.factor(matrix.matrix(), SparseOptions.defaults().withRefinement(false));
        for (int columns : new int[] {1, 8, COLUMNS}) {
            double[] b = Numbers.random(random, matrix.type(), columns * matrix.order());
            b[columns / 2 * matrix.order() + 3] = Double.NaN;
            Layout layout = Layout.matrix(matrix.order(), columns);
            assertThat(Double.isNaN(part(solved(lu, b, layout, Transpose.NONE), columns / 2, columns)[3]))
                    .isTrue();
            double[] x = b.clone();
            assertThatThrownBy(() ->
                            lu.withRefinement(true).solveInPlace(Buffer.wrap(x).as(layout)))
                    .isInstanceOf(BreakdownException.class);
            assertArrayEquals(part(b, columns / 2, columns), part(x, columns / 2, columns));
        }
    }
}
