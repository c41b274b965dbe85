package consumer;

import dev.ladder.BackendUnavailableException;
import dev.ladder.Context;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.rotation.Rotations;
import dev.ladder.sparse.CsrFactors;
import dev.ladder.sparse.CsrMatrix;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseLu;
import java.util.Arrays;

/** With each family, solves a system whose solution is all ones, and fails if it is not. */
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
            requireOnes(SparseCholesky.factor(SparseMatrix.of(full(), new double[] {4, 1, 1, 4}))
                    .solve(filled(2, 5)));
            solveDense();
            solveWithGivenFactors(cpu);
            System.out.println("Solved on " + cpu);
        }
        try (Context gpu = Context.gpu()) {
            System.out.println("Found " + gpu);
        } catch (BackendUnavailableException e) {
            System.out.println(e.getMessage());
        }
    }

    private static SparsePattern full() {
        return SparsePattern.ofTriplets(2, 2, new int[] {0, 0, 1, 1}, new int[] {0, 1, 0, 1});
    }

    private static void solveDense() {
        double[] ones = filled(3, 1);
        requireOnes(Pentadiagonal.of(ones, ones, filled(3, 4), ones, ones).solve(filled(3, 6)));
        double[] blocks = {6, 1, 1, 6, 6, 1, 1, 6};
        requireOnes(BlockTridiagonal.of(2, filled(4, 1), blocks, filled(4, 1)).solve(filled(4, 9)));
        double[] y = filled(64, 4);
        Rotations.rotm(new double[64], y, new double[] {-1, 1, 0, 0, 0.25});
        requireOnes(y);
    }

    private static void solveWithGivenFactors(Context cpu) {
        Buffer<Int32> pointers = Buffer.wrap(new int[] {0, 2, 4});
        Buffer<Int32> columns = Buffer.wrap(new int[] {0, 1, 0, 1});
        Buffer<Int32> order = Buffer.wrap(new int[] {0, 1});
        double[] x = filled(2, 5);
        try (CsrFactors<Float64> factors =
                CsrFactors.lu(cpu, CsrMatrix.of(pointers, columns, Buffer.wrap(filled(4, 1))), order, order)) {
            factors.refactor(CsrMatrix.of(pointers, columns, Buffer.wrap(new double[] {4, 1, 1, 4})));
            factors.solveInPlace(Buffer.wrap(x).as(Layout.matrix(2, 1)));
        }
        requireOnes(x);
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
