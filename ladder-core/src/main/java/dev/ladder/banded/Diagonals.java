package dev.ladder.banded;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import java.util.List;

/** The diagonals of a batch of matrices, lowest first, and where they are solved. Their shapes are checked. */
sealed interface Diagonals<T extends Scalar> permits ArrayDiagonals, OperandDiagonals {
    /** The parameter names of the factories. */
    List<String> NAMES = List.of("secondLower", "lower", "diagonal", "upper", "secondUpper");

    static String name(int index, int halfBandwidth) {
        return NAMES.get(index + NAMES.size() / 2 - halfBandwidth);
    }

    ElementType<T> type();

    int order();

    int count();

    /** Returns the number of diagonals on each side of the main one. */
    int halfBandwidth();

    /** Returns the back end, which is open. */
    Backend backend();

    List<Operand<T>> operands();
}
