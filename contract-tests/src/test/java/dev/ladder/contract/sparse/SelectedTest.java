package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.Pivots;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import dev.ladder.sparse.SparseOrdering;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Parts of the inverse and of solutions, against a dense inverse. */
class SelectedTest {
    private final Random random = new Random(18);

    private static void assertClose(String what, Buffer<?> got, double[] want) {
        assertThat(Numbers.relativeError(Numbers.read(got), want))
                .as(what)
                .isLessThan(200 * got.type().epsilon());
    }

    private <T extends Scalar> void assertSelects(Specimen<T> specimen, SparseFactorization<T> factors) {
        Triplets<T> matrix = specimen.matrix();
        int order = matrix.order();
        int parts = matrix.type().parts();
        DenseInverse dense = new DenseInverse(matrix);
        SparsePattern pattern = specimen.given().pattern();
        double[] diagonal = new double[order * parts];
        Arrays.setAll(diagonal, k -> dense.entry(k / parts, k / parts, k % parts));
        assertClose(specimen.name() + ", diagonal", factors.inverseDiagonal(), diagonal);
        double[] entries = new double[pattern.entries() * parts];
        Arrays.setAll(entries, k -> dense.entry(pattern.row(k / parts), pattern.column(k / parts), k % parts));
        assertClose(specimen.name() + ", entries", factors.inverseEntries(), entries);
        for (Transpose transpose : Transpose.values()) {
            for (int columns : new int[] {1, 37}) {
                SparseMatrix<T> b = sides(matrix.type(), order, columns);
                int[] wanted =
                        random.ints(columns == 1 ? 2 * order : 7, 0, order).toArray();
                assertClose(
                        specimen.name() + ", " + transpose,
                        factors.solveSelected(b, wanted, transpose),
                        product(dense, b, wanted, transpose));
            }
        }
    }

    /** Some columns are empty, and some entries repeated. */
    private <T extends Scalar> SparseMatrix<T> sides(ElementType<T> type, int order, int columns) {
        int entries = 2 * columns;
        return SparseMatrix.of(
                SparsePattern.ofTriplets(
                        order,
                        columns,
                        random.ints(entries, 0, order).toArray(),
                        random.ints(entries, 0, columns).toArray()),
                Numbers.wrap(type, Numbers.random(random, type, entries)));
    }

