package dev.ladder.internal.cpu.sparse.columns;

import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.sparse.ProductKernel;
import dev.ladder.internal.cpu.sparse.RowShares;
import dev.ladder.internal.memory.Memory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The solve with L and Ũ on several threads. Its largest sweep is cut into <em>branches</em>, which are ranges of columns
 * that need no earlier ones, and the <em>trunk</em> between them. L goes down the branches at once and then down the
 * trunk's rows, and Ũ goes up the trunk and then up the branches at once. Immutable.
 */
final class SharedSolve {
    private static final int BRANCHES_PER_THREAD = 4;

    /** Less is not worth claiming. */
    private static final int LEAST_BRANCH_ENTRIES = 1024;

    private final ColumnIndices indices;
    private final int sweep;

    /** Twos: the first column of a branch, and the one after its last. */
    private final int[] bounds;

    /** A share for each branch, and then the trunk's. Null if the branches hold too little. */
    private final @Nullable RowShares lower;

    SharedSolve(ColumnIndices indices, int threads) {
        this.indices = indices;
        int[] starts = indices.sweepStarts;
        int largest = 0;
        for (int k = 1; k + 1 < starts.length; k++) {
            largest = indices.entriesOf(starts[k], starts[k + 1])
                            > indices.entriesOf(starts[largest], starts[largest + 1])
                    ? k
                    : largest;
        }
        sweep = largest;
        int from = starts[sweep];
        int to = starts[sweep + 1];
        bounds = findBranches(from, to, indices.entriesOf(from, to) / BRANCHES_PER_THREAD / threads);
        int branches = bounds.length / 2;
        int[] owners = new int[indices.order];
        Arrays.fill(owners, branches);
        long shared = 0;
        for (int branch = 0; branch < branches; branch++) {
            Arrays.fill(owners, bounds[2 * branch], bounds[2 * branch + 1], branch);
            shared += indices.entriesOf(bounds[2 * branch], bounds[2 * branch + 1]);
        }
        boolean pays = branches > 1 && 2 * shared > indices.entriesOf(0, indices.order);
        lower = pays ? new RowShares(indices.lower, from, to, owners, branches + 1) : null;
    }

    /** A branch of up to {@code most} entries ends where the longest next one can start. */
    private int[] findBranches(int from, int to, long most) {
        int[] ends = indices.independentEnds(true);
        int[] found = new int[2 * (int) (indices.entriesOf(from, to) / LEAST_BRANCH_ENTRIES)];
        int size = 0;
        for (int first = from; first < to; ) {
            int last = Math.min(ends[first], to);
            int end = first + 1;
            long best = -1;
            for (int cut = end; cut <= last && indices.entriesOf(first, cut) <= most; cut++) {
                long next = cut == last ? most : Math.min(most, indices.entriesOf(cut, ends[cut]));
                if (next >= best) {
                    best = next;
                    end = cut;
                }
            }
            if (end <= last && indices.entriesOf(first, end) >= LEAST_BRANCH_ENTRIES) {
                found[size++] = first;
                found[size++] = end;
            }
            first = end;
        }
        return Arrays.copyOf(found, size);
    }

    void solve(Cpu cpu, ProductKernel products, Memory entries, Memory x) {
        int[] starts = indices.sweepStarts;
        for (int k = starts.length - 2; k >= 0; k--) {
            if (k == sweep && lower != null) {
                solveShared(cpu, products, lower, entries, x);
            } else {
                products.forward(indices.lower, entries, false, x, x, starts[k], starts[k + 1]);
                products.backward(indices.upper, entries, false, x, x, starts[k], starts[k + 1]);
            }
        }
    }

    private void solveShared(Cpu cpu, ProductKernel products, RowShares shares, Memory entries, Memory x) {
        int branches = bounds.length / 2;
        cpu.run("sparse_solve", branches, true, (branch, _) -> products.forwardShare(shares, branch, entries, x, x));
        products.forwardShare(shares, branches, entries, x, x);
        for (int branch = branches; branch >= 0; branch--) {
            int from = branch == 0 ? indices.sweepStarts[sweep] : bounds[2 * branch - 1];
            int to = branch == branches ? indices.sweepStarts[sweep + 1] : bounds[2 * branch];
            products.backward(indices.upper, entries, false, x, x, from, to);
        }
        cpu.run("sparse_solve", branches, true, (branch, _) -> {
            products.backward(indices.upper, entries, false, x, x, bounds[2 * branch], bounds[2 * branch + 1]);
        });
    }
}
