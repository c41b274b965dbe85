package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.BatchStatus;
import dev.ladder.BatchStatus.Outcome;
import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import dev.ladder.sparse.SparseOrdering;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Batches with sound, stale, singular and broken members. */
@Tag("widths")
class SparseBatchTest {
    private static final int COUNT = 11;

    /** Enough for each of three threads to take a group of two vectors. */
    private static final int MANY = 24;

    private static final int STALE = 2;
    private static final int SINGULAR = 5;
    private static final int BROKEN = 10;

    private final Random random = new Random(5);

    private static double[] packed(List<? extends Triplets<?>> members) {
        return members.stream()
                .flatMapToDouble(member -> Arrays.stream(member.values()))
                .toArray();
    }

    private static double[] piece(double[] packed, int index, int pieces) {
        int length = packed.length / pieces;
        return Arrays.copyOfRange(packed, index * length, (index + 1) * length);
    }

    private <T extends Scalar> List<Triplets<T>> members(Triplets<T> reference, int firstPivot) {
        List<Triplets<T>> members = new ArrayList<>();
        IntStream.range(0, COUNT).forEach(_ -> members.add(Generated.nudged(random, reference)));
        members.set(STALE, Generated.scaled(reference, firstPivot, -1, 1e-12));
        members.set(SINGULAR, Generated.scaled(reference, -1, 7, 0));
        members.set(BROKEN, Generated.scaled(reference, 3, 3, Double.NaN));
        return members;
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void eachMemberHasItsOwnOutcome(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            check(target, context, Generated.mesh(random, type, 7, 2, 2), true, Transpose.NONE);
            check(target, context, Generated.mesh(random, type, 7, 2, 1), false, Transpose.CONJUGATE_TRANSPOSE);
            check(target, context, Generated.mesh(random, type, 5, 3, 3), true, Transpose.TRANSPOSE);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aMemberWhoseFactorsHaveNoDigitsIsInaccurate(Target target, ElementType<T> type) {
        int half = type.isSinglePrecision() ? 30 : 58;
        Triplets<T> good = Generated.twoWilkinsons(type, half, 2 * half);
        double[] values = packed(List.of(Generated.twoWilkinsons(type, half, 1), good));
        double[] b = Numbers.read(Numbers.wrap(type, Numbers.random(random, type, 2 * good.order())));
        SparseOptions natural = SparseOptions.defaults().withOrdering(SparseOrdering.NATURAL);
        try (Context context = target.open()) {
            SparseBatch<T> batch = SparseLu.factor(
                            context, good.matrix(), SparseAnalysis.forLu(good.pattern(), natural))
                    .batch(2);
            BatchStatus status = context.newStatus(2);
            batch.refactor(
                    Placed.of(target, context, type, batch.valuesLayout(), values)
                            .operand(),
                    status);
            assertThat(List.of(status.outcome(0), status.outcome(1))).containsExactly(Outcome.INACCURATE, Outcome.OK);

            Placed<T> x = Placed.of(target, context, type, batch.vectorsLayout(), b);
            batch.solveInPlace(x.operand(), status);
            assertThat(List.of(status.outcome(0), status.outcome(1))).containsExactly(Outcome.INACCURATE, Outcome.OK);
            assertArrayEquals(piece(b, 0, 2), piece(x.read(), 0, 2));
            good.assertSolved(piece(x.read(), 1, 2), piece(b, 1, 2), Transpose.NONE);
        }
    }

    private <T extends Scalar> void check(
            Target target, Context context, Triplets<T> reference, boolean refined, Transpose transpose) {
        ElementType<T> type = reference.type();
        int order = reference.order();
        SparseOptions options = SparseOptions.defaults().withRefinement(refined);
        SparseLu<T> lu =
                SparseLu.factor(context, reference.matrix(), SparseAnalysis.forLu(reference.matrix(), options));
        List<Triplets<T>> members = members(reference, lu.rowOrder()[0]);
        SparseBatch<T> batch = lu.batch(COUNT);
        lu.close();
        BatchStatus status = context.newStatus(COUNT);
        int entries = reference.pattern().entries();
        Placed<T> values = refined
                ? Placed.of(
                        target,
                        context,
                        type,
                        Layout.interleaved(entries, COUNT).withIncrement(COUNT + 1),
                        packed(members))
                : Placed.inBuffers(target, context, type, Layout.vector(entries), COUNT, packed(members));
        batch.refactor(values.operand(), status);
        assertOutcomes(status);
        double[] b = Numbers.random(random, type, 2 * order * COUNT);
        Placed<T> x = Placed.of(target, context, type, Layout.matrix(order, 2).batched(COUNT, 2L * order + 1), b);
        batch.solveInPlace(x.operand(), transpose, status);
        assertOutcomes(status);
        values.assertUntouched();
        double[] solved = x.read();
        for (int column = 0; column < 2 * COUNT; column++) {
            if (status.outcome(column / 2).isSuccess()) {
                members.get(column / 2)
                        .assertSolved(piece(solved, column, 2 * COUNT), piece(b, column, 2 * COUNT), transpose);
            } else {
                assertArrayEquals(piece(b, column, 2 * COUNT), piece(solved, column, 2 * COUNT));
            }
        }
        batch.refactor(
                Placed.of(
                                target,
                                context,
                                type,
                                Layout.vector(entries).batched(COUNT, 0),
                                packed(Collections.nCopies(COUNT, reference)))
                        .operand(),
                status);
        assertThat(IntStream.range(0, COUNT).mapToObj(status::outcome)).containsOnly(Outcome.OK);
    }

    private static void assertOutcomes(BatchStatus status) {
        for (int member = 0; member < COUNT; member++) {
            Outcome expected = switch (member) {
                case STALE -> Outcome.REPIVOTED;
                case SINGULAR -> Outcome.BREAKDOWN;
                case BROKEN -> Outcome.NOT_FINITE;
                default -> Outcome.OK;
            };
            assertThat(status.outcome(member)).as("member %d", member).isEqualTo(expected);
        }
        assertThat(status.pivot(SINGULAR)).isEqualTo(7);
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void choleskyMembersMayBeIndefinite(Target target, ElementType<T> type) {
        Triplets<T> shape = Generated.mesh(random, type, 6, 2, 1);
        List<Triplets<T>> members = new ArrayList<>();
        IntStream.range(0, MANY).forEach(_ -> members.add(Generated.hermitian(Generated.nudged(random, shape))));
        members.set(3, Generated.scaled(members.get(3), 20, 20, -1));
        members.set(6, Generated.scaled(members.get(6), 9, 10, 2));
        try (Context context = target.open()) {
            SparseBatch<T> batch =
                    SparseCholesky.factor(context, members.getFirst().matrix()).batch(MANY);
            BatchStatus status = context.newStatus(MANY);
            double[] b = Numbers.random(random, type, MANY * shape.order());
            double[] solved = solve(target, context, batch, members, b, status);
            assertThat(status.pivot(3)).isEqualTo(20);
            assertThat(status.outcome(6)).isEqualTo(Outcome.BREAKDOWN);
            for (int member : new int[] {0, 1, 2, 4, 5, 7, 11, 22}) {
                members.get(member).assertSolved(piece(solved, member, MANY), piece(b, member, MANY), Transpose.NONE);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void bitsDoNotDependOnAMembersPlace(Target target, ElementType<T> type) {
        for (Triplets<T> reference :
                List.of(Generated.mesh(random, type, 12, 2, 2), Generated.mesh(random, type, 5, 3, 3))) {
            try (Context context = target.open()) {
                SparseLu<T> lu = SparseLu.factor(context, reference.matrix());
                List<Triplets<T>> kinds = members(reference, lu.rowOrder()[0]);
                List<Triplets<T>> members = IntStream.range(0, MANY)
                        .mapToObj(member -> kinds.get(member % COUNT))
                        .toList();
                double[] b = Numbers.random(random, type, MANY * reference.order());
                SparseBatch<T> batch = lu.batch(MANY);
                BatchStatus status = context.newStatus(MANY);
                double[] together = solve(target, context, batch, members, b, status);

                Layout values = Layout.strided(reference.pattern().entries(), MANY);
                Placed<T> x = Placed.of(target, context, type, Layout.strided(reference.order(), MANY), b);
                batch.refactor(
                        Placed.of(target, context, type, values, packed(members))
                                .operand(),
                        status);
                batch.solveInPlace(x.operand(), status);
                assertArrayEquals(together, x.read());

                SparseBatch<T> single =
                        SparseLu.factor(context, reference.matrix()).batch(1);
                BatchStatus own = context.newStatus(1);
                for (int member = MANY - 1; member >= 0; member--) {
                    double[] alone =
                            solve(target, context, single, List.of(members.get(member)), piece(b, member, MANY), own);
                    assertArrayEquals(piece(together, member, MANY), alone);
                    assertThat(status.outcome(member)).isEqualTo(own.outcome(0));
                }
            }
        }
    }

    private static <T extends Scalar> double[] solve(
            Target target,
            Context context,
            SparseBatch<T> batch,
            List<Triplets<T>> members,
            double[] b,
            BatchStatus status) {
        ElementType<T> type = members.getFirst().type();
        batch.refactor(
                Placed.of(target, context, type, batch.valuesLayout(), packed(members))
                        .operand(),
                status);
        Placed<T> x = Placed.of(target, context, type, batch.vectorsLayout(), b);
        batch.solveInPlace(x.operand(), status);
        return x.read();
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void solvesReportWhatOnlyRefinementSees(Target target) {
        Triplets<Float64> reference = Triplets.dense(ElementType.FLOAT64, 2, 1, 1, 2);
        List<Triplets<Float64>> members = List.of(reference, reference, reference.with(new double[] {1, 1e30, 1, 1}));
        try (Context context = target.open()) {
            SparseBatch<Float64> batch =
                    SparseLu.factor(context, reference.matrix()).batch(3);
            BatchStatus status = context.newStatus(3);
            assertThatThrownBy(() ->
                            batch.solveInPlace(context.copyOf(new double[6]).as(batch.vectorsLayout()), status))
                    .hasMessageContaining("refactor it first");
            double[] solved =
                    solve(target, context, batch, members, new double[] {4, 5, Double.NaN, 1, 1e30, 2}, status);
            assertArrayEquals(new double[] {1, 2, Double.NaN, 1, 1, 1}, solved, 1e-15);
            assertThat(status.outcome(1)).isEqualTo(Outcome.NOT_FINITE);
            assertThat(status.outcome(2).isSuccess()).isTrue();
        }
    }
}
