package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparsePattern;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseLu;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Pivots that were chosen for other values cost no unknown of a dominant matrix its digits, whatever its units. */
class SmallUnknownsTest {
    private static final int ROUNDS = 150;
    private static final int COLUMNS = 67;
    private static final int MEMBERS = 9;

    /** A dominant matrix, and the exponents of the units of its rows and its columns. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Scaled<T extends Scalar>(Triplets<T> plain, int[] rows, int[] columns) {
        static <T extends Scalar> Scaled<T> draw(Random random, ElementType<T> type, boolean rows, boolean columns) {
            Triplets<T> plain = Generated.scattered(random, type, random.nextInt(2, 12), 3);
            int spread = type.isSinglePrecision() ? 15 : 60;
            return new Scaled<>(
                    plain,
                    random.ints(plain.order(), -spread, spread)
                            .map(e -> rows ? e : 0)
                            .toArray(),
                    random.ints(plain.order(), -spread, spread)
                            .map(e -> columns ? e : 0)
                            .toArray());
        }

        Triplets<T> inUnits(double[] values) {
            SparsePattern pattern = plain.pattern();
            int parts = plain.type().parts();
            return plain.with(IntStream.range(0, values.length)
                    .mapToDouble(k ->
                            Math.scalb(values[k], rows[pattern.row(k / parts)] + columns[pattern.column(k / parts)]))
                    .toArray());
        }

        Triplets<T> matrix() {
            return inUnits(plain.values());
        }

        /** Returns factors of values with a weak diagonal. */
        SparseLu<T> factorOthers(Random random, Context context) {
            double[] values =
                    Numbers.random(random, plain.type(), plain.pattern().entries());
            for (int k = 0; k < values.length; k++) {
                int entry = k / plain.type().parts();
                values[k] *= plain.pattern().row(entry) == plain.pattern().column(entry) ? 0.01 : 1;
            }
            return SparseLu.factor(context, inUnits(values).matrix(), SparseAnalysis.forLu(plain.pattern()));
        }

        /** Returns the largest error in plain units, in epsilons, of so many solutions one after another. */
        double error(Target target, Context context, Transpose transpose, int count, Consumer<Buffer<T>> solver) {
            ElementType<T> type = plain.type();
            double[] x = Numbers.random(new Random(count), type, plain.order());
            double[] b = plain.times(x, transpose);
            int[] in = transpose == Transpose.NONE ? rows : columns;
            int[] out = transpose == Transpose.NONE ? columns : rows;
            double[] found = new double[count * x.length];
            Arrays.setAll(found, k -> Math.scalb(b[k % x.length], in[k % x.length / type.parts()]));
            try (Buffer<T> buffer = target.buffer(context, type, found.clone())) {
                solver.accept(buffer);
                double[] solved = Numbers.read(buffer);
                Arrays.setAll(found, k -> Math.scalb(solved[k], out[k % x.length / type.parts()]));
            }
            double[] wanted = new double[found.length];
            Arrays.setAll(wanted, k -> x[k % x.length]);
            return Numbers.relativeError(found, wanted) / type.epsilon();
        }
    }

    private static <T extends Scalar> void assertSolves(
            Target target, ElementType<T> type, boolean rows, boolean columns) {
        Random random = new Random(1);
        try (Context context = target.open();
                BatchStatus status = context.newStatus(MEMBERS)) {
            for (int round = 0; round < ROUNDS; round++) {
                Scaled<T> scaled = Scaled.draw(random, type, rows, columns);
                Triplets<T> matrix = scaled.matrix();
                Layout block = Layout.matrix(matrix.order(), COLUMNS);
                Layout members = Layout.strided(matrix.order(), MEMBERS);
                try (SparseLu<T> lu = scaled.factorOthers(random, context);
                        SparseBatch<T> batch = lu.batch(MEMBERS);
                        Buffer<T> values = target.buffer(context, type, matrix.values())) {
                    lu.refactor(values);
                    batch.refactor(
                            values.as(Layout.vector(matrix.pattern().entries()).batched(MEMBERS, 0)), status);
                    for (Transpose way : Transpose.values()) {
                        assertThat(new double[] {
                                    scaled.error(target, context, way, 1, x -> lu.solveInPlace(x, way)),
                                    scaled.error(target, context, way, COLUMNS, x -> lu.solveInPlace(x.as(block), way)),
                                    scaled.error(
                                            target, context, way, MEMBERS, x -> batch.solveInPlace(x.as(members), way))
                                })
                                .as("round %d, %s", round, way)
                                .containsOnly(new double[] {0}, within(256.0));
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void rowsMayHaveAnyUnits(Target target, ElementType<T> type) {
        assertSolves(target, type, true, false);
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void columnsMayHaveAnyUnits(Target target, ElementType<T> type) {
        assertSolves(target, type, false, true);
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void bothMayHaveAnyUnits(Target target, ElementType<T> type) {
        assertSolves(target, type, true, true);
    }

    /** Part of an inverse is not refined, and its factors may have grown 1024 times. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void theInverseKeepsItsSmallEntries(Target target, ElementType<T> type) {
        Random random = new Random(2);
        try (Context context = target.open()) {
            for (int round = 0; round < ROUNDS; round++) {
                Scaled<T> scaled = Scaled.draw(random, type, round % 2 == 0, round % 2 == 1);
                SparsePattern pattern = scaled.plain.pattern();
                DenseInverse inverse = new DenseInverse(scaled.plain);
                try (SparseLu<T> lu = scaled.factorOthers(random, context)) {
                    lu.refactor(scaled.matrix().matrix());
                    double[] found = Numbers.read(lu.inverseEntries());
                    double[] wanted = new double[found.length];
                    for (int k = 0; k < found.length; k++) {
                        int row = pattern.row(k / type.parts());
                        int column = pattern.column(k / type.parts());
                        found[k] = Math.scalb(found[k], scaled.columns[row] + scaled.rows[column]);
                        wanted[k] = inverse.entry(row, column, k % type.parts());
                    }
                    assertThat(Numbers.relativeError(found, wanted))
                            .as("round %d", round)
                            .isLessThan(1024 * type.epsilon());
                }
            }
        }
    }
}
