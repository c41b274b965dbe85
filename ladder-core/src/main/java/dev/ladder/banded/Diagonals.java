package dev.ladder.banded;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import java.util.List;

/** The diagonals of a batch of matrices, lowest first, and where they are solved. Their shapes are checked. */
sealed interface Diagonals<T extends Scalar> permits ArrayDiagonals, OperandDiagonals {
    /** The parameter names of the factories. */
    List<String> NAMES = List.of("secondLower", "lower", "diagonal", "upper", "secondUpper");

    static String name(int index, int width) {
        return NAMES.get(index + (NAMES.size() - width) / 2);
    }

    ElementType<T> type();

    int order();

    int count();

    /** Returns the back end, which is open. */
    Backend backend();

    List<Operand<T>> operands();

    /** Returns a buffer in the layout of the main diagonal. */
    default Operand<T> likeMain(Buffer<T> x) {
        List<Operand<T>> operands = operands();
        Operand<T> main = operands.get(operands.size() / 2);
        Layout layout = main.layout();
        if (main.buffers().size() != 1) {
            throw new IllegalArgumentException("x must be an Operand, because the diagonal is a list of buffers");
        }
        // Where the layout has no padding, a longer x may be meant as several columns, and would be half solved.
        long needed = layout.requiredLength();
        boolean gapless = needed == (long) order() * count();
        if (gapless ? x.length() != needed : x.length() < needed) {
            throw new IllegalArgumentException("x has " + x.length() + " elements, but must have "
                    + (gapless ? "" : "at least ") + needed + " for " + layout);
        }
        return x.as(layout);
    }
}
