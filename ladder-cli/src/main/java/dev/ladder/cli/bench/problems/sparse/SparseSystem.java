package dev.ladder.cli.bench.problems.sparse;

import dev.ladder.rocm.RfInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A matrix, the pattern of its factors with all their fill, and its permutations. For Cholesky the two are equal. */
record SparseSystem(RfInfo.Mode mode, PlainCsr a, PlainCsr t, int[] pivP, int[] pivQ) {
    /**
     * Returns a system with as nearly the given counts as its order allows. T is an envelope, which makes no fill
     * outside itself: each row of L and each column of U runs unbroken up to the diagonal. A is part of it.
     */
    static SparseSystem generate(RfInfo.Mode mode, int n, int nnzA, int nnzT) {
        Random random = new Random(0);
        boolean cholesky = mode == RfInfo.Mode.CHOLESKY;
        int[] pivQ = permutation(n, random);
        int[] pivP = cholesky ? pivQ : permutation(n, random);
        List<Place> places = envelope(n, cholesky ? 1 : 2, nnzT - (long) n, random);
        Collections.shuffle(places, random);
        List<TreeMap<Integer, Double>> a = PlainCsr.emptyRows(n);
        List<TreeMap<Integer, Double>> t = PlainCsr.emptyRows(n);
        for (int i = 0; i < n; i++) {
            a.get(pivP[i]).put(pivQ[i], n + random.nextDouble());
            t.get(i).put(i, 0.0);
        }
        long offDiagonal = (nnzA - (long) n) / (cholesky ? 2 : 1);
        for (Place place : places) {
            t.get(place.row).put(place.column, 0.0);
            if (offDiagonal-- > 0) {
                double value = random.nextDouble();
                a.get(pivP[place.row]).put(pivQ[place.column], value);
                if (cholesky) {
                    a.get(pivP[place.column]).put(pivQ[place.row], value);
                }
            }
        }
        return new SparseSystem(mode, PlainCsr.of(a), PlainCsr.of(t), pivP, pivQ);
    }

    private record Place(int row, int column) {}

    /** Lengthens lines at random. Line i of triangle 0 is a row of L, and of triangle 1 a column of U. */
    private static List<Place> envelope(int n, int triangles, long entries, Random random) {
        int[] lengths = new int[triangles * n];
        int[] open =
                IntStream.range(0, lengths.length).filter(line -> line % n > 0).toArray();
        int openLines = open.length;
        List<Place> places = new ArrayList<>();
        while (places.size() < entries && openLines > 0) {
            int pick = random.nextInt(openLines);
            int line = open[pick];
            lengths[line]++;
            int reach = line % n - lengths[line];
            places.add(line < n ? new Place(line, reach) : new Place(reach, line - n));
            if (reach == 0) {
                open[pick] = open[--openLines];
            }
        }
        return places;
    }

    private static int[] permutation(int n, Random random) {
        List<Integer> order = new ArrayList<>(IntStream.range(0, n).boxed().toList());
        Collections.shuffle(order, random);
        return order.stream().mapToInt(Integer::intValue).toArray();
    }
}
