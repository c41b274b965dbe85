package dev.ladder.powsybl;

import java.util.Arrays;

/**
 * The positions in a square matrix of PowSyBl's, which holds an equation in each column and a variable in each row.
 * Equation e has the entries from {@code starts[e]} up to the next start, each with its variable and its slot.
 */
record Equations(int[] starts, int[] variables, int[] slots) {
    int order() {
        return starts.length - 1;
    }

    int length(int equation) {
        return starts[equation + 1] - starts[equation];
    }

    boolean isSameAs(Equations other) {
        return Arrays.equals(starts, other.starts)
                && Arrays.equals(variables, other.variables)
                && Arrays.equals(slots, other.slots);
    }

    /** Returns each variable's largest coefficient, which tells it from its neighbours in whatever numbering. */
    double[] sizes(double[] values) {
        double[] sizes = new double[order()];
        for (int p = 0; p < variables.length; p++) {
            double size = Math.abs(values[slots[p]]);
            if (size > sizes[variables[p]]) {
                sizes[variables[p]] = size;
            }
        }
        return sizes;
    }

    /**
     * Returns, for each equation, one whose positions it is likely to need: mostly itself. An equation that fixes a bus's
     * voltage gives way to a power balance when a generator reaches its limit, and both balances of a bus have the same
     * positions. Open Load Flow numbers the two variables of a bus 2k and 2k + 1, and the bus's own balance is the one
     * that rises most with them. A wrong guess costs only time.
     */
    int[] successors(double[] values) {
        int[] uses = new int[order() + 1];
        int[] balance = new int[order() + 1];
        double[] steepest = new double[order() + 1];
        for (int equation = 0; equation < order(); equation++) {
            for (int p = starts[equation]; p < starts[equation + 1] && length(equation) > 1; p++) {
                int variable = variables[p];
                uses[variable]++;
                if (values[slots[p]] > steepest[variable]) {
                    steepest[variable] = values[slots[p]];
                    balance[variable] = equation;
                }
            }
        }
        int[] successors = new int[order()];
        for (int equation = 0; equation < order(); equation++) {
            successors[equation] = equation;
            if (length(equation) == 1) {
                int fixed = variables[starts[equation]];
                int twin = fixed ^ 1;
                if (steepest[twin] > 0 && uses[twin] == uses[fixed] && find(balance[twin], fixed) >= 0) {
                    successors[equation] = balance[twin];
                }
            }
        }
        return successors;
    }

    /** Returns an equation's entry for a variable, or -1. */
    int find(int equation, int variable) {
        for (int p = starts[equation]; p < starts[equation + 1]; p++) {
            if (variables[p] == variable) {
                return p;
            }
        }
        return -1;
    }
}
