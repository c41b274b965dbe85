package dev.ladder.contract.bands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.Factorization;
import dev.ladder.LinearSolver;
import dev.ladder.SimulatedDevice;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.block.BlockFactors;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.contract.support.Allocations;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Banded and block factors take new values, and keep nothing of the old ones but memory. */
class RefactorTest {
    private static final int ORDER = 18;

    private final Random random = new Random(23);

    private List<Square> squares(Family family, ElementType<?> type, int count, IntPredicate exchanges) {
        return IntStream.range(0, count)
                .mapToObj(member -> Square.random(
                        random, type, ORDER, family.kind(exchanges.test(member)), (i, j) -> family.holds(i, j, ORDER)))
                .toList();
    }

    private static <T extends Scalar> void check(Members<T> members, Factorization<T> factors) {
        members.checkSolve(factors, Transpose.NONE, 1, factors.count());
        members.checkSolve(factors, Transpose.TRANSPOSE, 9, factors.count());
        members.checkSolve(factors, Transpose.NONE, 9, factors.count());
        members.checkDeterminants(factors);
        members.checkInverse(factors.inverseDiagonal(), ORDER, 1, (i, _) -> i, (i, _) -> i);
    }

    /** The members change between needing exchanges and not, and between being shared and not. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void answersAreThoseOfTheNewMatrices(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (Family family : Family.values()) {
                for (int count : new int[] {1, 9}) {
                    Members<T> first = shared(target, context, type, family, count);
                    try (Factorization<T> factors =
                            Family.factor(family.matrix(context, ORDER, first::sharedOperand))) {
                        check(first, factors);
                        for (IntPredicate exchanges :
                                List.<IntPredicate>of(k -> k % 2 == 0, k -> k % 2 == 1, _ -> false)) {
                            Members<T> next = new Members<>(
                                    target, context, type, random, squares(family, type, count, exchanges));
                            Family.refactor(factors, family.matrix(context, ORDER, next::operand));
                            check(next, factors);
                        }
                        Family.refactor(factors, family.matrix(context, ORDER, first::sharedOperand));
                        check(first, factors);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Family.class)
    void aDeviceKeepsItsMemoryAndLeaksNone(Family family) {
        SimulatedDevice device = new SimulatedDevice();
        ElementType<Float64> type = ElementType.FLOAT64;
        try (Context context = device.context()) {
            Members<Float64> members =
                    new Members<>(Target.SCALAR, context, type, random, squares(family, type, 2, k -> k == 0));
            LinearSolver<Float64> first =
                    family.matrix(context, ORDER, shared(Target.SCALAR, context, type, family, 2)::sharedOperand);
            LinearSolver<Float64> next = family.matrix(context, ORDER, members::operand);
            double[] b = Numbers.random(random, type, ORDER);
            int before = device.liveAllocations();
            try (Factorization<Float64> factors = Family.factor(first)) {
                int[] live = new int[4];
                for (int step = 0; step < live.length; step++) {
                    Family.refactor(factors, next);
                    try (Buffer<Float64> x = context.copyOf(Buffer.wrap(Arrays.copyOf(b, 2 * ORDER)))) {
                        factors.solveInPlace(x.as(Layout.strided(ORDER, 2)), Transpose.TRANSPOSE);
                        Square transpose = members.matrices.getFirst().transposed(false);
                        assertThat(transpose.times(Arrays.copyOf(Numbers.read(x), ORDER), 1))
                                .containsExactly(b, within(1e-13));
                    }
                    live[step] = device.liveAllocations();
                }
                assertThat(live[3]).isEqualTo(live[2]).isEqualTo(live[1]);
            }
            assertThat(device.liveAllocations()).isEqualTo(before);
        }
    }

    private <T extends Scalar> Members<T> shared(
            Target target, Context context, ElementType<T> type, Family family, int count) {
        Square only = squares(family, type, 1, _ -> false).getFirst();
        return new Members<>(target, context, type, random, Collections.nCopies(count, only));
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aMemberThatFailsHasNoFactorsUntilTheNextSuccess(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (Family family : Family.values()) {
                checkFailure(target, context, type, family, 1);
                checkFailure(target, context, type, family, 3);
            }
        }
    }

    private <T extends Scalar> void checkFailure(
            Target target, Context context, ElementType<T> type, Family family, int count) {
        Members<T> sound = new Members<>(target, context, type, random, squares(family, type, count, _ -> false));
        List<Square> next = squares(family, type, count, _ -> false);
        for (int k = 0; k < ORDER; k++) {
            Square last = next.getLast();
            last.re[4][k] = last.im[4][k] = last.re[k][4] = last.im[k][4] = 0;
        }
        LinearSolver<T> singular =
                family.matrix(context, ORDER, new Members<>(target, context, type, random, next)::operand);
        int length = ORDER * type.parts();
        try (Factorization<T> factors = Family.factor(family.matrix(context, ORDER, sound::operand));
                BatchStatus status = context.newStatus(count)) {
            check(sound, factors);
            assertThatThrownBy(() -> Family.refactor(factors, singular))
                    .isInstanceOf(BreakdownException.class)
                    .hasMessageContaining("singular");
            for (Transpose transpose : List.of(Transpose.NONE, Transpose.TRANSPOSE)) {
                double[] b = Numbers.random(random, type, ORDER * count);
                Buffer<T> x = target.buffer(context, type, b);
                factors.solveInPlace(x.as(Layout.strided(ORDER, count)), transpose, status);
                assertThat(status.firstFailure()).isEqualTo(count - 1);
                double[] got = Numbers.read(x);
                assertThat(Arrays.stream(got, (count - 1) * length, got.length).allMatch(Double::isNaN))
                        .isTrue();
                if (count > 1) {
                    Square a = transpose == Transpose.NONE
                            ? next.getFirst()
                            : next.getFirst().transposed(false);
                    assertThat(a.times(Arrays.copyOf(got, length), type.parts()))
                            .containsExactly(Arrays.copyOf(b, length), within(500 * type.epsilon()));
                }
            }
            assertThatThrownBy(() -> factors.determinant(count - 1)).isInstanceOf(BreakdownException.class);
            assertThat(factors.conditionEstimate(count - 1)).isInfinite();
            Family.refactor(factors, singular, status);
            assertThat(status.outcome(count - 1)).isEqualTo(BatchStatus.Outcome.BREAKDOWN);
            Family.refactor(factors, family.matrix(context, ORDER, sound::operand), status);
            assertThat(status.allSucceeded()).isTrue();
            check(sound, factors);
        }
    }

    private static Tridiagonal<Float64> diagonal(Target target, Context context, int order, int count, double value) {
        double[] entries = new double[order * count];
        Buffer<Float64> zeros = target.buffer(context, ElementType.FLOAT64, entries.clone());
        Arrays.fill(entries, value);
        Buffer<Float64> main = target.buffer(context, ElementType.FLOAT64, entries);
        return Tridiagonal.batch(context, Layout.strided(order, count), zeros, main, zeros);
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void misuseChangesNothing(Target target) {
        try (Context context = target.open();
                BatchStatus tooLong = context.newStatus(2)) {
            BandedFactors<Float64> factors = diagonal(target, context, 3, 1, 2).factor();
            Tridiagonal<Float64> next = diagonal(target, context, 3, 1, 4);
            Buffer<Float64> d = target.buffer(context, ElementType.FLOAT64, 1, 2, 9);
            Layout three = Layout.vector(3);
            assertThatThrownBy(() -> factors.refactor(diagonal(target, context, 4, 1, 4)))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("of order 4");
            assertThatThrownBy(() -> factors.refactor(diagonal(target, context, 3, 2, 4)))
                    .hasMessageContaining("2 members");
            assertThatThrownBy(() -> factors.refactor(next.periodic())).hasMessageContaining("periodic");
            assertThatThrownBy(() -> factors.refactor(Pentadiagonal.batch(context, three, d, d, d, d, d)))
                    .hasMessageContaining("2 diagonals below");
            assertThatThrownBy(() -> factors.refactor(next, tooLong)).hasMessageContaining("status has 2");
            Tridiagonal<Float64> gone = Tridiagonal.batch(context, three, d, d, d);
            d.close();
            assertThatThrownBy(() -> factors.refactor(gone)).hasMessageContaining("closed");
            assertThat(factors.solve(new double[] {2, 4, 6})).containsExactly(1, 2, 3);
            factors.close();
            assertThatThrownBy(() -> factors.refactor(next)).hasMessageContaining("the factors are closed");
        }
    }

    @Test
    void plainArraysMayChangeInPlaceOrBeOthers() {
        double[] beside = {1};
        double[] diagonal = {3, 3};
        Tridiagonal<Float64> a = Tridiagonal.of(beside, diagonal, beside);
        try (BandedFactors<Float64> factors = a.factor()) {
            diagonal[0] = 7;
            assertThat(factors.solve(new double[] {4, 4})).containsExactly(new double[] {1, 1}, within(1e-15));
            factors.refactor(a);
            assertThat(factors.solve(new double[] {8, 4})).containsExactly(new double[] {1, 1}, within(1e-15));
            Tridiagonal<Float64> exchange = Tridiagonal.of(beside, new double[2], new double[] {2});
            factors.refactor(exchange.transposed());
            assertThat(factors.solve(new double[] {1, 2})).containsExactly(1, 1);
            assertThatThrownBy(() -> factors.refactor(exchange.withoutPivoting()))
                    .hasMessageContaining("without pivoting");
            assertThatThrownBy(() -> factors.solve(new double[2])).hasMessageContaining("without pivoting");
        }
        double[] none = {};
        try (BlockFactors<Float64> factors =
                BlockTridiagonal.of(2, none, new double[] {2, 0, 0, 2}, none).factor()) {
            assertThatThrownBy(() -> factors.refactor(BlockTridiagonal.of(1, beside, diagonal, beside)))
                    .hasMessageContaining("blocks of size 1");
            factors.refactor(BlockTridiagonal.positiveDefinite(2, none, new double[] {2, 1, Double.NaN, 2}));
            assertThat(factors.solve(new double[] {3, 3})).containsExactly(new double[] {1, 1}, within(1e-15));
        }
    }

    /** Plain kernels box nothing, compiled or not, so the bytes do not depend on the JIT compiler. */
    @ParameterizedTest
    @EnumSource(Family.class)
    void memoryIsReused(Family family) {
        int order = 30_000;
        try (Context context = Context.scalarCpu(1)) {
            for (int count : new int[] {1, 2}) {
                LinearSolver<Float64> a = family.matrix(context, order, (rows, columns, row, column) -> {
                    double[] entries = new double[rows * columns * count];
                    Arrays.setAll(entries, k -> {
                        int i = k % rows;
                        int j = k / rows % columns;
                        return row.applyAsInt(i, j) == column.applyAsInt(i, j) ? 16 : -1;
                    });
                    return Buffer.wrap(entries).as(Layout.matrix(rows, columns).batched(count, (long) rows * columns));
                });
                try (Factorization<Float64> factors = Family.factor(a)) {
                    Family.refactor(factors, a);
                    assertThat(Allocations.of(() -> Family.refactor(factors, a)))
                            .as("less than one diagonal of one member")
                            .isLessThan((long) order * Double.BYTES);
                }
            }
        }
    }
}
