package dev.ladder.cuda.schedule;

import dev.ladder.internal.symbolic.fill.FactorPattern;

/**
 * A computation in which each value is assigned once, by a task of the form
 *
 * <pre>values[target] = -(sum of coefficient(c) values[operand] over its terms) / coefficient(divisor)</pre>
 *
 * <p>A task reads only inputs and the targets of earlier tasks. A coefficient is an entry of the factors, named by its
 * position, or a negative constant, through which a task gets its starting value. {@code schedule.cu} mirrors the codes.
 */
final class Tasks {
    /** No operand, target or divisor. */
    static final int NONE = -1;
    /** In place of a divisor: take the square root. */
    static final int ROOT = -2;
    /** The divisor that stands for a pivot missing from the pattern. */
    static final int ZERO = -3;
    /** Set in a coefficient's position to conjugate it. */
    static final int CONJUGATE = 1 << 30;

    final int valueCount;
    /** Whether the values are the factors themselves, so that coefficients and divisors are targets too. */
    final boolean computesFactors;

    final int[] targets;
    final int[] divisors;
    final int[] termStarts;
    final int[] coefficients;
    final int[] operands;
    private int count;

    Tasks(int mostTasks, long mostTerms, int valueCount, boolean computesFactors) {
        if (Math.max(mostTerms, valueCount) >= CONJUGATE) {
            throw new OutOfMemoryError("a schedule of " + mostTerms + " terms exceeds Java's limit");
        }
        this.valueCount = valueCount;
        this.computesFactors = computesFactors;
        this.targets = new int[mostTasks];
        this.divisors = new int[mostTasks];
        this.termStarts = new int[mostTasks + 1];
        this.coefficients = new int[(int) mostTerms];
        this.operands = new int[(int) mostTerms];
    }

    /** Returns the coefficient that adds an operand times a power of two: the high word of the negated double. */
    static int adding(double scale) {
        return (int) (Double.doubleToRawLongBits(-scale) >> Integer.SIZE);
    }

    static int divisor(FactorPattern pattern, int pivot) {
        return pattern.diagonal[pivot] == FactorPattern.ABSENT ? ZERO : pattern.diagonal[pivot];
    }

    int count() {
        return count;
    }

    int terms(int task) {
        return termStarts[task + 1] - termStarts[task];
    }

    /** Adds a task, and returns the index of its first term, which the caller goes on to set. */
    int add(int target, int divisor, int terms) {
        targets[count] = target;
        divisors[count] = divisor;
        termStarts[count + 1] = termStarts[count] + terms;
        return termStarts[count++];
    }

    /** Adds a term to the last task. */
    void append(int coefficient, int operand) {
        set(termStarts[count]++, coefficient, operand);
    }

    void set(int term, int coefficient, int operand) {
        coefficients[term] = coefficient;
        operands[term] = operand;
    }

    /** Returns the value that a coefficient or divisor has to wait for, or {@link #NONE}. */
    int awaited(int coefficient) {
        return computesFactors && coefficient >= 0 ? coefficient & ~CONJUGATE : NONE;
    }
}
