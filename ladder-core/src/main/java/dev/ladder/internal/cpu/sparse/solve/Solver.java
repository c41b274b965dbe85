package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.data.ElementType;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.sparse.CsrAudit;
import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.backend.sparse.Probe;
import dev.ladder.internal.backend.sparse.Refinement;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.cpu.sparse.LaneView;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.cpu.sparse.NumericFactors;
import dev.ladder.internal.cpu.sparse.ProductKernel;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.memory.Memory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Solves for one right-hand side in each lane, and refines each on its own terms. One thread's work space.
 *
 * <p>A check is one product with A, and a comparison with a lower bound on each row's norm. Only if that fails are the norms
 * computed. So a result depends on the backward error alone, and not on the bounds.
 */
final class Solver {
    /** Rows in a call. Short calls let compiled code take over soon. It divides a page. */
    private static final int ROWS_PER_CALL = 512;

    /** The right-hand sides, which the solutions replace. */
    final LaneView view;

    final int lanes;

    private final ElementType<?> type;
    private final MatrixLines lines;
    private final int order;
    private final PermutationKernel kernel;
    private final ResidualKernel residuals;
    private final double[] lastErrors;
    private final double tiny;

    /** A real for each lane. */
    private final Memory sizes;

    /** The largest |r(i)| of each lane, as {@link #unproven} left it. */
    private final Memory peaks;

    /** Where the last search for a large term ended. It has no bearing on the result of the next. */
    private final int[] termColumn = new int[1];

    Solver(ElementType<?> type, MatrixLines lines, int lanes) {
        this.type = type;
        this.lines = lines;
        this.lanes = lanes;
        order = lines.entries.pattern().order();
        view = new LaneView(type, lanes);
        kernel = PermutationKernel.VARIANTS.withLanes(lanes, type, true);
        residuals = ResidualKernel.VARIANTS.withLanes(lanes, type, true);
        lastErrors = new double[lanes];
        tiny = CsrAudit.leastNormal(type);
        sizes = Scratch.newMemory(type, lanes);
        peaks = Scratch.newMemory(type, lanes);
    }

    /**
     * Solves for the lanes in {@code wanted}, with refinement if a rule is given. Returns those whose backward error
     * stayed too large; they keep their right-hand sides. Those in {@code rough} are corrected at least once.
     */
    long solve(
            FactoredMatrix matrix,
            Transpose transpose,
            @Nullable Refinement rule,
            long wanted,
            long rough,
            Scratch scratch) {
        // Aᴴ x = b is Aᵀ conj(x) = conj(b). For a Hermitian A, Aᵀ x = b is A conj(x) = conj(b).
        boolean hermitian = lines.entries.isHermitian();
        boolean transposed = !hermitian && transpose != Transpose.NONE;
        boolean conjugated =
                type.isComplex() && transpose == (hermitian ? Transpose.TRANSPOSE : Transpose.CONJUGATE_TRANSPOSE);
        Memory r = residual(scratch);
        Memory work = vector(scratch, 1);
        load(r, conjugated);
        Memory x = rule == null && shortcut(matrix, transposed) == null ? r : vector(scratch, 2);
        substitute(matrix, transposed, r, work, x);
        if (rule == null) {
            deliver(x, conjugated, wanted);
            return 0;
        }
        subtractProduct(matrix, transposed, x, r);
        MatrixValues values = matrix.values();
        long unproven = unproven(values, transposed, x, r, Refinement.SUFFICIENT * type.epsilon());
        long forced = hermitian
                ? 0
                : rough
                        | residuals.lanesOverTerms(
                                values, transposed, x, peaks, rule.termShare(), wanted & ~rough, termColumn);
        unproven = (unproven | forced) & wanted;
        deliver(x, conjugated, wanted & ~unproven);
        return unproven == 0 ? 0 : refine(matrix, transposed, conjugated, rule, unproven, forced, scratch);
    }

