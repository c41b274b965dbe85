package dev.ladder.internal.cpu.banded;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import java.lang.reflect.Array;

/** Solves one short real system in plain arrays, where describing layouts would take longer than the arithmetic. */
public final class ArraySolver {
    public static final int LONGEST = 1 << 12;

    private ArraySolver() {}

    /**
     * Writes the solution to x, which may be b. Returns false, with b unchanged, if the system may have failed. All
     * arrays are {@code double[]}, or all {@code float[]}. An off-diagonal may leave out the entries outside the matrix.
     */
    @SuppressWarnings("ReferenceEquality")
    public static boolean solve(Object[] diagonals, int order, boolean pivoted, Object b, Object x) {
        ElementType<?> type = b instanceof double[] ? ElementType.FLOAT64 : ElementType.FLOAT32;
        if (diagonals.length == 3 && order > 0) {
            Object solution = x == b ? newLike(b, order) : x;
            if (ArrayKernel.VARIANTS.scalar(type, true).solve(diagonals, pivoted, b, solution, newLike(b, order))) {
                if (solution != x) {
                    System.arraycopy(solution, 0, x, 0, order);
                }
                return true;
            }
        }
        return solveInBand(type, diagonals, pivoted, b, x);
    }

    private static Object newLike(Object array, int length) {
        return array instanceof double[] ? new double[length] : new float[length];
    }

    private static boolean solveInBand(ElementType<?> type, Object[] diagonals, boolean pivoted, Object b, Object x) {
        int half = diagonals.length / 2;
        int order = Array.getLength(b);
        int start = (int) Band.length(half, order, 1, pivoted);
        int length = start + (int) Sides.length(order, 1);
        Memory memory = Scratch.newMemory(type, length);
        Object work = b instanceof double[] ? memory.doubles : memory.floats;
        Band band = new Band(memory, half, order, 1, pivoted);
        for (int offset = -half; offset <= half; offset++) {
            Object diagonal = diagonals[half + offset];
            int inside = order - Math.abs(offset);
            if (inside > 0) {
                int first = offset < 0 ? Array.getLength(diagonal) - inside : 0;
                System.arraycopy(diagonal, first, work, band.diagonal(offset) + Math.max(-offset, 0), inside);
            }
        }
        System.arraycopy(b, 0, work, start, order);
        if (!EliminationKernel.of(half, 1, type).solve(band, new Sides(memory, start, 1))) {
            return false;
        }
        System.arraycopy(work, start, x, 0, order);
        return true;
    }
}
