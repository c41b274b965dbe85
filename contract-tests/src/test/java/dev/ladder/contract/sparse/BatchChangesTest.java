package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.BatchStatus;
import dev.ladder.BatchStatus.Outcome;
import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import dev.ladder.sparse.SparseOrdering;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Batches that are given changes to a base case, or members to skip, against batches that are given everything. */
class BatchChangesTest {
    private static final int COUNT = 35;
    private static final int SINGULAR = 4;
    private static final int BROKEN = 9;

    private final Random random = new Random(11);

    private static <T extends Scalar> double[] solve(
            Target target, Context context, SparseBatch<T> batch, double[] b, BatchStatus status) {
        try (Buffer<T> x = target.buffer(context, batch.type(), b.clone())) {
            batch.solveInPlace(x.as(Layout.strided(batch.order(), batch.count())), status);
            return Numbers.read(x);
        }
    }

    private static List<Outcome> outcomes(BatchStatus status) {
        return IntStream.range(0, status.count()).mapToObj(status::outcome).toList();
    }

    /** Member m has row and column m scaled. Two lose them altogether, and one of those has a NaN too. */
    private static <T extends Scalar> double[] members(Triplets<T> base) {
        return IntStream.range(0, COUNT)
                .mapToObj(m -> {
                    double factor = m == SINGULAR || m == BROKEN ? 0 : 1 + m / 64.0;
                    Triplets<T> member = Generated.scaled(Generated.scaled(base, m, -1, factor), -1, m, factor);
                    return m == BROKEN ? Generated.scaled(member, 50, 50, Double.NaN) : member;
                })
                .flatMapToDouble(member -> Arrays.stream(member.values()))
                .toArray();
    }

    private static <T extends Scalar> SparseMatrix<T> changes(Triplets<T> base, double[] all) {
        int parts = base.type().parts();
        int entries = base.pattern().entries();
        int[] changed = IntStream.range(0, all.length)
                .filter(k -> all[k] != base.values()[k % (entries * parts)])
                .map(k -> k / parts)
                .distinct()
                .toArray();
        double[] values = new double[changed.length * parts];
        Arrays.setAll(values, k -> all[changed[k / parts] * parts + k % parts]);
        return SparseMatrix.of(
                SparsePattern.ofTriplets(
                        entries,
                        COUNT,
                        Arrays.stream(changed).map(k -> k % entries).toArray(),
                        Arrays.stream(changed).map(k -> k / entries).toArray()),
                Numbers.wrap(base.type(), values));
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void changesAndSkipsKeepTheBitsOfWholeValues(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (Specimen<T> specimen : Specimen.all(random, type)) {
                if (specimen.matrix().order() > 80 && specimen.matrix().order() < 200) {
                    assertAgrees(target, context, specimen);
                }
            }
        }
    }

    private <T extends Scalar> void assertAgrees(Target target, Context context, Specimen<T> specimen) {
        Triplets<T> base = specimen.given();
        ElementType<T> type = base.type();
        double[] all = members(base);
        double[] b = Numbers.random(random, type, base.order() * COUNT);
        int length = b.length / COUNT;
        BitSet skipped = new BitSet();
        skipped.set(16, 33);
        skipped.set(1);
        skipped.set(BROKEN);
        try (SparseFactorization<T> factors = specimen.factor(context);
                SparseBatch<T> whole = factors.batch(COUNT);
                SparseBatch<T> part = factors.batch(COUNT);
                Buffer<T> values = target.buffer(context, type, all);
                BatchStatus expected = context.newStatus(COUNT);
                BatchStatus status = context.newStatus(COUNT)) {
            Operand<T> operand = values.as(Layout.strided(base.pattern().entries(), COUNT));
            whole.refactor(operand, expected);
            double[] x = solve(target, context, whole, b, expected);
            assertThat(expected.outcome(SINGULAR)).isEqualTo(Outcome.BREAKDOWN);
            assertThat(expected.pivot(SINGULAR)).isEqualTo(SINGULAR);
            assertThat(expected.outcome(BROKEN)).isEqualTo(Outcome.NOT_FINITE);

            part.refactor(operand, skipped, status);
            double[] some = x.clone();
            skipped.stream().forEach(m -> System.arraycopy(b, m * length, some, m * length, length));
            assertArrayEquals(some, solve(target, context, part, b, status), specimen.name());
            assertThat(skipped.stream().mapToObj(status::outcome)).containsOnly(Outcome.OK);
            assertThatThrownBy(() -> part.determinant(1)).hasMessageContaining("member 1 was skipped");
            double[] diagonals = Numbers.read(part.inverseDiagonal());
            for (int m = 0; m < COUNT; m++) {
                assertThat(Double.isNaN(diagonals[m * length])).isEqualTo(skipped.get(m) || m == SINGULAR);
            }
            // The last member has not scaled the first unknown.
            assertThat(diagonals[(COUNT - 1) * length])
                    .isCloseTo(new DenseInverse(specimen.matrix()).entry(0, 0, 0), within(50 * type.epsilon()));

            part.refactor(base.matrix().values(), changes(base, all), status);
            assertArrayEquals(x, solve(target, context, part, b, status), specimen.name());
            assertThat(outcomes(status)).isEqualTo(outcomes(expected));
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aVanishedPivotAloneCondemnsNoMember(Target target, ElementType<T> type) {
        Triplets<T> base = Triplets.dense(type, 2, 1, 0, 1, 2, 1, 0, 1, 2);
        // A zero first pivot; a singular leading block; a singular matrix.
        SparseMatrix<T> changes = SparseMatrix.of(
                SparsePattern.ofTriplets(9, 3, new int[] {0, 4, 4}, new int[] {0, 1, 2}),
                Numbers.wrap(type, Triplets.real(type, 0, 0.5, 1)));
        SparseOptions natural = SparseOptions.defaults().withOrdering(SparseOrdering.NATURAL);
        try (Context context = target.open();
                SparseLu<T> lu = SparseLu.factor(context, base.matrix(), natural);
                SparseBatch<T> batch = lu.batch(3);
                SparseBatch<T> other = lu.batch(2);
                BatchStatus status = context.newStatus(3);
                BatchStatus otherStatus = context.newStatus(2)) {
            batch.refactor(base.matrix().values(), changes, status);
            assertThat(outcomes(status)).containsExactly(Outcome.REPIVOTED, Outcome.REPIVOTED, Outcome.BREAKDOWN);
            assertThatThrownBy(() -> batch.determinant(2)).hasMessageContaining("member 2: the matrix is singular");
            assertThatThrownBy(() -> other.refactor(base.matrix().values(), changes, otherStatus))
                    .hasMessageContaining("changes has 3 columns");
        }
    }
}
