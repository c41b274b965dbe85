package dev.ladder.internal.cpu.sparse.supernodal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The order in which threads claim panels. Small subtrees go whole to one thread. The panels above them are claimed one
 * by one, and are pipelined: a thread applies the updates that are ready, while another is still factoring the panel
 * just before (Demmel, Gilbert and Li, SIAM J. Matrix Anal. Appl. 20, 1999).
 *
 * <p>Subtrees come first, and within each kind the task with the longest chain of work above it. That puts every task after those it waits for, which
 * running threads have therefore claimed already, so no thread waits for ever. Immutable.
 */
final class PanelOrder {
    /** Larger subtrees keep more data in one core's cache; smaller ones share the work more evenly. */
    private static final int SUBTREES_PER_THREAD = 16;

    /** The bookkeeping of one panel or update, in multiply-adds. */
    private static final float OVERHEAD = 1000;

    /** Less work than this, in multiply-adds, is not worth waking a thread for. */
    private static final double WORK_PER_THREAD = 4e6;

    /** Panels {@code first} to {@code last}, with the work from there to the root. */
    record Task(int first, int last, boolean isSubtree, double chain) implements Comparable<Task> {
        @Override
        public int compareTo(Task other) {
            if (isSubtree != other.isSubtree) {
                return isSubtree ? -1 : 1;
            }
            return chain != other.chain ? Double.compare(other.chain, chain) : Integer.compare(first, other.first);
        }
    }

    final Task[] tasks;
    /** How many threads the work can keep busy. */
    final int threads;
    /** In multiply-adds. */
    final float[] stepWork;

    final double totalWork;

    PanelOrder(Panels panels, int availableThreads) {
        stepWork = new float[panels.firstStep(panels.count)];
        double[] own = new double[panels.count];
        double[] subtree = new double[panels.count];
        int[] descendants = new int[panels.count];
        double total = 0;
        for (int panel = 0; panel < panels.count; panel++) {
            own[panel] = weighSteps(panels, panel);
            subtree[panel] += own[panel];
            total += own[panel];
            int parent = panels.parent(panel);
            if (parent >= 0) {
                subtree[parent] += subtree[panel];
                descendants[parent] += descendants[panel] + 1;
            }
        }
        totalWork = total;
        threads = Math.clamp((long) (total / WORK_PER_THREAD), 1, availableThreads);
        double limit = threads == 1 ? Double.POSITIVE_INFINITY : total / (SUBTREES_PER_THREAD * threads);
        double[] chains = new double[panels.count];
        List<Task> list = new ArrayList<>();
        int last = panels.count - 1;
        while (last >= 0) {
            int parent = panels.parent(last);
            int first = last;
            double work = own[last];
            if (subtree[last] <= limit) {
                first -= descendants[last];
                work = subtree[last];
                // Siblings, which nothing waits for but their parent, join while there is room.
                while (first > 0 && panels.parent(first - 1) == parent && work + subtree[first - 1] <= limit) {
                    work += subtree[first - 1];
                    first -= descendants[first - 1] + 1;
                }
            }
            chains[last] = work + (parent < 0 ? 0 : chains[parent]);
            list.add(new Task(first, last, subtree[last] <= limit, chains[last]));
            last = first - 1;
        }
        tasks = list.toArray(new Task[0]);
        Arrays.sort(tasks);
    }

    private double weighSteps(Panels panels, int panel) {
        float width = panels.width(panel);
        float last = OVERHEAD + width * width * (width + panels.height(panel));
        stepWork[panels.firstStep(panel + 1) - 1] = last;
        double work = last;
        for (int update = panels.updateStarts[panel]; update < panels.updateStarts[panel + 1]; update++) {
            int source = panels.updateSources[update];
            float rows = panels.rowStarts[source + 1] - panels.updateRows[update];
            stepWork[update + panel] = OVERHEAD + rows * panels.overlap(update, panel) * panels.width(source);
            work += stepWork[update + panel];
        }
        return work;
    }
}
