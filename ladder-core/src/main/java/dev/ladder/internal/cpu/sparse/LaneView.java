package dev.ladder.internal.cpu.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.cpu.transfer.Patch;
import dev.ladder.internal.memory.Memory;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Vectors in the caller's memory, one for each lane, and their transfer to and from packs. Reusable by one thread. */
public final class LaneView {
    private final ElementType<?> type;
    private final int lanes;
    private final Memory nothing;
    private double[] doubles;
    private float[] floats;
    private Memory vector;
    private @Nullable Way operandWay;
    private boolean inOperand;

    /** The way into an operand, which most programs never take. */
    private record Way(Lines.Cursor lines, LaneGroup group, Patch patch) {}

    public LaneView(ElementType<?> type, int lanes) {
        this.type = type;
        this.lanes = lanes;
        nothing = Scratch.newMemory(type, 0);
        doubles = nothing.doubles;
        floats = nothing.floats;
        vector = nothing;
    }

    /** Returns the set of the first {@code count} lanes, or of all if there are fewer. */
    public static long firstLanes(int count, int lanes) {
        return (1L << Math.min(count, lanes)) - 1;
    }

    /** Aims the only lane at a vector of adjacent elements. */
    public void aimAt(Memory memory) {
        vector = memory;
    }

    /** Aims the only lane at the array of its precision, which needs no wrapper. The other is empty. */
    public void aimAtArray(double[] doubleReals, float[] floatReals) {
        doubles = doubleReals;
        floats = floatReals;
    }

    /** Aims at one column of successive members. Spare lanes repeat the last member. */
    public void aimAtMembers(Cpu cpu, Operand<?> operand, int firstMember, int column) {
        lines(cpu, firstMember, operand.count()).aimAtMembers(operand, column);
    }

    /** Aims at successive columns of one member. Spare lanes repeat the last column. */
    public void aimAtColumns(Cpu cpu, Operand<?> operand, int member, int firstColumn) {
        lines(cpu, firstColumn, operand.layout().columns()).aimAtColumns(operand, member);
    }

    private Lines.Cursor lines(Cpu cpu, int first, int end) {
        if (operandWay == null) {
            LaneGroup group = new LaneGroup(type, Math.min(lanes, cpu.lanes(type)), lanes);
            operandWay = new Way(new Lines.Cursor(), group, new Patch());
        }
        inOperand = true;
        operandWay.group.moveTo(first, end);
        return operandWay.lines;
    }

    /** Lets go of the caller's memory. */
    public void release() {
        aimAtArray(nothing.doubles, nothing.floats);
        vector = nothing;
        if (inOperand) {
            Objects.requireNonNull(operandWay).lines.release();
            inOperand = false;
        }
    }

    /** Copies the whole vectors, of this length. */
    public void load(int length, Memory packs) {
        if (inOperand) {
            load(0, length, packs, 0);
        } else if (doubles.length > 0) {
            System.arraycopy(doubles, 0, packs.doubles, 0, doubles.length);
        } else if (floats.length > 0) {
            System.arraycopy(floats, 0, packs.floats, 0, floats.length);
        } else {
            Memory.copy(vector, 0, packs, 0, (long) length * type.bytes());
        }
    }

    /** Copies some rows of an operand to the packs from {@code place} on. */
    public void load(int from, int length, Memory packs, int place) {
        Way way = Objects.requireNonNull(operandWay);
        way.group.load(way.lines, patch(way, from, length, place), packs);
    }

    /** Writes the lanes in {@code chosen}, of which there is at least one. */
    public void store(int length, Memory packs, long chosen) {
        if (inOperand) {
            store(0, length, packs, 0, chosen);
        } else if (doubles.length > 0) {
            System.arraycopy(packs.doubles, 0, doubles, 0, doubles.length);
        } else if (floats.length > 0) {
            System.arraycopy(packs.floats, 0, floats, 0, floats.length);
        } else {
            Memory.copy(packs, 0, vector, 0, (long) length * type.bytes());
        }
    }

    /** Writes some rows of an operand. */
    public void store(int from, int length, Memory packs, int place, long chosen) {
        Way way = Objects.requireNonNull(operandWay);
        way.group.store(way.lines, patch(way, from, length, place), packs, chosen);
    }

    private Patch patch(Way way, int from, int length, int place) {
        return way.patch.from(from * way.lines.rowStep(), 0, 1, length).at(place * lanes, 0);
    }
}
