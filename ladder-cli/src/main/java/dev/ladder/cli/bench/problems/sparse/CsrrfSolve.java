package dev.ladder.cli.bench.problems.sparse;

import dev.ladder.cli.bench.harness.Data;
import dev.ladder.cli.bench.harness.Problem;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** csrrf_solve, on factors that the plain reference made. */
public final class CsrrfSolve<T extends Scalar> extends Csrrf<T> {
    private final int nrhs;
    private final int ldb;
    private final Data<T> b;

    public CsrrfSolve(Setup<T> setup) {
        super(setup, "nnzT", setup.flags().get("rfinfo_mode", 1), setup.input());
        this.nrhs = snapColumns(setup.flags().get("nrhs", n));
        this.ldb = leadingDimension(setup.flags());
        this.b = setup.output();
    }

    @Override
    public Map<String, Object> columns() {
        return Problem.columns(List.of("n", "nrhs", "nnzT", "ldb"), n, nrhs, nnzT, ldb);
    }

    @Override
    public boolean isEmpty() {
        return n == 0 || nrhs == 0;
    }

    @Override
    public void generate(int variant, Random random) {
        super.generate(variant, random);
        plain().refactor(a.values().host());
        b.define(Layout.matrix(n, nrhs).withLeadingDimension(ldb)).fill(random, 1, 10);
    }

    @Override
    public Status call(Handle handle) {
        return solve(handle, nrhs, b.buffer(), ldb);
    }

    @Override
    public Optional<Runnable> reference() {
        PlainSparse plain = plain();
        return Optional.of(() -> plain.solve(b.host(), nrhs));
    }
}