    private static double[] product(DenseInverse dense, SparseMatrix<?> b, int[] wanted, Transpose transpose) {
        int parts = b.type().parts();
        double[] values = Numbers.read(b.values());
        double[] x = new double[wanted.length * b.pattern().columns() * parts];
        for (int entry = 0; entry < b.pattern().entries(); entry++) {
            for (int i = 0; i < wanted.length; i++) {
                int row = transpose == Transpose.NONE ? wanted[i] : b.pattern().row(entry);
                int column = transpose == Transpose.NONE ? b.pattern().row(entry) : wanted[i];
                double re = dense.entry(row, column, 0);
                double im = dense.entry(row, column, 1) * (transpose == Transpose.CONJUGATE_TRANSPOSE ? -1 : 1);
                int index = (b.pattern().column(entry) * wanted.length + i) * parts;
                x[index] += re * values[entry * parts];
                if (parts == 2) {
                    x[index] -= im * values[2 * entry + 1];
                    x[index + 1] += re * values[2 * entry + 1] + im * values[2 * entry];
                }
            }
        }
        return x;
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void everyFormOfFactorsGivesTheDenseResults(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (Specimen<T> specimen : Specimen.all(random, type)) {
                try (SparseFactorization<T> factors = specimen.factor(context)) {
                    assertSelects(specimen, factors);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aSmallPivotThatTheGuardKeepsCostsNoDigits(Target target, ElementType<T> type) {
        Triplets<T> first = Triplets.dense(type, 4, 1, 0.7, 1.1, 3, 0.3, 0.9, -1.3, 2);
        SparseOptions natural = SparseOptions.defaults().withOrdering(SparseOrdering.NATURAL);
        try (Context context = target.open();
                SparseLu<T> lu = SparseLu.factor(context, first.matrix(), natural)) {
            assertSelects(Specimen.lu("large pivot", first), lu);
            for (double factor : type.isSinglePrecision() ? new double[] {1e-2, 1e-3} : new double[] {1e-2, 3e-5}) {
                Triplets<T> second = Generated.scaled(first, 0, 0, factor);
                assertThat(lu.refactor(second.matrix())).isEqualTo(Pivots.KEPT);
                assertThat(Numbers.read(lu.inverseDiagonal())[0])
                        .isCloseTo(new DenseInverse(second).entry(0, 0, 0), within(2000 * type.epsilon()));
            }
            assertSelects(
                    Specimen.lu("small pivot", Generated.scaled(first, 0, 0, type.isSinglePrecision() ? 1e-3 : 3e-5)),
                    lu);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void theUnitsOfARowDoNotMatter(Target target, ElementType<T> type) {
        Triplets<T> matrix = Generated.mesh(random, type, 6, 2, 1);
        double[] want = new double[matrix.order() * type.parts()];
        DenseInverse dense = new DenseInverse(matrix);
        Arrays.setAll(want, k -> dense.entry(k / type.parts(), k / type.parts(), k % type.parts()));
        try (Context context = target.open();
                SparseLu<T> lu = SparseLu.factor(
                        context, Generated.scaled(matrix, 0, -1, 0x1p-90).matrix())) {
            double[] got = Numbers.read(lu.inverseDiagonal());
            Arrays.setAll(got, k -> k < type.parts() ? got[k] * 0x1p-90 : got[k]);
            assertClose("diagonal", Numbers.wrap(type, got), want);
        }
    }

    @Test
    void plainAndVectorKernelsGiveTheSameBits() {
        Triplets<Float64> matrix = Generated.scattered(random, ElementType.FLOAT64, 300, 2);
        SparseMatrix<Float64> b = sides(ElementType.FLOAT64, 300, 45);
        int[] wanted = random.ints(20, 0, 300).toArray();
        try (Context plain = Context.scalarCpu(1);
                Context vectors = Context.cpu(1)) {
            assertArrayEquals(
                    SparseLu.factor(plain, matrix.matrix())
                            .solveSelected(b, wanted)
                            .toDoubleArray(),
                    SparseLu.factor(vectors, matrix.matrix())
                            .solveSelected(b, wanted)
                            .toDoubleArray());
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void troubleIsNamedAndLeavesNoTrace(Target target) {
        Triplets<Float64> matrix = Triplets.sparse(ElementType.FLOAT64, 2, 0, 0, 0x1p-100);
        SparsePattern places = SparsePattern.ofTriplets(2, 2, new int[] {0, 1}, new int[] {0, 1});
        int[] both = {0, 1};
        try (Context context = target.open();
                SparseLu<Float64> lu = SparseLu.factor(context, matrix.matrix())) {
            for (double bad : new double[] {Double.NaN, 1e300}) {
                assertThatThrownBy(() -> lu.solveSelected(SparseMatrix.of(places, new double[] {1, bad}), both))
                        .isInstanceOf(BreakdownException.class)
                        .hasMessageContaining("column 1");
            }
            SparseMatrix<Float64> b = SparseMatrix.of(places, new double[] {1, 1});
            assertThat(lu.solveSelected(b, both).toDoubleArray()).containsExactly(0.5, 0, 0, 0x1p100);
            assertThat(lu.solveSelected(b, new int[0]).length()).isZero();
            assertThatThrownBy(() -> lu.solveSelected(b, new int[] {0, 2})).hasMessageContaining("wantedRows[1] is 2");
            assertThatThrownBy(() -> lu.solveSelected(sides(ElementType.FLOAT64, 3, 1), both))
                    .hasMessageContaining("has 3 rows, but must have 2");
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void anEmptyMatrixHasEmptyParts(Target target) {
        SparseMatrix<Float64> empty = Triplets.dense(ElementType.FLOAT64).matrix();
        try (Context context = target.open();
                SparseLu<Float64> lu = SparseLu.factor(context, empty)) {
            assertThat(lu.refactor(new double[0], new int[0])).isEqualTo(Pivots.KEPT);
            assertThat(lu.inverseDiagonal().length()).isZero();
            assertThat(lu.inverseEntries().length()).isZero();
            assertThat(lu.solveSelected(empty, new int[0]).length()).isZero();
        }
    }
}
