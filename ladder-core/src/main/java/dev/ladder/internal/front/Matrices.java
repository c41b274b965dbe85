package dev.ladder.internal.front;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.backend.Referee;
import dev.ladder.internal.pivoting.band.BandReferee;
import dev.ladder.internal.pivoting.band.HostBand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the banded or the block family tells the shared solvers about a batch, whose shapes are checked. Immutable. */
public interface Matrices<T extends Scalar> {
    /** Returns the back end, which is open. */
    Backend backend();

    ElementType<T> type();

    int order();

    int count();

    PivotMode mode();

    Layout vectorsLayout();

    /** Returns the diagonals, lowest first. */
    List<Operand<T>> operands();

    /** Returns the public factory's name for an operand. */
    String name(int operand);

    /** Returns matrices of the same kind over other operands. */
    Matrices<T> over(Backend backend, List<Operand<T>> operands);

    /** Returns the same matrices over copies of their entries. */
    default Matrices<T> copied(Copies copies) {
        List<Operand<T>> copied = new ArrayList<>();
        for (Operand<T> operand : operands()) {
            copied.add(copies.of(operand));
        }
        return over(backend(), copied);
    }

    /** Returns the same matrices in a form whose factors on the host are {@link KernelFactors#inOrder}, if there is one. */
    default @Nullable Matrices<T> forQueries() {
        return this;
    }

    /** Returns the transposes, over copies where the kernels need them. */
    Matrices<T> transposed(Copies copies);

    /** Reads a member that lies in host memory. */
    HostBand read(int member);

    void multiply(Backend backend, Operand<T> x, Operand<T> y);

    void solve(Backend backend, Operand<T> x, Buffer<Int32> codes);

    /** A shortcut for one matrix and one right-hand side, which fills an array of the type's precision. If it declines, it has written nothing. */
    default boolean solveLine(Object x) {
        return false;
    }

    /** The factors take memory from the recycler, which must outlive them. */
    KernelFactors<T> factor(Backend backend, Buffer<Int32> codes, Recycler memory);

    default Referee<T> referee() {
        return new BandReferee<>(this::read, mode() == PivotMode.ALLOWING_SINGULAR);
    }
}
