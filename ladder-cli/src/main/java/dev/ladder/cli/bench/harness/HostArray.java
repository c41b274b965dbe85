package dev.ladder.cli.bench.harness;

import dev.ladder.cli.support.Failure;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;

/** A batch of matrices in doubles, with the plain arithmetic that references use. Positions count elements. */
public final class HostArray {
    private final Layout layout;
    private final int parts;
    private final double[] numbers;
    private final int first;
    private final int increment;
    private final int leadingDimension;
    private final int stride;

    public HostArray(ElementType<?> type, Layout layout) {
        if (layout.requiredLength() > Integer.MAX_VALUE / 2 / type.parts()) {
            throw Failure.badInput("an array of " + layout.requiredLength() + " elements is too large to generate");
        }
        this.layout = layout;
        this.parts = type.parts();
        this.numbers = new double[(int) layout.requiredLength() * parts];
        this.first = (int) layout.offset();
        this.increment = (int) layout.increment();
        this.leadingDimension = (int) layout.leadingDimension();
        this.stride = layout.batchAxes() == 0 ? 0 : (int) layout.batchStride(0);
    }

    Layout layout() {
        return layout;
    }

    double[] numbers() {
        return numbers;
    }

    public int at(int member, int row) {
        return first + member * stride + row * increment;
    }

    public int at(int member, int row, int column) {
        return at(member, row) + column * leadingDimension;
    }

    /** Gives every part of every element, padding included, a whole number from {@code low} to {@code high}. */
    public HostArray fill(Random random, int low, int high) {
        SplittableRandom fast = new SplittableRandom(random.nextLong());
        Arrays.setAll(numbers, _ -> fast.nextInt(low, high + 1));
        return this;
    }

    public double re(int position) {
        return numbers[position * parts];
    }

    public double im(int position) {
        return parts == 1 ? 0 : numbers[2 * position + 1];
    }

    public void set(int position, double re) {
        set(position, re, 0);
    }

    public void set(int position, double re, double im) {
        numbers[position * parts] = re;
        if (parts == 2) {
            numbers[2 * position + 1] = im;
        }
    }

    /** Sets this[position] -= a[i] b[j]. */
    public void subtractProduct(int position, HostArray a, int i, HostArray b, int j) {
        if (parts == 1) {
            numbers[position] -= a.numbers[i] * b.numbers[j];
        } else {
            set(
                    position,
                    re(position) - (a.re(i) * b.re(j) - a.im(i) * b.im(j)),
                    im(position) - (a.re(i) * b.im(j) + a.im(i) * b.re(j)));
        }
    }

    /** Sets this[position] /= a[i]. */
    public void divide(int position, HostArray a, int i) {
        if (parts == 1) {
            numbers[position] /= a.numbers[i];
        } else {
            double square = a.re(i) * a.re(i) + a.im(i) * a.im(i);
            set(
                    position,
                    (re(position) * a.re(i) + im(position) * a.im(i)) / square,
                    (im(position) * a.re(i) - re(position) * a.im(i)) / square);
        }
    }

    /** Returns |got - this| / |this| for a member in the Frobenius norm: absolute if it is 0, and NaN on a NaN. */
    double relativeError(double[] got, int member) {
        double difference = 0;
        double size = 0;
        for (int column = 0; column < layout.columns(); column++) {
            for (int row = 0; row < layout.rows(); row++) {
                int start = at(member, row, column) * parts;
                for (int k = start; k < start + parts; k++) {
                    difference += (got[k] - numbers[k]) * (got[k] - numbers[k]);
                    size += numbers[k] * numbers[k];
                }
            }
        }
        return Math.sqrt(size == 0 ? difference : difference / size);
    }
}
