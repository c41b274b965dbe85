package dev.ladder.cuda;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;

/** Launches {@code copy.cu}. */
final class OperandCopy {
    private static final int BLOCK = 256;

    private OperandCopy() {}

    static <T> void run(Gpu gpu, Operand<T> from, Operand<T> to, boolean conjugate) {
        if (from.isEmpty()) {
            return;
        }
        Layout layout = to.layout();
        gpu.launch(Kernel.of("copy.cu", "copyScalars", from.type()))
                .grid(Math.ceilDiv((long) layout.rows() * layout.columns() * to.count(), BLOCK))
                .block(BLOCK)
                .view(from)
                .view(to)
                .integer(layout.rows())
                .integer(layout.columns())
                .integer(to.count())
                .flag(layout.batchAxes() > 0 && layout.batchStride(0) == 1)
                .flag(conjugate)
                .run();
    }
}
