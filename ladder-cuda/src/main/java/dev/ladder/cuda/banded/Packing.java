package dev.ladder.cuda.banded;

import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The usual batches get kernels without the address arithmetic for other layouts. The names are those of C++. */
enum Packing {
    ANY_LAYOUT,
    PLAIN_STRIDED,
    PLAIN_INTERLEAVED;

    static Packing of(List<? extends Operand<?>> diagonals, @Nullable Operand<?> x) {
        if (x == null || !isPlain(x) || x.layout().columns() > 1) {
            return ANY_LAYOUT;
        }
        for (Operand<?> diagonal : diagonals) {
            if (!isPlain(diagonal) || diagonal.count() != x.count() || !haveSameSteps(diagonal.layout(), x.layout())) {
                return ANY_LAYOUT;
            }
        }
        if (x.layout().increment() == 1) {
            return PLAIN_STRIDED;
        }
        return x.count() > 1 && BandedProblem.rowsAreApart(x) ? PLAIN_INTERLEAVED : ANY_LAYOUT;
    }

    private static boolean isPlain(Operand<?> operand) {
        return operand.buffers().size() == 1 && operand.layout().batchAxes() <= 1;
    }

    private static boolean haveSameSteps(Layout a, Layout b) {
        return a.increment() == b.increment() && (a.count() == 1 || a.batchStride(0) == b.batchStride(0));
    }
}
