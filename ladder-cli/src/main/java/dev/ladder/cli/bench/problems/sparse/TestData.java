package dev.ladder.cli.bench.problems.sparse;

import dev.ladder.cli.support.Failure;
import dev.ladder.rocm.RfInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/** rocSOLVER's reference matrices, in the folder that {@code ROCSOLVER_TEST_DATA} names. Sizes snap to those there. */
final class TestData {
    private TestData() {}

    static int snapColumns(int nrhs) {
        return nrhs <= 0 ? nrhs : nearest(nrhs, 1, 10, 30);
    }

    static SparseSystem read(Path root, RfInfo.Mode mode, int n, int entries) {
        int order = nearest(n, 20, 50, 100, 250);
        int size = order <= 50 ? nearest(entries, 60, 100, 140) : nearest(entries, 300, 500, 700);
        boolean cholesky = mode == RfInfo.Mode.CHOLESKY;
        Path folder = root.resolve((cholesky ? "posmat_" : "mat_") + order + "_" + size);
        int[] pivQ = indices(folder.resolve("Q"));
        int[] pivP = cholesky ? pivQ : indices(folder.resolve("P"));
        return new SparseSystem(mode, matrix(folder, "A"), matrix(folder, "T"), pivP, pivQ);
    }

    /** A tie goes to the smaller. */
    private static int nearest(int wanted, int... ascending) {
        return IntStream.of(ascending)
                .reduce((best, next) -> next - (long) wanted < wanted - (long) best ? next : best)
                .orElseThrow();
    }

    private static PlainCsr matrix(Path folder, String letter) {
        return new PlainCsr(
                indices(folder.resolve("ptr" + letter)),
                indices(folder.resolve("ind" + letter)),
                numbers(folder.resolve("val" + letter)));
    }

    private static int[] indices(Path file) {
        return Arrays.stream(numbers(file)).mapToInt(number -> (int) number).toArray();
    }

    private static double[] numbers(Path file) {
        try {
            return Arrays.stream(Files.readString(file).strip().split("\\s+"))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
        } catch (IOException | NumberFormatException e) {
            throw Failure.badInput("cannot read the test data " + file + ": " + e);
        }
    }
}
