package dev.ladder.contract.sparse;

import dev.ladder.contract.support.Numbers;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparsePattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/** Seeded matrices of several shapes. */
final class Generated {
    private final Random random;
    private final int order;
    private final List<int[]> positions = new ArrayList<>();

    private Generated(Random random, int order) {
        this.random = random;
        this.order = order;
    }

    /** Returns a dominant diagonal and about {@code perColumn} entries anywhere in each column, some repeated, shuffled. */
    static <T extends Scalar> Triplets<T> scattered(Random random, ElementType<T> type, int order, int perColumn) {
        Generated matrix = new Generated(random, order);
        for (int k = 0; k < order * perColumn; k++) {
            matrix.positions.add(new int[] {random.nextInt(order), random.nextInt(order)});
        }
        return matrix.dominant(type);
    }

    /** Returns a mesh of side^dimensions points with {@code unknowns} each, which has supernodes. */
    static <T extends Scalar> Triplets<T> mesh(
            Random random, ElementType<T> type, int side, int dimensions, int unknowns) {
        int points = (int) Math.pow(side, dimensions);
        Generated matrix = new Generated(random, points * unknowns);
        for (int point = 0; point < points; point++) {
            matrix.couple(point, point, unknowns);
            for (int stride = 1; stride < points; stride *= side) {
                if (point / stride % side + 1 < side) {
                    matrix.couple(point, point + stride, unknowns);
                    matrix.couple(point + stride, point, unknowns);
                }
            }
        }
        return matrix.dominant(type);
    }

    /** Returns a binary tree of points with {@code unknowns} each, whose branches can be factored apart. */
    static <T extends Scalar> Triplets<T> tree(Random random, ElementType<T> type, int points, int unknowns) {
        Generated matrix = new Generated(random, points * unknowns);
        matrix.couple(0, 0, unknowns);
        for (int point = 1; point < points; point++) {
            matrix.couple(point, point, unknowns);
            matrix.couple(point, (point - 1) / 2, unknowns);
            matrix.couple((point - 1) / 2, point, unknowns);
        }
        return matrix.dominant(type);
    }

    private void couple(int first, int second, int unknowns) {
        for (int k = 0; k < unknowns * unknowns; k++) {
            positions.add(new int[] {first * unknowns + k / unknowns, second * unknowns + k % unknowns});
        }
    }

    /** Adds a diagonal that outweighs each row and column. */
    private <T extends Scalar> Triplets<T> dominant(ElementType<T> type) {
        int offDiagonal = positions.size();
        double[] weights = new double[order];
        positions.forEach(position -> Arrays.stream(position).forEach(line -> weights[line] += type.parts()));
        IntStream.range(0, order).forEach(k -> positions.add(new int[] {k, k}));
        double[] values = Numbers.random(random, type, positions.size());
        for (int k = 0; k < order; k++) {
            values[(offDiagonal + k) * type.parts()] = weights[k] + 1;
        }
        SparsePattern pattern = SparsePattern.ofTriplets(
                order,
                order,
                positions.stream().mapToInt(position -> position[0]).toArray(),
                positions.stream().mapToInt(position -> position[1]).toArray());
        return new Triplets<>(type, pattern, values).listing(permutation(random, positions.size()));
    }

    /** Returns a diagonal with a full first row and column. */
    static Triplets<Float64> arrow(int order, DoubleSupplier offDiagonal) {
        int[] rows =
                IntStream.range(0, 3 * order).map(k -> k % 3 == 2 ? 0 : k / 3).toArray();
        int[] columns =
                IntStream.range(0, 3 * order).map(k -> k % 3 == 1 ? 0 : k / 3).toArray();
        double[] values = IntStream.range(0, 3 * order)
                .mapToDouble(k -> k % 3 == 0 ? 4 : offDiagonal.getAsDouble())
                .toArray();
        return new Triplets<>(ElementType.FLOAT64, SparsePattern.ofTriplets(order, order, rows, columns), values);
    }

