package dev.ladder.contract.promise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.Context;
import dev.ladder.banded.BandShape;
import dev.ladder.block.BlockShape;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.MatrixSymmetry;
import org.junit.jupiter.api.Test;

/** The ways from a sparse matrix, with unsorted and repeated entries, to the solver that suits it. */
class DetectionTest {
    private static final SparseMatrix<Float64> RING = SparseMatrix.of(
            SparsePattern.ofTriplets(4, 4, new int[] {3, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3}, new int[] {
                3, 0, 1, 3, 0, 1, 2, 1, 2, 3, 0, 2, 3
            }),
            new double[] {3, 4, 2, 1, 1, 5, 2, 1, 6, 2, 2, 1, 4});

    @Test
    void aShapeLeadsToItsSolver() {
        double[] b = {12, 17, 28, 33};
        double[] x = {1, 2, 3, 4};
        assertThat(BandShape.of(RING.pattern())).contains(BandShape.PERIODIC);
        try (Context context = Context.cpu(1)) {
            assertThat(BandShape.PERIODIC
                            .over(context, BandShape.PERIODIC.pack(RING))
                            .solve(b))
                    .containsExactly(x, within(1e-14));
            BlockShape blocks = new BlockShape(2);
            assertThat(blocks.over(context, blocks.pack(RING)).solve(b)).containsExactly(x, within(1e-14));
        }
    }

    @Test
    void noEntryIsDropped() {
        assertThat(BandShape.PENTADIAGONAL.firstOutside(RING.pattern())).hasValue(3);
        assertThat(new BlockShape(1).firstOutside(RING.pattern())).hasValue(3);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> BandShape.TRIDIAGONAL.pack(RING))
                .withMessageContaining("(0, 3) lies outside");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new BlockShape(3).pack(RING))
                .withMessageContaining("not a multiple");
    }

    @Test
    void symmetryIsJudgedOnTheSums() {
        SparsePattern pattern = SparsePattern.ofTriplets(2, 2, new int[] {1, 0, 0, 1, 1}, new int[] {0, 0, 1, 1, 0});
        assertThat(MatrixSymmetry.of(SparseMatrix.of(pattern, new float[] {1, 9, 3, 9, 2})))
                .isEqualTo(new MatrixSymmetry(true, true, 0, -1));
        var values = Buffer.wrap(ElementType.COMPLEX128, new double[] {1, 1, 9, 0, 3, -1, -9, 0, 2, 0});
        assertThat(MatrixSymmetry.of(SparseMatrix.of(pattern, values)))
                .isEqualTo(new MatrixSymmetry(false, false, 0, -1));
        assertThat(MatrixSymmetry.of(RING).invitesCholesky()).isFalse();
    }
}
