package dev.ladder.data;

import dev.ladder.internal.memory.NestedArray;
import java.util.Arrays;

/**
 * A view of a two- or three-dimensional Java array, whose lines along any axis are an {@link Operand}. Axis 0 is the
 * first index. Banded solves, products and steps take such operands as vectors and as diagonals, on any context, and
 * block ones as vectors. The CPU copies a few lines at a time; a GPU gets a copy for the length of each call.
 *
 * {@snippet :
 * Grid<Float64> grid = Grid.of(u); // double[nx][ny][nz]
 * Tridiagonal.constant(context, ny, -r, 1 + 2 * r, -r).solveInPlace(grid.alongAxis(1));
 * }
 *
 * <p>The rows must be distinct arrays of one length; a factory throws {@link IllegalArgumentException} for any that is
 * null, ragged or there twice. Checking takes time, so make a grid once. Its numbers may change freely, but once a row
 * is replaced by another array, calls throw {@link IllegalStateException}. Immutable and thread-safe.
 *
 * @param <T> the scalar type
 */
public final class Grid<T extends Scalar> {
    private final Buffer<T> buffer;
    private final int[] shape;

    private Grid(ElementType<T> type, ElementType<?> arrayType, Object[] array) {
        HostBuffer.requireParts(type, arrayType);
        NestedArray.Rows rows = new NestedArray.Rows(array);
        this.shape = rows.shape();
        int last = shape.length - 1;
        if (shape[last] % type.parts() != 0) {
            throw new IllegalArgumentException(
                    "the rows have length " + shape[last] + ", but each " + type + " element takes two numbers");
        }
        shape[last] /= type.parts();
        this.buffer = new NestedBuffer<>(type, rows);
    }

    /** Returns a view of the array. */
    public static Grid<Float64> of(double[][] array) {
        return of(ElementType.FLOAT64, array);
    }

    /** Returns a view of the array. */
    public static Grid<Float64> of(double[][][] array) {
        return of(ElementType.FLOAT64, array);
    }

    /** Returns a view of the array. */
    public static Grid<Float32> of(float[][] array) {
        return of(ElementType.FLOAT32, array);
    }

    /** Returns a view of the array. */
    public static Grid<Float32> of(float[][][] array) {
        return of(ElementType.FLOAT32, array);
    }

    /** Returns a view as {@link Float64} or {@link Complex128} elements, whose parts alternate within a row. */
    public static <T extends Scalar> Grid<T> of(ElementType<T> type, double[][] array) {
        return new Grid<>(type, ElementType.FLOAT64, array);
    }

    /** The same in three dimensions. */
    public static <T extends Scalar> Grid<T> of(ElementType<T> type, double[][][] array) {
        return new Grid<>(type, ElementType.FLOAT64, array);
    }

    /** Returns a view as {@link Float32} or {@link Complex64} elements, whose parts alternate within a row. */
    public static <T extends Scalar> Grid<T> of(ElementType<T> type, float[][] array) {
        return new Grid<>(type, ElementType.FLOAT32, array);
    }

    /** The same in three dimensions. */
    public static <T extends Scalar> Grid<T> of(ElementType<T> type, float[][][] array) {
        return new Grid<>(type, ElementType.FLOAT32, array);
    }

    /** Returns every line along an axis, as {@link Layout#alongAxis} numbers them. */
    public Operand<T> alongAxis(int axis) {
        return buffer.as(Layout.alongAxis(axis, shape));
    }

    /** The same without so many ghost cells at each end of each axis. */
    public Operand<T> interiorAlongAxis(int axis, int ghosts) {
        return buffer.as(Layout.interiorAlongAxis(axis, ghosts, shape));
    }

    /** The same for the cells whose index on each axis k is at least {@code from[k]} and below {@code to[k]}. */
    public Operand<T> boxAlongAxis(int axis, int[] from, int[] to) {
        return buffer.as(Layout.boxAlongAxis(axis, from, to, shape));
    }

    /**
     * Returns all cells in row-major order, without copying: for other layouts, and for copies to and from flat or GPU
     * buffers. It has no {@link Buffer#segment}.
     */
    public Buffer<T> buffer() {
        return buffer;
    }

    @Override
    public String toString() {
        return "grid of " + Arrays.toString(shape) + " " + buffer.type();
    }
}
