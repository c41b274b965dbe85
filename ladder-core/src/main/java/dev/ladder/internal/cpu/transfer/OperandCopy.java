package dev.ladder.internal.cpu.transfer;

import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.memory.Memory;

/** Copies entries from one layout to another. */
public final class OperandCopy {
    /** Members that are copied together, so that interleaved ones share their cache lines. */
    private static final int GROUP = 16;

    private OperandCopy() {}

    public static <T> void copy(Operand<T> from, Operand<T> to, boolean conjugate) {
        Layout source = from.layout();
        Layout target = to.layout();
        int bytes = from.type().bytes();
        if (!conjugate && isOneRun(source) && isOneRun(target)) {
            long length = (long) source.rows() * source.columns() * bytes;
            for (int member = 0; member < to.count(); member++) {
                Memory.copy(
                        (Memory) from.buffer(member),
                        from.offset(member) * bytes,
                        (Memory) to.buffer(member),
                        to.offset(member) * bytes,
                        length);
            }
            return;
        }
        for (long first = 0; first < to.count(); first += GROUP) {
            copyGroup(from, to, conjugate, (int) first, (int) Math.min(GROUP, to.count() - first));
        }
    }

    private static boolean isOneRun(Layout layout) {
        return layout.increment() == 1 && (layout.columns() == 1 || layout.leadingDimension() == layout.rows());
    }

    private static <T> void copyGroup(Operand<T> from, Operand<T> to, boolean conjugate, int first, int members) {
        Layout source = from.layout();
        Layout target = to.layout();
        int parts = from.type().parts();
        long[] sourceOffsets = new long[members];
        long[] targetOffsets = new long[members];
        Memory[] sources = new Memory[members];
        Memory[] targets = new Memory[members];
        for (int k = 0; k < members; k++) {
            sourceOffsets[k] = from.offset(first + k);
            targetOffsets[k] = to.offset(first + k);
            sources[k] = (Memory) from.buffer(first + k);
            targets[k] = (Memory) to.buffer(first + k);
        }
        for (int j = 0; j < source.columns(); j++) {
            for (int i = 0; i < source.rows(); i++) {
                long sourceEntry = i * source.increment() + j * source.leadingDimension();
                long targetEntry = i * target.increment() + j * target.leadingDimension();
                for (int k = 0; k < members; k++) {
                    long read = (sourceOffsets[k] + sourceEntry) * parts;
                    long written = (targetOffsets[k] + targetEntry) * parts;
                    targets[k].setReal(written, sources[k].real(read));
                    if (parts == 2) {
                        double imaginary = sources[k].real(read + 1);
                        targets[k].setReal(written + 1, conjugate ? -imaginary : imaginary);
                    }
                }
            }
        }
    }
}
