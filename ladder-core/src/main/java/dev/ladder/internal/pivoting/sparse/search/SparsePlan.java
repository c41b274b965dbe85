package dev.ladder.internal.pivoting.sparse.search;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.backend.sparse.FactorStructure;
import dev.ladder.internal.cpu.sparse.Capacity;
import dev.ladder.internal.cpu.sparse.solve.Scheme;
import dev.ladder.internal.cpu.sparse.supernodal.SupernodalAnalysis;
import dev.ladder.internal.symbolic.CholeskyPlan;
import dev.ladder.internal.symbolic.Ordering;
import dev.ladder.internal.symbolic.Permutations;
import dev.ladder.internal.symbolic.fill.FixedPivotFill;
import dev.ladder.internal.symbolic.fill.LuPlan;
import dev.ladder.internal.symbolic.fill.LuPlanner;
import dev.ladder.internal.symbolic.fill.SymmetricFill;
import dev.ladder.internal.symbolic.matching.Magnitudes;
import dev.ladder.internal.symbolic.matching.RowScales;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is known of a matrix before any arithmetic: its entries' slots, its orders and its fill. Thread-safe. */
public final class SparsePlan {
    private final EntryMap entries;
    private final LuPlan plan;
    /** Null if there is nothing to plan again. */
    private final @Nullable Orders orders;
    /** Of the magnitudes that the plan was made for. */
    private final long fingerprint;

    private @Nullable SupernodalAnalysis supernodes;
    private @Nullable Scheme choleskyScheme;

    private SparsePlan(EntryMap entries, LuPlan plan, @Nullable Orders orders, long fingerprint) {
        this.entries = entries;
        this.plan = plan;
        this.orders = orders;
        this.fingerprint = fingerprint;
    }

    /** Plans an LU factorization for the magnitudes of the slots, or for the pattern alone. */
    public static SparsePlan ofLu(EntryMap entries, Orders orders, @Nullable Magnitudes magnitudes) {
        LuPlan plan = orders.postponing(entries, orders.planLu(entries.pattern(), magnitudes));
        return new SparsePlan(entries, plan, orders, magnitudes == null ? 0 : magnitudes.fingerprint());
    }

    public static SparsePlan ofCholesky(EntryMap entries, Orders orders) {
        CholeskyPlan plan = orders.planCholesky(entries.pattern());
        int[] order = plan.order();
        LuPlan symmetric = new LuPlan(
                order,
                order,
                LuPlan.oneBlock(order.length),
                null,
                plan.ordering(),
                plan.fill(),
                true,
                false,
                plan.flops());
        return new SparsePlan(entries, orders.postponing(entries, symmetric), null, 0);
    }

    /** Returns a plan whose preferred pivots suit other values. */
    SparsePlan replanned(Magnitudes magnitudes) {
        return orders == null || isMadeFor(magnitudes) ? this : ofLu(entries, orders, magnitudes);
    }

    boolean isMadeFor(Magnitudes magnitudes) {
        return weights() != null && fingerprint == magnitudes.fingerprint();
    }

    /** Returns whether rows were matched to columns without the values, which would be the better guide. */
    boolean isGuess() {
        return weights() == null
                && orders != null
                && orders.rows() == null
                && !Arrays.equals(rowOrder(), columnOrder());
    }

    /** Returns a plan whose fill is bounded for any pivots, or null if the ordering is the caller's choice. */
    @Nullable
    SparsePlan forAnyPivots() {
        return orders == null || orders.ordering() != Ordering.AUTOMATIC || orders.columns() != null
                ? null
                : new SparsePlan(entries, LuPlanner.forAnyPivots(entries.pattern(), plan), null, 0);
    }

