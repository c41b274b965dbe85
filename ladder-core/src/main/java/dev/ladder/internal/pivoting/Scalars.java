package dev.ladder.internal.pivoting;

import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** An array of real or complex doubles, with the arithmetic of the careful methods, which serve all scalar types. */
public final class Scalars {
    /** The exponent of zero: below that of any number, however it is scaled. */
    public static final int NO_EXPONENT = Integer.MIN_VALUE / 4;

    private final double[] re;
    /** Empty for real numbers. */
    private final double[] im;

    private final boolean complex;

    /** Makes zeros. */
    public Scalars(long length, boolean complex) {
        if (length > Memory.MAX_ARRAY_LENGTH) {
            throw new OutOfMemoryError("a work array of " + length + " numbers is more than Java allows");
        }
        this.re = new double[(int) length];
        this.im = new double[complex ? (int) length : 0];
        this.complex = complex;
    }

    public int length() {
        return re.length;
    }

    public boolean isComplex() {
        return complex;
    }

    /** Returns the array of real parts itself. */
    public double[] reals() {
        return re;
    }

    /** Returns that of imaginary parts, which is empty for real numbers. */
    public double[] imaginaries() {
        return im;
    }

    public double re(int i) {
        return re[i];
    }

    public double im(int i) {
        return complex ? im[i] : 0;
    }

    /** Real numbers drop the imaginary part. */
    public void set(int i, double real, double imaginary) {
        re[i] = real;
        if (complex) {
            im[i] = imaginary;
        }
    }

    public double abs(int i) {
        if (!complex) {
            return Math.abs(re[i]);
        }
        double square = re[i] * re[i] + im[i] * im[i];
        return square > 0x1p-900 && square < 0x1p900 ? Math.sqrt(square) : Math.hypot(re[i], im[i]);
    }

    public boolean isZero(int i) {
        return re[i] == 0 && im(i) == 0;
    }

    public boolean isFinite() {
        for (int i = 0; i < re.length; i++) {
            if (!Double.isFinite(re[i]) || !Double.isFinite(im(i))) {
                return false;
            }
        }
        return true;
    }

    /** Returns the largest modulus, or NaN if there is one. */
    public double largest() {
        long largest = 0;
        for (int from = 0; from < re.length; from = Pattern.runEnd(from, re.length)) {
            largest = Math.max(largest, largestBits(from, Pattern.runEnd(from, re.length)));
        }
        return Double.longBitsToDouble(largest);
    }

    /** The bits of moduli are in their order, with NaN last, and integers compare faster. */
    private long largestBits(int from, int to) {
        long largest = 0;
        for (int i = from; i < to; i++) {
            largest = Math.max(largest, Double.doubleToRawLongBits(abs(i)) & Long.MAX_VALUE);
        }
        return largest;
    }

    public double[] moduli() {
        double[] moduli = new double[re.length];
        for (int i = 0; i < re.length; i++) {
            moduli[i] = abs(i);
        }
        return moduli;
    }

    /** Returns the binary exponent of the larger part, of a subnormal number too. */
    public int exponent(int i) {
        double size = Math.max(Math.abs(re[i]), Math.abs(im(i)));
        if (size >= Double.MIN_NORMAL) {
            return Math.getExponent(size);
        }
        return size == 0 ? NO_EXPONENT : Math.getExponent(size * 0x1p64) - 64;
    }

    public Scalars copy() {
        Scalars copy = new Scalars(re.length, complex);
        System.arraycopy(re, 0, copy.re, 0, re.length);
        System.arraycopy(im, 0, copy.im, 0, im.length);
        return copy;
    }

    public void fill(double value) {
        Arrays.fill(re, value);
        Arrays.fill(im, Double.isNaN(value) ? value : 0);
    }

    /** Sets entry i to entry j of the source times 2^exponent. */
    public void setScaled(int i, Scalars source, int j, int exponent) {
        set(i, Math.scalb(source.re[j], exponent), complex ? Math.scalb(source.im[j], exponent) : 0);
    }

    /** Multiplies entry i by 2^(exponents(i) - e), where the result e brings the largest entry to about 2^target. */
    public int rescale(IntUnaryOperator exponents, int target) {
        int largest = NO_EXPONENT;
        for (int i = 0; i < re.length; i++) {
            largest = Math.max(largest, exponent(i) + exponents.applyAsInt(i));
        }
        int removed = largest < NO_EXPONENT / 2 ? 0 : largest - target;
        for (int i = 0; i < re.length; i++) {
            setScaled(i, this, i, exponents.applyAsInt(i) - removed);
        }
        return removed;
    }

    /** Divides by the power of two that brings the largest entry to about 1, and returns its exponent. */
    public int normalize() {
        int exponent = Math.getExponent(largest());
        if (exponent < Double.MIN_EXPONENT || exponent >= Double.MAX_EXPONENT) {
            return rescale(_ -> 0, 0);
        }
        double scale = Math.scalb(1.0, -exponent);
        for (double[] part : new double[][] {re, im}) {
            for (int i = 0; i < part.length; i++) {
                part[i] *= scale;
            }
        }
        return exponent;
    }

    /** Gives entry i a modulus, and keeps its phase. */
    public void resize(int i, double modulus) {
        double size = abs(i);
        set(i, size == 0 ? modulus : re[i] / size * modulus, size == 0 ? 0 : im(i) / size * modulus);
    }

    public void swap(int i, int j) {
        double real = re[i];
        double imaginary = im(i);
        set(i, re[j], im(j));
        set(j, real, imaginary);
    }

    /** Subtracts from entry i the product of a(j), conjugated if need be, and b(k). */
    public void subtractProduct(int i, Scalars a, int j, boolean conjugate, Scalars b, int k) {
        double real = Math.fma(-a.re[j], b.re[k], re[i]);
        if (complex) {
            double imaginary = conjugate ? -a.im[j] : a.im[j];
            real = Math.fma(imaginary, b.im[k], real);
            im[i] = Math.fma(-imaginary, b.re[k], Math.fma(-a.re[j], b.im[k], im[i]));
        }
        re[i] = real;
    }

    /** Divides entry i by a(j), conjugated if need be, without squaring it (Smith, Comm. ACM 5, 1962). */
    public void divide(int i, Scalars a, int j, boolean conjugate) {
        if (!complex) {
            re[i] /= a.re[j];
            return;
        }
        double c = a.re[j];
        double d = conjugate ? -a.im[j] : a.im[j];
        if (Math.abs(c) >= Math.abs(d)) {
            double ratio = d / c;
            double size = c + d * ratio;
            set(i, (re[i] + im[i] * ratio) / size, (im[i] - re[i] * ratio) / size);
        } else {
            double ratio = c / d;
            double size = d + c * ratio;
            set(i, (re[i] * ratio + im[i]) / size, (im[i] * ratio - re[i]) / size);
        }
    }

    /** Multiplies entries i and j by the rotation [c s; -conj(s) c]. */
    public void rotate(int i, int j, double c, double sineRe, double sineIm) {
        double xRe = re[i];
        double xIm = im(i);
        double yRe = re[j];
        double yIm = im(j);
        set(i, c * xRe + (sineRe * yRe - sineIm * yIm), c * xIm + (sineRe * yIm + sineIm * yRe));
        set(j, c * yRe - (sineRe * xRe + sineIm * xIm), c * yIm - (sineRe * xIm - sineIm * xRe));
    }
}
