package dev.ladder.contract.block;

import dev.ladder.contract.support.Numbers;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntUnaryOperator;

/** The entries of block tridiagonal matrices, packed, and exact in their type. */
final class Batch<T extends Scalar> {
    final ElementType<T> type;
    final int size;
    final int blocks;
    final int count;
    final int order;
    final double[] lower;
    final double[] diagonal;
    final double[] upper;

    /** Makes matrices of zeros. */
    Batch(ElementType<T> type, int size, int blocks, int count) {
        this.type = type;
        this.size = size;
        this.blocks = blocks;
        this.count = count;
        this.order = size * blocks;
        int area = size * size * type.parts();
        this.lower = new double[area * Math.max(blocks - 1, 0) * count];
        this.diagonal = new double[area * blocks * count];
        this.upper = new double[lower.length];
    }

    /** Fills the blocks with numbers in [-1, 1), so that most pivots are found off the diagonal. */
    Batch<T> general(Random random) {
        for (double[] entries : new double[][] {lower, diagonal, upper}) {
            System.arraycopy(
                    Numbers.random(random, type, entries.length / type.parts()), 0, entries, 0, entries.length);
        }
        return this;
    }

    Batch<T> dominant(Random random) {
        general(random);
        for (int member = 0; member < count; member++) {
            for (int i = 0; i < order; i++) {
                set(member, i, i, (random.nextBoolean() ? 5 : -5) * size, random.nextInt(size + 1));
            }
        }
        return this;
    }

    /** Fills the blocks as rocSOLVER's tests do: integers from 1 to 10, plus 400 on the diagonal, less 4 elsewhere. */
    Batch<T> integers(Random random) {
        for (double[] entries : new double[][] {lower, diagonal, upper}) {
            Arrays.setAll(entries, k -> 1 + random.nextInt(10) - (k % type.parts() == 0 ? 4 : 0));
        }
        for (int member = 0; member < count; member++) {
            for (int i = 0; i < order; i++) {
                set(member, i, i, 401 + random.nextInt(10), 1 + random.nextInt(10));
            }
        }
        return this;
    }

    /** Makes the five-point Laplacian of a grid with a line in each block, which is only weakly dominant. */
    Batch<T> poisson() {
        for (int member = 0; member < count; member++) {
            for (int i = 0; i < order; i++) {
                for (int j = 0; j < order; j++) {
                    boolean beside = Math.abs(i / size - j / size) + Math.abs(i % size - j % size) == 1;
                    set(member, i, j, i == j ? 4 : beside ? -1 : 0, 0);
                }
            }
        }
        return this;
    }

    /** Makes the normal equations of x(k + 1) = F x(k) + noise, weakly observed. They are definite but not dominant. */
    Batch<T> smoother(Random random) {
        for (int member = 0; member < count; member++) {
            double[][] f = new double[size][size];
            for (int i = 0; i < size; i++) {
                Arrays.setAll(f[i], _ -> random.nextInt(-4, 5) / 16.0);
                f[i][i] = 1;
            }
            for (int row = 0; row < order; row++) {
                int i = row % size;
                for (int j = 0; j < size; j++) {
                    double entry = i == j ? 1.125 : 0;
                    for (int p = 0; p < size; p++) {
                        entry += f[p][i] * f[p][j];
                    }
                    set(member, row, row - i + j, entry, 0);
                    if (row >= size) {
                        set(member, row, row - i - size + j, -f[i][j], 0);
                        set(member, row - i - size + j, row, -f[i][j], 0);
                    }
                }
            }
        }
        return this;
    }

    /** Makes each row of a member sum to zero, but for the first, which sums to {@code ground}. */
    void laplacian(int member, int ground, Random random) {
        for (int i = 0; i < order; i++) {
            int sum = i == 0 ? ground : 0;
            for (int j = 0; j < order; j++) {
                int weight = j != i && Math.abs(j / size - i / size) <= 1 ? 1 + random.nextInt(3) : 0;
                set(member, i, j, -weight, 0);
                sum += weight;
            }
            set(member, i, i, sum, 0);
        }
    }

