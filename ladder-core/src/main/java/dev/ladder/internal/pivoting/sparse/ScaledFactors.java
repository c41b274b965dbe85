package dev.ladder.internal.pivoting.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.sparse.ComplexVector;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.cpu.sparse.NumericFactors;
import dev.ladder.internal.pivoting.Inverse;
import dev.ladder.internal.pivoting.Scalars;
import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;

/**
 * A factored matrix of order 1 or more as G = R A C, in the caller's numbering, with powers of two that make its entries
 * about 1. For LU, R is the factors' own row scales and C evens out the columns. Cholesky's factors have no scales, and R
 * = C gives a diagonal of about 1. Not thread-safe.
 */
final class ScaledFactors implements Inverse {
    final ElementType<?> type;

    private final NumericFactors factors;
    private final boolean hermitian;
    private final Pattern pattern;
    private final ComplexVector values;
    private final ComplexVector work;
    private final double[] rowScales;
    private final double[] columnScales;

    /** The size of a right-hand side for the factors that leaves the solution as much room above as below. */
    private final double load;

    ScaledFactors(FactoredMatrix matrix) {
        type = matrix.values().type();
        factors = matrix.factors();
        hermitian = matrix.values().entries().isHermitian();
        pattern = matrix.values().entries().pattern();
        values = matrix.values().numbers();
        work = ComplexVector.zeros(type, pattern.order());
        rowScales = new double[pattern.order()];
        columnScales = hermitian ? rowScales : new double[rowScales.length];
        if (hermitian) {
            int[] diagonal = matrix.values().entries().diagonal();
            Arrays.setAll(rowScales, i -> inversePower(Math.sqrt(values.re(diagonal[i]))));
            load = 1;
            return;
        }
        for (int k = 0; k < rowScales.length; k++) {
            rowScales[factors.rowOrder()[k]] = matrix.scales()[k];
        }
        double largestScale = 0;
        for (int j = 0; j < rowScales.length; j++) {
            double largest = 0;
            for (int p = pattern.pointers()[j], end = pattern.pointers()[j + 1]; p < end; p++) {
                double part = Math.max(Math.abs(values.re(p)), Math.abs(values.im(p)));
                largest = Math.max(largest, part * rowScales[pattern.indices()[p]]);
            }
            columnScales[j] = inversePower(largest);
            largestScale = Math.max(largestScale, columnScales[j]);
        }
        load = inversePower(Math.sqrt(largestScale));
    }

    private static double inversePower(double size) {
        return Math.scalb(1.0, -Math.clamp(Math.getExponent(size), Double.MIN_EXPONENT, -Double.MIN_EXPONENT));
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
        double sign = transposed ? -1 : 1;
        int[] in = transposed ? factors.columnOrder() : factors.rowOrder();
        int[] out = transposed ? factors.rowOrder() : factors.columnOrder();
        double unit = inversePower(x.largest());
        for (int k = 0; k < in.length; k++) {
            double scale = hermitian || transposed ? 1 / (columnScales[in[k]] * load) : load;
            work.set(k, x.re(in[k]) * unit * scale, x.im(in[k]) * unit * scale * sign);
        }
        factors.solve(work.memory(), 1, transposed);
        for (int k = 0; k < out.length; k++) {
            double scale = transposed ? load : 1 / (columnScales[out[k]] * load);
            x.set(out[k], work.re(k) * scale / unit, work.im(k) * scale / unit * sign);
        }
    }

    /** Returns G x. */
    Scalars times(Scalars x) {
        Scalars product = new Scalars(order(), isComplex());
        for (int j = 0; j < rowScales.length; j++) {
            for (int p = pattern.pointers()[j], end = pattern.pointers()[j + 1]; p < end; p++) {
                int i = pattern.indices()[p];
                double re = values.re(p) * rowScales[i] * columnScales[j];
                double im = values.im(p) * rowScales[i] * columnScales[j];
                product.set(
                        i,
                        product.re(i) + (re * x.re(j) - im * x.im(j)),
                        product.im(i) + (re * x.im(j) + im * x.re(j)));
            }
        }
        return product;
    }

    @Override
    public double[] timesModuli(double[] v, boolean transposed) {
        double[] product = new double[v.length];
        for (int j = 0; j < v.length; j++) {
            for (int p = pattern.pointers()[j], end = pattern.pointers()[j + 1]; p < end; p++) {
                int i = pattern.indices()[p];
                double re = values.re(p) * rowScales[i] * columnScales[j];
                double im = values.im(p) * rowScales[i] * columnScales[j];
                product[transposed ? j : i] += (im == 0 ? Math.abs(re) : Math.hypot(re, im)) * v[transposed ? i : j];
            }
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
