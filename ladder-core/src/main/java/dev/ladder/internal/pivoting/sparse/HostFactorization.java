package dev.ladder.internal.pivoting.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.sparse.Baseline;
import dev.ladder.internal.backend.sparse.FixedPivotFactors;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.DriftMeter;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.cpu.sparse.NumericFactors;
import dev.ladder.internal.cpu.sparse.ValuePatch;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.cpu.sparse.solve.HostSolves;
import dev.ladder.internal.pivoting.NormCondition;
import dev.ladder.internal.pivoting.PivotProduct;
import dev.ladder.internal.pivoting.Singularity;
import dev.ladder.internal.pivoting.sparse.search.PivotSearch;
import dev.ladder.internal.pivoting.sparse.search.Pivoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The guarded factorization of one matrix on the CPU. Fill {@link #values}, then call {@link #refactor}. Methods throw
 * {@link Breakdown} where the numbers are to blame; after a failed factorization the old pivots remain for the next.
 *
 * <p>Solves and queries may run at once, but not beside anything that changes the values or the factors.
 */
public final class HostFactorization implements HostSolves.Attempts {
    private static final int BASELINE_PATIENCE = 8;

    private final PivotRules rules;
    private final boolean hermitian;
    private final MatrixValues values;
    private final HostSolves solves;
    private @Nullable Choice current;

    /** Whether the current pivots were chosen for the current values. */
    private boolean fresh;

    /** Other factors of the current values, made as they are asked for: new pivots, then the largest. */
    private final List<Choice> retries = new ArrayList<>();

    /** The last of the retries that a solve needed, or -1. It takes over at the next refactorization. */
    private int needed = -1;

    /** How many refactorizations in a row have drifted. */
    private int drifts;

    /** Whether the factors that became the baseline were {@linkplain Baseline rough}. */
    private boolean roughBaseline;

    private boolean rough;

    private @Nullable ValuePatch patch;
    private @Nullable SelectedSolves selectedSolves;

    public HostFactorization(PivotRules rules) {
        this.rules = rules;
        hermitian = rules.plan().entries().isHermitian();
        values = new MatrixValues(rules.cpu(), rules.type(), rules.plan().entries(), 1);
        solves = new HostSolves(rules.cpu(), rules.type(), rules.plan().entries(), this);
    }

    public PivotRules rules() {
        return rules;
    }

    public MatrixValues values() {
        return values;
    }

    public HostSolves solves() {
        return solves;
    }

    /** Factors the values, with the last pivots if they are sound. Returns whether the pivots changed. */
    public boolean refactor() {
        if (hermitian) {
            Pivoting pivoting = current == null ? PivotSearch.cholesky(rules.cpu(), rules.plan(), values) : pivoting();
            rules.factorDefinite(pivoting, current == null ? null : current.meter());
            if (current == null || !staysRegular()) {
                current = rules.accepted(pivoting);
            }
            return false;
        }
        if (current == null) {
            return repivot();
        }
        boolean changed = needed >= 0 && !retries.get(needed).pivoting().hasPivotsOf(pivoting());
        if (needed >= 0) {
            adopt(retries.get(needed));
        }
        forgetRetries();
        boolean sound = pivoting().refactor(current().meter()) && (staysRegular() || isFoundRegular());
        return (sound ? pivoting().factors().changedPivotRows() : repivot()) || changed;
    }

    /**
     * Loads and factors values that differ in the listed entries from those of the last factorization, which succeeded.
     * Whatever is out of the ordinary is left to {@link #refactor()}.
     */
    public boolean refactor(double[] doubles, float[] floats, int[] changedEntries) {
        patch = patch == null ? new ValuePatch(values) : patch;
        // Where singular matrices are allowed, the last values may have been nudged.
        if (rules.allowsSingular() || !patch.apply(doubles, floats, changedEntries)) {
            values.loadArray(doubles, floats);
            return refactor();
        }
        DriftMeter meter = current().meter();
        if (needed >= 0 || meter == null || !patch.keepsSymmetry()) {
            return refactor();
        }
        forgetRetries();
        NumericFactors factors = pivoting().factors();
        factors.factorDependents(values.packs, patch.rows, patch.columns);
        if (!(factors.instability(0) <= pivoting().limit())) {
            // Columns are judged more strictly one by one than in runs. Panels are judged alike either way.
            return factors instanceof ColumnFactors ? refactor() : repivot();
        }
        meter.finished(0, rules.plan().order());
        if (hermitian) {
            current = staysRegular() ? current : rules.accepted(pivoting());
            return false;
        }
        return (staysRegular() || isFoundRegular()) ? factors.changedPivotRows() : repivot();
    }

    /** Factors the values with pivots chosen for them. Returns whether those differ from the last. */
    public boolean repivot() {
        if (hermitian) {
            return refactor();
        }
        forgetRetries();
        Pivoting old = current == null ? null : pivoting();
        adopt(rules.choose(values));
        fresh = true;
        return old == null || !pivoting().hasPivotsOf(old) || old.factors().changedPivotRows();
    }

    private void adopt(Choice pivots) {
        current = pivots;
        roughBaseline = false;
        rough = false;
        selectedSolves = null;
    }

    private void forgetRetries() {
        retries.clear();
        needed = -1;
        fresh = false;
        if (selectedSolves != null) {
            selectedSolves.forgetGrowth();
        }
    }

    /** The cheap test, which allocates nothing. Factors that have drifted but pass the probe become the baseline. */
    private boolean staysRegular() {
        DriftMeter meter = current().meter();
        rough = meter != null && !hermitian && (roughBaseline || meter.roughLanes() != 0);
        if (meter == null || meter.driftedLanes() == 0) {
            drifts = 0;
            return true;
        }
        if (pivoting().factors().changedPivotRows()
                || !solves.passes(meter.baseline().probe())) {
            return false;
        }
        // Pivots that keep drifting would leave the next baseline behind too.
        if (++drifts < BASELINE_PATIENCE || drifts % BASELINE_PATIENCE == 0) {
            meter.recordPivots();
            roughBaseline = rough && meter.baseline().hasGrownPivots();
        }
        return true;
    }

    /** Old pivots may clear a matrix, but only its own may condemn it. */
    private boolean isFoundRegular() {
        Examination examination = new Examination(pivoting());
        if (!examination.isRegular() || !examination.isConclusive()) {
            return false;
        }
        current = examination.choice();
        roughBaseline = rough;
        return true;
    }

    @Override
    public FactoredMatrix first() {
        return pivoting().matrix();
    }

    @Override
    public boolean isRough() {
        return rough;
    }

    @Override
    public synchronized @Nullable FactoredMatrix retry(int retry) {
        int strict = fresh ? 0 : 1;
        if (hermitian || retry > strict) {
            return null;
        }
        if (retry == retries.size()) {
            try {
                retries.add(retry == strict ? rules.strict(values) : rules.thrifty(values));
            } catch (Breakdown breakdown) {
                if (!rules.allowsSingular()) {
                    throw breakdown;
                }
                return null;
            }
        }
        return retries.get(retry).pivoting().matrix();
    }

    @Override
    public synchronized void succeeded(int retry) {
        needed = Math.max(needed, retry);
    }

    /** Returns the current pivots for 0, then those of each retry, and then null. */
    synchronized @Nullable Pivoting attempt(int attempt) {
        if (attempt == 0) {
            return pivoting();
        }
        return retry(attempt - 1) == null ? null : retries.get(attempt - 1).pivoting();
    }

    public synchronized SelectedSolves selectedSolves() {
        if (selectedSolves == null || !selectedSolves.isFor(first())) {
            selectedSolves = new SelectedSolves(rules.cpu(), solves, first());
        }
        return selectedSolves;
    }

    /** Returns whether a solve has had to find other pivots, which the next refactorization will take. */
    public synchronized boolean hasFoundPivots() {
        return needed >= 0;
    }

    /** Returns an estimate of |A|₁ |A⁻¹|₁. */
    public double conditionEstimate() {
        return rules.plan().order() == 0 ? 1 : NormCondition.estimate(new ScaledFactors(stableFactors()));
    }

    /** Returns an estimate of the spectral radius of |A⁻¹| |A|. */
    public double scaledConditionEstimate() {
        return rules.plan().order() == 0
                ? 1
                : Singularity.of(new ScaledFactors(stableFactors())).radius();
    }

    public PivotProduct determinant() {
        return SparseDeterminant.of(rules.plan().order() == 0 ? first() : stableFactors());
    }

    /** Queries have no residual to refine by, so they take the first stable factors, or else the most accurate. */
    private FactoredMatrix stableFactors() {
        FactoredMatrix best = first();
        double least = Double.POSITIVE_INFINITY;
        FactoredMatrix next = hermitian ? null : best;
        for (int retry = 0; next != null; retry++) {
            Trial trial = Trial.of(new ScaledFactors(next));
            if (trial.isStable()) {
                return next;
            }
            best = trial.error() < least ? next : best;
            least = Math.min(least, trial.error());
            try {
                next = retry(retry);
            } catch (Breakdown _) {
                // The factors so far have shown that the matrix is regular.
                next = null;
            }
        }
        return best;
    }

    public long factorEntries() {
        return pivoting().factors().entries();
    }

    public int[] rowOrder() {
        return pivoting().factors().pivotRows();
    }

    public int[] columnOrder() {
        return pivoting().factors().columnOrder();
    }

    public <T extends Scalar> ExplicitFactors<T> explicitFactors(ElementType<T> type) {
        return new ExplicitFactors<>(type, rules.cpu(), rules.plan(), pivoting());
    }

    /** Returns room in a back end for matrices that start from the current pivots. */
    public <T> FixedPivotFactors<T> prepare(Backend backend, ElementType<T> type, int count) {
        DriftMeter meter = current().meter();
        Baseline baseline =
                meter == null ? null : roughBaseline ? meter.baseline().asRough() : meter.baseline();
        return backend.sparse().prepare(type, pivoting().structure(rules.plan()), baseline, count);
    }

    private Choice current() {
        return Objects.requireNonNull(current);
    }

    private Pivoting pivoting() {
        return current().pivoting();
    }
}
