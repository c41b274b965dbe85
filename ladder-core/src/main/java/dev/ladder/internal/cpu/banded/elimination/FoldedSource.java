package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.cpu.transfer.Stretch;
import java.util.List;

/**
 * Periodic matrices in the order 0, m - 1, 1, m - 2, ... Every unknown is then within two places of its neighbours on
 * the ring, so a matrix is pentadiagonal, and exchanges make it as safe as any other.
 */
final class FoldedSource extends BandSource {
    FoldedSource(BandSource ring) {
        super(ring, 2, List.of(front(0, 0, ring.order), back(ring.order, 0, 0, ring.order)));
        for (Part part : ring.parts) {
            fold(part.diagonal(), part.offset(), part.shift());
        }
    }

    /** The two ends of the line are stretches of their own, because a shift may take them round the ring. */
    private void fold(Lines diagonal, int offset, int shift) {
        int lastShift = shift > 0 ? shift - order : shift;
        parts.add(new Part(diagonal, 2 * offset, front(Math.floorMod(shift, order), 0, 1)));
        parts.add(new Part(diagonal, 2 * offset, front(shift, 1, order)));
        parts.add(new Part(diagonal, -2 * offset, back(order, lastShift, 0, Math.min(order, 2))));
        parts.add(new Part(diagonal, -2 * offset, back(order, shift, 1, order)));
    }

    /** Returns the stretch for the even rows below {@code endRow}, less the first {@code skipped}. */
    private static Stretch front(int shift, int skipped, int endRow) {
        return new Stretch(skipped + shift, 1, 2 * skipped, 2, Math.max(endRow - endRow / 2 - skipped, 0));
    }

    /** Returns the stretch for the odd rows. */
    private static Stretch back(int order, int shift, int skipped, int endRow) {
        return new Stretch(order - 1 - skipped + shift, -1, 2 * skipped + 1, 2, Math.max(endRow / 2 - skipped, 0));
    }

    @Override
    void loadAll(LaneGroup group, Band band) {
        group.fill(band.memory, band.diagonal(-1), 0, order, 0);
        group.fill(band.memory, band.diagonal(1), 0, order, 0);
        super.loadAll(group, band);
        // The entries that lie beyond the first or last column are reflected back into the matrix.
        Exchanging kernel = Exchanging.of(halfBandwidth, group.lanes, type);
        int last = order - 1;
        for (int k = 0; k <= Math.min(1, last); k++) {
            int inward = Math.min(1 - k, last) - k;
            kernel.moveEntry(band, k, -2, inward);
            kernel.moveEntry(band, last - k, 2, -inward);
        }
    }
}
