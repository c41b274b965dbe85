package dev.ladder.internal.cpu.product;

import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.ProductKernels.Strand;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.memory.Memory;
import java.util.List;

/** One column of one member, for scalar code in any type. The start and the step count reals. */
record LineView(Memory memory, long start, long step, boolean complex) {
    /** An operand's only member serves all. */
    static LineView of(Operand<?> operand, int member, int column) {
        Layout layout = operand.layout();
        int own = operand.count() == 1 ? 0 : member;
        int parts = operand.type().parts();
        long start = operand.offset(own) + column * layout.leadingDimension();
        return new LineView(Operands.memory(operand, own), start * parts, layout.increment() * parts, parts == 2);
    }

    static <T> LineView[] of(List<Strand<T>> strands, int member) {
        LineView[] views = new LineView[strands.size()];
        for (int s = 0; s < views.length; s++) {
            views[s] = of(strands.get(s).entries(), member, 0);
        }
        return views;
    }

    double re(int row) {
        return memory.real(start + row * step);
    }

    double im(int row) {
        return complex ? memory.real(start + row * step + 1) : 0;
    }

    /** Returns the magnitude of the larger part, or NaN if either is. */
    double size(int row) {
        return complex ? Math.max(Math.abs(re(row)), Math.abs(im(row))) : Math.abs(re(row));
    }

    void set(int row, double re, double im) {
        memory.setReal(start + row * step, re);
        if (complex) {
            memory.setReal(start + row * step + 1, im);
        }
    }
}
