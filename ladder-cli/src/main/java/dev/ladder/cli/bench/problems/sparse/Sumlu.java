package dev.ladder.cli.bench.problems.sparse;

import dev.ladder.cli.bench.harness.Problem;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.RocSolver;
import dev.ladder.rocm.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** csrrf_sumlu on random triangles. */
public final class Sumlu<T extends Scalar> implements Problem {
    private final int n;
    private final int nnzL;
    private final int nnzU;
    private final CsrData<T> l;
    private final CsrData<T> u;
    private final CsrData<T> t;

    public Sumlu(Setup<T> setup) {
        setup.requireReal();
        this.n = setup.flags().required("n");
        this.nnzL = PlainCsr.withinTriangle(setup.flags().required("nnzL"), n);
        this.nnzU = PlainCsr.withinTriangle(setup.flags().required("nnzU"), n);
        this.l = CsrData.input(setup);
        this.u = CsrData.input(setup);
        this.t = CsrData.output(setup);
    }

    @Override
    public Map<String, Object> columns() {
        return Problem.columns(List.of("n", "nnzL", "nnzU"), n, nnzL, nnzU);
    }

    @Override
    public boolean isEmpty() {
        return n == 0;
    }

    @Override
    public void generate(int variant, Random random) {
        List<TreeMap<Integer, Double>> identity = PlainCsr.emptyRows(n);
        IntStream.range(0, n).forEach(i -> identity.get(i).put(i, 1.0));
        l.define(PlainCsr.fill(identity, nnzL, (row, column) -> column < row, random));
        u.define(PlainCsr.fill(PlainCsr.emptyRows(n), nnzU, (row, column) -> column >= row, random));
        t.defineUnset(n, nnzL - n + nnzU, random);
    }

    @Override
    public Status call(Handle handle) {
        return RocSolver.csrrf_sumlu(
                handle, n, nnzL, l.ptr(), l.ind(), l.val(), nnzU, u.ptr(), u.ind(), u.val(), t.ptr(), t.ind(), t.val());
    }

    @Override
    public Optional<Runnable> reference() {
        return Optional.of(() -> {
            int next = 0;
            for (int row = 0; row < n; row++) {
                t.pointers().host().set(row, next);
                for (int entry = l.start(row); entry < l.start(row + 1) - 1; entry++) {
                    t.put(next++, l.column(entry), l.values().host().re(entry));
                }
                for (int entry = u.start(row); entry < u.start(row + 1); entry++) {
                    t.put(next++, u.column(entry), u.values().host().re(entry));
                }
            }
            t.pointers().host().set(n, next);
        });
    }

    @Override
    public double tolerance() {
        return 0;
    }
}
