package dev.ladder.internal.front.sparse;

import dev.ladder.data.Buffer;
import dev.ladder.data.Operand;
import dev.ladder.data.Transpose;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.SparseColumns;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.pivoting.sparse.HostFactorization;
import dev.ladder.internal.pivoting.sparse.engine.Engine;
import dev.ladder.internal.pivoting.sparse.engine.Engine.PivotPolicy;
import dev.ladder.internal.pivoting.sparse.engine.Turns;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Engine} as any thread may call it: it knows whether there are factors, keeps refactorizations apart from
 * other calls, and throws the public exceptions. Its steps are not passed as lambdas, which would allocate.
 */
public final class SharedEngine<T> {
    private final Turns turns = new Turns("factorization");
    private final boolean empty;
    private @Nullable Engine<T> engine;
    private boolean factored;

    public SharedEngine(Engine<T> engine, int order) {
        this.engine = engine;
        empty = order == 0;
    }

    /** Factors values in the back end's memory or, if {@code onHost}, in the host's. Returns whether the pivots changed. */
    public boolean factor(Buffer<T> values, boolean onHost, PivotPolicy policy) {
        long turn = turns.exclusive();
        try {
            Engine<T> open = invalidated();
            return succeeded(onHost ? open.factorFromHost(values, policy) : open.factor(values, policy));
        } catch (Breakdown breakdown) {
            throw Failures.exception(breakdown);
        } finally {
            turns.end(turn);
        }
    }

    public boolean factorArray(double[] doubles, float[] floats, PivotPolicy policy) {
        long turn = turns.exclusive();
        try {
            return succeeded(invalidated().factorArray(doubles, floats, policy));
        } catch (Breakdown breakdown) {
            throw Failures.exception(breakdown);
        } finally {
            turns.end(turn);
        }
    }

    public boolean factorChanges(double[] doubles, float[] floats, int[] changedEntries) {
        long turn = turns.exclusive();
        try {
            return succeeded(
                    factored
                            ? invalidated().factorChanges(doubles, floats, changedEntries)
                            : open().factorArray(doubles, floats, PivotPolicy.IF_STALE));
        } catch (Breakdown breakdown) {
            throw Failures.exception(breakdown);
        } finally {
            turns.end(turn);
        }
    }

    private Engine<T> invalidated() {
        factored = false;
        return open();
    }

    private boolean succeeded(boolean changedPivots) {
        factored = true;
        return changedPivots;
    }

    void solve(Operand<T> x, Transpose transpose, boolean refined) {
        long turn = turns.shared();
        try {
            Engine<T> ready = ready();
            if (!x.isEmpty()) {
                ready.solve(x, transpose, refined);
            }
        } catch (Breakdown breakdown) {
            throw Failures.ofSolve(breakdown, x.count(), x.layout().columns());
        } finally {
            turns.end(turn);
        }
    }

    void solve(Buffer<T> x, Transpose transpose, boolean refined) {
        long turn = turns.shared();
        try {
            Engine<T> ready = ready();
            if (!empty) {
                ready.solve(x, transpose, refined);
            }
        } catch (Breakdown breakdown) {
            throw Failures.ofSolve(breakdown, 1, 1);
        } finally {
            turns.end(turn);
        }
    }

    void solveArray(double[] doubles, float[] floats, Transpose transpose, boolean refined) {
        long turn = turns.shared();
        try {
            Engine<T> ready = ready();
            if (!empty) {
                ready.solveArray(doubles, floats, transpose, refined);
            }
        } catch (Breakdown breakdown) {
            throw Failures.ofSolve(breakdown, 1, 1);
        } finally {
            turns.end(turn);
        }
    }

    public Memory solveSelected(SparseColumns b, int[] wantedRows, Transpose transpose, boolean refined) {
        return ask(host -> {
            try {
                return host.selectedSolves().solve(b, wantedRows, transpose, refined);
            } catch (Breakdown breakdown) {
                throw Failures.ofSolve(breakdown, 1, b.count());
            }
        });
    }

    /** Puts a question to the CPU's factorization of the current values. */
    public <R> R ask(Function<HostFactorization, R> question) {
        return inTurn(ready -> question.apply(ready.host()));
    }

    public long factorEntries() {
        return inTurn(ready -> ready.pivots().factorEntries());
    }

    private <R> R inTurn(Function<Engine<T>, R> call) {
        long turn = turns.shared();
        try {
            return call.apply(ready());
        } catch (Breakdown breakdown) {
            throw Failures.exception(breakdown);
        } finally {
            turns.end(turn);
        }
    }

    private Engine<T> open() {
        if (engine == null) {
            throw new IllegalStateException("the factorization is closed");
        }
        return engine;
    }

    private Engine<T> ready() {
        Engine<T> open = open();
        if (!factored) {
            throw new IllegalStateException("the last refactorization failed; refactor with other values first");
        }
        return open;
    }

    public void close() {
        long turn = turns.last();
        try {
            if (engine != null) {
                engine.close();
                engine = null;
            }
        } finally {
            turns.end(turn);
        }
    }
}
