package dev.ladder.cuda.schedule;

import dev.ladder.internal.symbolic.Permutations;
import dev.ladder.internal.symbolic.fill.FactorPattern;
import java.util.Arrays;

/**
 * Orders a refactorization. Each entry is one dot product, as in Doolittle's method: U(i, j) = G(i, j) - sum over k of
 * L(i, k) U(k, j), and L(i, j) likewise, divided by U(j, j). The values are the factors, followed by the matrix.
 */
public final class EliminationSchedule {
    /** The source of an entry that is pure fill. */
    public static final int FILL = Tasks.NONE;

    private static final int FEW_LU_PRODUCTS_PER_ENTRY = 24;
    private static final int FEW_CHOLESKY_PRODUCTS_PER_ENTRY = 28;
    private static final int MOST_PRODUCTS_PER_ENTRY = 32;
    private static final int MOST_PRODUCTS = 1 << 25;

    public final FactorPattern pattern;
    /** For each position, the entry of the matrix with which it starts. */
    public final int[] sources;
    /** For each row, the power of two that multiplies those entries. */
    public final double[] scales;

    public final int matrixEntries;

    final long products;

    public EliminationSchedule(FactorPattern pattern, int[] sources, double[] scales, int matrixEntries) {
        this.pattern = pattern;
        this.sources = sources;
        this.scales = scales;
        this.matrixEntries = matrixEntries;
        this.products = pattern.products();
    }

    /** Returns whether a list of all products is small enough to keep. */
    public boolean isWorthListing() {
        return products <= Math.min((long) MOST_PRODUCTS_PER_ENTRY * pattern.entries(), MOST_PRODUCTS);
    }

    /** Returns whether there are so few products that a batch is faster with their list than with {@link Fronts}. */
    boolean isBestListed() {
        long few = pattern.cholesky ? FEW_CHOLESKY_PRODUCTS_PER_ENTRY : FEW_LU_PRODUCTS_PER_ENTRY;
        return isWorthListing() && products <= few * pattern.entries();
    }

    /** Lists all products. */
    public WarpSchedule schedule() {
        int entries = pattern.entries();
        Tasks tasks = new Tasks(entries, entries + products, entries + matrixEntries, true);
        int conjugation = pattern.cholesky ? Tasks.CONJUGATE : 0;
        int[] products = new int[pattern.order];
        int[] nextTerms = new int[pattern.order];
        Arrays.fill(nextTerms, Tasks.NONE);
        for (int i = 0; i < pattern.order; i++) {
            int rowEnd = pattern.rowEnd(i);
            for (int p = pattern.pointers[i]; p < rowEnd; p++) {
                products[pattern.columns[p]] = 0;
            }
            pattern.forEachProduct(i, (lower, upper, column) -> products[column]++);
            for (int p = pattern.pointers[i]; p < rowEnd; p++) {
                int j = pattern.columns[p];
                nextTerms[j] = tasks.add(p, divisor(i, j), products[j]);
                if (sources[p] != FILL) {
                    tasks.append(Tasks.adding(scales[i]), entries + sources[p]);
                }
            }
            pattern.forEachProduct(i, (lower, upper, column) -> {
                if (nextTerms[column] != Tasks.NONE) {
                    tasks.set(nextTerms[column]++, upper | conjugation, lower);
                }
            });
            for (int p = pattern.pointers[i]; p < rowEnd; p++) {
                nextTerms[pattern.columns[p]] = Tasks.NONE;
            }
        }
        return WarpSchedule.of(tasks);
    }

    private int divisor(int row, int column) {
        if (column < row) {
            return Tasks.divisor(pattern, column);
        }
        return pattern.cholesky ? Tasks.ROOT : Tasks.NONE;
    }

    /** Returns the rows so that each follows those it needs, and rows that need none of each other lie together. */
    public int[] rowsByLevel() {
        int[] levels = new int[pattern.order];
        for (int i = 0; i < pattern.order; i++) {
            for (int p = pattern.pointers[i]; p < pattern.lowerEnds[i]; p++) {
                levels[i] = Math.max(levels[i], levels[pattern.columns[p]] + 1);
            }
        }
        return Permutations.sortedByKey(Permutations.identity(pattern.order), levels, pattern.order);
    }
}