    /** Returns this plan with each block's pivots in reverse order. Its figures for fill no longer hold. */
    SparsePlan reversed() {
        int[] starts = blockStarts();
        int[] backwards = new int[order()];
        for (int block = 0; block + 1 < starts.length; block++) {
            for (int k = starts[block]; k < starts[block + 1]; k++) {
                backwards[k] = starts[block] + starts[block + 1] - 1 - k;
            }
        }
        int[] rows = Permutations.select(rowOrder(), backwards);
        int[] columns = Permutations.select(columnOrder(), backwards);
        return new SparsePlan(
                entries,
                new LuPlan(rows, columns, starts, null, ordering(), fill(), false, false, plan.flops()),
                null,
                0);
    }

    public EntryMap entries() {
        return entries;
    }

    public int order() {
        return plan.rowOrder().length;
    }

    /** Returns the ordering that was used. */
    public Ordering ordering() {
        return plan.ordering();
    }

    /** Returns the entries of the factors; for LU, a bound that holds while the preferred pivots are kept. */
    public long fill() {
        return plan.fill();
    }

    /** Returns about how many entries each of L and U will have. */
    long factorPairs() {
        return entries.isHermitian() ? fill() : fill() / 2;
    }

    public int[] blockStarts() {
        return plan.blockStarts();
    }

    public int[] rowOrder() {
        return plan.rowOrder();
    }

    public int[] columnOrder() {
        return plan.columnOrder();
    }

    /** Returns the exponents of column weights under which the preferred pivots were large. */
    short @Nullable [] weights() {
        return plan.weights();
    }

    double flops() {
        return plan.flops();
    }

    /** Returns whether dense panels on the symmetrized pattern will pay. */
    boolean isHeavy() {
        return !plan.counted() && Scheme.isHeavy(plan.flops(), plan.fill());
    }

    /** Returns the structure of the factors with the preferred pivots, or null if one is not an entry of them. */
    @Nullable
    FactorStructure structure(ElementType<?> type, double[] rowScales, double limit) {
        if (!plan.symmetricBlocks()) {
            return structure(type, rowOrder(), columnOrder(), blockStarts(), rowScales, limit);
        }
        FillPattern.requireRoom(type, fill());
        long room = blockStarts().length > 2 ? fill() : factorPairs();
        SymmetricFill fill = new SymmetricFill(entries.pattern(), plan, Math.toIntExact(room));
        return new FactorStructure(
                entries, rowOrder(), columnOrder(), blockStarts(), rowScales, fill.lower(), fill.upper(), limit);
    }

    /** The same for other pivots. */
    @Nullable
    FactorStructure structure(
            ElementType<?> type, int[] rows, int[] columns, int[] blockStarts, double[] rowScales, double limit) {
        FixedPivotFill fill = new FixedPivotFill(
                entries.pattern(), rows, columns, factorPairs(), size -> FillPattern.requireRoom(type, size));
        for (int column = 0, block = 0; column < order(); column++) {
            block += column == blockStarts[block + 1] ? 1 : 0;
            if (!fill.addColumn(blockStarts[block])) {
                return null;
            }
        }
        return new FactorStructure(
                entries,
                rows,
                columns,
                blockStarts,
                rowScales,
                fill.lower().sorted(),
                fill.upper().sorted(),
                limit);
    }

    /** Returns the supernodal scheme with the preferred pivots. */
    synchronized Scheme supernodalScheme(ElementType<?> type, double[] rowScales) {
        Capacity.require(type, fill(), (double) fill() * type.bytes());
        if (supernodes == null) {
            supernodes = entries.isHermitian()
                    ? SupernodalAnalysis.ofCholesky(entries.pattern(), columnOrder())
                    : SupernodalAnalysis.ofLu(entries.pattern(), rowOrder(), columnOrder(), blockStarts());
        }
        return new Scheme.Supernodal(supernodes, rowScales, blockStarts());
    }

    /** Cholesky needs no pivoting, so every factorization shares one scheme. */
    synchronized Scheme choleskyScheme(ElementType<?> type) {
        if (choleskyScheme == null) {
            double[] ones = RowScales.ones(order());
            choleskyScheme = isHeavy()
                    ? supernodalScheme(type, ones)
                    : new Scheme.Columns(Objects.requireNonNull(structure(type, ones, 1)));
        }
        return choleskyScheme;
    }
}
