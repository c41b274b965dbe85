package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedSystem;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.cpu.transfer.Stretch;
import java.util.ArrayList;
import java.util.List;

/** Which entries of a system go where in a {@link Band}. A transpose only trades and shifts diagonals. */
public sealed class BandSource permits FoldedSource {
    public final ElementType<?> type;
    public final int order;
    public final int halfBandwidth;
    public final boolean pivoted;
    public final boolean periodic;

    /** The entries inside the band, lowest diagonal first. */
    public final List<Part> parts = new ArrayList<>();

    /** Those of a periodic matrix that wrap around. They take the places of the entries outside the band. */
    public final List<Part> corners = new ArrayList<>();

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
        this.halfBandwidth = system.diagonals().size() / 2;
        this.sides = List.of(Stretch.of(0, 0, order));
        for (int offset = -halfBandwidth; offset <= halfBandwidth; offset++) {
            int givenOffset = transposed ? -offset : offset;
            Operand<?> operand = system.diagonals().get(halfBandwidth + givenOffset);
            Lines.Members diagonal = new Lines.Members(operand, 0);
            int shift = transposed ? offset : 0;
            int row = Math.max(-offset, 0);
            int omitted = givenOffset < 0 ? order - operand.layout().rows() : 0;
            int length = Math.max(order - Math.abs(offset), 0);
            parts.add(new Part(diagonal, offset, Stretch.of(row + shift - omitted, row, length)));
            if (periodic && offset != 0) {
                int end = offset < 0 ? 0 : order - 1;
                corners.add(new Part(diagonal, offset, Stretch.of(Math.floorMod(end + shift, order), end, 1)));
            }
        }
    }

    /** Has no parts yet, for the same matrices in an order that makes them plain bands. */
    BandSource(BandSource original, int halfBandwidth, List<Stretch> sides) {
        this.type = original.type;
        this.order = original.order;
        this.pivoted = original.pivoted;
        this.periodic = false;
        this.halfBandwidth = halfBandwidth;
        this.sides = sides;
    }

    /** Returns the matrices in the order in which they are eliminated with exchanges. */
    BandSource forExchanges() {
        return periodic ? new FoldedSource(this) : this;
    }

    /** Returns the number of scalars that a band of so many of the matrices takes, or of their factors in order. */
    long bandLength(int width) {
        return periodic ? Band.periodicLength(order, width) : Band.length(halfBandwidth, order, width);
    }

    /** Prepares a band for {@link #load}: zeros where no part goes, and identity matrices in the unused lanes. */
    void clear(LaneGroup group, Band band) {
        for (int offset = -halfBandwidth; offset <= halfBandwidth; offset++) {
            int outside = group.count() < group.width ? order : Math.min(Math.abs(offset), order);
            int from = offset < 0 ? 0 : order - outside;
            group.fill(band.memory, band.diagonal(offset), from, from + outside, offset == 0 ? 1 : 0);
        }
    }

    /** Loads some rows of the group's matrices. */
    void load(LaneGroup group, Band band, int fromRow, int toRow) {
        group.limitRows(fromRow, toRow);
        for (int i = 0; i < parts.size() + corners.size(); i++) {
            Part part = i < parts.size() ? parts.get(i) : corners.get(i - parts.size());
            group.load(part.diagonal(), part.stretch(), band.memory, band.diagonal(part.offset()));
        }
    }

    void loadAll(LaneGroup group, Band band) {
        clear(group, band);
        load(group, band, 0, order);
    }
}
