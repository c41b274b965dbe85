package dev.ladder.banded;

import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.cpu.CpuBackend;
import dev.ladder.internal.cpu.banded.ArraySolver;
import dev.ladder.internal.front.Copies;
import dev.ladder.internal.memory.Memory;
import java.util.ArrayList;
import java.util.List;

/** Diagonals in a context's memory, or in memory that {@link Copies} brings there. */
record OperandDiagonals<T extends Scalar>(Backend owner, List<Operand<T>> operands) implements Diagonals<T> {
    /** Longer systems are not worth work space of their own in each call. */
    private static final int LONGEST_QUICK = 256;

    static <T extends Scalar> OperandDiagonals<T> checked(Backend owner, List<Operand<T>> given) {
        int main = given.size() / 2;
        int[] lengths = new int[given.size()];
        for (int k = 0; k < lengths.length; k++) {
            lengths[k] = given.get(k).layout().rows();
        }
        Diagonals.requireLengths(lengths);
        int count = countOf(given, main);
        List<Operand<T>> operands = new ArrayList<>();
        for (int k = 0; k < lengths.length; k++) {
            String name = Diagonals.name(k, main);
            Arguments.type(name, given.get(k).type(), given.get(main).type());
            operands.add(forEachMember(owner, name, given.get(k), count));
        }
        return new OperandDiagonals<>(owner, List.copyOf(operands));
    }

    /** Returns the count of the main diagonal or, if that has one member, of any other that is a batch. */
    static int countOf(List<? extends Operand<?>> diagonals, int main) {
        int count = diagonals.get(main).count();
        for (int k = 0; k < diagonals.size() && count == 1; k++) {
            count = diagonals.get(k).count();
        }
        return count;
    }

    /** Checks a diagonal of a batch, and repeats a constant one for each member. */
    static <T> Operand<T> forEachMember(Backend owner, String name, Operand<T> diagonal, int count) {
        Layout layout = diagonal.layout();
        Operand<T> members = diagonal;
        if (diagonal.count() == 1 && count != 1) {
            if (!Copies.isConstant(diagonal)) {
                throw new IllegalArgumentException(name + " has 1 member, but other diagonals have " + count
                        + "; to share it among them, give it the layout Layout.vector(" + layout.rows()
                        + ").batched(" + count + ", 0)");
            }
            members = diagonal.buffer(0).as(layout.batched(count, 0));
        }
        Arguments.shape(name, members, layout.rows(), 1, count);
        Copies.requireReadable(owner, name, members);
        return members;
    }

    static <T extends Scalar> OperandDiagonals<T> of(Context context, Layout layout, List<Buffer<T>> buffers) {
        List<Operand<T>> operands = new ArrayList<>();
        int main = buffers.size() / 2;
        for (Buffer<T> buffer : buffers) {
            if (buffer.length() < layout.requiredLength()) {
                throw new IllegalArgumentException(Diagonals.name(operands.size(), main) + " has "
                        + buffer.length() + " elements, but " + layout + " needs " + layout.requiredLength()
                        + remedy(buffer.length(), layout, Math.abs(operands.size() - main)));
            }
            operands.add(buffer.as(layout));
        }
        return checked(Backend.of(context), operands);
    }

    /** Guesses what a short buffer was meant as, for a diagonal some distance from the main one. */
    private static String remedy(long length, Layout layout, int distance) {
        int order = layout.rows();
        int count = layout.count();
        if (length == 1) {
            return Diagonals.constantRemedy(order);
        }
        if (count > 1 && (length == order || length == order - distance)) {
            return "; for one matrix that serves all members of x, give the layout Layout.vector(" + order
                    + "). To share only this diagonal, call of(context, ...) with it as Layout.vector(" + length
                    + ").batched(" + count + ", 0)";
        }
        return length == (long) (order - distance) * count && distance > 0
                ? "; for off-diagonals of " + (order - distance)
                        + " entries, call of(context, ...) with a layout for each"
                : "";
    }

    /** Solves one short real system whose diagonals are whole arrays, as x is, or declines and leaves x as it is. */
    @SuppressWarnings("ReferenceEquality")
    boolean solveQuickly(boolean pivoted, Object x) {
        if (!(backend() instanceof CpuBackend) || type().isComplex() || order() > LONGEST_QUICK) {
            return false;
        }
        Object[] arrays = new Object[operands.size()];
        for (int k = 0; k < arrays.length; k++) {
            Layout layout = operands.get(k).layout();
            if (!(operands.get(k).buffer(0) instanceof Memory memory
                    && memory.isOpen()
                    && memory.isPlain()
                    && memory.doubles.length + memory.floats.length == layout.rows()
                    && layout.increment() == 1)) {
                return false;
            }
            arrays[k] = type().isSinglePrecision() ? memory.floats : memory.doubles;
            if (arrays[k] == x) {
                return false;
            }
        }
        owner.events().started("banded_solve");
        try {
            return ArraySolver.solve(arrays, order(), pivoted, x, x);
        } finally {
            owner.events().ended("banded_solve");
        }
    }

    @Override
    public ElementType<T> type() {
        return operands.getFirst().type();
    }

    @Override
    public int order() {
        return length(halfBandwidth());
    }

    @Override
    public int length(int k) {
        return operands.get(k).layout().rows();
    }

    @Override
    public int halfBandwidth() {
        return operands.size() / 2;
    }

    @Override
    public int count() {
        return operands.getFirst().count();
    }

    @Override
    public Backend backend() {
        owner.requireOpen();
        return owner;
    }
}
