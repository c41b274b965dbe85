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

    /** Requires each diagonal to be as long as the main one, or to leave out its entries outside the matrix. */
    static void requireLengths(int[] lengths) {
        int main = lengths.length / 2;
        int order = lengths[main];
        for (int k = 0; k < lengths.length; k++) {
            int inside = Math.max(order - Math.abs(k - main), 0);
            if (lengths[k] != order && lengths[k] != inside) {
                throw new IllegalArgumentException(
                        order == 1
                                ? "diagonal has 1 entry, but " + name(k, main) + " has " + lengths[k]
                                        + constantRemedy("order")
                                : name(k, main) + " has " + lengths[k] + " entries, but must have " + order + " or "
                                        + inside + (lengths[k] == 1 ? constantRemedy(order) : ""));
            }
        }
    }

    static String constantRemedy(Object length) {
        return "; a constant diagonal is Operand.constant(type, " + length + ", value), for of(context, ...)."
                + " If all are constant, constant(...) takes them as numbers";
    }

    /** Requires the corner entries, which off-diagonals of LAPACK's length lack. */
    default void requireCorners() {
        for (int k = 0; k <= 2 * halfBandwidth(); k++) {
            if (length(k) != order()) {
                throw new IllegalArgumentException(name(k, halfBandwidth()) + " has " + length(k)
                        + " entries, but a periodic matrix needs " + order());
            }
        }
    }

    /** Returns the number of entries given for a diagonal. */
    int length(int k);

    ElementType<T> type();

    int order();

    int count();

    /** Returns the number of diagonals on each side of the main one. */
    int halfBandwidth();

    /** Returns the back end, which is open. */
    Backend backend();

    List<Operand<T>> operands();
}
