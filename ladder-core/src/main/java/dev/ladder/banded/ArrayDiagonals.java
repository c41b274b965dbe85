package dev.ladder.banded;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.cpu.CpuBackend;
import dev.ladder.internal.cpu.banded.ArraySolver;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;

/** The diagonals of one real matrix in plain arrays. It is solved on the calling thread, and keeps no work space. */
final class ArrayDiagonals<T extends Scalar> implements Diagonals<T> {
    private final ElementType<T> type;
    /** All {@code double[]} or all {@code float[]}. */
    private final Object[] arrays;

    private final int order;

    ArrayDiagonals(ElementType<T> type, Object... arrays) {
        this.type = type;
        this.arrays = arrays;
        this.order = length(halfBandwidth());
        int[] lengths = new int[arrays.length];
        for (int k = 0; k < arrays.length; k++) {
            lengths[k] = length(k);
        }
        Diagonals.requireLengths(lengths);
    }

    @Override
    public int length(int k) {
        if (arrays[k] == null) {
            throw new NullPointerException(Diagonals.name(k, halfBandwidth()) + " is null");
        }
        return arrays[k] instanceof double[] doubles ? doubles.length : ((float[]) arrays[k]).length;
    }

    /** Solves a short system from array b to array x, or declines and leaves b as it is. */
    @SuppressWarnings("ReferenceEquality")
    boolean solveQuickly(boolean pivoted, Object b, Object x) {
        for (Object array : arrays) {
            if (array == x) {
                return false;
            }
        }
        return b.getClass() == arrays[0].getClass()
                && Array.getLength(b) == order
                && order <= ArraySolver.LONGEST
                && ArraySolver.solve(arrays, order, pivoted, b, x);
    }

    @Override
    public ElementType<T> type() {
        return type;
    }

    @Override
    public int order() {
        return order;
    }

    @Override
    public int halfBandwidth() {
        return arrays.length / 2;
    }

    @Override
    public int count() {
        return 1;
    }

    @Override
    public Backend backend() {
        return new CpuBackend(1, true);
    }

    @Override
    public List<Operand<T>> operands() {
        List<Operand<T>> operands = new ArrayList<>(arrays.length);
        for (int k = 0; k < arrays.length; k++) {
            Buffer<T> buffer = arrays[k] instanceof double[] doubles
                    ? Buffer.wrap(type, doubles)
                    : Buffer.wrap(type, (float[]) arrays[k]);
            operands.add(buffer.as(Layout.vector(length(k))));
        }
        return operands;
    }
}
