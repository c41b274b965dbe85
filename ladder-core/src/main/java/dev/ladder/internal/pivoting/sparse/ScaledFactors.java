package dev.ladder.internal.pivoting.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.sparse.ComplexVector;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.cpu.sparse.NumericFactors;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.pivoting.Inverse;
import dev.ladder.internal.pivoting.Scalars;
import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A factored matrix of order 1 or more as G = R A C, in the caller's numbering, with powers of two that make its entries
 * about 1. For LU, R is the factors' own row scales and C evens out the columns. Cholesky's factors have no scales, and R
 * = C gives a diagonal of about 1. Not thread-safe.
 */
final class ScaledFactors implements Inverse {
    final ElementType<?> type;

    private final NumericFactors factors;
    private final boolean hermitian;
    /** The parts of A's entries, interleaved. */
    private final double[] values;

    private final int parts;
    private final int[] columns;
    private final int[] rows;
    private final ComplexVector work;
    /** R, by row of A. */
    final double[] rowScales;

    private final double[] columnScales;

    /** The size of a right-hand side for the factors that leaves the solution as much room above as below. */
    private final double load;

    /** Those of G's entries, once asked for. */
    private double @Nullable [] moduli;

    ScaledFactors(FactoredMatrix matrix) {
        type = matrix.values().type();
        factors = matrix.factors();
        hermitian = matrix.values().entries().isHermitian();
        Pattern pattern = matrix.values().entries().pattern();
        columns = matrix.values().entries().columns();
        rows = pattern.indices();
        parts = type.parts();
        values = doubles(matrix.values().numbers().memory());
        work = ComplexVector.zeros(type, pattern.order());
        rowScales = new double[pattern.order()];
        columnScales = hermitian ? rowScales : new double[rowScales.length];
        if (hermitian) {
            int[] diagonal = matrix.values().entries().diagonal();
            Arrays.setAll(rowScales, i -> inversePower(Math.sqrt(values[parts * diagonal[i]])));
            load = 1;
            return;
        }
        int[] rowOrder = factors.rowOrder();
        double[] scales = matrix.scales();
        for (int k = 0; k < rowScales.length; k++) {
            rowScales[rowOrder[k]] = scales[k];
        }
        int[] exponents = new int[rowScales.length];
        for (int from = 0; from < columns.length; from = Pattern.runEnd(from, columns.length)) {
            noteExponents(from, Pattern.runEnd(from, columns.length), exponents);
        }
        int least = Integer.MAX_VALUE;
        for (int j = 0; j < exponents.length; j++) {
            columnScales[j] = inversePowerOfTwo(exponents[j] + Double.MIN_EXPONENT);
            least = exponents[j] < least ? exponents[j] : least;
        }
        load = inversePower(Math.sqrt(inversePowerOfTwo(least + Double.MIN_EXPONENT)));
    }

    private static double[] doubles(Memory memory) {
        double[] doubles = memory.floats.length > 0 ? new double[memory.floats.length] : memory.doubles;
        for (int k = 0; k < memory.floats.length; k++) {
            doubles[k] = memory.floats[k];
        }
        return doubles;
    }

    /** Finds the largest exponent in each column of R A, counted from the least. */
    private void noteExponents(int from, int to, int[] exponents) {
        for (int p = from; p < to; p++) {
            int exponent = Math.getExponent(values[parts * p] * rowScales[rows[p]]);
            if (parts == 2) {
                exponent = Math.max(exponent, Math.getExponent(values[2 * p + 1] * rowScales[rows[p]]));
            }
            exponents[columns[p]] = Math.max(exponents[columns[p]], exponent - Double.MIN_EXPONENT);
        }
    }

    private static double inversePower(double size) {
        return inversePowerOfTwo(Math.max(Math.getExponent(size), Double.MIN_EXPONENT));
    }

    private static double inversePowerOfTwo(int exponent) {
        long biased = (long) Double.MAX_EXPONENT - Math.min(exponent, -Double.MIN_EXPONENT);
        return Double.longBitsToDouble(biased << (Double.PRECISION - 1));
    }

    @Override
    public int order() {
        return rowScales.length;
    }

