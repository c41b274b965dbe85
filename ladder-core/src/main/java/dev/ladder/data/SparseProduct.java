package dev.ladder.data;

import dev.ladder.internal.memory.Memory;
import java.util.Arrays;

/** Y = A X for a sparse A, a column at a time, through adjacent doubles. */
final class SparseProduct {
    private SparseProduct() {}

    static <T extends Scalar> void multiply(SparseMatrix<T> matrix, Operand<T> x, Operand<T> y) {
        Memory values = HostBuffer.readable("the buffer of the matrix's values", matrix.values());
        check(matrix, x, y);
        SparsePattern pattern = matrix.pattern();
        int parts = matrix.type().parts();
        double[] factors = new double[Math.multiplyExact(pattern.columns(), parts)];
        double[] sums = new double[Math.multiplyExact(pattern.rows(), parts)];
        for (int member = 0; member < x.count(); member++) {
            for (int column = 0; column < x.layout().columns(); column++) {
                read(x, member, column, factors);
                Arrays.fill(sums, 0);
                if (parts == 1) {
                    addReal(pattern.rowIndices, pattern.columnIndices, values, factors, sums);
                } else {
                    addComplex(pattern.rowIndices, pattern.columnIndices, values, factors, sums);
                }
                write(sums, y, member, column);
            }
        }
    }

    private static <T extends Scalar> void check(SparseMatrix<T> matrix, Operand<T> x, Operand<T> y) {
        SparsePattern pattern = matrix.pattern();
        require("x", x, matrix.type(), pattern.columns(), x);
        require("y", y, matrix.type(), pattern.rows(), x);
        for (Buffer<T> buffer : x.buffers()) {
            HostBuffer.readable("x", buffer);
        }
        for (Buffer<T> buffer : y.buffers()) {
            if (!HostBuffer.readable("y", buffer).isWritable()) {
                throw new IllegalArgumentException("y is read-only");
            }
        }
        if (y.overlapsItself() || y.overlaps(x) || y.overlaps(matrix.values().as(Layout.vector(pattern.entries())))) {
            throw new IllegalArgumentException("y overlaps itself, x or the matrix's values");
        }
    }

    private static void require(String name, Operand<?> operand, ElementType<?> type, int rows, Operand<?> x) {
        int columns = x.layout().columns();
        if (!operand.type().equals(type)
                || operand.layout().rows() != rows
                || operand.layout().columns() != columns
                || operand.count() != x.count()) {
            throw new IllegalArgumentException(name + " is " + operand + ", but must hold " + x.count() + " of " + rows
                    + " x " + columns + " " + type);
        }
    }

    private static void addReal(int[] rows, int[] columns, Memory values, double[] x, double[] y) {
        for (int k = 0; k < rows.length; k++) {
            y[rows[k]] += values.real(k) * x[columns[k]];
        }
    }

    private static void addComplex(int[] rows, int[] columns, Memory values, double[] x, double[] y) {
        for (int k = 0; k < rows.length; k++) {
            double re = values.real(2L * k);
            double im = values.real(2L * k + 1);
            int i = 2 * rows[k];
            int j = 2 * columns[k];
            y[i] += re * x[j] - im * x[j + 1];
            y[i + 1] += re * x[j + 1] + im * x[j];
        }
    }

    private static void read(Operand<?> x, int member, int column, double[] target) {
        Memory memory = (Memory) x.buffer(member);
        int parts = x.type().parts();
        long step = x.layout().increment() * parts;
        for (int part = 0; part < parts; part++) {
            long at = start(x, member, column) + part;
            for (int i = part; i < target.length; i += parts, at += step) {
                target[i] = memory.real(at);
            }
        }
    }

    private static void write(double[] source, Operand<?> y, int member, int column) {
        Memory memory = (Memory) y.buffer(member);
        int parts = y.type().parts();
        long step = y.layout().increment() * parts;
        for (int part = 0; part < parts; part++) {
            long at = start(y, member, column) + part;
            for (int i = part; i < source.length; i += parts, at += step) {
                memory.setReal(at, source[i]);
            }
        }
    }

    /** Returns where a column starts, in reals. */
    private static long start(Operand<?> operand, int member, int column) {
        return (operand.offset(member) + column * operand.layout().leadingDimension())
                * operand.type().parts();
    }
}
