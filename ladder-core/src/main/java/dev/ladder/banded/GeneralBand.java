package dev.ladder.banded;

import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float32;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.WideBand;
import dev.ladder.internal.cpu.CpuBackend;
import dev.ladder.internal.front.Copies;
import dev.ladder.internal.front.PivotMode;
import java.util.ArrayList;
import java.util.List;

/**
 * A banded matrix of any width, or a batch of them. Diagonal k holds the entries (i, i + k) that lie inside the matrix,
 * so it is |k| shorter than the main one. A bare right-hand side has one member after another. Immutable and thread-safe.
 *
 * {@snippet :
 * double[] x = GeneralBand.of(1, lower, diagonal, upper, secondUpper).solve(b);
 * }
 *
 * @param <T> the scalar type
 */
public final class GeneralBand<T extends Scalar> extends BandedMatrix<T> {
    private final WideBands<T> matrices;

    private GeneralBand(WideBands<T> matrices) {
        super(matrices, matrices.bands().below(), matrices.bands().above());
        this.matrices = matrices;
    }

    /**
     * Returns one matrix over the arrays, to be solved on the calling thread. They come lowest first, and {@code below}
     * of them lie below the main diagonal.
     */
    public static GeneralBand<Float64> of(int below, double[]... diagonals) {
        List<Operand<Float64>> operands = new ArrayList<>();
        for (double[] diagonal : diagonals) {
            operands.add(Buffer.wrap(diagonal).as(Layout.vector(diagonal.length)));
        }
        return onHost(below, operands);
    }

    /** As {@link #of(int, double[][])}, in single precision. */
    public static GeneralBand<Float32> of(int below, float[]... diagonals) {
        List<Operand<Float32>> operands = new ArrayList<>();
        for (float[] diagonal : diagonals) {
            operands.add(Buffer.wrap(diagonal).as(Layout.vector(diagonal.length)));
        }
        return onHost(below, operands);
    }

    /** Returns a copy of a square matrix, to be solved on the calling thread. {@link Bandwidths} serves other contexts. */
    public static <T extends Scalar> GeneralBand<T> of(SparseMatrix<T> matrix) {
        Bandwidths widths = Bandwidths.of(matrix.pattern());
        return onHost(widths.below(), widths.diagonals(widths.pack(matrix)));
    }

    private static <T extends Scalar> GeneralBand<T> onHost(int below, List<Operand<T>> diagonals) {
        CpuBackend host = new CpuBackend(1, true);
        host.cpu().shareScratch();
        return new GeneralBand<>(WideBands.checked(host, below, diagonals));
    }

    /** Returns a matrix for each member of the diagonals, which come lowest first, each in a layout of its own. */
    public static <T extends Scalar> GeneralBand<T> of(Context context, int below, List<Operand<T>> diagonals) {
        return new GeneralBand<>(WideBands.checked(Backend.of(context), below, diagonals));
    }

    /**
     * Returns a matrix for each member of an operand in LAPACK's band storage: entry (i, j) lies in row {@code above + i
     * - j} of column j. The operand has {@code below + above + 1} rows or, as for {@code gbsv}, {@code below} unused ones
     * before those.
     */
    public static <T extends Scalar> GeneralBand<T> ofLapack(
            Context context, int below, int above, Operand<T> storage) {
        Arguments.atLeast("below", below, 0);
        Arguments.atLeast("above", above, 0);
        Layout layout = storage.layout();
        long used = 1L + below + above;
        if (layout.rows() != used && layout.rows() != used + below) {
            throw new IllegalArgumentException("storage has " + layout.rows() + " rows, but must have " + used
                    + (below > 0 ? " or " + (used + below) : "") + "; give any padding as its leading dimension");
        }
        List<Operand<T>> diagonals = new ArrayList<>();
        for (int offset = -below; offset <= above; offset++) {
            long row = layout.rows() - 1L - below - offset;
            long first = row * layout.increment() + Math.max(offset, 0) * layout.leadingDimension();
            int length = Math.max(layout.columns() - Math.abs(offset), 0);
            diagonals.add(Copies.view(storage, first, length, layout.leadingDimension(), 1, 0));
        }
        return of(context, below, diagonals);
    }

    /**
     * Returns the symmetric or Hermitian matrix of which this is one triangle, the lower or the upper. A definite one
     * needs half the work. One that is not definite is solved all the same, with exchanges.
     *
     * @throws IllegalStateException if this has diagonals on both sides of the main one
     */
    public GeneralBand<T> positiveDefinite() {
        WideBand<T> bands = matrices.bands();
        if (!bands.mirrored() && bands.below() > 0 && bands.above() > 0) {
            throw new IllegalStateException("the band has " + bands.below() + " diagonals below the main one and "
                    + bands.above() + " above; give one triangle, or solve it without positiveDefinite()");
        }
        return new GeneralBand<>(matrices.with(new WideBand<>(bands.diagonals(), bands.main(), true)));
    }

    @Override
    public GeneralBand<T> withoutPivoting() {
        return new GeneralBand<>(matrices.with(PivotMode.UNPIVOTED));
    }

    @Override
    public GeneralBand<T> allowingSingular() {
        return new GeneralBand<>(matrices.with(matrices.mode().allowingSingular()));
    }

    @Override
    public GeneralBand<T> transposed() {
        return new GeneralBand<>(matrices.with(matrices.bands().transposed()));
    }
}
