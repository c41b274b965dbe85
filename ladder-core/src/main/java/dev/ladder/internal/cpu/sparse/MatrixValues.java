package dev.ladder.internal.cpu.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.matching.Magnitudes;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A private copy of the values of a matrix, or of one matrix in each lane, summed into the slots of its pattern. */
public final class MatrixValues {
    public final EntryMap entries;
    public final Memory packs;
    public final int lanes;

    private final Cpu cpu;
    private final ElementType<?> type;
    private final LaneView view;

    /** The last values in the caller's order, where that is not the slots' and {@link #asGiven} has been called. */
    private @Nullable Memory kept;

    public MatrixValues(Cpu cpu, ElementType<?> type, EntryMap entries, int lanes) {
        this.cpu = cpu;
        this.type = type;
        this.entries = entries;
        this.lanes = lanes;
        packs = Scratch.newMemory(type, (long) entries.pattern().entries() * lanes);
        view = new LaneView(type, lanes);
    }

    /** Returns the slots of one matrix, for the caller to fill. */
    public MemorySegment slots() {
        return packs.segment();
    }

    /** Returns the slots of one matrix, to read and write. */
    public ComplexVector numbers() {
        return new ComplexVector(type, entries.pattern().entries(), packs);
    }

    public ElementType<?> type() {
        return type;
    }

    public EntryMap entries() {
        return entries;
    }

    /** Copies one matrix's values, given in the caller's order. */
    public void load(Memory given) {
        view.aimAt(given);
        loadView();
    }

    /** Copies them from the array of their precision, without allocating. The other is empty. */
    public void loadArray(double[] doubles, float[] floats) {
        view.aimAtArray(doubles, floats);
        loadView();
    }

    public void load(Operand<?> given, int firstMember) {
        view.aimAtMembers(cpu, given, firstMember, 0);
        loadView();
    }

    public void load(Scenarios given, int firstMember) {
        loadSlots(given, firstMember);
    }

    private void loadView() {
        try {
            loadSlots(null, 0);
        } finally {
            view.release();
        }
    }

    /** Takes the values from the view if there are no scenarios. */
    private void loadSlots(@Nullable Scenarios scenarios, int firstMember) {
        if (entries.isIdentity()) {
            fetch(scenarios, firstMember, packs);
        } else {
            Scratch scratch = cpu.borrow();
            try {
                Memory given = kept != null ? kept : scratch.scalars(0, type, (long) entries.callerEntries() * lanes);
                fetch(scenarios, firstMember, given);
                Reals.clear(packs, entries.pattern().entries() * lanes * type.parts());
                kernel().accumulate(entries, given, packs);
            } finally {
                cpu.giveBack(scratch);
            }
        }
        if (entries.symmetry() == EntryMap.Symmetry.ONE_TRIANGLE) {
            kernel().mirror(entries, packs);
        }
    }

    private void fetch(@Nullable Scenarios scenarios, int firstMember, Memory target) {
        if (scenarios != null) {
            scenarios.write(firstMember, lanes, target);
        } else if (entries.callerEntries() > 0) {
            view.load(entries.callerEntries(), target);
        }
    }

    /** Returns the lanes whose values are all finite. */
    public long finiteLanes() {
        return kernel().finiteLanes(packs, entries.pattern().entries());
    }

    /** Returns the last values in the caller's order. If it returns null, it keeps those of the next load. */
    @Nullable
    Memory asGiven() {
        Memory known = entries.isIdentity() ? packs : kept;
        if (known == null) {
            kept = Scratch.newMemory(type, (long) entries.callerEntries() * lanes);
        }
        return known;
    }

    /** Copies one lane's slots to a lane of plain memory. */
    public void copyLane(int lane, Memory target, int targetLanes, int targetLane) {
        Reals.copyLane(
                packs,
                lanes,
                lane,
                target,
                targetLanes,
                targetLane,
                entries.pattern().entries() * type.parts());
    }

    /** Returns the lanes whose matrix should be Hermitian and is not. */
    public long asymmetricLanes() {
        boolean holds =
                !entries.isHermitian() || (entries.symmetry() == EntryMap.Symmetry.ONE_TRIANGLE && !type.isComplex());
        return holds ? 0 : asymmetricLanes(0, entries.pattern().entries());
    }

    long asymmetricLanes(int from, int to) {
        return kernel().asymmetricLanes(entries, packs, EntryMap.ASYMMETRY_IN_EPSILONS * type.epsilon(), from, to);
    }

    /** Throws {@link Breakdown} unless the one matrix is as symmetric as it should be. */
    public void requireSymmetry() {
        if (asymmetricLanes() == 0) {
            return;
        }
        finiteMagnitudes();
        int slot = 0;
        while (asymmetricLanes(slot, slot + 1) == 0) {
            slot++;
        }
        throw new Breakdown(
                Breakdown.Blame.NOT_HERMITIAN,
                columnOf(slot),
                "the matrix is not " + (type.isComplex() ? "Hermitian" : "symmetric") + ", as Cholesky needs: entry "
                        + position(slot) + " does not match entry " + position(entries.mirrors()[slot])
                        + ". If only one triangle is given, analyze with SparseOptions.withOneTriangle(true); otherwise use LU");
    }

    /** Returns the magnitudes of the one matrix's slots, or throws {@link Breakdown} if one is infinite or NaN. */
    public Magnitudes finiteMagnitudes() {
        Magnitudes magnitudes = new Magnitudes(entries.pattern(), entries.columns());
        double[] run = new double[Pattern.RUN];
        MatrixKernel kernel = kernel();
        for (int from = 0, end = entries.pattern().entries(); from < end; from = Pattern.runEnd(from, end)) {
            kernel.magnitudes(packs, from, Pattern.runEnd(from, end), run);
            magnitudes.set(from, Pattern.runEnd(from, end), run);
        }
        int slot = magnitudes.firstNotFinite();
        if (slot >= 0) {
            String what =
                    Double.isNaN(numbers().re(slot)) || Double.isNaN(numbers().im(slot)) ? "NaN" : "infinite";
            throw new Breakdown(
                    Codes.NOT_FINITE, columnOf(slot), "entry " + position(slot) + " of the matrix is " + what);
        }
        return magnitudes;
    }

    private String position(int slot) {
        return "(" + entries.pattern().indices()[slot] + ", " + columnOf(slot) + ")";
    }

    private int columnOf(int slot) {
        return entries.columns()[slot];
    }

    private MatrixKernel kernel() {
        return MatrixKernel.VARIANTS.withLanes(lanes, type, true);
    }
}
