package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedSystem;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.cpu.transfer.Stretch;
import java.util.ArrayList;
import java.util.List;

/**
 * Which entries of a system go where in a {@link Band}.
 *
 * <p>A transpose only trades and shifts diagonals. A periodic matrix is folded: in the order 0, m - 1, 1, m - 2, ...
 * every unknown is within two places of its neighbours on the ring, so the matrix is pentadiagonal, and pivoting makes
 * it as safe as any other.
 */
public final class BandSource {
    public final ElementType<?> type;
    public final int order;
    public final int halfBandwidth;
    public final boolean pivoted;
    public final boolean periodic;
    public final List<Part> parts = new ArrayList<>();
    /** Where the entries of a right-hand side go. */
    public final List<Stretch> sides;

    /** A part of one of the caller's diagonals, which becomes part of A(i, i + offset). */
    public record Part(Lines diagonal, int offset, Stretch stretch) {
        /** Returns which entry would go to row 0, in a matrix that is not folded. */
        public int shift() {
            return stretch.entry() - stretch.row();
        }
    }

    public BandSource(BandedSystem<?> system, boolean transposed) {
        this.type = system.type();
        this.order = system.order();
        this.pivoted = system.pivoted();
        this.periodic = system.periodic();
        int given = system.diagonals().size() / 2;
        this.halfBandwidth = periodic ? 2 : given;
        this.sides = periodic ? List.of(front(0, 0, order), back(0, 0, order)) : List.of(Stretch.of(0, 0, order));
        for (int offset = -given; offset <= given; offset++) {
            int givenOffset = transposed ? -offset : offset;
            Operand<?> operand = system.diagonals().get(given + givenOffset);
            Lines.Members diagonal = new Lines.Members(operand, 0);
            int shift = transposed ? offset : 0;
            if (periodic) {
                fold(diagonal, offset, shift);
            } else {
                int row = Math.max(-offset, 0);
                int omitted = givenOffset < 0 ? order - operand.layout().rows() : 0;
                int length = Math.max(order - Math.abs(offset), 0);
                parts.add(new Part(diagonal, offset, Stretch.of(row + shift - omitted, row, length)));
            }
        }
    }

    /** The two ends of the line are stretches of their own, because a shift may take them round the ring. */
    private void fold(Lines.Members diagonal, int offset, int shift) {
        parts.add(new Part(diagonal, 2 * offset, front(Math.floorMod(shift, order), 0, 1)));
        parts.add(new Part(diagonal, 2 * offset, front(shift, 1, order)));
        parts.add(new Part(diagonal, -2 * offset, back(shift > 0 ? shift - order : shift, 0, Math.min(order, 2))));
        parts.add(new Part(diagonal, -2 * offset, back(shift, 1, order)));
    }

    /** Returns the stretch for the even rows below {@code endRow}, less the first {@code skipped}. */
    private static Stretch front(int shift, int skipped, int endRow) {
        return new Stretch(skipped + shift, 1, 2 * skipped, 2, Math.max(endRow - endRow / 2 - skipped, 0));
    }

    /** Returns the stretch for the odd rows. */
    private Stretch back(int shift, int skipped, int endRow) {
        return new Stretch(order - 1 - skipped + shift, -1, 2 * skipped + 1, 2, Math.max(endRow / 2 - skipped, 0));
    }

    /** Prepares a band for {@link #load}: zeros where no part goes, and identity matrices in the unused lanes. */
    void clear(LaneGroup group, Band band) {
        for (int offset = -halfBandwidth; offset <= halfBandwidth; offset++) {
            boolean whole = group.count() < group.width || (periodic && offset % 2 != 0);
            int outside = whole ? order : Math.min(Math.abs(offset), order);
            int from = offset < 0 ? 0 : order - outside;
            group.fill(band.memory, band.diagonal(offset), from, from + outside, offset == 0 ? 1 : 0);
        }
    }

    /** Loads some rows of the group's matrices, after those above them. */
    void load(LaneGroup group, Band band, int fromRow, int toRow) {
        group.limitRows(fromRow, toRow);
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            group.load(part.diagonal(), part.stretch(), band.memory, band.diagonal(part.offset()));
        }
        // The entries of a folded matrix that lie beyond its first or last column are reflected back into it.
        int last = order - 1;
        for (int k = 0; periodic && k <= Math.min(1, last); k++) {
            int inward = Math.min(1 - k, last) - k;
            if (k >= fromRow && k < toRow) {
                InOrder.of(halfBandwidth, group.lanes, type).moveEntry(band, k, -2, inward);
            }
            if (last - k >= fromRow && last - k < toRow) {
                InOrder.of(halfBandwidth, group.lanes, type).moveEntry(band, last - k, 2, -inward);
            }
        }
    }

    /** Returns a status code with its pivot in the caller's numbering. */
    int unfold(int code) {
        if (!periodic || code <= 0) {
            return code;
        }
        int row = code - 1;
        return Codes.breakdownAt(row % 2 == 0 ? row / 2 : order - 1 - row / 2);
    }
}
