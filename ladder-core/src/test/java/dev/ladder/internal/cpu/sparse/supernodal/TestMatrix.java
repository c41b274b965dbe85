package dev.ladder.internal.cpu.sparse.supernodal;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.sparse.NumericFactors;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Patterns;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** A matrix of any scalar type, held in doubles, that judges solutions by their residuals. */
final class TestMatrix {
    final ElementType<?> type;
    final Pattern pattern;
    final double[] re;
    final double[] im;

    /** Fills a pattern with a Hermitian or a general matrix that is diagonally dominant by columns. */
    TestMatrix(ElementType<?> type, Pattern pattern, boolean hermitian) {
        this.type = type;
        this.pattern = pattern;
        re = new double[pattern.entries()];
        im = new double[pattern.entries()];
        for (int column = 0; column < pattern.order(); column++) {
            for (int p = pattern.pointers()[column]; p < pattern.pointers()[column + 1]; p++) {
                int row = pattern.indices()[p];
                long seed = hermitian ? Math.min(row, column) * 1_000_003L + Math.max(row, column) : p;
                Random random = new Random(seed * 0x9E3779B97F4A7C15L);
                re[p] = row == column ? 1.5 * pattern.count(column) : random.nextFloat(-1, 1);
                int sign = hermitian ? Integer.signum(row - column) : 1;
                im[p] = type.isComplex() ? sign * random.nextFloat(-1, 1) : 0;
            }
        }
    }

    static Pattern dense(int order) {
        return Patterns.ofColumns(order, _ -> IntStream.range(0, order));
    }

    /** A seven-point stencil on a cube whose lines are joined end to end. */
    static Pattern mesh(int side) {
        int layer = side * side;
        return Patterns.ofColumns(
                side * layer, k -> IntStream.of(k, k - 1, k + 1, k - side, k + side, k - layer, k + layer));
    }

    void set(int row, int column, double value) {
        re[pattern.find(row, column)] = value;
        im[pattern.find(row, column)] = 0;
    }

    Memory values() {
        Memory values = Scratch.newMemory(type, re.length);
        for (int p = 0; p < re.length; p++) {
            write(values, p * type.parts(), re[p]);
            if (type.isComplex()) {
                write(values, 2 * p + 1, im[p]);
            }
        }
        return values;
    }

    void write(Memory memory, int index, double value) {
        if (type.isSinglePrecision()) {
            memory.floats[index] = (float) value;
        } else {
            memory.doubles[index] = value;
        }
    }

    double read(Memory memory, int index) {
        return type.isSinglePrecision() ? memory.floats[index] : memory.doubles[index];
    }

    /** Solves for a random right-hand side in each lane, and returns the worst backward error in units of epsilon. */
    double backwardError(NumericFactors factors, double[] rowScales, int lanes, boolean transposed) {
        int order = pattern.order();
        int[] equations = transposed ? factors.columnOrder() : factors.rowOrder();
        int[] unknowns = transposed ? factors.rowOrder() : factors.columnOrder();
        double[][][] residuals = new double[lanes][2][order];
        double[][][] solutions = new double[lanes][2][order];
        Memory x = Scratch.newMemory(type, (long) order * lanes);
        Random random = new Random(order);
        int reals = order * lanes * type.parts();
        for (int at = 0; at < reals; at++) {
            int equation = equations[at / lanes / type.parts()];
            double value = random.nextFloat(-1, 1);
            residuals[at % lanes][at / lanes % type.parts()][equation] = value;
            write(x, at, transposed ? value : value * rowScales[equation]);
        }
        factors.solve(x, lanes, transposed);
        for (int at = 0; at < reals; at++) {
            int unknown = unknowns[at / lanes / type.parts()];
            solutions[at % lanes][at / lanes % type.parts()][unknown] =
                    read(x, at) * (transposed ? rowScales[unknown] : 1);
        }
        double worst = 0;
        for (int lane = 0; lane < lanes; lane++) {
            double norm = subtractProduct(residuals[lane], solutions[lane], transposed);
            worst = Math.max(worst, largest(residuals[lane]) / (norm * largest(solutions[lane]) + 1));
        }
        return worst / type.epsilon();
    }

    /** Returns the infinity norm of the matrix that it multiplied by. */
    private double subtractProduct(double[][] residual, double[][] x, boolean transposed) {
        double[] rowSums = new double[pattern.order()];
        for (int column = 0; column < pattern.order(); column++) {
            for (int p = pattern.pointers()[column]; p < pattern.pointers()[column + 1]; p++) {
                int i = transposed ? column : pattern.indices()[p];
                int j = transposed ? pattern.indices()[p] : column;
                residual[0][i] -= re[p] * x[0][j] - im[p] * x[1][j];
                residual[1][i] -= re[p] * x[1][j] + im[p] * x[0][j];
                rowSums[i] += Math.hypot(re[p], im[p]);
            }
        }
        return largest(rowSums);
    }

    private static double largest(double[]... parts) {
        return Arrays.stream(parts)
                .flatMapToDouble(Arrays::stream)
                .map(Math::abs)
                .reduce(0, Math::max);
    }
}
