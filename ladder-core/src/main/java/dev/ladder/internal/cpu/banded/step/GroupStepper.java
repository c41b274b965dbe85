package dev.ladder.internal.cpu.banded.step;

import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedKernels.Step;
import dev.ladder.internal.backend.ProductKernels.Strand;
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
import org.jspecify.annotations.Nullable;

/**
 * Takes one group of lines after another through all steps in scratch space, with the operations of a product and a
 * solve in order. The caller's memory is written at the end, and only for lines that every step vouched for. One thread
 * uses a stepper.
 */
final class GroupStepper {
    /** Rows are multiplied and eliminated a few at a time, so that they stay in the first-level cache. */
    private static final int BYTES_PER_PASS = Integer.getInteger("bp", 1 << 13);

    private final Step<?> step;
    private final BandSource source;
    private final Scratch scratch;
    private final LaneGroup group;
    private final InOrder inOrder;
    private final StencilKernel kernel;
    private final Stencil b;
    private final Sides first;
    private final Sides second;
    private final @Nullable Sides c;
    private final Stretch wholeLine;
    private final int rowsPerPass;
    private final BitSet doubted = new BitSet();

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
        int stencilWidth = sharesB(step) ? 1 : width;
        Memory entries = scratch.scalars(Slots.LARGE, source.type, Stencil.length(halfBandwidth, order, stencilWidth));
        this.b = new Stencil(entries, halfBandwidth, order, stencilWidth, periodic);
        this.kernel = StencilKernel.VARIANTS.withParameter(halfBandwidth, lanes, source.type, true);
        this.first = Sides.in(scratch, source.type, step.c() == null ? 2 : 3, order, width);
        this.second = first.next();
        this.c = step.c() == null ? null : second.next();
        this.wholeLine = Stretch.of(0, 0, order);
        this.rowsPerPass = Math.max(4, BYTES_PER_PASS / (width * source.type.bytes()));
        LaneGroup one = new LaneGroup(source.type, 1, 1);
        one.moveTo(0, 1);
        this.sharedFactors = sharesA(step) ? Stages.factorInOrder(source, one, scratch) : null;
        if (sharesB(step)) {
            loadStencil(one);
        }
    }

    /** Returns about how many planes of the group's width a step goes through. */
    static int planes(Step<?> step) {
        int diagonals =
                sharesA(step) ? 0 : step.a().diagonals().size() + (step.a().periodic() ? 1 : 0);
        return diagonals + (sharesB(step) ? 0 : 2 * halfBandwidth(step) + 1) + (step.c() == null ? 2 : 3);
    }

    private static boolean sharesA(Step<?> step) {
        for (Operand<?> diagonal : step.a().diagonals()) {
            if (!Operands.isShared(diagonal)) {
                return false;
            }
        }
        return true;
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
        int halfBandwidth = 1;
        for (Strand<?> strand : step.b()) {
            halfBandwidth = Math.max(halfBandwidth, Math.abs(strand.offset()));
        }
        return halfBandwidth;
    }

    /** Advances the lines from {@code from} on that fit a group and come before {@code to}, and returns the doubted ones. */
    BitSet advance(int from, int to) {
        group.moveTo(from, to);
        Band band = sharesA(step) ? sharedFactors : Stages.factorInOrder(source, group, scratch);
        doubted.clear();
        if (band == null) {
            doubted.set(0, group.count());
            return doubted;
        }
        group.moveTo(from, to);
        if (!sharesB(step)) {
            loadStencil(group);
        }
        if (c != null) {
            load(step.c(), c);
        }
        load(step.x(), first);
        Sides x = first;
        for (int left = step.steps(); left > 0 && doubted.nextClearBit(0) < group.count(); left--) {
            Sides next = x.start() == first.start() ? second : first;
            takeStep(band, x, next);
            x = next;
        }
        group.storeExcept(doubted, new Lines.Members(step.result(), 0), wholeLine, x.memory(), x.start());
        return doubted;
    }

    private void takeStep(Band band, Sides x, Sides next) {
        kernel.extend(b, x);
        for (int row = 0; row < source.order; row += rowsPerPass) {
            int end = row + Math.min(rowsPerPass, source.order - row);
            kernel.multiply(b, x, c, next, row, end);
            inOrder.forward(band, next, row, end);
        }
        inOrder.addDoubted(band, next, 0, group.width, source.pivoted, doubted);
        for (int end = source.order; end > 0; end -= rowsPerPass) {
            inOrder.backward(band, next, Math.max(end - rowsPerPass, 0), end);
        }
        inOrder.addNotFinite(next, 0, group.width, doubted);
    }

    private void loadStencil(LaneGroup lines) {
        int halfBandwidth = b.halfBandwidth();
        // Strands leave out some rows at the ends, or whole diagonals.
        boolean whole = lines.count() < lines.width || step.b().size() < 2 * halfBandwidth + 1;
        int outside = whole ? b.order() : Math.min(halfBandwidth, b.order());
        for (int offset = -halfBandwidth; offset <= halfBandwidth; offset++) {
            lines.fill(b.memory(), b.diagonal(offset), 0, outside, 0);
            lines.fill(b.memory(), b.diagonal(offset), Math.max(b.order() - outside, outside), b.order(), 0);
        }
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
