package dev.ladder.cli.bench.problems.sparse;

import dev.ladder.cli.bench.harness.Data;
import dev.ladder.cli.bench.harness.Problem;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.cli.bench.harness.Workbench;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** csrrf_analysis. It has no result of its own, so it is verified by the refactorization that it prepares. */
public final class CsrrfAnalysis<T extends Scalar> extends Csrrf<T> {
    private final int nrhs;
    private final int ldb;
    private final Data<T> b;

    public CsrrfAnalysis(Setup<T> setup) {
        super(setup, "nnzM", setup.flags().get("rfinfo_mode", 1), setup.output());
        this.nrhs = snapColumns(setup.flags().get("nrhs", 0));
        this.ldb = leadingDimension(setup.flags());
        this.b = setup.input();
    }

    @Override
    public Map<String, Object> columns() {
        return Problem.columns(List.of("n", "nrhs", "nnzM", "nnzT", "ldb"), n, nrhs, nnzA, nnzT, ldb);
    }

    @Override
    public void generate(int variant, Random random) {
        super.generate(variant, random);
        b.define(Layout.matrix(n, nrhs).withLeadingDimension(ldb));
    }

    @Override
    public Status call(Handle handle) {
        return analyse(handle, nrhs, b.buffer(), ldb);
    }

    @Override
    public Optional<Runnable> reference() {
        return Optional.empty();
    }

    @Override
    public double error(Handle handle, Workbench workbench) {
        plain().refactor(a.values().host());
        return refactor(handle) == Status.SUCCESS ? workbench.error() : Double.NaN;
    }
}
