package dev.ladder.internal.pivoting.sparse.search;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.sparse.FactorStructure;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.Capacity;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.cpu.sparse.solve.Scheme;
import dev.ladder.internal.symbolic.matching.Magnitudes;
import dev.ladder.internal.symbolic.matching.RowScales;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds sound pivots for one matrix, by the cheapest means that works, or says why there are none. */
public final class PivotSearch {
    /** Pivots are kept until the multipliers or the growth exceed this many times what the tolerance allows. */
    private static final double SLACK = 128;

    /** Under a looser tolerance, a zero pivot may be the doing of a tiny one before it. */
    private static final double TRUSTED_TOLERANCE = 1e-3;

    private final Cpu cpu;
    private final ElementType<?> type;
    private final SparsePlan plan;
    private final MatrixValues values;
    private final Magnitudes magnitudes;
    private @Nullable RowScales plannedScales;
    /** The largest factors that a search has begun. */
    private long mostEntries;

    /** Throws {@link Breakdown} if a value is not finite. */
    public PivotSearch(Cpu cpu, ElementType<?> type, SparsePlan plan, MatrixValues values) {
        this.cpu = cpu;
        this.type = type;
        this.plan = plan;
        this.values = values;
        magnitudes = values.finiteMagnitudes();
    }

    /** Returns room for Cholesky's factors, which need no search, not yet computed. */
    public static Pivoting cholesky(Cpu cpu, SparsePlan plan, MatrixValues values) {
        try {
            Scheme scheme = plan.choleskyScheme(values.type());
            return new Pivoting(scheme, scheme.allocate(cpu, values.type(), values), 1);
        } catch (OutOfMemoryError error) {
            throw Capacity.explained(error, values.type(), plan.fill());
        }
    }

    /**
     * Returns this search, or a new plan's if the columns have other units than the plan's weights undo. The row scales
     * would then follow the largest columns, and lead to exchanges that cost the other unknowns their digits. A matching
     * made without values is replaced too.
     */
    public PivotSearch withFittingWeights() {
        return plan.isMadeFor(magnitudes) || (!plan.isGuess() && plannedScales().weightsFit()) ? this : replanned();
    }

    /** Returns a search whose preferred pivots and column weights are made for these values. */
    public PivotSearch replanned() {
        return new PivotSearch(cpu, type, plan.replanned(magnitudes), values);
    }

    /** Keeps the plan's pivots as far as the tolerance allows. */
    public Pivoting thrifty(double tolerance) {
        try {
            return preferringThePlan(tolerance);
        } catch (OutOfMemoryError error) {
            throw Capacity.explained(error, type, Math.max(plan.fill(), mostEntries));
        }
    }

    private Pivoting preferringThePlan(double tolerance) {
        double limit = limit(tolerance);
        SparsePlan preferred = plan;
        if (plan.isHeavy()) {
            Pivoting planned = supernodal(plan, limit);
            if (planned != null) {
                return planned;
            }
            preferred = plan.replanned(magnitudes);
            planned = Arrays.equals(preferred.rowOrder(), plan.rowOrder()) ? null : supernodal(preferred, limit);
            if (planned != null) {
                return planned;
            }
        }
        RowScales scales = preferred == plan ? plannedScales() : scales(preferred.weights());
        Pivoting unsearched = plan.isHeavy() ? null : asPlanned(scales.scales, tolerance, limit);
        if (unsearched != null) {
            return unsearched;
        }
        try {
            Pivoting searched = search(preferred, scales, tolerance, limit);
            if (searched.refactor()) {
                return searched;
            }
        } catch (Breakdown singular) {
            if (tolerance >= TRUSTED_TOLERANCE) {
                throw singular;
            }
        }
        return strict(tolerance);
    }

    /**
     * Takes the largest pivots, whatever the fill. Even they can grow exponentially down a chain of columns, as in
     * Wilkinson's matrix, but hardly in both directions. What growth then remains is no reason to choose again.
     */
    public Pivoting strict(double tolerance) {
        try {
            return takingTheLargest(tolerance);
        } catch (OutOfMemoryError error) {
            throw Capacity.explained(error, type, Math.max(plan.fill(), mostEntries));
        }
    }

