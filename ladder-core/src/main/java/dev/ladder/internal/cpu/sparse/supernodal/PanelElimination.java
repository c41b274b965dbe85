package dev.ladder.internal.cpu.sparse.supernodal;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.runtime.Tiers;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Interrupts;
import java.util.Arrays;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Runs factorizations into one store, on as many threads as the work can keep busy. One at a time. */
final class PanelElimination implements Cpu.Task {
    private static final int SPINS_BEFORE_YIELD = 500;

    /** Steps are dealt to the tiers in runs of about so many multiply-adds, which is long enough to time. */
    private static final double RUN_WORK = 3e5;

    private static final Tiers CHOLESKY_TIERS = new Tiers();
    private static final Tiers LU_TIERS = new Tiers();

    /** What the last factorization saw. */
    final PivotReport report = new PivotReport();

    private final Cpu cpu;
    private final ElementType<?> type;
    private final SupernodalAnalysis analysis;
    private final PanelStore store;
    private final double[] rowScales;
    private final PanelOrder order;
    private final PanelWorker[] workers;
    private final AtomicInteger claimedTasks = new AtomicInteger();
    /** The task that each panel belongs to. */
    private final int[] taskOfPanel;
    /** The last factorization in which each task was finished. */
    private final AtomicInteger[] finishedIn;

    private int factorization;
    private BitSet stale = new BitSet();
    /** The thread whose interrupt ends the factorization under way, if that is a long one. */
    private @Nullable Thread caller;

    PanelElimination(Cpu cpu, SupernodalAnalysis analysis, PanelStore store, ElementType<?> type, double[] rowScales) {
        this.cpu = cpu;
        this.type = type;
        this.analysis = analysis;
        this.store = store;
        this.rowScales = rowScales;
        order = new PanelOrder(store.panels, cpu.threads());
        workers = new PanelWorker[order.threads];
        for (int thread = 0; thread < workers.length; thread++) {
            workers[thread] = new PanelWorker(store, type, cpu.lanes(type), rowScales);
        }
        taskOfPanel = new int[store.panels.count];
        finishedIn = new AtomicInteger[order.tasks.length];
        for (int task = 0; task < finishedIn.length; task++) {
            Arrays.fill(taskOfPanel, order.tasks[task].first(), order.tasks[task].last() + 1, task);
            finishedIn[task] = new AtomicInteger();
        }
    }

    /** Computes some panels from these values, in plain memory. Exchanges of an interrupted run count towards the next. */
    void factor(Memory values, BitSet panels) {
        stale = panels;
        factorization++;
        claimedTasks.set(0);
        for (PanelWorker worker : workers) {
            worker.matrix = values;
            worker.report.clear();
        }
        caller = order.totalWork > Interrupts.LONG_WORK ? Thread.currentThread() : null;
        try {
            cpu.run(store.hermitian ? "supernodal_cholesky" : "supernodal_lu", workers.length, true, this);
        } finally {
            caller = null;
        }
        report.clear();
        report.newPivots = false;
        for (PanelWorker worker : workers) {
            report.add(worker.report);
            worker.report.newPivots = false;
        }
        for (int panel = 0; panel < store.panels.count; panel++) {
            report.noteEntry(store.largestEntries[panel]);
            report.noteUpper(store.largestUppers[panel]);
        }
        PanelEntries entries = PanelEntries.VARIANTS.scalar(type, true);
        for (int block = 1; block < analysis.blockCount(); block++) {
            if (Double.isNaN(entries.place(store, store.panels.count + block, values, rowScales))) {
                report.noteBreakdown(store.panels.starts[analysis.blockPanels[block]]);
            }
        }
    }

    @Override
    public void run(int piece, Scratch unused) {
        for (int task = claimedTasks.getAndIncrement();
                task < finishedIn.length;
                task = claimedTasks.getAndIncrement()) {
            try {
                int end = order.tasks[task].last() + 1;
                for (int first = stale.nextSetBit(order.tasks[task].first()); first >= 0 && first < end; ) {
                    int after = first + 1;
                    while (after < end && stale.get(after)) {
                        after++;
                    }
                    eliminate(workers[piece], order.tasks[task], first, after);
                    first = stale.nextSetBit(after);
                }
            } finally {
                // Should an error end this thread's work, the others must not wait for it.
                finishedIn[task].set(factorization);
            }
        }
    }

    private void eliminate(PanelWorker worker, PanelOrder.Task task, int first, int after) {
        Panels panels = store.panels;
        Tiers tiers = store.hermitian ? CHOLESKY_TIERS : LU_TIERS;
        int end = panels.firstStep(after);
        worker.panel = first;
        for (int step = panels.firstStep(first); step < end; ) {
            int from = step;
            double work = 0;
            do {
                if (!task.isSubtree() && step < end - 1) {
                    // What is ready goes ahead, and no waiting is timed as work.
                    AtomicInteger source = finishedIn[taskOfPanel[panels.updateSources[step - first]]];
                    if (step > from && source.get() != factorization) {
                        break;
                    }
                    await(source);
                }
                work += order.stepWork[step++];
            } while (step < end && work < RUN_WORK);
            // This follows the waiting, so that nothing reads a panel that an interrupt has left unfinished.
            if (caller != null) {
                Interrupts.check(caller);
            }
            worker.assign(from, step);
            tiers.run(cpu, type, true, 0, 1, 1, work, worker);
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // The thread waited for may need this core.
    private void await(AtomicInteger source) {
        for (long spins = 0; source.get() != factorization; spins++) {
            if (spins < SPINS_BEFORE_YIELD) {
                Thread.onSpinWait();
            } else {
                Thread.yield();
            }
        }
    }
}