    /** Goes on from a first solution and its residual. */
    private long refine(
            FactoredMatrix matrix,
            boolean transposed,
            boolean conjugated,
            Refinement rule,
            long wanted,
            long forced,
            Scratch scratch) {
        Memory b = vector(scratch, 0);
        Memory work = vector(scratch, 1);
        Memory x = vector(scratch, 2);
        Memory r = residual(scratch);
        load(b, conjugated);
        Memory norms = norms(matrix.values(), transposed, scratch);
        Arrays.fill(lastErrors, Double.MAX_VALUE);
        long pending = wanted;
        long solved = 0;
        for (int corrections = 0; pending != 0; corrections++) {
            // The sizes that the witnesses' test has left become the backward errors.
            residuals.backwardError(b, r, norms, sizes, order, type.epsilon(), tiny);
            double target = corrections == 0 ? Refinement.SUFFICIENT * type.epsilon() : rule.target();
            long finished = finishedLanes(target, corrections) & pending & ~(corrections == 0 ? forced : 0);
            long sound = lanesWithin(rule.acceptable()) & finished;
            if (corrections == 0 && sound != 0) {
                lines.missed();
            }
            deliver(x, conjugated, sound);
            solved |= sound;
            pending &= ~finished;
            if (pending == 0) {
                break;
            }
            substitute(matrix, transposed, r, work, r);
            kernel.add(r, x, order);
            Memory.copy(b, 0, r, 0, (long) order * lanes * type.bytes());
            subtractProduct(matrix, transposed, x, r);
            long proven = pending & ~unproven(matrix.values(), transposed, x, r, rule.target());
            deliver(x, conjugated, proven);
            solved |= proven;
            pending &= ~proven;
        }
        return wanted & ~solved;
    }

    /** Returns the lanes whose factors pass a probe. */
    long lanesPassing(FactoredMatrix matrix, Probe probe, Scratch scratch) {
        Memory work = vector(scratch, 1);
        Memory known = vector(scratch, 2);
        Memory found = vector(scratch, 0);
        Memory negated = residual(scratch);
        long passing = LaneView.firstLanes(lanes, lanes);
        for (int k = 0; k < probe.solutions().size(); k++) {
            kernel.spread(probe.solutions().get(k), known);
            Reals.clear(negated, order * lanes * type.parts());
            subtractProduct(matrix, false, known, negated);
            substitute(matrix, false, negated, work, found);
            passing &= kernel.lanesCancelling(found, known, order, probe.limit());
        }
        return passing;
    }

    /** Throws {@link Breakdown} if the right-hand side of a lane that has just failed is not finite. */
    void requireFiniteRightHandSide(int lane, Scratch scratch) {
        Memory b = vector(scratch, 0);
        for (int index = 0; index < order * type.parts(); index++) {
            if (!Double.isFinite(Reals.get(b, index * lanes + lane))) {
                int row = index / type.parts();
                throw new Breakdown(Codes.NOT_FINITE, -1, "row " + row + " of the right-hand side is not finite");
            }
        }
    }

    /** Returns the backward error at which a lane's refinement last stood. */
    double lastError(int lane) {
        return lastErrors[lane];
    }

    private Memory vector(Scratch scratch, int slot) {
        return scratch.scalars(slot, type, (long) order * lanes);
    }

    private Memory residual(Scratch scratch) {
        return scratch.scalars(3, type, ((long) order + lines.entries.longRows().length) * lanes);
    }

    private int callEnd(int from) {
        return from + Math.min(order - from, ROWS_PER_CALL);
    }

    @SuppressWarnings("ReferenceEquality")
    private void substitute(FactoredMatrix matrix, boolean transposed, Memory b, Memory work, Memory x) {
        NumericFactors factors = matrix.factors();
        NumericFactors.Shortcut shortcut = b == x ? null : shortcut(matrix, transposed);
        if (shortcut != null) {
            shortcut.substitute(b, work, x);
            return;
        }
        int[] rows = factors.rowOrder();
        int[] columns = factors.columnOrder();
        for (int from = 0; from < order; from = callEnd(from)) {
            if (transposed) {
                kernel.gather(b, columns, work, from, callEnd(from));
            } else {
                kernel.gatherScaled(b, rows, matrix.scales(), work, from, callEnd(from));
            }
        }
        factors.solve(work, lanes, transposed);
        for (int from = 0; from < order; from = callEnd(from)) {
            if (transposed) {
                kernel.scatterScaled(work, rows, matrix.scales(), x, from, callEnd(from));
            } else {
                kernel.scatter(work, columns, x, from, callEnd(from));
            }
        }
    }