    private Pivoting takingTheLargest(double tolerance) {
        double limit = limit(tolerance);
        Pivoting best = search(plan, scales(null), 1, limit);
        if (best.refactor()) {
            return best;
        }
        if (!(best.instability() <= 16 / Math.sqrt(type.epsilon()))) {
            Pivoting backwards = search(plan.reversed(), scales(null), 1, limit);
            backwards.refactor();
            best = Double.compare(backwards.instability(), best.instability()) < 0 ? backwards : best;
        }
        if (!Double.isFinite(best.instability())) {
            throw new Breakdown(Codes.NOT_FINITE, -1, "the factors of the matrix overflow in " + type);
        }
        if (best.instability() > 1 / type.epsilon()) {
            throw new Breakdown(
                    Codes.INACCURATE,
                    -1,
                    "the factors grow " + (float) best.instability() + " times, which leaves no digits in " + type);
        }
        return new Pivoting(best.scheme(), best.matrix(), Math.max(limit, 2 * best.instability()));
    }

    /** However loose the tolerance, the factors must keep enough digits for refinement to converge. */
    private double limit(double tolerance) {
        return Math.min(SLACK / tolerance, 0x1p-10 / type.epsilon());
    }

    private @Nullable Pivoting supernodal(SparsePlan preferred, double limit) {
        Scheme scheme = preferred.supernodalScheme(type, scales(preferred.weights()).scales);
        Pivoting planned = new Pivoting(scheme, scheme.allocate(cpu, type, values), limit);
        return planned.refactor() ? planned : null;
    }

    /** If no multiplier exceeds 1 / tolerance, a search would have kept every preferred pivot. It mostly does. */
    private @Nullable Pivoting asPlanned(double[] scales, double tolerance, double limit) {
        FactorStructure structure = plan.structure(type, scales, limit);
        if (structure == null) {
            return null;
        }
        Scheme scheme = new Scheme.Columns(structure);
        Pivoting planned = new Pivoting(scheme, scheme.allocate(cpu, type, values), limit);
        return planned.refactor() && planned.instability() * tolerance <= 1 ? planned : null;
    }

    /**
     * Pivots far from the preferred ones can fill the factors of an ordering made for those. Then partial pivoting under
     * a column ordering joins in (George and Ng, SIAM J. Sci. Stat. Comput. 6, 1985). Whichever search has worked less
     * goes on, so the first to end has the cheaper factors, and the two take at most twice as long as it.
     */
    private Pivoting search(SparsePlan preferred, RowScales rows, double tolerance, double limit) {
        double[] scales = rows.scales;
        ThresholdPivoting leader = new ThresholdPivoting(type, preferred, values.packs, scales, tolerance);
        while (!leader.isDone() && !leader.isOverrun()) {
            advance(leader);
        }
        SparsePlan byColumns = leader.isDone() ? null : preferred.forAnyPivots();
        if (byColumns != null) {
            // A matching's weights favour pivots that are no longer wanted, so they serve only to undo units.
            RowScales unweighted = scales(null);
            RowScales even = unweighted.weightsFit() ? unweighted : rows;
            ThresholdPivoting rival = new ThresholdPivoting(type, byColumns, values.packs, even.avoidingLongRows(), 1);
            leader = race(leader, rival);
            scales = leader == rival ? even.scales : scales;
        }
        while (!leader.isDone()) {
            advance(leader);
        }
        Scheme scheme = Scheme.of(leader.finish(scales, limit));
        return new Pivoting(scheme, scheme.allocate(cpu, type, values), limit);
    }

    private ThresholdPivoting race(ThresholdPivoting first, ThresholdPivoting second) {
        while (!first.isDone() && !second.isDone()) {
            advance(first.products() <= second.products() ? first : second);
        }
        return first.isDone() ? first : second;
    }

    private void advance(ThresholdPivoting search) {
        mostEntries = Math.max(mostEntries, search.fill.entries());
        search.step();
    }

    private RowScales plannedScales() {
        if (plannedScales == null) {
            plannedScales = scales(plan.weights());
        }
        return plannedScales;
    }

    private RowScales scales(short @Nullable [] weights) {
        return new RowScales(type, magnitudes, weights, plan.entries().longestLine());
    }
}
