package dev.ladder.banded;

import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.ProductKernels.Strand;
import dev.ladder.internal.backend.WideBand;
import dev.ladder.internal.front.Copies;
import dev.ladder.internal.front.Matrices;
import java.util.ArrayList;
import java.util.List;

/** Lists the entries of banded matrices for a product, lowest diagonal first. */
final class Strands {
    private Strands() {}

    static <T extends Scalar> List<Strand<T>> of(Matrices<T> matrices) {
        if (matrices instanceof BandedMatrices<T> narrow) {
            List<Strand<T>> strands = ofRows(narrow.operands(), narrow.order(), narrow.periodic());
            if (narrow.isTransposed()) {
                strands.replaceAll(Strand::transposed);
                return strands.reversed();
            }
            return strands;
        }
        WideBand<T> bands = ((WideBands<T>) matrices).bands();
        List<Strand<T>> strands = new ArrayList<>();
        for (int offset = -bands.below(); offset <= bands.above(); offset++) {
            if (Math.abs(offset) < bands.order()) {
                int row = Math.max(-offset, 0);
                strands.add(
                        new Strand<>(bands.diagonal(offset), row, row + offset, offset, bands.isMirrorImage(offset)));
            }
        }
        return strands;
    }

    /** Takes diagonals that are indexed by the row, and may leave out their entries outside the matrix. */
    private static <T> List<Strand<T>> ofRows(List<Operand<T>> diagonals, int order, boolean periodic) {
        List<Strand<T>> strands = new ArrayList<>();
        for (int k = 0; k < diagonals.size(); k++) {
            Operand<T> diagonal = diagonals.get(k);
            int offset = k - diagonals.size() / 2;
            int omitted = offset < 0 ? order - diagonal.layout().rows() : 0;
            long step = diagonal.layout().increment();
            int row = periodic ? 0 : Math.max(-offset, 0);
            int end = periodic ? order : order - Math.max(offset, 0);
            while (row < end) {
                int column = Math.floorMod((long) row + offset, order);
                int length = Math.min(end - row, order - column);
                Operand<T> entries = Copies.view(diagonal, (row - omitted) * step, length, step, 1, 0);
                strands.add(new Strand<>(entries, row, column, offset, false));
                row += length;
            }
        }
        return strands;
    }
}
