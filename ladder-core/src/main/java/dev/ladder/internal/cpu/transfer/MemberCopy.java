package dev.ladder.internal.cpu.transfer;

import dev.ladder.data.Buffer;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.memory.NestedArray;

/**
 * Copies consecutive members of a host operand, which may lie in nested arrays, to and from all members of a flat one
 * with one batch axis. It moves whole runs where both have adjacent rows, or both adjacent members.
 */
public final class MemberCopy {
    private MemberCopy() {}

    public static <T> void load(Operand<T> from, int first, Operand<T> flat) {
        copy(true, from, first, flat);
    }

    public static <T> void store(Operand<T> flat, Operand<T> to, int first) {
        copy(false, to, first, flat);
    }

    private static <T> void copy(boolean loading, Operand<T> operand, int first, Operand<T> flat) {
        Layout layout = operand.layout();
        Layout packed = flat.layout();
        Memory memory = (Memory) flat.buffer(0);
        Lines members = new Lines.Members(operand, 0);
        boolean across = members.lineStep() == 1 && new Lines.Members(flat, 0).lineStep() == 1;
        int rows = !across && layout.increment() == 1 && packed.increment() == 1 ? layout.rows() : 1;
        int member = 0;
        while (member < flat.count()) {
            int lines = across ? Math.min(members.run(first + member), flat.count() - member) : 1;
            Buffer<T> buffer = operand.buffer(first + member);
            for (int column = 0; column < layout.columns(); column++) {
                long position = operand.offset(first + member) + column * layout.leadingDimension();
                long at = flat.offset(member) + column * packed.leadingDimension();
                for (int row = 0; row < layout.rows(); row += rows) {
                    copyRun(
                            loading,
                            buffer,
                            position + row * layout.increment(),
                            memory,
                            at + row * packed.increment(),
                            lines * rows);
                }
            }
            member += lines;
        }
    }

    private static void copyRun(boolean loading, Buffer<?> buffer, long position, Memory flat, long at, long length) {
        int parts = buffer.type().parts();
        int bytes = buffer.type().bytes();
        if (buffer instanceof NestedArray nested) {
            nested.copy(loading, position * parts, flat, at * parts, length * parts);
        } else if (loading) {
            Memory.copy((Memory) buffer, position * bytes, flat, at * bytes, length * bytes);
        } else {
            Memory.copy(flat, at * bytes, (Memory) buffer, position * bytes, length * bytes);
        }
    }
}
