package consumer;

import dev.ladder.BackendUnavailableException;
import dev.ladder.Context;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseLu;
import java.util.Arrays;

/** Solves systems whose solutions are all ones, and fails if they are not. */
public final class Main {
    public static void main(String[] arguments) {
        int count = 4096;
        double[] x = filled(2 * count, 5);
        try (Context cpu = Context.cpu()) {
            Buffer<Float64> ones = Buffer.wrap(filled(x.length, 1));
            Tridiagonal.batch(cpu, Layout.interleaved(2, count), ones, Buffer.wrap(filled(x.length, 4)), ones)
                    .solveInPlace(x);
            requireOnes(x);
            SparsePattern pattern = SparsePattern.ofTriplets(2, 2, new int[] {0, 1, 1}, new int[] {1, 0, 1});
            requireOnes(SparseLu.factor(SparseMatrix.of(pattern, new double[] {2, 3, 1}))
                    .solve(new double[] {2, 4}));
            System.out.println("Solved on " + cpu);
        }
        try (Context gpu = Context.gpu()) {
            System.out.println("Found " + gpu);
        } catch (BackendUnavailableException e) {
            System.out.println(e.getMessage());
        }
    }

    private static double[] filled(int length, double value) {
        double[] array = new double[length];
        Arrays.fill(array, value);
        return array;
    }

    private static void requireOnes(double[] x) {
        if (!Arrays.stream(x).allMatch(value -> Math.abs(value - 1) < 1e-14)) {
            throw new AssertionError(Arrays.toString(x));
        }
    }
}
