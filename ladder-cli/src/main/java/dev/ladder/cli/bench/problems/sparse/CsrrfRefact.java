package dev.ladder.cli.bench.problems.sparse;

import dev.ladder.cli.bench.harness.Problem;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** csrrf_refactlu and csrrf_refactchol. */
public final class CsrrfRefact<T extends Scalar> extends Csrrf<T> {
    private CsrrfRefact(Setup<T> setup, int modeNumber) {
        super(setup, "nnzA", modeNumber, setup.output());
    }

    public static Problem lu(Setup<?> setup) {
        return new CsrrfRefact<>(setup, 1);
    }

    public static Problem cholesky(Setup<?> setup) {
        return new CsrrfRefact<>(setup, 2);
    }

    @Override
    public Map<String, Object> columns() {
        return Problem.columns(List.of("n", "nnzA", "nnzT"), n, nnzA, nnzT);
    }

    @Override
    public Status call(Handle handle) {
        return refactor(handle);
    }

    @Override
    public Optional<Runnable> reference() {
        PlainSparse plain = plain();
        return Optional.of(() -> plain.refactor(a.values().host()));
    }
}
