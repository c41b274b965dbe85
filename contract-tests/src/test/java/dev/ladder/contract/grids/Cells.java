package dev.ladder.contract.grids;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.data.ElementType;
import dev.ladder.data.Grid;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Lines along an axis of a nested array under test, among ghost cells of NaN and a huge number in turn. Entries are
 * given and read back packed, line after line.
 */
final class Cells<T extends Scalar> {
    final Grid<T> grid;
    final Operand<T> operand;

    private final Object[] rows;
    private final int rowLength;
    private final int[] positions;
    private final double[] original;

    /** The shape is that of the interior, in two or three dimensions. */
    Cells(ElementType<T> type, int[] shape, int ghosts, int axis, double[] packed) {
        int[] padded = IntStream.of(shape).map(extent -> extent + 2 * ghosts).toArray();
        int[] lengths = padded.clone();
        lengths[shape.length - 1] *= type.parts();
        Object array = Array.newInstance(type.isSinglePrecision() ? float.class : double.class, lengths);
        this.rowLength = lengths[shape.length - 1];
        this.rows = array instanceof Object[][] planes
                ? Arrays.stream(planes).flatMap(Arrays::stream).toArray()
                : (Object[]) array;
        this.positions = positions(padded, ghosts, axis, type.parts());
        for (int at = 0; at < rows.length * rowLength; at++) {
            set(at, at / type.parts() % 2 == 0 ? Double.NaN : 0x1p100);
        }
        for (int k = 0; k < positions.length; k++) {
            set(positions[k], packed[k]);
        }
        this.original = image();
        this.grid = switch (array) {
            case double[][] a -> Grid.of(type, a);
            case double[][][] a -> Grid.of(type, a);
            case float[][] a -> Grid.of(type, a);
            default -> Grid.of(type, (float[][][]) array);
        };
        this.operand = ghosts == 0 ? grid.alongAxis(axis) : grid.interiorAlongAxis(axis, ghosts);
    }

    private static int[] positions(int[] padded, int ghosts, int axis, int parts) {
        IntStream cells = IntStream.of(0);
        for (int k : IntStream.concat(IntStream.range(0, padded.length).filter(k -> k != axis), IntStream.of(axis))
                .toArray()) {
            int stride = IntStream.of(padded).skip(k + 1).reduce(parts, (a, b) -> a * b);
            cells = cells.flatMap(
                    cell -> IntStream.range(ghosts, padded[k] - ghosts).map(i -> cell + i * stride));
        }
        return cells.flatMap(cell -> IntStream.range(cell, cell + parts)).toArray();
    }

    private void set(int at, double value) {
        if (rows[at / rowLength] instanceof float[] floats) {
            floats[at % rowLength] = (float) value;
        } else {
            ((double[]) rows[at / rowLength])[at % rowLength] = value;
        }
    }

    /** Returns every cell in row-major order. */
    double[] image() {
        double[] image = new double[rows.length * rowLength];
        Arrays.setAll(
                image,
                at -> rows[at / rowLength] instanceof float[] floats
                        ? floats[at % rowLength]
                        : ((double[]) rows[at / rowLength])[at % rowLength]);
        return image;
    }

    /** Returns the entries, after checking that the ghost cells are untouched. */
    double[] read() {
        double[] image = image();
        double[] packed = IntStream.of(positions).mapToDouble(at -> image[at]).toArray();
        IntStream.of(positions).forEach(at -> image[at] = original[at]);
        assertArrayEquals(original, image, "a ghost cell was written");
        return packed;
    }

    void assertUntouched() {
        assertArrayEquals(original, image(), "an input was written");
    }
}
