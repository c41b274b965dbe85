package dev.ladder.internal.pivoting.band;

import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.Referee;
import dev.ladder.internal.pivoting.Inverse;
import dev.ladder.internal.pivoting.PivotProduct;
import dev.ladder.internal.pivoting.Scalars;
import dev.ladder.internal.pivoting.Singularity;
import dev.ladder.internal.pivoting.band.ScaledBand.Start;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one band. A factorization shows the matrix to be regular if its {@link Singularity} radius is under 1,
 * for a rounding of each entry or the factorization's own errors, whichever is more. Methods are tried in turn until one
 * shows that clearly and without growth, and the best is kept. If none does, the matrix is singular to working precision.
 */
public final class BandRuling<T> implements Referee.Ruling<T> {
    /** With this radius, each correction gains three digits. */
    private static final double CLEARLY_REGULAR = 0x1p-10;

    private static final double QUERY_ROUNDINGS = 1024;

    private static final int MOST_CORRECTIONS = 30;

    private static final int MOST_LOCAL_STARTS = 8;

    /** Where the largest entry of a scaled right-hand side is put: there is room above it, and much more below. */
    private static final int SIDE_EXPONENT = 256;

    /** Where a scaling leaves units further apart than this, a scaled solution or right-hand side may leave the range. */
    private static final int MOST_SPREAD = 512;

    /** After more growth than gives such errors, the vectors that estimate the radius underflow, and it comes out too small. */
    private static final double MOST_ERROR = 0x1p400;

    /** So they do after any growth beside a pivot this small, where entries of G may have underflowed too. */
    private static final double LEAST_UNSTABLE_PIVOT = 0x1p-300;

    private final HostBand matrix;
    private final int code;
    private final @Nullable Triangularization factors;

    private enum Method {
        /** Gives the same bits under any scaling of rows. */
        PIVOTS_BY_ROW_SCALE(Start.ROWS),
        /** For a matrix that needs no exchanges, whose columns' units mislead the first. */
        NO_EXCHANGES(Start.COLUMNS),
        PIVOTS_BY_COLUMN_SCALE(Start.COLUMNS),
        /** For a matrix whose elimination grows. */
        ROTATIONS(Start.ROWS),
        /** For queries of a matrix whose rows and columns both have far-flung units. */
        BALANCED(Start.BALANCE);

        private final Start start;

        Method(Start start) {
            this.start = start;
        }

        Triangularization apply(HostBand matrix, double floor) {
            ScaledBand scaled = new ScaledBand(matrix, start);
            Triangularization factors =
                    this == ROTATIONS ? new BandQr(scaled) : new BandLu(scaled, this != NO_EXCHANGES);
            factors.reduce(floor);
            return factors;
        }
    }

    private BandRuling(HostBand matrix, int code, @Nullable Triangularization factors) {
        this.matrix = matrix;
        this.code = code;
        this.factors = factors;
    }

    public static <T> BandRuling<T> on(HostBand matrix, boolean allowSingular) {
        return on(matrix, allowSingular, false);
    }

    /** A determinant or an inverse has no residual to refine by, so this goes on to the most accurate method. */
    public static <T> BandRuling<T> forQueries(HostBand matrix, boolean allowSingular) {
        return on(matrix, allowSingular, true);
    }

    private static <T> BandRuling<T> on(HostBand matrix, boolean allowSingular, boolean forQueries) {
        double sufficientRadius = forQueries ? QUERY_ROUNDINGS * matrix.type.epsilon() : CLEARLY_REGULAR;
        if (!matrix.entries.isFinite()) {
            return new BandRuling<>(matrix, Codes.NOT_FINITE, null);
        }
        Triangularization best = null;
        double least = Double.POSITIVE_INFINITY;
        int dependent = -1;
        for (Method method : Method.values()) {
            if (method == Method.BALANCED && !forQueries) {
                break;
            }
            Triangularization factors = method.apply(matrix, 0);
            Singularity singularity = singularity(factors, forQueries ? sufficientRadius : 1);
            dependent = dependent < 0 ? singularity.column() : dependent;
            int excess = forQueries ? 0 : Math.max(factors.matrix.spread - MOST_SPREAD, 0);
            boolean stable = factors.isStable();
            double doubt = singularity.radius() + (stable ? 0 : 1) + excess;
            if (singularity.radius() < 1 && doubt < least && (stable || staysInRange(factors))) {
                best = factors;
                least = doubt;
            }
            if (least < sufficientRadius) {
                break;
            }
        }
        // No roundings make such a triangle singular, but the estimate of its radius overflows if its inverse does.
        if (best == null && matrix.isRegularTriangle()) {
            best = Method.NO_EXCHANGES.apply(matrix, 0);
        }
        if (best == null && allowSingular) {
            best = Method.PIVOTS_BY_ROW_SCALE.apply(matrix, matrix.type.epsilon());
        }
        return new BandRuling<>(
                matrix, best == null ? Codes.breakdownAt(matrix.callersColumn(dependent)) : Codes.OK, best);
    }

