package dev.ladder.internal.cpu.transfer;

import dev.ladder.data.Buffer;
import dev.ladder.data.Operand;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.memory.NestedArray;
import dev.ladder.internal.memory.NestedArray.Runs;

/**
 * Copies consecutive members of a host operand, which may lie in nested arrays, to and from all members of a flat one.
 * It moves whole runs where both have adjacent rows, or both adjacent members.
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
        int rows = operand.layout().rows();
        int parts = operand.type().parts();
        for (int column = 0; column < operand.layout().columns() && rows > 0; column++) {
            Lines given = new Lines.Members(operand, column);
            Lines packed = new Lines.Members(flat, column);
            boolean across = given.lineStep() == 1 && packed.lineStep() == 1;
            boolean along = !across && given.rowStep() == 1 && packed.rowStep() == 1;
            long step = parts * (along ? given.lineStep() : given.rowStep());
            long flatStep = parts * (along ? packed.lineStep() : packed.rowStep());
            int member = 0;
            while (member < flat.count()) {
                int lines = across || along ? Math.min(given.run(first + member), packed.run(member)) : 1;
                Runs runs = new Runs(
                        parts * given.start(first + member),
                        step,
                        parts * packed.start(member),
                        flatStep,
                        along ? lines : rows,
                        (long) parts * (along ? rows : lines));
                copy(loading, operand.buffer(first + member), runs, packed.memory(member));
                member += lines;
            }
        }
    }

    private static void copy(boolean loading, Buffer<?> buffer, Runs runs, Memory flat) {
        if (buffer instanceof NestedArray nested) {
            nested.copy(loading, runs, flat);
            return;
        }
        int bytes = buffer.type().realType().bytes();
        for (int k = 0; k < runs.count(); k++) {
            long position = (runs.position() + k * runs.step()) * bytes;
            long flatPosition = (runs.flatPosition() + k * runs.flatStep()) * bytes;
            if (loading) {
                Memory.copy((Memory) buffer, position, flat, flatPosition, runs.length() * bytes);
            } else {
                Memory.copy(flat, flatPosition, (Memory) buffer, position, runs.length() * bytes);
            }
        }
    }
}
