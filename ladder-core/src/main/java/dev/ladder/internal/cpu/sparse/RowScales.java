package dev.ladder.internal.cpu.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Powers of two that even out a matrix's rows. They round nothing, and matter only to the choice of pivots. */
final class RowScales {
    private RowScales() {}

    static double[] ones(int order) {
        double[] scales = new double[order];
        Arrays.fill(scales, 1);
        return scales;
    }

    /** Returns the scales that bring each row's largest magnitude near 1, after weighting the columns if asked. */
    static double[] of(ElementType<?> type, Pattern pattern, double[] magnitudes, double @Nullable [] columnWeights) {
        int[] rows = pattern.indices();
        int[] largest = new int[pattern.order()];
        Arrays.fill(largest, Integer.MIN_VALUE);
        for (int column = 0; column < largest.length; column++) {
            int weight = columnWeights == null ? 0 : Math.getExponent(columnWeights[column]);
            for (int p = pattern.pointers()[column], end = pattern.pointers()[column + 1]; p < end; p++) {
                if (magnitudes[p] > 0) {
                    largest[rows[p]] = Math.max(largest[rows[p]], Math.getExponent(magnitudes[p]) + weight);
                }
            }
        }
        int limit = type.isSinglePrecision() ? -Float.MIN_EXPONENT : -Double.MIN_EXPONENT;
        double[] scales = new double[largest.length];
        for (int row = 0; row < scales.length; row++) {
            scales[row] =
                    largest[row] == Integer.MIN_VALUE ? 1 : Math.scalb(1.0, Math.clamp(-largest[row], -limit, limit));
        }
        return scales;
    }

    static double[] inOrder(double[] scales, int[] rowOrder) {
        double[] ordered = new double[rowOrder.length];
        for (int k = 0; k < ordered.length; k++) {
            ordered[k] = scales[rowOrder[k]];
        }
        return ordered;
    }
}
