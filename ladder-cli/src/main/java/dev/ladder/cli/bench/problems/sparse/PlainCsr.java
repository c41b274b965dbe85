package dev.ladder.cli.bench.problems.sparse;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** A square matrix in compressed rows, on the host. */
record PlainCsr(int[] ptr, int[] ind, double[] val) {
    /** Returns n rows without entries, each a map from column to value. */
    static List<TreeMap<Integer, Double>> emptyRows(int n) {
        return Stream.generate(TreeMap<Integer, Double>::new).limit(n).toList();
    }

    static PlainCsr of(List<TreeMap<Integer, Double>> rows) {
        int[] ptr = new int[rows.size() + 1];
        for (int i = 0; i < rows.size(); i++) {
            ptr[i + 1] = ptr[i] + rows.get(i).size();
        }
        return new PlainCsr(
                ptr,
                rows.stream()
                        .flatMap(row -> row.keySet().stream())
                        .mapToInt(Integer::intValue)
                        .toArray(),
                rows.stream()
                        .flatMap(row -> row.values().stream())
                        .mapToDouble(Double::doubleValue)
                        .toArray());
    }

    /** Adds random entries, in places that {@code allowed} accepts, until there are {@code entries}. They must fit. */
    static PlainCsr fill(
            List<TreeMap<Integer, Double>> rows, int entries, BiPredicate<Integer, Integer> allowed, Random random) {
        int present = rows.stream().mapToInt(Map::size).sum();
        while (present < entries) {
            int row = random.nextInt(rows.size());
            int column = random.nextInt(rows.size());
            if (allowed.test(row, column) && rows.get(row).putIfAbsent(column, 1.0 + random.nextInt(10)) == null) {
                present++;
            }
        }
        return of(rows);
    }

    /** Returns {@code entries}, lowered to what a triangle of order n holds. */
    static int withinTriangle(int entries, int n) {
        return n <= 0 ? entries : (int) Math.min(entries, n * (n + 1L) / 2);
    }

    int order() {
        return ptr.length - 1;
    }

    int entries() {
        return ind.length;
    }
}
