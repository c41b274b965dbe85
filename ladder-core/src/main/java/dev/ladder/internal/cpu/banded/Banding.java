package dev.ladder.internal.cpu.banded;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedSystem;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import java.util.ArrayList;
import java.util.List;

/**
 * Which entries of a system go where in a {@link Band}.
 *
 * <p>A transpose only trades and shifts diagonals. A periodic matrix is folded: in the order 0, m - 1, 1, m - 2, ...
 * every unknown is within two places of its neighbours on the ring, so the matrix is pentadiagonal, and pivoting makes
 * it as safe as any other.
 */
final class Banding {
    final ElementType<?> type;
    final int order;
    final int half;
    final boolean pivoted;
    final boolean periodic;
    final List<Source> sources = new ArrayList<>();
    /** Where the entries of a right-hand side go. */
    final List<Stretch> sides;

    /** A part of one of the caller's diagonals, which becomes part of A(i, i + offset). */
    record Source(Lines.Members diagonal, int offset, Stretch stretch) {
        /** Returns which entry would go to row 0, in a matrix that is not folded. */
        int shift() {
            return stretch.entry() - stretch.row();
        }
    }

    Banding(BandedSystem<?> system, boolean transposed) {
        this.type = system.type();
        this.order = system.order();
        this.pivoted = system.pivoted();
        this.periodic = system.periodic();
        int given = system.diagonals().size() / 2;
        this.half = periodic ? 2 : given;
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
                sources.add(new Source(diagonal, offset, Stretch.of(row + shift - omitted, row, length)));
            }
        }
    }

    /** The two ends of the line are stretches of their own, because a shift may take them round the ring. */
    private void fold(Lines.Members diagonal, int offset, int shift) {
        sources.add(new Source(diagonal, 2 * offset, front(Math.floorMod(shift, order), 0, 1)));
        sources.add(new Source(diagonal, 2 * offset, front(shift, 1, order)));
        sources.add(new Source(diagonal, -2 * offset, back(shift > 0 ? shift - order : shift, 0, Math.min(order, 2))));
        sources.add(new Source(diagonal, -2 * offset, back(shift, 1, order)));
    }

    /** Returns the stretch for the even rows below {@code endRow}, less the first {@code skipped}. */
    private static Stretch front(int shift, int skipped, int endRow) {
        return new Stretch(skipped + shift, 1, 2 * skipped, 2, Math.max(endRow - endRow / 2 - skipped, 0));
    }

    /** Returns the stretch for the odd rows. */
    private Stretch back(int shift, int skipped, int endRow) {
        return new Stretch(order - 1 - skipped + shift, -1, 2 * skipped + 1, 2, Math.max(endRow / 2 - skipped, 0));
    }

    /** Returns a status code with its pivot in the caller's numbering. */
    int unfold(int code) {
        if (!periodic || code <= 0) {
            return code;
        }
        int row = code - 1;
        return Codes.breakdownAt(row % 2 == 0 ? row / 2 : order - 1 - row / 2);
    }

    long bandLength(int width) {
        return Band.length(half, order, width, pivoted);
    }

    Band band(Scratch scratch, int width) {
        return band(scratch.scalars(Slots.BAND, type, bandLength(width)), width);
    }

    Sides sides(Scratch scratch, int width) {
        return new Sides(scratch.scalars(Slots.SIDES, type, Sides.length(order, width)), 0, width);
    }

    Band band(Memory memory, int width) {
        return new Band(memory, half, order, width, pivoted);
    }
}
