package dev.ladder.internal.cpu.runtime;

import dev.ladder.data.Buffer;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.memory.Memory;
import java.util.List;

/** Reaches the host memory behind checked buffers and operands. */
public final class Operands {
    private Operands() {}

    public static Memory memory(Buffer<?> buffer) {
        return (Memory) buffer;
    }

    public static Memory memory(Operand<?> operand, int member) {
        return memory(operand.buffer(member));
    }

    /** Returns whether the plain variant of a kernel can take the operand. */
    public static boolean isPlain(Operand<?> operand) {
        for (int i = 0; i < operand.buffers().size(); i++) {
            if (!memory(operand, i).isPlain()) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether all members are the same entries, because there is one or because every batch stride is 0. */
    public static boolean isShared(Operand<?> operand) {
        Layout layout = operand.layout();
        for (int axis = 0; axis < layout.batchAxes(); axis++) {
            if (layout.batchExtent(axis) > 1 && layout.batchStride(axis) != 0) {
                return false;
            }
        }
        return operand.buffers().size() == 1;
    }

    /** Returns whether each operand {@link #isShared}, as the diagonals of one matrix for all members are. */
    public static boolean areShared(List<? extends Operand<?>> operands) {
        for (int k = 0; k < operands.size(); k++) {
            if (!isShared(operands.get(k))) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether other threads may touch the operand. */
    public static boolean isShareable(Operand<?> operand) {
        for (int i = 0; i < operand.buffers().size(); i++) {
            if (!memory(operand, i).isShareable()) {
                return false;
            }
        }
        return true;
    }

    /** Reads the real (0) or imaginary (1) part of one entry of a member's first column. Not for inner loops. */
    public static double read(Operand<?> operand, int member, int row, int part) {
        return part < operand.type().parts() ? memory(operand, member).real(realIndex(operand, member, row) + part) : 0;
    }

    /** Writes one part of an entry, as {@link #read} reads it. A real type drops an imaginary part. */
    public static void write(Operand<?> operand, int member, int row, int part, double value) {
        if (part < operand.type().parts()) {
            memory(operand, member).setReal(realIndex(operand, member, row) + part, value);
        }
    }

    private static long realIndex(Operand<?> operand, int member, int row) {
        return (operand.offset(member) + row * operand.layout().increment())
                * operand.type().parts();
    }
}
