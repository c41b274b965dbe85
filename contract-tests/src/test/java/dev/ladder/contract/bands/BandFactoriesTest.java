package dev.ladder.contract.bands;

import static dev.ladder.contract.bands.BandData.filled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.Context;
import dev.ladder.Factorization;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.Bandwidths;
import dev.ladder.banded.GeneralBand;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseLu;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The ways to describe a wide band, with empty and mistaken ones. */
class BandFactoriesTest {
    @Test
    void plainArraysAndSparseMatricesAgree() {
        // [0 1 0 2; 3 1 0 0; 0 1 4 0; 0 0 1 5] has determinant -66.
        SparseMatrix<Float64> sparse = SparseMatrix.of(
                SparsePattern.ofTriplets(4, 4, new int[] {0, 0, 1, 1, 2, 2, 3, 3}, new int[] {1, 3, 0, 1, 1, 2, 2, 3}),
                new double[] {1, 2, 3, 1, 1, 4, 1, 5});
        assertThat(Bandwidths.of(sparse.pattern())).isEqualTo(new Bandwidths(1, 3));
        GeneralBand<Float64> arrays = GeneralBand.of(
                1,
                new double[] {3, 1, 1},
                new double[] {0, 1, 4, 5},
                new double[] {1, 0, 0},
                new double[2],
                new double[] {2});
        for (Factorization<Float64> factors :
                List.of(arrays.factor(), GeneralBand.of(sparse).factor(), SparseLu.factor(sparse))) {
            try (factors) {
                assertThat(factors.solve(new double[] {10, 5, 14, 23}))
                        .containsExactly(new double[] {1, 2, 3, 4}, within(1e-14));
                assertThat(factors.determinant().logAbs()).isCloseTo(Math.log(66), within(1e-14));
                assertThat(factors.determinant(0).signRe()).isEqualTo(-1);
            }
        }
        assertThat(Tridiagonal.positiveDefinite(new float[] {1, 2}, new float[] {4, 5, 6})
                        .solve(new float[] {5, 8, 8}))
                .containsExactly(new float[] {1, 1, 1}, within(1e-6f));
    }

    @Test
    void emptyProblemsSucceedAndMisuseNamesItsRemedy() {
        try (BandedFactors<Float64> empty =
                GeneralBand.of(1, new double[0], new double[0]).factor()) {
            assertThat(empty.determinant().logAbs()).isZero();
            assertThat(empty.inverseDiagonal().length()).isZero();
        }
        double[] three = filled(3, 4);
        double[] two = filled(2, 1);
        assertThatThrownBy(() -> Tridiagonal.positiveDefinite(three, three)).hasMessageContaining("must have the 2");
        assertThatThrownBy(() -> GeneralBand.of(0, three, three)).hasMessageContaining("diagonal 1 has 3 entries");
        assertThatThrownBy(() -> GeneralBand.of(2, two, three)).hasMessageContaining("below is 2");
        assertThatThrownBy(GeneralBand.of(1, two, three, two)::positiveDefinite)
                .hasMessageContaining("give one triangle");
        assertThatThrownBy(() -> GeneralBand.of(1, two, three).solveInPlace(three))
                .hasMessageContaining("diagonal 0");
        try (Context context = Context.cpu(1)) {
            Operand<Float64> storage = Buffer.wrap(new double[15]).as(Layout.matrix(5, 3));
            assertThatThrownBy(() -> GeneralBand.ofLapack(context, 1, 1, storage))
                    .hasMessageContaining("must have 3 or 4");
        }
        BandedFactors<Float64> closed = GeneralBand.of(1, two, three).factor();
        closed.close();
        assertThatThrownBy(closed::inverseBand).isInstanceOf(IllegalStateException.class);
    }
}