    private NumericFactors.@Nullable Shortcut shortcut(FactoredMatrix matrix, boolean transposed) {
        return transposed || lanes > 1 ? null : matrix.factors().shortcut();
    }

    /** r -= A x, or Aᵀ x. */
    private void subtractProduct(FactoredMatrix matrix, boolean transposed, Memory x, Memory r) {
        MatrixValues values = matrix.values();
        ProductKernel products = ProductKernel.VARIANTS.withLanes(lanes, type, true);
        int[] longRows = lines.entries.longRows();
        NumericFactors.Shortcut shortcut = shortcut(matrix, transposed);
        if (shortcut != null) {
            shortcut.subtractProduct(values.packs, x, r);
        } else if (transposed && lines.entries.longestLine() > EntryMap.LONG_LINE) {
            residuals.subtractInPieces(values, x, r);
        } else if (transposed) {
            products.subtractTransposed(lines.list(), values.packs, values.lanes > 1, x, r, 0, order);
        } else if (longRows.length == 0) {
            products.subtract(lines.list(), values.packs, values.lanes > 1, x, r, 0, order);
        } else {
            int reals = lanes * type.parts();
            Reals.fill(r, order * reals, (order + longRows.length) * reals, 0);
            for (int from = 0; from < order; from += ResidualKernel.PIECE) {
                int to = from + Math.min(order - from, ResidualKernel.PIECE);
                products.subtract(lines.list(), values.packs, values.lanes > 1, x, r, from, to);
                residuals.carry(longRows, r, order);
            }
            residuals.addTotals(longRows, r, order);
        }
    }

    /** Returns the lanes for which the witnesses do not prove a backward error of at most {@code error}. */
    private long unproven(MatrixValues values, boolean transposed, Memory x, Memory r, double error) {
        Reals.fill(sizes, 0, lanes, tiny);
        for (int from = 0; from < order; from = callEnd(from)) {
            residuals.largest(x, from, callEnd(from), sizes);
        }
        Reals.clear(peaks, lanes);
        int[] witnesses = lines.witnesses(values, transposed);
        long unproven = 0;
        for (int from = 0; from < order; from = callEnd(from)) {
            unproven |= residuals.unproven(values, witnesses, r, sizes, peaks, error, from, callEnd(from));
        }
        return unproven;
    }

    private Memory norms(MatrixValues values, boolean transposed, Scratch scratch) {
        Memory norms = vector(scratch, 4);
        Reals.clear(norms, order * lanes);
        for (int from = 0; from < order; from = callEnd(from)) {
            residuals.addNorms(values, lines.list(), transposed, norms, from, callEnd(from));
        }
        return norms;
    }

    private long finishedLanes(double target, int corrections) {
        long finished = 0;
        for (int lane = 0; lane < lanes; lane++) {
            double error = Reals.get(sizes, lane);
            boolean improving = error > target && error <= lastErrors[lane] / 2;
            finished |= improving && corrections < Refinement.MOST_CORRECTIONS ? 0 : 1L << lane;
            lastErrors[lane] = error;
        }
        return finished;
    }

    private long lanesWithin(double error) {
        long within = 0;
        for (int lane = 0; lane < lanes; lane++) {
            within |= lastErrors[lane] <= error ? 1L << lane : 0;
        }
        return within;
    }

    private void load(Memory b, boolean conjugated) {
        view.load(order, b);
        if (conjugated) {
            kernel.conjugate(b, order);
        }
    }

    private void deliver(Memory x, boolean conjugated, long chosen) {
        if (chosen == 0) {
            return;
        }
        if (conjugated) {
            kernel.conjugate(x, order);
        }
        view.store(order, x, chosen);
        if (conjugated) {
            kernel.conjugate(x, order);
        }
    }
}
