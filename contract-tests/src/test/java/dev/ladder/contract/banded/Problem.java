package dev.ladder.contract.banded;

import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.util.Arrays;
import java.util.Random;

/**
 * A batch of banded matrices held plainly, as the judge of the library's answers. Diagonals and right-hand sides are
 * packed as for {@link Placed}. Entries outside the matrix are NaN.
 */
record Problem<T extends Scalar>(ElementType<T> type, Form form, int order, int count, double[][] diagonals) {
    enum Form {
        TRIDIAGONAL,
        PERIODIC,
        PENTADIAGONAL;

        int half() {
            return this == PENTADIAGONAL ? 2 : 1;
        }
    }

    /** Gives one part of entry A(row, row + offset) of a member. */
    interface Entries {
        double part(int member, int row, int offset, int part);
    }

    static <T extends Scalar> Problem<T> of(ElementType<T> type, Form form, int order, int count, Entries entries) {
        double[][] diagonals = new double[2 * form.half() + 1][order * count * type.parts()];
        for (int k = 0; k < diagonals.length; k++) {
            int offset = k - form.half();
            Arrays.setAll(diagonals[k], at -> {
                int row = at / type.parts() % order;
                boolean inside = form == Form.PERIODIC || (row + offset >= 0 && row + offset < order);
                return inside ? entries.part(at / type.parts() / order, row, offset, at % type.parts()) : Double.NaN;
            });
            diagonals[k] = Numbers.read(Numbers.wrap(type, diagonals[k]));
        }
        return new Problem<>(type, form, order, count, diagonals);
    }

    /** Returns matrices that are dominant by rows and by columns. */
    static <T extends Scalar> Problem<T> dominant(ElementType<T> type, Form form, int order, int count, Random random) {
        return of(type, form, order, count, (_, _, offset, _) -> random.nextDouble(-1, 1) + (offset == 0 ? 8 : 0));
    }

    /** Returns matrices of which a third are dominant, and the rest need exchanges from some row on. */
    static <T extends Scalar> Problem<T> mixed(ElementType<T> type, Form form, int order, int count, Random random) {
        return of(type, form, order, count, (member, row, offset, _) -> {
            boolean dominant = member % 3 == 2 || row < (member + 3) * 7 % (order + 1) / 2 * 2;
            // Rows 2k and 2k + 1 of a dominant matrix change places, so the condition number stays small.
            int large = dominant || (row ^ 1) >= order ? 0 : (row ^ 1) - row;
            if (offset == 0 && large != 0 && row % 4 == 0) {
                return 0;
            }
            return random.nextDouble(-1, 1) + (offset == large ? 8 : 0);
        });
    }

    /** Returns a real problem from its diagonals, lowest first. */
    static <T extends Scalar> Problem<T> real(ElementType<T> type, Form form, int order, double[]... diagonals) {
        int count = diagonals[0].length / order;
        return of(
                type,
                form,
                order,
                count,
                (member, row, offset, part) -> part == 0 ? diagonals[offset + form.half()][member * order + row] : 0);
    }

    /** Returns real numbers as elements of the type. */
    static double[] widen(ElementType<?> type, double... reals) {
        double[] numbers = new double[reals.length * type.parts()];
        Arrays.setAll(numbers, at -> at % type.parts() == 0 ? reals[at / type.parts()] : 0);
        return numbers;
    }

    /** Returns one member as a problem of its own. */
    Problem<T> member(int member) {
        return of(type, form, order, 1, (_, row, offset, part) -> part(member, row, offset, part));
    }

    Problem<T> transposed() {
        return of(
                type,
                form,
                order,
                count,
                (member, row, offset, part) -> part(member, Math.floorMod(row + offset, order), -offset, part));
    }

    double part(int member, int row, int offset, int part) {
        return part < type.parts() ? diagonals[offset + form.half()][(member * order + row) * type.parts() + part] : 0;
    }

    /** Returns the column of an entry, or -1 if it is outside the matrix. */
    int column(int row, int offset) {
        if (form == Form.PERIODIC) {
            return Math.floorMod(row + offset, order);
        }
        return row + offset >= 0 && row + offset < order ? row + offset : -1;
    }

    /** Solves every line of b by dense elimination. The lines are divided evenly among the members. */
    double[] denseSolve(double[] b) {
        int line = order * type.parts();
        double[] x = new double[b.length];
        int length = count == 0 ? 0 : b.length / count;
        for (int member = 0; member < count && length > 0; member++) {
            DenseLu dense = new DenseLu(realForm(member));
            for (int at = member * length; at < (member + 1) * length; at += line) {
                System.arraycopy(dense.solve(Arrays.copyOfRange(b, at, at + line)), 0, x, at, line);
            }
        }
        return x;
    }

    /** Returns a member as a dense real matrix, in which a + bi is the block [a, -b; b, a]. */
    private double[][] realForm(int member) {
        int parts = type.parts();
        double[][] matrix = new double[order * parts][order * parts];
        for (int row = 0; row < order; row++) {
            for (int offset = -form.half(); offset <= form.half(); offset++) {
                int column = column(row, offset);
                for (int k = 0; k < parts * parts && column >= 0; k++) {
                    int i = k / parts;
                    int j = k % parts;
                    matrix[row * parts + i][column * parts + j] += (j > i ? -1 : 1) * part(member, row, offset, i ^ j);
                }
            }
        }
        return matrix;
    }

    /** Returns the worst |b - A x| / (|A| |x| + |b|) over the lines, in the maximum norm and in epsilons; NaN stays. */
    double backwardError(double[] x, double[] b) {
        int line = order * type.parts();
        double worst = 0;
        for (int at = 0; at < b.length; at += line) {
            worst = Math.max(worst, backwardError(at / (b.length / count), x, b, at));
        }
        return Double.isNaN(worst) ? Double.POSITIVE_INFINITY : worst / type.epsilon();
    }

    private double backwardError(int member, double[] x, double[] b, int start) {
        int parts = type.parts();
        double residual = 0;
        double norm = 0;
        double largestX = 0;
        double largestB = 0;
        for (int row = 0; row < order; row++) {
            int at = start + row * parts;
            double re = b[at];
            double im = parts == 2 ? b[at + 1] : 0;
            largestB = Math.max(largestB, Math.abs(re) + Math.abs(im));
            double sum = 0;
            for (int offset = -form.half(); offset <= form.half(); offset++) {
                int column = column(row, offset);
                if (column >= 0) {
                    double ar = part(member, row, offset, 0);
                    double ai = part(member, row, offset, 1);
                    double xr = x[start + column * parts];
                    double xi = parts == 2 ? x[start + column * parts + 1] : 0;
                    re -= ar * xr - ai * xi;
                    im -= ar * xi + ai * xr;
                    sum += Math.abs(ar) + Math.abs(ai);
                    largestX = Math.max(largestX, Math.abs(xr) + Math.abs(xi));
                }
            }
            norm = Math.max(norm, sum);
            residual = Math.max(residual, Math.abs(re) + Math.abs(im));
        }
        return residual == 0 ? 0 : residual / (norm * largestX + largestB);
    }
}
