package dev.ladder.internal.cpu.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import java.util.Arrays;

/** Vectors in the caller's memory, one for each lane, and their transfer to and from packs. Reusable by one thread. */
public final class LaneView {
    final Memory[] memories;
    final long[] offsets;
    long increment;

    /** From the first lane to the second. */
    long stride;

    private final ElementType<?> type;
    private final int lanes;
    private final Memory nothing;
    private double[] doubles = {};
    private float[] floats = {};
    private boolean plain;
    private boolean evenlySpaced;

    public LaneView(ElementType<?> type, int lanes) {
        this.type = type;
        this.lanes = lanes;
        nothing = Scratch.newMemory(type, 0);
        memories = new Memory[lanes];
        offsets = new long[lanes];
        release();
    }

    /** Returns the set of the first {@code count} lanes, or of all if there are fewer. */
    public static long firstLanes(int count, int lanes) {
        return (1L << Math.min(count, lanes)) - 1;
    }

    /** Aims every lane at one vector of adjacent elements. */
    public void aimAt(Memory memory) {
        Arrays.fill(memories, memory);
        Arrays.fill(offsets, 0);
        classify(1);
    }

    /** Aims the only lane at the array of its precision, which needs no wrapper. The other is empty. */
    public void aimAtArray(double[] doubleReals, float[] floatReals) {
        doubles = doubleReals;
        floats = floatReals;
    }

    /** Aims at one column of successive members. Spare lanes repeat the last member. */
    public void aimAtMembers(Operand<?> operand, int firstMember, int column) {
        for (int lane = 0; lane < lanes; lane++) {
            aim(lane, operand, firstMember + Math.min(lane, operand.count() - 1 - firstMember), column);
        }
        classify(operand.layout().increment());
    }

    /** Aims at successive columns of one member. Spare lanes repeat the last column. */
    public void aimAtColumns(Operand<?> operand, int member, int firstColumn) {
        for (int lane = 0; lane < lanes; lane++) {
            aim(
                    lane,
                    operand,
                    member,
                    firstColumn + Math.min(lane, operand.layout().columns() - 1 - firstColumn));
        }
        classify(operand.layout().increment());
    }

    private void aim(int lane, Operand<?> operand, int member, int column) {
        memories[lane] = Operands.memory(operand, member);
        offsets[lane] = operand.offset(member) + column * operand.layout().leadingDimension();
    }

    @SuppressWarnings("ReferenceEquality")
    private void classify(long step) {
        increment = step;
        plain = true;
        stride = lanes == 1 ? 1 : offsets[1] - offsets[0];
        evenlySpaced = true;
        for (int lane = 0; lane < lanes; lane++) {
            plain &= memories[lane].isPlain();
            evenlySpaced &= memories[lane] == memories[0] && offsets[lane] == offsets[0] + lane * stride;
        }
    }

    /** Lets go of the caller's memory. */
    public void release() {
        Arrays.fill(memories, nothing);
        aimAtArray(nothing.doubles, nothing.floats);
    }

    public void load(int length, Memory packs) {
        if (doubles.length + floats.length > 0) {
            System.arraycopy(doubles, 0, packs.doubles, 0, doubles.length);
            System.arraycopy(floats, 0, packs.floats, 0, floats.length);
        } else if (lanes > 1 && isAdjacent() && increment == lanes) {
            kernel().loadContiguous(this, length, packs);
        } else if (holdsPacks()) {
            Memory.copy(memories[0], offsets[0] * type.bytes(), packs, 0, bytes(length));
        } else if (isAdjacent()) {
            kernel().loadAdjacent(this, length, packs);
        } else if (evenlySpaced && increment == 1) {
            kernel().loadColumns(this, length, packs);
        } else {
            kernel().load(this, length, packs);
        }
    }

    /** Writes the lanes in {@code chosen}. */
    public void store(int length, Memory packs, long chosen) {
        if (doubles.length + floats.length > 0) {
            System.arraycopy(packs.doubles, 0, doubles, 0, doubles.length);
            System.arraycopy(packs.floats, 0, floats, 0, floats.length);
        } else if (!isAdjacent() || chosen != firstLanes(lanes, lanes)) {
            kernel().store(this, length, packs, chosen);
        } else if (holdsPacks()) {
            Memory.copy(packs, 0, memories[0], offsets[0] * type.bytes(), bytes(length));
        } else {
            kernel().storeAdjacent(this, length, packs);
        }
    }

    private boolean isAdjacent() {
        return evenlySpaced && stride == 1;
    }

    private boolean holdsPacks() {
        return isAdjacent() && increment == lanes && (lanes == 1 || !type.isComplex());
    }

    private long bytes(int length) {
        return (long) length * lanes * type.bytes();
    }

    private TransferKernel kernel() {
        return TransferKernel.VARIANTS.withLanes(lanes, type, plain);
    }
}
