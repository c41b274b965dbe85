package dev.ladder.cli.solve;

import java.util.Arrays;

/** Right-hand sides or solutions, column after column. A complex value takes two places. */
record Columns(int rows, int count, double[] values) {
    static Columns of(int rows, double[] column) {
        return new Columns(rows, 1, column);
    }

    double[] column(int j) {
        int length = values.length / count;
        return Arrays.copyOfRange(values, j * length, (j + 1) * length);
    }
}
