package dev.ladder.internal.cpu.sparse.supernodal;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Runs factorizations into one store, on as many threads as the work can keep busy. One at a time. */
final class PanelElimination {
    private static final int SPINS_BEFORE_YIELD = 500;

    private final Cpu cpu;
    private final SupernodalAnalysis analysis;
    private final PanelStore store;
    private final double[] rowScales;
    private final PanelEntries entries;
    private final PanelOrder order;
    private final Worker[] workers;
    private final Cpu.Task work = this::work;
    private final PivotReport report = new PivotReport();
    private final AtomicInteger claimedTasks = new AtomicInteger();
    /** The last run in which each panel was finished. */
    private final AtomicIntegerArray finishedIn;

    private int run;
    private Memory matrix;

    private record Worker(PanelUpdater updater, PanelFactorizer factorizer) {}

    PanelElimination(Cpu cpu, SupernodalAnalysis analysis, PanelStore store, ElementType<?> type, double[] rowScales) {
        this.rowScales = rowScales;
        this.cpu = cpu;
        this.analysis = analysis;
        this.store = store;
        int lanes = cpu.lanes(type);
        entries = PanelEntries.VARIANTS.scalar(type, true);
        order = new PanelOrder(store.panels, cpu.threads());
        workers = new Worker[order.threads];
        Arrays.setAll(
                workers,
                _ -> new Worker(new PanelUpdater(store, type, lanes), new PanelFactorizer(store, type, lanes)));
        finishedIn = new AtomicIntegerArray(store.panels.count);
        matrix = store.values;
    }

    /** Factors the matrix with these values, in plain memory. The report is overwritten by the next run. */
    PivotReport factor(Memory values) {
        matrix = values;
        run++;
        claimedTasks.set(0);
        cpu.run(store.hermitian ? "supernodal_cholesky" : "supernodal_lu", workers.length, true, work);
        report.clear();
        for (Worker worker : workers) {
            report.add(worker.factorizer.report);
        }
        for (int block = 1; block < analysis.blockCount(); block++) {
            if (Double.isNaN(entries.place(store, store.panels.count + block, values, rowScales))) {
                report.noteBreakdown(store.panels.starts[analysis.blockPanels[block]]);
            }
        }
        return report;
    }

    private void work(int piece, Scratch unused) {
        Worker worker = workers[piece];
        worker.factorizer.report.clear();
        PanelOrder.Task[] tasks = order.tasks;
        for (int task = claimedTasks.getAndIncrement(); task < tasks.length; task = claimedTasks.getAndIncrement()) {
            eliminate(worker, tasks[task].first(), tasks[task].last());
        }
    }

    private void eliminate(Worker worker, int first, int last) {
        int panel = first;
        try {
            for (; panel <= last; panel++) {
                eliminate(worker, panel);
                finishedIn.setRelease(panel, run);
            }
        } finally {
            // Should an error end this thread's work, the others must not wait for it.
            for (; panel <= last; panel++) {
                finishedIn.setRelease(panel, run);
            }
        }
    }

    private void eliminate(Worker worker, int panel) {
        Panels panels = store.panels;
        store.clear(panel);
        worker.factorizer.report.noteEntry(entries.place(store, panel, matrix, rowScales));
        worker.updater.aimAt(panel);
        for (int update = panels.updateStarts[panel]; update < panels.updateStarts[panel + 1]; update++) {
            await(panels.updateSources[update]);
            worker.updater.apply(update);
        }
        worker.factorizer.factor(panel);
    }

    @SuppressWarnings("ThreadPriorityCheck") // The thread waited for may need this core.
    private void await(int panel) {
        for (long spins = 0; finishedIn.getAcquire(panel) != run; spins++) {
            if (spins < SPINS_BEFORE_YIELD) {
                Thread.onSpinWait();
            } else {
                Thread.yield();
            }
        }
    }
}
