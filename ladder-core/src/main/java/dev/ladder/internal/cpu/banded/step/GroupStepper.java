package dev.ladder.internal.cpu.banded.step;

import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedKernels.Step;
import dev.ladder.internal.backend.ProductKernels.Strand;
import dev.ladder.internal.cpu.banded.chains.Track;
import dev.ladder.internal.cpu.banded.elimination.Band;
import dev.ladder.internal.cpu.banded.elimination.BandSource;
import dev.ladder.internal.cpu.banded.elimination.InOrder;
import dev.ladder.internal.cpu.banded.elimination.Sides;
import dev.ladder.internal.cpu.banded.elimination.Slots;
import dev.ladder.internal.cpu.banded.elimination.Stages;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.cpu.transfer.Stretch;
import dev.ladder.internal.memory.Memory;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes one group of lines after another through all steps in scratch space, with the operations of a product and a
 * solve in order. The caller's memory is written at the end, and only for lines that every step vouched for. One thread
 * uses a stepper.
 */
final class GroupStepper {
    private final Step<?> step;
    private final BandSource source;
    private final Scratch scratch;
    private final LaneGroup group;
    private final InOrder inOrder;
    private final int halfBandwidths;
    private final Stencil b;
    private final Sides x;
    private final @Nullable Sides c;
    private final Stretch wholeLine;
    private final boolean sharesA;
    private final boolean sharesB;
    private final BitSet doubted = new BitSet();

    /** The lines whose B x + c may have underflowed to their harm. */
    private final BitSet faint = new BitSet();

    /** Null unless one matrix A serves all lines, and is certified. */
    private final @Nullable Band sharedFactors;

    GroupStepper(Step<?> step, BandSource source, int lanes, int width, Scratch scratch) {
        this.step = step;
        this.source = source;
        this.scratch = scratch;
        this.group = new LaneGroup(source.type, lanes, width);
        this.inOrder = InOrder.of(source, lanes);
        int order = source.order;
        int halfBandwidth = halfBandwidth(step);
        boolean periodic = false;
        for (Strand<?> strand : step.b()) {
            periodic |= strand.wraps();
        }
        this.sharesA = Operands.areShared(step.a().diagonals());
        this.sharesB = sharesB(step);
        int stencilWidth = sharesB ? 1 : width;
        Memory entries = scratch.scalars(Slots.LARGE, source.type, Stencil.length(halfBandwidth, order, stencilWidth));
        this.b = new Stencil(entries, halfBandwidth, order, stencilWidth, periodic);
        this.halfBandwidths = source.halfBandwidth + halfBandwidth;
        this.x = Sides.in(scratch, source.type, step.c() == null ? 1 : 2, order, width);
        this.c = step.c() == null ? null : x.next();
        this.wholeLine = Stretch.of(0, 0, order);
        LaneGroup one = new LaneGroup(source.type, 1, 1);
        one.moveTo(0, 1);
        this.sharedFactors = sharesA ? Stages.factorInOrder(source, one, scratch) : null;
        // Strands leave out some rows at the ends, or whole diagonals.
        for (int offset = -halfBandwidth; offset <= halfBandwidth; offset++) {
            (sharesB ? one : group).fill(entries, b.diagonal(offset), 0, order, 0);
        }
        if (sharesB) {
            loadStencil(one);
        }
    }

    /** Returns about how many planes of the group's width a step goes through. */
    static int planes(Step<?> step) {
        int bands = step.a().diagonals().size() + (step.a().periodic() ? 1 : 0);
        int diagonals = Operands.areShared(step.a().diagonals()) ? 0 : bands;
        return diagonals + (sharesB(step) ? 0 : 2 * halfBandwidth(step) + 1) + (step.c() == null ? 1 : 2);
    }

    private static boolean sharesB(Step<?> step) {
        for (Strand<?> strand : step.b()) {
            if (!Operands.isShared(strand.entries())) {
                return false;
            }
        }
        return true;
    }

    private static int halfBandwidth(Step<?> step) {
        int halfBandwidth = step.a().diagonals().size() / 2;
        for (Strand<?> strand : step.b()) {
            halfBandwidth = Math.max(halfBandwidth, Math.abs(strand.offset()));
        }
        return halfBandwidth;
    }

