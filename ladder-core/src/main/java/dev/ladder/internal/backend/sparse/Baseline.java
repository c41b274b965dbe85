package dev.ladder.internal.backend.sparse;

import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;

/**
 * What sparse factors looked like when their matrix was last found regular. A refactorization that still looks so is
 * trusted; one that has <em>drifted</em> must pass the {@link Probe}. The arrays go by pivot.
 *
 * <p>On the way to a singular matrix the determinant cancels: in one pivot, or a little in each of a chain. With p the
 * size of a pivot and g that of the entry of G in its place, its <em>share</em> p / (g + p) shows that, whatever the
 * scales of rows and columns. If a share has changed by the factor q, the pivot's drift is |q - 1| / √q, which bounds
 * |ln q|. Factors have drifted if the drifts, each less {@code slack} where it is larger, sum to more than {@code budget}.
 * They have also drifted if a pivot has grown or shrunk {@code band} times, since the row scales may then be stale.
 *
 * <p>A pivot that has moved, and far exceeds its entry, was made by dividing by weak ones. Such factors are <em>rough</em>:
 * they lose digits that the matrix does not, and in uneven units no residual need show it. So their solutions always take
 * a correction, which makes them stable entry by entry (Skeel, Math. Comp. 35, 1980).
 *
 * @param columns the column of A
 * @param slots the slot of A in the pivot's place, or any slot if that is fill
 * @param scales the row scale, or 0 if the place is fill
 * @param inverses 1 / p
 * @param rough whether these factors are so already
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Baseline(
        int[] columns,
        int[] slots,
        double[] scales,
        double[] inverses,
        double[] shares,
        double slack,
        double budget,
        double band,
        Probe probe,
        boolean rough) {
    /** A pivot far exceeds its entry from this ratio on. */
    public static final double ROUGH_RATIO = 16;

    private static final double NEAR = 0.2;

    /** Returns the relative change from which a pivot has moved. */
    public double near() {
        return Math.min(NEAR, 1 - 1 / band);
    }

    /** Returns this baseline as that of rough factors. */
    public Baseline asRough() {
        return new Baseline(columns, slots, scales, inverses, shares, slack, budget, band, probe, true);
    }

    /** Returns whether any pivot far exceeds its entry. */
    public boolean hasGrownPivots() {
        int k = 0;
        while (k < shares.length && shares[k] <= ROUGH_RATIO / (ROUGH_RATIO + 1)) {
            k++;
        }
        return k < shares.length;
    }

    /** Returns a copy for the same pivots, taken in this order of their columns. */
    public Baseline inOrder(int[] columnOrder) {
        int[] from = Permutations.select(Permutations.inverse(columns), columnOrder);
        return new Baseline(
                columnOrder,
                Permutations.select(slots, from),
                select(scales, from),
                select(inverses, from),
                select(shares, from),
                slack,
                budget,
                band,
                probe,
                rough);
    }

    private static double[] select(double[] values, int[] indices) {
        return Arrays.stream(indices).mapToDouble(index -> values[index]).toArray();
    }
}
