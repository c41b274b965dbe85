package dev.ladder.internal.cpu.transfer;

import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.memory.Memory;

/** Copies entries from one layout to another. */
public final class OperandCopy {
    /** Members that are copied together, so that interleaved ones share their cache lines. */
    private static final int GROUP = 16;

    private static final int SHORT_COLUMN = 8;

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
        if (to.count() == 1 || !(isSideBySide(source) || isSideBySide(target))) {
            for (int member = 0; member < to.count(); member++) {
                copyMember(from, to, conjugate, member);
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

    private static boolean isSideBySide(Layout layout) {
        return layout.batchAxes() > 0 && layout.batchStride(0) == 1;
    }

    /** Copies by columns, or by rows if the columns are too short for a loop. */
    private static <T> void copyMember(Operand<T> from, Operand<T> to, boolean conjugate, int member) {
        Layout source = from.layout();
        Layout target = to.layout();
        int parts = from.type().parts();
        boolean byRows = source.rows() < Math.min(SHORT_COLUMN, source.columns());
        int length = byRows ? source.columns() : source.rows();
        long readStep = parts * (byRows ? source.leadingDimension() : source.increment());
        long writeStep = parts * (byRows ? target.leadingDimension() : target.increment());
        Memory reader = (Memory) from.buffer(member);
        Memory writer = (Memory) to.buffer(member);
        for (int line = 0; line < (byRows ? source.rows() : source.columns()); line++) {
            long read =
                    parts * (from.offset(member) + line * (byRows ? source.increment() : source.leadingDimension()));
            long written =
                    parts * (to.offset(member) + line * (byRows ? target.increment() : target.leadingDimension()));
            for (int k = 0; k < length; k++, read += readStep, written += writeStep) {
                copyEntry(reader, read, writer, written, parts, conjugate);
            }
        }
    }

    private static void copyEntry(Memory from, long read, Memory to, long written, int parts, boolean conjugate) {
        to.setReal(written, from.real(read));
        if (parts == 2) {
            double imaginary = from.real(read + 1);
            to.setReal(written + 1, conjugate ? -imaginary : imaginary);
        }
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
                    copyEntry(sources[k], read, targets[k], written, parts, conjugate);
                }
            }
        }
    }
}
