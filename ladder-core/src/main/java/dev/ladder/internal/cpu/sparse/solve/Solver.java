package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.data.ElementType;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.sparse.Probe;
import dev.ladder.internal.backend.sparse.Refinement;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.cpu.sparse.LaneView;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.cpu.sparse.NumericFactors;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.memory.Memory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Solves for one right-hand side in each lane, and refines each on its own terms. One thread's work space. */
final class Solver {
    /** The right-hand sides, which the solutions replace. */
    final LaneView view;

    /** For several vectors of right-hand sides at once, unrefined. */
    final Slab slab;

    final int lanes;

    private final ElementType<?> type;
    private final int order;
    private final PermutationKernel kernel;
    private final ResidualKernel residuals;
    private final double[] lastErrors;

    Solver(ElementType<?> type, int order, int lanes) {
        this.type = type;
        this.order = order;
        this.lanes = lanes;
        view = new LaneView(type, lanes);
        slab = new Slab(type, lanes);
        kernel = PermutationKernel.VARIANTS.withLanes(lanes, type, true);
        residuals = ResidualKernel.VARIANTS.withLanes(lanes, type, true);
        lastErrors = new double[lanes];
    }

    /**
     * Solves for the lanes in {@code wanted}, with refinement if a rule is given. Returns those whose backward error
     * stayed too large; they keep their right-hand sides.
     */
    long solve(FactoredMatrix matrix, Transpose transpose, @Nullable Refinement rule, long wanted, Scratch scratch) {
        // Aᴴ x = b is Aᵀ conj(x) = conj(b). For a Hermitian A, Aᵀ x = b is A conj(x) = conj(b).
        boolean hermitian = matrix.values().entries.isHermitian();
        boolean transposed = !hermitian && transpose != Transpose.NONE;
        boolean conjugated =
                type.isComplex() && transpose == (hermitian ? Transpose.TRANSPOSE : Transpose.CONJUGATE_TRANSPOSE);
        Memory b = vector(scratch, 0);
        Memory work = vector(scratch, 1);
        view.load(order, b);
        if (conjugated) {
            kernel.conjugate(b, order);
        }
        if (rule == null) {
            substitute(matrix, transposed, b, work, b);
            deliver(b, conjugated, wanted);
            return 0;
        }
        Memory x = vector(scratch, 2);
        Memory residual = residual(matrix, scratch);
        substitute(matrix, transposed, b, work, x);
        Arrays.fill(lastErrors, Double.MAX_VALUE);
        long pending = wanted;
        long solved = 0;
        for (int corrections = 0; ; corrections++) {
            measure(matrix.values(), transposed, b, x, residual, work);
            long finished = finishedLanes(work, rule, corrections) & pending;
            long sound = lanesWithin(rule.acceptable()) & finished;
            deliver(x, conjugated, sound);
            solved |= sound;
            pending &= ~finished;
            if (pending == 0) {
                return wanted & ~solved;
            }
            substitute(matrix, transposed, residual, work, residual);
            kernel.add(residual, x, order);
        }
    }

    /** Returns the lanes whose factors pass a probe. */
    long lanesPassing(FactoredMatrix matrix, Probe probe, Scratch scratch) {
        Memory work = vector(scratch, 1);
        Memory known = vector(scratch, 2);
        Memory negated = residual(matrix, scratch);
        long passing = LaneView.firstLanes(lanes, lanes);
        for (int k = 0; k < probe.solutions().size(); k++) {
            kernel.spread(probe.solutions().get(k), known);
            Reals.clear(negated, order * lanes * type.parts());
            Reals.clear(work, order * lanes);
            residuals.subtract(matrix.values(), known, negated, work);
            substitute(matrix, false, negated, work, negated);
            passing &= kernel.lanesCancelling(negated, known, order, probe.limit());
        }
        return passing;
    }

    /** Throws {@link Breakdown} if a lane's last right-hand side was not finite. */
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

    private Memory residual(FactoredMatrix matrix, Scratch scratch) {
        return scratch.scalars(3, type, ((long) order + matrix.values().entries.longRows().length) * lanes);
    }

    private void substitute(FactoredMatrix matrix, boolean transposed, Memory b, Memory work, Memory x) {
        NumericFactors factors = matrix.factors();
        if (transposed) {
            kernel.gather(b, factors.columnOrder(), work);
            factors.solve(work, lanes, true);
            kernel.scatterScaled(work, factors.rowOrder(), matrix.scales(), x);
        } else {
            kernel.gatherScaled(b, factors.rowOrder(), matrix.scales(), work);
            factors.solve(work, lanes, false);
            kernel.scatter(work, factors.columnOrder(), x);
        }
    }

    /** Leaves each lane's backward error at the start of {@code errors}. */
    private void measure(MatrixValues values, boolean transposed, Memory b, Memory x, Memory residual, Memory errors) {
        Memory.copy(b, 0, residual, 0, (long) order * lanes * type.bytes());
        Reals.clear(errors, order * lanes);
        if (transposed) {
            residuals.subtractTransposed(values, x, residual, errors);
        } else {
            residuals.subtract(values, x, residual, errors);
        }
        double tiny = type.isSinglePrecision() ? Float.MIN_NORMAL : Double.MIN_NORMAL;
        residuals.backwardError(b, x, residual, errors, order, type.epsilon(), tiny);
    }

    private long finishedLanes(Memory errors, Refinement rule, int corrections) {
        long finished = 0;
        for (int lane = 0; lane < lanes; lane++) {
            double error = Reals.get(errors, lane);
            boolean improving = error > rule.target() && error <= lastErrors[lane] / 2;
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
