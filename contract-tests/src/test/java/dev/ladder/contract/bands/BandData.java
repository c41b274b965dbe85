package dev.ladder.contract.bands;

import dev.ladder.Context;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Diagonals from real numbers, for any type. */
final class BandData {
    private BandData() {}

    static <T extends Scalar> List<Operand<T>> operands(
            Target target, Context context, ElementType<T> type, int count, double[]... diagonals) {
        List<Operand<T>> operands = new ArrayList<>();
        for (double[] reals : diagonals) {
            operands.add(
                    target.buffer(context, type, widened(type, reals)).as(Layout.strided(reals.length / count, count)));
        }
        return operands;
    }

    static double[] widened(ElementType<?> type, double[] reals) {
        return IntStream.range(0, reals.length * type.parts())
                .mapToDouble(k -> k % type.parts() == 0 ? reals[k / type.parts()] : 0)
                .toArray();
    }

    static double[] filled(int length, double value) {
        double[] array = new double[length];
        Arrays.fill(array, value);
        return array;
    }

    /** The lower triangles of weighted Laplacians of half-bandwidth 3, each plus its shift on the diagonal. */
    static double[][] laplacians(Random random, int order, double... shifts) {
        double[][] diagonals = new double[4][];
        Arrays.setAll(diagonals, k -> new double[(order - 3 + k) * shifts.length]);
        for (int member = 0; member < shifts.length; member++) {
            for (int i = 0; i < order; i++) {
                diagonals[3][member * order + i] += shifts[member];
                for (int distance = 1; distance <= 3 && i + distance < order; distance++) {
                    double weight = random.nextInt(1, 100);
                    diagonals[3 - distance][member * (order - distance) + i] = -weight;
                    diagonals[3][member * order + i] += weight;
                    diagonals[3][member * order + i + distance] += weight;
                }
            }
        }
        return diagonals;
    }
}
