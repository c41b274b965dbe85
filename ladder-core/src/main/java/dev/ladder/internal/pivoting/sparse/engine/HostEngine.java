package dev.ladder.internal.pivoting.sparse.engine;

import dev.ladder.data.Buffer;
import dev.ladder.data.Operand;
import dev.ladder.data.Transpose;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.pivoting.sparse.HostFactorization;

/** A factorization in a CPU context. */
public record HostEngine<T>(HostFactorization host) implements Engine<T> {
    @Override
    public boolean factor(Buffer<T> values, PivotPolicy policy) {
        // An empty matrix in a GPU context comes here too, with a buffer that the host cannot read.
        if (!values.isOnDevice()) {
            host.values().load(Operands.memory(values));
        }
        return policy.apply(host);
    }

    @Override
    public boolean factorFromHost(Buffer<T> values, PivotPolicy policy) {
        return factor(values, policy);
    }

    @Override
    public boolean factorArray(double[] doubles, float[] floats, PivotPolicy policy) {
        host.values().loadArray(doubles, floats);
        return policy.apply(host);
    }

    @Override
    public boolean factorChanges(double[] doubles, float[] floats, int[] changedEntries) {
        return host.refactor(doubles, floats, changedEntries);
    }

    @Override
    public void solve(Operand<T> x, Transpose transpose, boolean refined) {
        for (int member = 0; member < x.count(); member++) {
            host.solves().solve(x, member, transpose, refined);
        }
    }

    @Override
    public void solve(Buffer<T> x, Transpose transpose, boolean refined) {
        host.solves().solve(Operands.memory(x), transpose, refined);
    }

    @Override
    public void solveArray(double[] doubles, float[] floats, Transpose transpose, boolean refined) {
        host.solves().solveArray(doubles, floats, transpose, refined);
    }

    @Override
    public HostFactorization pivots() {
        return host;
    }

    @Override
    public void close() {}
}
