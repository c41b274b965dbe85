package dev.ladder.internal.cpu.product;

import dev.ladder.data.Operand;
import dev.ladder.internal.backend.ProductKernels;
import dev.ladder.internal.backend.ProductKernels.Strand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scaled calls of {@link ProductKernels}, in scalar code: on the CPU, only lines that {@link RangeCheck} finds need them. */
final class ScaledProducts {
    private ScaledProducts() {}

    static <T> void scaleRows(List<Strand<T>> strands, int below, Operand<T> scaled) {
        int diagonals = scaled.layout().columns() - 1;
        int leastExponent = scaled.type().isSinglePrecision() ? Float.MIN_EXPONENT : Double.MIN_EXPONENT;
        LineView[] targets = new LineView[diagonals + 1];
        for (int member = 0; member < scaled.count(); member++) {
            LineView[] entries = LineView.of(strands, member);
            for (int column = 0; column < targets.length; column++) {
                targets[column] = LineView.of(scaled, member, column);
            }
            for (int row = 0; row < scaled.layout().rows(); row++) {
                int exponent = rowExponent(strands, entries, row, leastExponent);
                for (int column = 0; column < targets.length; column++) {
                    targets[column].set(row, column == diagonals ? exponent : 0, 0);
                }
                for (int s = 0; s < entries.length; s++) {
                    Strand<T> strand = strands.get(s);
                    if (strand.reaches(row)) {
                        int k = row - strand.row();
                        double im = strand.conjugate() ? -entries[s].im(k) : entries[s].im(k);
                        targets[below + strand.offset()].set(
                                row, Math.scalb(entries[s].re(k), exponent), Math.scalb(im, exponent));
                    }
                }
            }
        }
    }

    private static <T> int rowExponent(List<Strand<T>> strands, LineView[] entries, int row, int leastExponent) {
        double largest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int s = 0; s < entries.length; s++) {
            Strand<T> strand = strands.get(s);
            double size = strand.reaches(row) ? entries[s].size(row - strand.row()) : 0;
            if (isOrdinary(size)) {
                largest = Math.max(largest, size);
                least = Math.min(least, size);
            }
        }
        return largest == 0 ? 0 : Math.max(-2 - exponent(largest), Math.min(leastExponent - exponent(least), 0));
    }

    static <T> void multiply(
            List<Strand<T>> strands, Operand<T> x, @Nullable Operand<T> addend, Operand<T> exponents, Operand<T> y) {
        boolean single = y.type().isSinglePrecision();
        for (int member = 0; member < y.count(); member++) {
            LineView[] entries = LineView.of(strands, member);
            LineView scales = LineView.of(exponents, member, 0);
            for (int column = 0; column < y.layout().columns(); column++) {
                LineView addends = addend == null ? null : LineView.of(addend, member, column);
                LineView unknowns = LineView.of(x, member, column);
                LineView sums = LineView.of(y, member, column);
                for (int row = 0; row < y.layout().rows(); row++) {
                    int exponent = (int) scales.re(row);
                    sums.set(
                            row,
                            addends == null ? 0 : Math.scalb(addends.re(row), exponent),
                            addends == null ? 0 : Math.scalb(addends.im(row), exponent));
                    for (int s = 0; s < entries.length; s++) {
                        if (strands.get(s).reaches(row)) {
                            addProduct(strands.get(s), entries[s], unknowns, sums, row, exponent, single);
                        }
                    }
                }
            }
        }
    }

    /** The entry gives its own power of two to the unknown, which then leaves the range only if the product does. */
    private static void addProduct(
            Strand<?> strand, LineView entries, LineView x, LineView y, int row, int exponent, boolean single) {
        int k = row - strand.row();
        boolean ordinary = isOrdinary(entries.size(k));
        int own = ordinary ? exponent(entries.size(k)) : 0;
        double ar = Math.scalb(entries.re(k), -own);
        double ai = Math.scalb(strand.conjugate() ? -entries.im(k) : entries.im(k), -own);
        double xr = Math.scalb(x.re(strand.column() + k), ordinary ? own + exponent : 0);
        double xi = Math.scalb(x.im(strand.column() + k), ordinary ? own + exponent : 0);
        y.set(
                row,
                fma(-ai, xi, fma(ar, xr, y.re(row), single), single),
                fma(ai, xr, fma(ar, xi, y.im(row), single), single));
    }

    private static double fma(double a, double b, double c, boolean single) {
        return single ? Math.fma((float) a, (float) b, (float) c) : Math.fma(a, b, c);
    }

    private static boolean isOrdinary(double size) {
        return size > 0 && size < Double.POSITIVE_INFINITY;
    }

    /** Returns the exponent of the leading bit, of a subnormal number too. */
    private static int exponent(double size) {
        return size < Double.MIN_NORMAL ? Math.getExponent(size * 0x1p64) - 64 : Math.getExponent(size);
    }
}
