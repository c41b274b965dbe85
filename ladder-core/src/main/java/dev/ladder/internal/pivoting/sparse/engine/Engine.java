package dev.ladder.internal.pivoting.sparse.engine;

import dev.ladder.data.Buffer;
import dev.ladder.data.Operand;
import dev.ladder.data.Transpose;
import dev.ladder.internal.pivoting.sparse.HostFactorization;

/** Where one factorization does its work. Arguments are checked, and not empty. Failures throw {@code Breakdown}. */
public interface Engine<T> extends AutoCloseable {
    /** Factors values in the back end's memory, and returns whether the pivots changed. */
    boolean factor(Buffer<T> values, PivotPolicy policy);

    /** The same for values in host memory. */
    boolean factorFromHost(Buffer<T> values, PivotPolicy policy);

    /** The same for the array of the precision. The other is empty. */
    boolean factorArray(double[] doubles, float[] floats, PivotPolicy policy);

    /** The same, if the last factorization succeeded and these entries are said to be all that differ from it. */
    default boolean factorChanges(double[] doubles, float[] floats, int[] changedEntries) {
        return factorArray(doubles, floats, PivotPolicy.IF_STALE);
    }

    void solve(Operand<T> x, Transpose transpose, boolean refined);

    void solve(Buffer<T> x, Transpose transpose, boolean refined);

    void solveArray(double[] doubles, float[] floats, Transpose transpose, boolean refined);

    /** Returns the CPU's factorization with the current pivots. Its values may be out of date. */
    HostFactorization pivots();

    /** Returns the CPU's factorization of the current values. */
    HostFactorization host();

    @Override
    void close();

    /** When to choose new pivots. */
    enum PivotPolicy {
        IF_STALE,
        ALWAYS;

        boolean apply(HostFactorization host) {
            return this == ALWAYS ? host.repivot() : host.refactor();
        }
    }
}
