package dev.ladder.internal.pivoting.band;

import dev.ladder.internal.pivoting.Scalars;

/** Gaussian elimination, with partial pivoting or with exchanges for zero pivots only. Its errors are ε |L| |U|. */
final class BandLu extends Triangularization {
    private final boolean partialPivoting;
    /** The row that was exchanged with row k, in step k. */
    private final int[] exchanges;

    BandLu(ScaledBand matrix, boolean partialPivoting) {
        super(matrix);
        this.partialPivoting = partialPivoting;
        this.exchanges = new int[shape.order];
    }

    @Override
    void reduce(double floor) {
        for (int k = 0; k < shape.order; k++) {
            exchange(k, partialPivoting || entries.isZero(at(k, k)) ? largestBelow(k) : k);
            mendPivot(k, floor);
            for (int i = k + 1; i < shape.end(k); i++) {
                int multiplier = at(i, k);
                if (!entries.isZero(multiplier)) {
                    entries.divide(multiplier, entries, at(k, k), false);
                    for (int j = k + 1; j < ends[k]; j++) {
                        entries.subtractProduct(at(i, j), entries, multiplier, false, entries, at(k, j));
                    }
                    ends[i] = Math.max(ends[i], ends[k]);
                }
            }
        }
    }

    private int largestBelow(int k) {
        int best = k;
        for (int i = k + 1; i < shape.end(k); i++) {
            best = entries.abs(at(i, k)) > entries.abs(at(best, k)) ? i : best;
        }
        return best;
    }

    private void exchange(int k, int row) {
        exchanges[k] = row;
        int end = ends[row];
        for (int j = k; row != k && j < Math.max(end, ends[k]); j++) {
            entries.swap(at(k, j), at(row, j));
        }
        ends[row] = ends[k];
        ends[k] = Math.max(end, k + 1);
    }

    @Override
    void applyStep(int k, Scalars x, int offset, boolean adjoint) {
        if (adjoint) {
            for (int i = k + 1; i < shape.end(k); i++) {
                x.subtractProduct(offset + k, entries, at(i, k), true, x, offset + i);
            }
            x.swap(offset + k, offset + exchanges[k]);
        } else {
            x.swap(offset + k, offset + exchanges[k]);
            for (int i = k + 1; i < shape.end(k); i++) {
                x.subtractProduct(offset + i, entries, at(i, k), false, x, offset + k);
            }
        }
    }

    @Override
    int signOfStep(int k) {
        return exchanges[k] == k ? 1 : -1;
    }

    @Override
    int lastCancelledColumn(int end) {
        double overHalfOfTheDigits = 1 / Math.sqrt(shape.type.epsilon());
        for (int k = end - 1; k >= 0; k--) {
            for (int i = k; i < shape.end(k); i++) {
                if (cancellation(i, k) > overHalfOfTheDigits) {
                    return k;
                }
            }
        }
        return -1;
    }

    /** Returns the size of what was subtracted from a pivot, or an entry below it, over the size of what was left. */
    private double cancellation(int i, int k) {
        double left = entries.abs(at(k, k)) * (i == k ? 1 : entries.abs(at(i, k)));
        double subtracted = 0;
        int row = i == k ? exchanges[k] : i == exchanges[k] ? k : i;
        for (int step = k - 1; step >= Math.max(k - 2 * shape.halfBandwidth, 0) && row < shape.end(step); step--) {
            subtracted += entries.abs(at(row, step)) * entries.abs(at(step, k));
            row = row == exchanges[step] ? step : row;
        }
        return left == 0 ? 0 : subtracted / left;
    }

    @Override
    double[] timesErrors(double[] v, boolean transposed) {
        double[] product = v.clone();
        if (transposed) {
            for (int k = 0; k < shape.order; k++) {
                swap(product, k, exchanges[k]);
                for (int i = k + 1; i < shape.end(k); i++) {
                    product[k] += entries.abs(at(i, k)) * product[i];
                }
            }
            for (int k = shape.order - 1; k >= 0; k--) {
                double size = EPSILON * product[k];
                product[k] = 0;
                for (int j = k; j < ends[k]; j++) {
                    product[j] += entries.abs(at(k, j)) * size;
                }
            }
        } else {
            for (int k = shape.order - 1; k >= 0; k--) {
                double sum = 0;
                for (int j = k; j < ends[k]; j++) {
                    sum += entries.abs(at(k, j)) * v[j];
                }
                product[k] = EPSILON * sum;
                for (int i = k + 1; i < shape.end(k); i++) {
                    product[i] += entries.abs(at(i, k)) * product[k];
                }
                swap(product, k, exchanges[k]);
            }
        }
        return product;
    }

    private static void swap(double[] v, int i, int j) {
        double held = v[i];
        v[i] = v[j];
        v[j] = held;
    }
}
