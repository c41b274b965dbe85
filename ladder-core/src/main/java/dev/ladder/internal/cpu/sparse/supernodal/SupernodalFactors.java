package dev.ladder.internal.cpu.sparse.supernodal;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.sparse.NumericFactors;
import dev.ladder.internal.cpu.sparse.supernodal.PanelSubstitution.Factor;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;
import java.util.BitSet;

/** The LU or Cholesky factors of one matrix, in dense panels. Solves may run at once, but not beside a factorization. */
public final class SupernodalFactors implements NumericFactors {
    private final ElementType<?> type;
    private final SupernodalAnalysis analysis;
    private final PanelStore store;
    private final PanelElimination elimination;
    private final Memory pivots;
    private final PivotReport report;
    private final BitSet stale = new BitSet();
    private int[] rowPositions = {};
    private int[] columnPositions = {};

    /** Makes room for the factors. {@code rowScales} go by the rows of A, and Cholesky ignores them. */
    public SupernodalFactors(Cpu cpu, ElementType<?> type, SupernodalAnalysis analysis, double[] rowScales) {
        this.type = type;
        this.analysis = analysis;
        store = new PanelStore(analysis, type, cpu.lanes(type));
        pivots = Scratch.newMemory(type, analysis.columnOrder.length);
        double[] permutedScales = new double[analysis.hermitian ? 0 : rowScales.length];
        Arrays.setAll(permutedScales, row -> rowScales[analysis.rowOrder[row]]);
        elimination = new PanelElimination(cpu, analysis, store, type, permutedScales);
        report = elimination.report;
    }

    @Override
    public int[] rowOrder() {
        return analysis.rowOrder;
    }

    @Override
    public int[] columnOrder() {
        return analysis.columnOrder;
    }

    @Override
    public long entries() {
        return analysis.entries();
    }

    @Override
    public void factor(Memory values) {
        stale.set(0, store.panels.count);
        factorStale(values);
    }

    /** An entry lies in the panel of its row or of its column, and a panel updates only its ancestors. */
    @Override
    public void factorDependents(Memory values, BitSet changedRows, BitSet changedColumns) {
        if (rowPositions.length == 0) {
            rowPositions = Permutations.inverse(analysis.rowOrder);
            columnPositions = Permutations.inverse(analysis.columnOrder);
        }
        stale.clear();
        markAncestors(changedRows, rowPositions);
        markAncestors(changedColumns, columnPositions);
        factorStale(values);
    }

    private void markAncestors(BitSet lines, int[] positions) {
        for (int line = lines.nextSetBit(0); line >= 0; line = lines.nextSetBit(line + 1)) {
            int panel = store.panels.panelOfColumn[positions[line]];
            for (; panel >= 0 && !stale.get(panel); panel = store.panels.parent(panel)) {
                stale.set(panel);
            }
        }
    }

    private void factorStale(Memory values) {
        elimination.factor(values, stale);
        PanelEntries.VARIANTS.scalar(type, true).copyPivots(store, pivots);
        if (report.code != Codes.OK) {
            // Exchanges that were chosen among spoiled numbers should not outlive them.
            forgetPivotRows();
        }
    }

    @Override
    public double instability(int lane) {
        if (report.code != Codes.OK) {
            return Double.POSITIVE_INFINITY;
        }
        if (analysis.hermitian || report.largestEntry == 0) {
            return 0;
        }
        return Math.max(report.largestMultiplier, report.largestUpper / report.largestEntry);
    }

    @Override
    public int breakdown() {
        return report.code - 1;
    }

    @Override
    public void solve(Memory x, int lanes, boolean transposed) {
        PanelSubstitution substitution = PanelSubstitution.VARIANTS.withLanes(lanes, type, true);
        int[] blocks = analysis.blockPanels;
        if (analysis.hermitian) {
            // Lᴴ x = y is Lᵀ conj(x) = conj(y).
            substitution.forward(store, Factor.L, 0, store.panels.count, x);
            substitution.conjugate(x, store.panels.order());
            substitution.backward(store, Factor.L, 0, store.panels.count, x);
            substitution.conjugate(x, store.panels.order());
        } else if (transposed) {
            for (int block = 0; block < analysis.blockCount(); block++) {
                substitution.subtractAboveBlock(store, block, transposed, x);
                substitution.forward(store, Factor.U, blocks[block], blocks[block + 1], x);
                substitution.backward(store, Factor.L, blocks[block], blocks[block + 1], x);
            }
        } else {
            for (int block = analysis.blockCount() - 1; block >= 0; block--) {
                substitution.forward(store, Factor.L, blocks[block], blocks[block + 1], x);
                substitution.backward(store, Factor.U, blocks[block], blocks[block + 1], x);
                substitution.subtractAboveBlock(store, block, transposed, x);
            }
        }
    }

    @Override
    public Memory pivots() {
        return pivots;
    }

    @Override
    public int[] pivotRows() {
        int[] rows = analysis.rowOrder.clone();
        for (int k = 0; k < rows.length; k++) {
            int held = rows[k];
            rows[k] = rows[store.exchanges[k]];
            rows[store.exchanges[k]] = held;
        }
        return rows;
    }

    @Override
    public boolean changedPivotRows() {
        return report.newPivots;
    }

    @Override
    public void forgetPivotRows() {
        for (int k = 0; k < store.exchanges.length; k++) {
            store.exchanges[k] = k;
        }
    }
}
