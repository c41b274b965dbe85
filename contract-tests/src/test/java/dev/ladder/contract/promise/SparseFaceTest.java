package dev.ladder.contract.promise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.BatchStatus;
import dev.ladder.BatchStatus.Outcome;
import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.Factorization;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseLu;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Sparse factors and batches are a {@link Factorization} like the others. */
class SparseFaceTest {
    private static final SparsePattern FULL = SparsePattern.ofCsr(2, 2, new int[] {0, 2, 4}, new int[] {0, 1, 0, 1});

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void oneMatrixReportsToAStatus(Target target) {
        try (Context context = target.open();
                Factorization<Float64> lu =
                        SparseLu.factor(context, SparseMatrix.of(FULL, new double[] {4, 1, 4, 4}))) {
            BatchStatus status = context.newStatus(1);
            Buffer<Float64> x = context.copyOf(new double[] {12, 9});
            lu.solveInPlace(x, Transpose.TRANSPOSE, status);
            assertThat(status.outcome(0)).isEqualTo(Outcome.OK);
            assertThat(x.toDoubleArray()).containsExactly(new double[] {1, 2}, within(1e-14));
            lu.solveInPlace(context.copyOf(new double[] {1, Double.NaN}), status);
            assertThat(status.outcome(0)).isEqualTo(Outcome.NOT_FINITE);
        }
        // With rows of one size, |A⁻¹| |A| = [2001 2002; 2000 2001].
        try (Context context = target.open();
                Factorization<Float64> lu =
                        SparseLu.factor(context, SparseMatrix.of(FULL, new double[] {1e30, 1e30, 1, 1.001}))) {
            assertThat(lu.scaledConditionEstimate()).isCloseTo(4002, within(400.0));
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aBatchThrowsForItsFirstFailure(Target target) {
        try (Context context = target.open();
                SparseLu<Float64> lu = SparseLu.factor(context, SparseMatrix.of(FULL, new double[] {4, 1, 4, 4}));
                SparseBatch<Float64> batch = lu.batch(3)) {
            double[] values = {2, 0, 0, 2, 4, 0, 0, 4, 1, 1, 1, 1};
            batch.refactor(context.copyOf(values).as(Layout.strided(4, 3)), context.newStatus(3));
            double[] x = {8, 8, 8, 8, 8, 8};
            assertThatExceptionOfType(BreakdownException.class)
                    .isThrownBy(() -> batch.solveInPlace(x))
                    .extracting(BreakdownException::reason, BreakdownException::member)
                    .containsExactly(BreakdownException.Reason.SINGULAR, 2);
            Layout layout = batch.vectorsLayout();
            for (int member = 0; member < 3; member++) {
                assertThat(x[(int) (layout.offset(member) + layout.increment())])
                        .isEqualTo(new double[] {4, 2, 8}[member]);
            }
            x[(int) layout.offset(1)] = Double.NaN;
            assertThatExceptionOfType(BreakdownException.class)
                    .isThrownBy(() -> batch.solveInPlace(x))
                    .extracting(BreakdownException::reason, BreakdownException::member, BreakdownException::line)
                    .containsExactly(BreakdownException.Reason.NOT_FINITE, 1, 0L);
            assertThat(batch.scaledConditionEstimate(1)).isCloseTo(1, within(0.1));
            assertThat(batch.conditionEstimate(2)).isInfinite();
        }
    }
}