    @Override
    public boolean isComplex() {
        return type.isComplex();
    }

    @Override
    public void solve(Scalars x, boolean adjoint) {
        // Gᴴ x = b is Gᵀ conj(x) = conj(b).
        boolean transposed = adjoint && !hermitian;
        double unit = inversePower(x.largest());
        for (int from = 0; from < order(); from += Pattern.RUN) {
            enter(x, transposed, unit, from, Math.min(order(), from + Pattern.RUN));
        }
        factors.solve(work.memory(), 1, transposed);
        for (int from = 0; from < order(); from += Pattern.RUN) {
            leave(x, transposed, 1 / unit, from, Math.min(order(), from + Pattern.RUN));
        }
    }

    private void enter(Scalars x, boolean transposed, double unit, int from, int to) {
        int[] in = transposed ? factors.columnOrder() : factors.rowOrder();
        Memory memory = work.memory();
        for (int k = from; k < to; k++) {
            double scale = hermitian || transposed ? 1 / (columnScales[in[k]] * load) : load;
            Reals.set(memory, parts * k, x.reals()[in[k]] * unit * scale);
            if (parts == 2) {
                Reals.set(memory, 2 * k + 1, x.imaginaries()[in[k]] * unit * (transposed ? -scale : scale));
            }
        }
    }

    private void leave(Scalars x, boolean transposed, double size, int from, int to) {
        int[] out = transposed ? factors.rowOrder() : factors.columnOrder();
        Memory memory = work.memory();
        for (int k = from; k < to; k++) {
            double scale = transposed ? load : 1 / (columnScales[out[k]] * load);
            x.reals()[out[k]] = Reals.get(memory, parts * k) * scale * size;
            if (parts == 2) {
                x.imaginaries()[out[k]] = Reals.get(memory, 2 * k + 1) * (transposed ? -scale : scale) * size;
            }
        }
    }

    /** Returns G x. */
    Scalars times(Scalars x) {
        Scalars product = new Scalars(order(), isComplex());
        for (int from = 0; from < columns.length; from = Pattern.runEnd(from, columns.length)) {
            if (parts == 1) {
                addReal(from, Pattern.runEnd(from, columns.length), x.reals(), product.reals());
            } else {
                addComplex(from, Pattern.runEnd(from, columns.length), x, product.reals(), product.imaginaries());
            }
        }
        return product;
    }

    private void addReal(int from, int to, double[] x, double[] product) {
        for (int p = from; p < to; p++) {
            product[rows[p]] += scaled(values[p], p) * x[columns[p]];
        }
    }

    private void addComplex(int from, int to, Scalars x, double[] productRe, double[] productIm) {
        for (int p = from; p < to; p++) {
            double re = scaled(values[2 * p], p);
            double im = scaled(values[2 * p + 1], p);
            productRe[rows[p]] += re * x.re(columns[p]) - im * x.im(columns[p]);
            productIm[rows[p]] += re * x.im(columns[p]) + im * x.re(columns[p]);
        }
    }

    private double scaled(double part, int p) {
        return part * rowScales[rows[p]] * columnScales[columns[p]];
    }

    @Override
    public double[] timesModuli(double[] v, boolean transposed) {
        if (moduli == null) {
            moduli = new double[columns.length];
            for (int p = 0; p < moduli.length; p++) {
                double re = scaled(values[parts * p], p);
                moduli[p] = parts == 1 ? Math.abs(re) : Math.hypot(re, scaled(values[2 * p + 1], p));
            }
        }
        int[] in = transposed ? rows : columns;
        int[] out = transposed ? columns : rows;
        double[] product = new double[v.length];
        for (int p = 0; p < moduli.length; p++) {
            product[out[p]] += moduli[p] * v[in[p]];
        }
        return product;
    }

    /** Returns the size of an unknown of A that suits the range of the factors, if that of G has size 1. */
    double unit(int column) {
        return columnScales[column] * load;
    }

    @Override
    public int rowExponent(int i) {
        return Math.getExponent(rowScales[i]);
    }

    @Override
    public int columnExponent(int j) {
        return Math.getExponent(columnScales[j]);
    }
}
