package dev.ladder.internal.pivoting.sparse.search;

import dev.ladder.data.ElementType;
import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Powers of two that even out a matrix's rows. They round nothing, and matter only to the choice of pivots. */
public final class RowScales {
    private RowScales() {}

    public static double[] ones(int order) {
        double[] scales = new double[order];
        Arrays.fill(scales, 1);
        return scales;
    }

    /** Returns the scales that bring each row's largest magnitude near 1, after weighting the columns if asked. */
    static double[] of(ElementType<?> type, Pattern pattern, double[] magnitudes, short @Nullable [] columnExponents) {
        int[] rows = pattern.indices();
        int[] largest = new int[pattern.order()];
        Arrays.fill(largest, Integer.MIN_VALUE);
        int[] smallest = new int[largest.length];
        for (int column = 0; column < largest.length; column++) {
            int weight = columnExponents == null ? 0 : columnExponents[column];
            for (int p = pattern.pointers()[column], end = pattern.pointers()[column + 1]; p < end; p++) {
                if (magnitudes[p] > 0) {
                    int exponent = Math.getExponent(magnitudes[p]);
                    largest[rows[p]] = Math.max(largest[rows[p]], exponent + weight);
                    smallest[rows[p]] = Math.min(smallest[rows[p]], exponent);
                }
            }
        }
        int limit = type.isSinglePrecision() ? -Float.MIN_EXPONENT : -Double.MIN_EXPONENT;
        double[] scales = new double[largest.length];
        for (int row = 0; row < scales.length; row++) {
            // No entry is scaled down into underflow.
            int least = Math.min(0, -limit - smallest[row]);
            int exponent = largest[row] == Integer.MIN_VALUE ? 0 : Math.clamp(-largest[row], least, limit);
            scales[row] = Math.scalb(1.0, exponent);
        }
        return scales;
    }
}
