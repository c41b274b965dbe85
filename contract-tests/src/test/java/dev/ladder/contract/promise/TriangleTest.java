package dev.ladder.contract.promise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.BatchStatus.Outcome;
import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.contract.promise.Bench.Route;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseLu;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The bidiagonal matrix (1, -2) is far from singular, though its inverse holds 2 to the power of its order. */
class TriangleTest {
    private static final int ORDER = 1100;

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aBandWhoseInverseOverflowsIsNotCalledSingular(Target target) {
        double[] ones = Square.ones(ORDER);
        try (Bench<Float64> bench = new Bench<>(target, ElementType.FLOAT64)) {
            for (Square matrix : List.of(Square.toeplitz(ORDER, 0, 1, -2), Square.toeplitz(ORDER, -2, 1, 0))) {
                for (Form form : List.of(Form.TRIDIAGONAL, Form.PENTADIAGONAL, Form.blocks(4))) {
                    for (Route route : List.of(Route.STRIDED, Route.FACTORED)) {
                        List<Bench.Answer> answers =
                                bench.solve(form, List.of(matrix, matrix), List.of(matrix.times(ones), ones), route);
                        Expect.right(answers.getFirst(), ones, 0, form);
                        assertThat(answers.getLast().outcome()).as("%s", form).isEqualTo(Outcome.NOT_FINITE);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void norIsASparseMatrix(Target target) {
        int[] near = IntStream.range(0, 2 * ORDER - 1).map(k -> k / 2).toArray();
        int[] far = IntStream.range(0, 2 * ORDER - 1).map(k -> (k + 1) / 2).toArray();
        double[] values = IntStream.range(0, near.length)
                .mapToDouble(k -> k % 2 == 0 ? 1 : -2)
                .toArray();
        double[] ones = new double[ORDER];
        Arrays.fill(ones, 1);
        try (Context context = target.open()) {
            for (boolean upper : new boolean[] {true, false}) {
                SparsePattern pattern = SparsePattern.ofTriplets(ORDER, ORDER, upper ? near : far, upper ? far : near);
                double[] sums = new double[ORDER];
                Arrays.setAll(sums, i -> i == (upper ? ORDER - 1 : 0) ? 1 : -1);
                try (SparseLu<Float64> lu = SparseLu.factor(context, SparseMatrix.of(pattern, values))) {
                    lu.refactor(values);
                    assertThat(lu.solve(sums)).containsExactly(ones);
                    assertThat(lu.determinant().logAbs()).isCloseTo(0, within(1e-10));
                    assertThat(lu.conditionEstimate()).isInfinite();
                    assertThatThrownBy(() -> lu.solve(ones))
                            .isInstanceOfSatisfying(
                                    BreakdownException.class,
                                    e -> assertThat(e.reason()).isEqualTo(BreakdownException.Reason.NOT_FINITE));
                }
            }
        }
    }
}
