package dev.ladder.cli.bench.problems.sparse;

import dev.ladder.cli.bench.harness.HostArray;
import dev.ladder.rocm.RfInfo;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Refactorization and solution in plain loops, one row at a time. {@code values} are those of T. */
record PlainSparse(SparseSystem system, HostArray values, int[] diagonal) {
    /** Finds where each row has its diagonal. */
    PlainSparse(SparseSystem system, HostArray values) {
        this(system, values, new int[system.t().order()]);
        PlainCsr t = system.t();
        Arrays.setAll(diagonal, row -> Arrays.binarySearch(t.ind(), t.ptr()[row], t.ptr()[row + 1], row));
    }

    void refactor(HostArray matrixValues) {
        PlainCsr a = system.a();
        PlainCsr t = system.t();
        int[] newColumn = new int[t.order()];
        IntStream.range(0, t.order()).forEach(j -> newColumn[system.pivQ()[j]] = j);
        double[] row = new double[t.order()];
        for (int i = 0; i < t.order(); i++) {
            int old = system.pivP()[i];
            for (int entry = a.ptr()[old]; entry < a.ptr()[old + 1]; entry++) {
                int j = newColumn[a.ind()[entry]];
                if (isLu() || j <= i) {
                    row[j] = matrixValues.re(entry);
                }
            }
            for (int entry = t.ptr()[i]; entry < t.ptr()[i + 1]; entry++) {
                int k = t.ind()[entry];
                if (!isLu()) {
                    double rest = row[k] - dot(t.ptr()[k], diagonal[k], row);
                    row[k] = k == i ? Math.sqrt(rest) : rest / values.re(diagonal[k]);
                } else if (k < i) {
                    row[k] /= values.re(diagonal[k]);
                    subtract(diagonal[k] + 1, t.ptr()[k + 1], row[k], row);
                }
                values.set(entry, row[k]);
            }
            IntStream.range(t.ptr()[i], t.ptr()[i + 1]).forEach(entry -> row[t.ind()[entry]] = 0);
        }
    }

    void solve(HostArray b, int columns) {
        int[] ptr = system.t().ptr();
        int n = system.t().order();
        double[] z = new double[n];
        for (int column = 0; column < columns; column++) {
            for (int i = 0; i < n; i++) {
                z[i] = b.re(b.at(0, system.pivP()[i], column)) - dot(ptr[i], diagonal[i], z);
                z[i] /= isLu() ? 1 : values.re(diagonal[i]);
            }
            for (int i = n - 1; i >= 0; i--) {
                z[i] = (z[i] - dot(diagonal[i] + 1, ptr[i + 1], z)) / values.re(diagonal[i]);
                if (!isLu()) {
                    subtract(ptr[i], diagonal[i], z[i], z);
                }
                b.set(b.at(0, system.pivQ()[i], column), z[i]);
            }
        }
    }

    private boolean isLu() {
        return system.mode() == RfInfo.Mode.LU;
    }

    /** Returns the product of a run of T's entries with a dense vector. */
    private double dot(int from, int to, double[] dense) {
        double sum = 0;
        for (int entry = from; entry < to; entry++) {
            sum += values.re(entry) * dense[system.t().ind()[entry]];
        }
        return sum;
    }

    private void subtract(int from, int to, double factor, double[] dense) {
        for (int entry = from; entry < to; entry++) {
            dense[system.t().ind()[entry]] -= factor * values.re(entry);
        }
    }
}
