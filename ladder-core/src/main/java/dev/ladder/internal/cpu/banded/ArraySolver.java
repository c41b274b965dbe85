package dev.ladder.internal.cpu.banded;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.banded.elimination.Band;
import dev.ladder.internal.cpu.banded.elimination.ExchangedFactors;
import dev.ladder.internal.cpu.banded.elimination.Exchanging;
import dev.ladder.internal.cpu.banded.elimination.InOrder;
import dev.ladder.internal.cpu.banded.elimination.Sides;
import dev.ladder.internal.cpu.banded.elimination.Stages;
import dev.ladder.internal.cpu.banded.tridiagonal.ArrayElimination;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import java.lang.reflect.Array;
import java.util.BitSet;

/** Solves one short real system in plain arrays, where describing layouts would take longer than the arithmetic. */
public final class ArraySolver {
    public static final int LONGEST = 1 << 12;

    private ArraySolver() {}

    /**
     * Writes the solution to x, which may be b. Returns false, with b unchanged, if it cannot vouch for it. All
     * arrays are {@code double[]}, or all {@code float[]}. An off-diagonal may leave out the entries outside the matrix.
     */
    @SuppressWarnings("ReferenceEquality")
    public static boolean solve(Object[] diagonals, int order, boolean pivoted, Object b, Object x) {
        ElementType<?> type = b instanceof double[] ? ElementType.FLOAT64 : ElementType.FLOAT32;
        if (diagonals.length == 3 && order > 0) {
            Object solution = x == b ? newLike(b, order) : x;
            if (ArrayElimination.VARIANTS
                    .scalar(type, true)
                    .solve(diagonals, pivoted, b, solution, newLike(b, order))) {
                if (solution != x) {
                    System.arraycopy(solution, 0, x, 0, order);
                }
                return true;
            }
        }
        return order > 0 && solveInBand(type, diagonals, pivoted, b, x);
    }

    private static Object newLike(Object array, int length) {
        return array instanceof double[] ? new double[length] : new float[length];
    }

    /** Takes the system through the stages that need no referee, as {@link Stages} would. */
    private static boolean solveInBand(ElementType<?> type, Object[] diagonals, boolean pivoted, Object b, Object x) {
        int halfBandwidth = diagonals.length / 2;
        int order = Array.getLength(b);
        Band band = load(type, diagonals, order);
        Sides sides = loadSide(type, b, 1);
        InOrder inOrder = InOrder.of(halfBandwidth, 1, type);
        if (!inOrder.solve(band, sides, pivoted)) {
            BitSet doubted = new BitSet();
            inOrder.addUncertified(band, pivoted, doubted);
            if (!pivoted || doubted.isEmpty()) {
                return false;
            }
            doubted.clear();
            Memory memory = Scratch.newMemory(type, ExchangedFactors.length(halfBandwidth, order, 1));
            ExchangedFactors factors = new ExchangedFactors(load(type, diagonals, order), memory);
            Exchanging exchanging = Exchanging.of(halfBandwidth, 1, type);
            exchanging.factor(factors, doubted);
            sides = exchanging.solve(factors, loadSide(type, b, ExchangedFactors.SIDE_PLANES), doubted);
            if (!doubted.isEmpty()) {
                return false;
            }
        }
        System.arraycopy(array(sides.memory()), sides.start(), x, 0, order);
        return true;
    }

    private static Band load(ElementType<?> type, Object[] diagonals, int order) {
        int halfBandwidth = diagonals.length / 2;
        Band band = new Band(Scratch.newMemory(type, Band.length(halfBandwidth, order, 1)), halfBandwidth, order, 1);
        for (int offset = -halfBandwidth; offset <= halfBandwidth; offset++) {
            Object diagonal = diagonals[halfBandwidth + offset];
            int inside = order - Math.abs(offset);
            if (inside > 0) {
                int first = offset < 0 ? Array.getLength(diagonal) - inside : 0;
                int place = band.diagonal(offset) + Math.max(-offset, 0);
                System.arraycopy(diagonal, first, array(band.memory), place, inside);
            }
        }
        return band;
    }

    private static Sides loadSide(ElementType<?> type, Object b, int planes) {
        int order = Array.getLength(b);
        Sides sides = new Sides(Scratch.newMemory(type, planes * Sides.length(order, 1)), order, 1);
        System.arraycopy(b, 0, array(sides.memory()), sides.start(), order);
        return sides;
    }

    private static Object array(Memory memory) {
        return memory.doubles.length > 0 ? memory.doubles : memory.floats;
    }
}