    /**
     * Returns Wilkinson's matrix beside its reverse. With a unit diagonal, partial pivoting doubles one block's entries at
     * each step, in whichever direction it takes the columns.
     */
    static <T extends Scalar> Triplets<T> twoWilkinsons(ElementType<T> type, int half, double diagonal) {
        int order = 2 * half;
        double[] byRows = new double[order * order];
        for (int i = 0; i < half; i++) {
            for (int j = 0; j < half; j++) {
                byRows[i * order + j] = i == j ? diagonal : j < i ? -1 : j == half - 1 ? 1 : 0;
                byRows[byRows.length - 1 - i * order - j] = byRows[i * order + j];
            }
        }
        return Triplets.sparse(type, byRows);
    }

    /** Returns A + Aᴴ, which is positive definite for the matrices above. */
    static <T extends Scalar> Triplets<T> hermitian(Triplets<T> matrix) {
        SparsePattern half = matrix.pattern();
        int entries = half.entries();
        int parts = matrix.type().parts();
        // Entry 2k is entry k, and entry 2k + 1 its mirror image.
        int[] rows = IntStream.range(0, 2 * entries)
                .map(k -> k % 2 == 0 ? half.row(k / 2) : half.column(k / 2))
                .toArray();
        int[] columns = IntStream.range(0, 2 * entries).map(k -> rows[k ^ 1]).toArray();
        double[] values = IntStream.range(0, 2 * entries * parts)
                .mapToDouble(
                        k -> matrix.values()[k / parts / 2 * parts + k % parts] * (parts == 2 && k % 4 == 3 ? -1 : 1))
                .toArray();
        return new Triplets<>(matrix.type(), SparsePattern.ofTriplets(half.rows(), half.rows(), rows, columns), values);
    }

    /** Permutes the rows and the columns apart, and scales each by up to 2^±spread. */
    static <T extends Scalar> Triplets<T> disguised(Random random, Triplets<T> matrix, int spread) {
        SparsePattern old = matrix.pattern();
        int order = matrix.order();
        int[] rowMap = permutation(random, order);
        int[] columnMap = permutation(random, order);
        double[] scales = random.doubles(2L * order, -1, 1)
                .map(power -> Math.pow(2, spread * power))
                .toArray();
        int parts = matrix.type().parts();
        return new Triplets<>(
                matrix.type(),
                SparsePattern.ofTriplets(
                        order,
                        order,
                        IntStream.range(0, old.entries())
                                .map(k -> rowMap[old.row(k)])
                                .toArray(),
                        IntStream.range(0, old.entries())
                                .map(k -> columnMap[old.column(k)])
                                .toArray()),
                IntStream.range(0, matrix.values().length)
                        .mapToDouble(k ->
                                matrix.values()[k] * scales[old.row(k / parts)] * scales[order + old.column(k / parts)])
                        .toArray());
    }

    /** Changes each value by up to a tenth. */
    static <T extends Scalar> Triplets<T> nudged(Random random, Triplets<T> matrix) {
        return matrix.with(Arrays.stream(matrix.values())
                .map(value -> value * random.nextDouble(0.9, 1.1))
                .toArray());
    }

    /** Multiplies the entries in a row and column, or in all if that is -1. */
    static <T extends Scalar> Triplets<T> scaled(Triplets<T> matrix, int row, int column, double factor) {
        double[] values = matrix.values().clone();
        for (int k = 0; k < values.length; k++) {
            int entry = k / matrix.type().parts();
            if ((row < 0 || matrix.pattern().row(entry) == row)
                    && (column < 0 || matrix.pattern().column(entry) == column)) {
                values[k] *= factor;
            }
        }
        return matrix.with(values);
    }

    static int[] permutation(Random random, int length) {
        List<Integer> list = new ArrayList<>(IntStream.range(0, length).boxed().toList());
        Collections.shuffle(list, random);
        return list.stream().mapToInt(Integer::intValue).toArray();
    }
}