    /**
     * Makes a member the Laplacian of a graph with small integer weights, whose first row sums to {@code ground}. A
     * complex one has its unknowns turned by powers of i, so that it is Hermitian and not symmetric.
     */
    void hermitian(int member, double ground, Random random) {
        int[] sums = new int[order];
        int[] turns =
                random.ints(order, 0, 2).map(turn -> turn * (3 - type.parts())).toArray();
        for (int i = 0; i < order; i++) {
            for (int j = Math.max(0, (i / size - 1) * size); j < i; j++) {
                int weight = 1 + random.nextInt(3);
                int turn = turns[i] - turns[j];
                double re = turn == 0 ? -weight : turn % 2 == 0 ? weight : 0;
                set(member, i, j, re, turn % 2 * -weight);
                set(member, j, i, re, turn % 2 * weight);
                sums[i] += weight;
                sums[j] += weight;
            }
        }
        for (int i = 0; i < order; i++) {
            set(member, i, i, sums[i] + (i == 0 ? ground : 0), 0);
        }
    }

    /** Multiplies the rows and columns of a member by two to these powers. */
    void scale(int member, IntUnaryOperator rows, IntUnaryOperator columns) {
        Dense matrix = dense(member);
        for (int i = 0; i < order; i++) {
            for (int j = 0; j < order; j++) {
                int power = rows.applyAsInt(i) + columns.applyAsInt(j);
                set(member, i, j, Math.scalb(matrix.re[i][j], power), Math.scalb(matrix.im[i][j], power));
            }
        }
    }

    /** Returns a copy of one member. */
    Batch<T> member(int member) {
        Batch<T> one = new Batch<>(type, size, blocks, 1);
        System.arraycopy(lower, member * one.lower.length, one.lower, 0, one.lower.length);
        System.arraycopy(diagonal, member * one.diagonal.length, one.diagonal, 0, one.diagonal.length);
        System.arraycopy(upper, member * one.upper.length, one.upper, 0, one.upper.length);
        return one;
    }

    /** Sets entry (i, j) of a matrix, if it lies in one of the blocks. */
    void set(int member, int i, int j, double re, double im) {
        int offset = j / size - i / size;
        if (Math.abs(offset) <= 1) {
            double[] entries = offset < 0 ? lower : offset > 0 ? upper : diagonal;
            int block = member * (blocks - Math.abs(offset)) + Math.min(i, j) / size;
            int at = ((block * size + j % size) * size + i % size) * type.parts();
            entries[at + type.parts() - 1] = im;
            entries[at] = re;
        }
    }

    void zeroColumn(int member, int j) {
        for (int i = 0; i < order; i++) {
            set(member, i, j, 0, 0);
        }
    }

    /** Makes a dominant matrix need row i for the pivot of column j. Without it, only that one multiplier is large. */
    void needExchange(int member, int i, int j) {
        zeroColumn(member, j);
        for (int column = 0; column < order; column++) {
            set(member, j, column, 0, 0);
        }
        set(member, j, j, 0x1p-60, 0);
        set(member, i, j, 5 * size, 0);
        set(member, j, i, 5 * size, 0);
    }

    Dense block(double[] entries, int index) {
        return Dense.read(entries, type.parts(), size, size, index);
    }

    Dense dense(int member) {
        Dense matrix = new Dense(order, order);
        for (int k = 0; k < blocks; k++) {
            matrix.put(k * size, k * size, block(diagonal, member * blocks + k));
            if (k > 0) {
                matrix.put(k * size, (k - 1) * size, block(lower, member * (blocks - 1) + k - 1));
                matrix.put((k - 1) * size, k * size, block(upper, member * (blocks - 1) + k - 1));
            }
        }
        return matrix;
    }

    /** Returns one member of packed right-hand sides or solutions. */
    Dense sides(double[] packed, int columns, int member) {
        return Dense.read(packed, type.parts(), order, columns, member);
    }

    @Override
    public String toString() {
        return count + " " + type + " matrices of " + blocks + " blocks of size " + size;
    }
}