    private static boolean staysInRange(Triangularization factors) {
        return factors.hasErrorsBelow(MOST_ERROR) && factors.hasPivotsAbove(LEAST_UNSTABLE_PIVOT);
    }

    private static Singularity singularity(Triangularization factors, double line) {
        int dependent = factors.dependentColumn();
        if (dependent >= 0) {
            return new Singularity(Double.POSITIVE_INFINITY, dependent);
        }
        double epsilon = factors.shape.type.epsilon();
        Singularity.Weights uncertainty = (v, transposed) -> {
            double[] errors = factors.timesErrors(v, transposed);
            double[] entries = factors.timesModuli(v, transposed);
            for (int i = 0; i < errors.length; i++) {
                errors[i] = Math.max(errors[i], epsilon * entries[i]);
            }
            return errors;
        };
        Singularity found = Singularity.of(factors, uncertainty, line);
        int column = factors.order();
        for (int start = 0; start < MOST_LOCAL_STARTS && found.radius() < 1; start++) {
            column = factors.lastCancelledColumn(column);
            if (column < 0) {
                break;
            }
            Singularity local = Singularity.fromColumn(factors, uncertainty, line, column);
            found = local.radius() > found.radius() ? local : found;
        }
        return found;
    }

    @Override
    public int code() {
        return code;
    }

    /** Returns the factors, for estimates, or null if the matrix failed. */
    public @Nullable Inverse inverse() {
        return factors;
    }

    /** Requires that the matrix has not failed. */
    public PivotProduct determinant() {
        return Objects.requireNonNull(factors).determinant();
    }

    /** Returns null if the matrix failed. */
    public @Nullable InverseBand inverseBand() {
        return factors == null ? null : new InverseBand(factors);
    }

    @Override
    public int solve(Operand<T> x, int member, int column) {
        Scalars line = matrix.read(x, member, column);
        int outcome = factors == null ? code : solve(factors, line);
        if (outcome != Codes.OK) {
            line.fill(Double.NaN);
        }
        matrix.write(line, x, member, column);
        return outcome;
    }

    private int solve(Triangularization factors, Scalars line) {
        if (!line.isFinite()) {
            return Codes.NOT_FINITE;
        }
        int exponent = line.rescale(factors::rowExponent, SIDE_EXPONENT);
        Scalars x = line.copy();
        factors.solve(x, false);
        double error = refine(factors, line, x);
        double largest = matrix.type.isSinglePrecision() ? Float.MAX_VALUE : Double.MAX_VALUE;
        for (int j = 0; j < matrix.order; j++) {
            line.setScaled(j, x, j, factors.columnExponent(j) + exponent);
            if (!(Math.abs(line.re(j)) <= largest && Math.abs(line.im(j)) <= largest)) {
                return Codes.NOT_FINITE;
            }
        }
        double acceptable = Math.max(16, Math.sqrt(2 * matrix.halfBandwidth + 1)) * matrix.type.epsilon();
        return error <= acceptable ? Codes.OK : Codes.INACCURATE;
    }

    /**
     * Corrects x while that halves the componentwise backward error or the correction (Skeel, Math. Comp. 35, 1980),
     * and returns the row-wise error. The componentwise one need not get small where the true solution has zeros.
     */
    private static double refine(Triangularization factors, Scalars b, Scalars x) {
        ScaledBand matrix = factors.matrix;
        double target = Math.max(matrix.shape.type.epsilon() / 64, Triangularization.EPSILON);
        double lastError = Double.POSITIVE_INFINITY;
        double lastCorrection = Double.POSITIVE_INFINITY;
        for (int step = 0; ; step++) {
            Scalars residual = matrix.residual(b, x);
            double error = matrix.backwardError(residual, b, x, false);
            if (!(error > target)) {
                return error;
            }
            Scalars correction = residual.copy();
            factors.solve(correction, false);
            double size = correction.largest();
            boolean converging = size < lastCorrection / 2 && size > target * x.largest();
            if (step == MOST_CORRECTIONS || !(error < lastError / 2 || converging)) {
                return matrix.backwardError(residual, b, x, true);
            }
            for (int j = 0; j < x.length(); j++) {
                x.set(j, x.re(j) + correction.re(j), x.im(j) + correction.im(j));
            }
            lastError = error;
            lastCorrection = size;
        }
    }
}
