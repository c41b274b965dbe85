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

/** csrrf_splitlu on a random matrix. */
public final class Splitlu<T extends Scalar> implements Problem {
    private final int n;
    private final int nnzT;
    private final CsrData<T> t;
    private final CsrData<T> l;
    private final CsrData<T> u;

    public Splitlu(Setup<T> setup) {
        setup.requireReal();
        this.n = setup.flags().required("n");
        this.nnzT = (int) Math.min(setup.flags().required("nnzT"), (long) n * n);
        this.t = CsrData.input(setup);
        this.l = CsrData.output(setup);
        this.u = CsrData.output(setup);
    }

    @Override
    public Map<String, Object> columns() {
        return Problem.columns(List.of("n", "nnzT"), n, nnzT);
    }

    @Override
    public boolean isEmpty() {
        return n == 0;
    }

    @Override
    public void generate(int variant, Random random) {
        List<TreeMap<Integer, Double>> rows = PlainCsr.emptyRows(n);
        t.define(PlainCsr.fill(rows, nnzT, (_, _) -> true, random));
        int below =
                IntStream.range(0, n).map(i -> rows.get(i).headMap(i).size()).sum();
        l.defineUnset(n, below + n, random);
        u.defineUnset(n, nnzT - below, random);
    }

    @Override
    public Status call(Handle handle) {
        return RocSolver.csrrf_splitlu(
                handle, n, nnzT, t.ptr(), t.ind(), t.val(), l.ptr(), l.ind(), l.val(), u.ptr(), u.ind(), u.val());
    }

    @Override
    public Optional<Runnable> reference() {
        return Optional.of(() -> {
            int inL = 0;
            int inU = 0;
            for (int row = 0; row < n; row++) {
                l.pointers().host().set(row, inL);
                u.pointers().host().set(row, inU);
                for (int entry = t.start(row); entry < t.start(row + 1); entry++) {
                    if (t.column(entry) < row) {
                        l.put(inL++, t.column(entry), t.values().host().re(entry));
                    } else {
                        u.put(inU++, t.column(entry), t.values().host().re(entry));
                    }
                }
                l.put(inL++, row, 1);
            }
            l.pointers().host().set(n, inL);
            u.pointers().host().set(n, inU);
        });
    }

    @Override
    public double tolerance() {
        return 0;
    }
}
