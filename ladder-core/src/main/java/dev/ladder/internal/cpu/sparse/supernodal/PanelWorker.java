package dev.ladder.internal.cpu.sparse.supernodal;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Tiers;
import dev.ladder.internal.memory.Memory;
import org.jspecify.annotations.Nullable;

/** One thread's way through the {@linkplain Panels#firstStep steps}. Each tier has work space of its own. */
final class PanelWorker implements Tiers.Work {
    final PivotReport report = new PivotReport();

    /** The first panel of the task at hand that is not finished. */
    int panel;

    /** The values of the matrix. */
    Memory matrix;

    private final PanelStore store;
    private final ElementType<?> type;
    private final int vectorLanes;
    private final double[] rowScales;
    private final PanelEntries entries;
    private final PanelUpdater updater;
    private final @Nullable Tier[] tiers = new Tier[2];
    private int step;
    private int endStep;

    private record Tier(TileKernel tiles, PackedB packed, PanelFactorizer factorizer) {}

    PanelWorker(PanelStore store, ElementType<?> type, int vectorLanes, double[] rowScales) {
        this.store = store;
        this.type = type;
        this.vectorLanes = vectorLanes;
        this.rowScales = rowScales;
        matrix = store.values;
        entries = PanelEntries.VARIANTS.scalar(type, true);
        updater = new PanelUpdater(store, entries);
    }

    /** Chooses the steps that the next {@link #run} takes, as its one item. */
    void assign(int from, int to) {
        step = from;
        endStep = to;
    }

    @Override
    public void run(int from, int to, boolean vectors) {
        Tier tier = tier(vectors);
        while (step < endStep) {
            take(step++ - panel, tier);
        }
    }

    private void take(int update, Tier tier) {
        int[] updateStarts = store.panels.updateStarts;
        if (update == updateStarts[panel]) {
            store.clear(panel);
            store.largestEntries[panel] = entries.place(store, panel, matrix, rowScales);
            updater.aimAt(panel);
        }
        if (update < updateStarts[panel + 1]) {
            updater.apply(update, tier.tiles, tier.packed);
        } else {
            report.largestUpper = 0;
            tier.factorizer.factor(panel);
            store.largestUppers[panel++] = report.largestUpper;
        }
    }

    private Tier tier(boolean vectors) {
        Tier tier = tiers[vectors ? 1 : 0];
        if (tier == null) {
            int lanes = vectors ? vectorLanes : 1;
            tier = new Tier(
                    TileKernel.VARIANTS.withLanes(lanes, type, true),
                    new PackedB(type, lanes, store.panels.tallest),
                    new PanelFactorizer(store, type, lanes, report));
            tiers[vectors ? 1 : 0] = tier;
        }
        return tier;
    }
}
