package dev.ladder.internal.symbolic;

import dev.ladder.internal.symbolic.matching.Magnitudes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Test patterns, and answers found by brute force on dense tables. */
public final class Patterns {
    public static Magnitudes magnitudes(Pattern pattern, double... sizes) {
        Magnitudes magnitudes = new Magnitudes(pattern, pattern.entryColumns());
        magnitudes.set(0, sizes.length, sizes);
        return magnitudes;
    }

    private Patterns() {}

    /** Drops repeated rows, and those out of range. */
    public static Pattern ofColumns(int order, IntFunction<IntStream> rowsOfColumn) {
        int[] pointers = new int[order + 1];
        IntStream.Builder indices = IntStream.builder();
        for (int column = 0; column < order; column++) {
            int[] rows = rowsOfColumn
                    .apply(column)
                    .filter(row -> row >= 0 && row < order)
                    .distinct()
                    .toArray();
            Arrays.stream(rows).forEach(indices);
            pointers[column + 1] = pointers[column] + rows.length;
        }
        return new Pattern(order, pointers, indices.build().toArray());
    }

    public static Pattern random(int order, int mostPerColumn, Random random) {
        return ofColumns(order, column -> random.ints(random.nextInt(mostPerColumn + 1), 0, order));
    }

    /** Has a perfect matching, hidden off the diagonal. */
    public static Pattern randomNonsingular(int order, int mostPerColumn, Random random) {
        int[] hidden = shuffled(order, random);
        return ofColumns(
                order,
                column -> IntStream.concat(
                        random.ints(random.nextInt(mostPerColumn + 1), 0, order), IntStream.of(hidden[column])));
    }

    public static Pattern grid(int width, int height, int depth) {
        int layer = width * height;
        return ofColumns(
                layer * depth,
                k -> IntStream.of(
                        k,
                        k % width > 0 ? k - 1 : k,
                        k % width < width - 1 ? k + 1 : k,
                        k % layer >= width ? k - width : k,
                        k % layer < layer - width ? k + width : k,
                        k - layer,
                        k + layer));
    }

    /** Tridiagonal, with a full first row and column. */
    public static Pattern arrow(int order) {
        return ofColumns(order, k -> k == 0 ? IntStream.range(0, order) : IntStream.of(0, k - 1, k, k + 1));
    }

    public static int[] shuffled(int length, Random random) {
        List<Integer> values =
                new ArrayList<>(IntStream.range(0, length).boxed().toList());
        Collections.shuffle(values, random);
        return values.stream().mapToInt(Integer::intValue).toArray();
    }

    public static boolean isPermutation(int[] order, int length) {
        return Arrays.equals(
                Arrays.stream(order).sorted().toArray(),
                IntStream.range(0, length).toArray());
    }

    public static boolean[][] table(Pattern pattern) {
        boolean[][] table = new boolean[pattern.order()][pattern.order()];
        for (int column = 0; column < pattern.order(); column++) {
            for (int p = pattern.pointers()[column]; p < pattern.pointers()[column + 1]; p++) {
                table[pattern.indices()[p]][column] = true;
            }
        }
        return table;
    }

    public static boolean[][] table(Pattern pattern, int[] rowOrder, int[] columnOrder) {
        boolean[][] original = table(pattern);
        boolean[][] table = new boolean[pattern.order()][pattern.order()];
        for (int i = 0; i < table.length; i++) {
            for (int j = 0; j < table.length; j++) {
                table[i][j] = original[rowOrder[i]][columnOrder[j]];
            }
        }
        return table;
    }

    /** Returns the pattern of L + U under a symmetric permutation, with a full diagonal. */
    public static boolean[][] filled(Pattern pattern, int[] order) {
        boolean[][] table = table(pattern, order, order);
        for (int k = 0; k < table.length; k++) {
            table[k][k] = true;
            for (int i = k + 1; i < table.length; i++) {
                for (int j = k + 1; table[i][k] && j < table.length; j++) {
                    table[i][j] |= table[k][j];
                }
            }
        }
        return table;
    }

    public static long count(boolean[][] table) {
        return Arrays.stream(table)
                .mapToLong(row ->
                        IntStream.range(0, row.length).filter(j -> row[j]).count())
                .sum();
    }
}
