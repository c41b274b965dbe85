package dev.ladder.contract.context;

import dev.ladder.Context;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.rotation.Rotations;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseLu;
import java.util.Arrays;

/** A program that solves once with each family, for x = 1. It has no lambda or concatenation of its own to link. */
final class FirstSolves {
    private static final int ORDER = 64;

    private FirstSolves() {}

    public static void main(String[] arguments) {
        double[] ones = filled(ORDER, 1);
        double[] diagonal = filled(ORDER, 6);
        requireOnes(Tridiagonal.of(ones, diagonal, ones).solve(rowSums(1)));
        System.out.println("tridiagonal");
        requireOnes(Pentadiagonal.of(ones, ones, diagonal, ones, ones).solve(rowSums(2)));
        System.out.println("pentadiagonal");
        try (Context context = Context.cpu(1)) {
            double[] x = filled(ORDER, 7);
            Buffer<Float64> beside = Buffer.wrap(ones);
            Tridiagonal.batch(context, Layout.interleaved(2, ORDER / 2), beside, Buffer.wrap(diagonal), beside)
                    .solveInPlace(x);
            requireOnes(x);
        }
        System.out.println("batch");
        double[] blocks = {6, 1, 1, 6, 6, 1, 1, 6};
        requireOnes(BlockTridiagonal.of(2, filled(4, 1), blocks, filled(4, 1)).solve(filled(4, 9)));
        System.out.println("block");
        Rotations.rotm(filled(ORDER, 0), diagonal, new double[] {-1, 1, 0, 0, 1.0 / 6});
        requireOnes(diagonal);
        System.out.println("rotation");
        SparseMatrix<Float64> matrix = sparseTridiagonal();
        requireOnes(SparseLu.factor(matrix).solve(rowSums(1)));
        System.out.println("LU");
        requireOnes(SparseCholesky.factor(matrix).solve(rowSums(1)));
        System.out.println("Cholesky");
    }

    private static SparseMatrix<Float64> sparseTridiagonal() {
        int[] rows = new int[3 * ORDER - 2];
        int[] columns = new int[rows.length];
        double[] values = new double[rows.length];
        for (int k = 0; k < rows.length; k++) {
            rows[k] = (k + 1) / 3;
            columns[k] = rows[k] + (k + 1) % 3 - 1;
            values[k] = rows[k] == columns[k] ? 6 : 1;
        }
        return SparseMatrix.of(SparsePattern.ofTriplets(ORDER, ORDER, rows, columns), values);
    }

    private static double[] rowSums(int halfBandwidth) {
        double[] sums = new double[ORDER];
        for (int i = 0; i < ORDER; i++) {
            sums[i] = 6 + Math.min(i, halfBandwidth) + Math.min(ORDER - 1 - i, halfBandwidth);
        }
        return sums;
    }

    private static double[] filled(int length, double value) {
        double[] array = new double[length];
        Arrays.fill(array, value);
        return array;
    }

    private static void requireOnes(double[] x) {
        for (double value : x) {
            if (!(Math.abs(value - 1) < 1e-14)) {
                throw new AssertionError(Arrays.toString(x));
            }
        }
    }
}