    /** Advances the lines from {@code from} on that fit a group and come before {@code to}, and returns the doubted ones. */
    BitSet advance(int from, int to) {
        group.moveTo(from, to);
        Band band = sharesA ? sharedFactors : Stages.factorInOrder(source, group, scratch);
        doubted.clear();
        faint.clear();
        if (band == null) {
            doubted.set(0, group.count());
            return doubted;
        }
        if (!sharesB) {
            loadStencil(group);
        }
        if (c != null) {
            load(Objects.requireNonNull(step.c()), c);
        }
        if (group.width > StepCall.pack(group.lanes)) {
            stepByRows(band);
        } else {
            stepOnePack(band);
        }
        faint.andNot(doubted);
        faint.clear(group.count(), group.width);
        doubted.or(faint);
        storeExcept(doubted);
        if (!faint.isEmpty()) {
            keepZeros();
        }
        return doubted;
    }

    /** A faint line is right after all if its x and c are zeros, as much of a grid may be. */
    private void keepZeros() {
        BitSet spared = (BitSet) faint.clone();
        spared.flip(0, group.width);
        load(step.x(), x);
        inOrder.addNonzero(x, group.count(), spared);
        if (c != null) {
            inOrder.addNonzero(c, group.count(), spared);
        }
        storeExcept(spared);
        doubted.and(spared);
    }

    private void storeExcept(BitSet spared) {
        group.storeExcept(spared, new Lines.Members(step.result(), 0), wholeLine, x.memory(), x.start());
    }

    /** Takes one step. The lines lie side by side, in whole packs. */
    private void stepByRows(Band band) {
        Track lines = new Track(new Lines.Members(step.x(), 0), group.first(), 0, 1);
        RowSweep kernel =
                RowSweep.VARIANTS.withParameter(halfBandwidths, group.lanes, source.type, lines.memory.isPlain());
        // The first rows read zeros above them, and the back substitution takes unused lanes too.
        group.fill(x.memory(), x.start(), -2, group.count() < group.width ? source.order : 0, 0);
        for (int row = 0; row < source.order; row++) {
            kernel.forward(band, b, c == null ? -1 : c.start(), lines, x, row, group.count());
        }
        inOrder.addDoubted(band, x, 0, group.count(), source.pivoted, doubted);
        inOrder.addFaint(band, x, group.count(), faint);
        inOrder.backward(band, x, 0, source.order);
        inOrder.addNotFinite(x, 0, group.count(), doubted);
    }

    private void stepOnePack(Band band) {
        PackSweeps kernel = group.lanes > 1
                ? PackSweeps.VARIANTS.withParameter(halfBandwidths, group.lanes, source.type, true)
                : PackSweeps.VARIANTS.withScalars(halfBandwidths, group.width, source.type, true);
        boolean smallPivots = band.hasSmallPivots(source.type.parts());
        load(step.x(), x);
        for (int left = step.steps(); left > 0 && doubted.nextClearBit(0) < group.count(); left--) {
            kernel.forward(band, b, c == null ? -1 : c.start(), x);
            inOrder.addDoubted(band, x, 0, group.width, source.pivoted, doubted);
            if (smallPivots) {
                inOrder.addFaint(band, x, group.width, faint);
            }
            if (source.periodic) {
                inOrder.backward(band, x, 0, source.order);
            } else {
                kernel.backward(band, x);
            }
            inOrder.addNotFinite(x, 0, group.width, doubted);
        }
    }

    private void loadStencil(LaneGroup lines) {
        for (Strand<?> strand : step.b()) {
            Stretch rows = Stretch.of(0, strand.row(), strand.length());
            lines.load(new Lines.Members(strand.entries(), 0), rows, b.memory(), b.diagonal(strand.offset()));
        }
    }

    private void load(Operand<?> operand, Sides plane) {
        if (group.count() < group.width) {
            group.fill(plane.memory(), plane.start(), 0, source.order, 0);
        }
        group.load(new Lines.Members(operand, 0), wholeLine, plane.memory(), plane.start());
    }
}
