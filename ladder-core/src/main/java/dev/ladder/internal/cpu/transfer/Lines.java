package dev.ladder.internal.cpu.transfer;

import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.memory.Memory;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbered vectors in the caller's memory, each of which will take a lane. */
public sealed interface Lines {
    Memory memory(int line);

    long start(int line);

    long rowStep();

    long lineStep();

    /** Returns how many lines from this one on lie {@link #lineStep} apart in one memory. */
    int run(int line);

    /** Returns the one line that a whole memory is. */
    static Lines of(Memory memory) {
        return new Dealt(memory, 0, 1, 0, 1, 1);
    }

    /** Deals some lines of one run, from {@code first} on, to the lanes. */
    default Dealt deal(int first, int lanes, int perLane) {
        return new Dealt(memory(first), start(first), rowStep(), lineStep(), lanes, perLane);
    }

    /** Lines that are whole columns of an operand. */
    sealed interface OfOperand extends Lines {
        Operand<?> operand();

        int member(int line);

        int column(int line);

        @Override
        default Memory memory(int line) {
            return Operands.memory(operand(), member(line));
        }

        @Override
        default long start(int line) {
            return operand().offset(member(line))
                    + column(line) * operand().layout().leadingDimension();
        }

        @Override
        default long rowStep() {
            return operand().layout().increment();
        }
    }

    /** The columns of one member. */
    record Columns(Operand<?> operand, int member) implements OfOperand {
        @Override
        public int member(int line) {
            return member;
        }

        @Override
        public int column(int line) {
            return line;
        }

        @Override
        public long lineStep() {
            return operand.layout().leadingDimension();
        }

        @Override
        public int run(int line) {
            return Integer.MAX_VALUE;
        }
    }

    /** One column of each member. */
    record Members(Operand<?> operand, int column) implements OfOperand {
        @Override
        public int member(int line) {
            return line;
        }

        @Override
        public int column(int line) {
            return column;
        }

        @Override
        public long lineStep() {
            return memberStep(operand.layout());
        }

        @Override
        public int run(int line) {
            return memberRun(operand.layout(), line);
        }
    }

    /** Either of those, for calls that must not allocate. */
    final class Cursor implements OfOperand {
        private @Nullable Operand<?> operand;
        private boolean columns;
        private int fixed;

        public void aimAtColumns(Operand<?> target, int member) {
            operand = target;
            columns = true;
            fixed = member;
        }

        public void aimAtMembers(Operand<?> target, int column) {
            operand = target;
            columns = false;
            fixed = column;
        }

        /** Lets go of the caller's memory. */
        public void release() {
            operand = null;
        }

        @Override
        public Operand<?> operand() {
            return Objects.requireNonNull(operand);
        }

        @Override
        public int member(int line) {
            return columns ? fixed : line;
        }

        @Override
        public int column(int line) {
            return columns ? line : fixed;
        }

        @Override
        public long lineStep() {
            return columns
                    ? operand().layout().leadingDimension()
                    : memberStep(operand().layout());
        }

        @Override
        public int run(int line) {
            return columns ? Integer.MAX_VALUE : memberRun(operand().layout(), line);
        }
    }

    private static long memberStep(Layout layout) {
        int axis = fastestAxis(layout);
        return axis < 0 ? 0 : layout.batchStride(axis);
    }

    private static int memberRun(Layout layout, int line) {
        int axis = fastestAxis(layout);
        int extent = axis < 0 ? 1 : layout.batchExtent(axis);
        return extent - line % extent;
    }

    private static int fastestAxis(Layout layout) {
        for (int axis = 0; axis < layout.batchAxes(); axis++) {
            if (layout.batchExtent(axis) > 1) {
                return axis;
            }
        }
        return -1;
    }

    /**
     * Lines that follow each other {@code gap} apart, of which each lane is dealt {@code perLane} in a row. So a lane
     * reads one long stream, which the processor prefetches better than many short ones.
     */
    record Dealt(Memory memory, long start, long rowStep, long gap, int lanes, int perLane) implements Lines {
        @Override
        public Memory memory(int line) {
            return memory;
        }

        @Override
        public long start(int line) {
            return start + line % lanes * lineStep() + line / lanes * gap;
        }

        @Override
        public long lineStep() {
            return perLane * gap;
        }

        @Override
        public int run(int line) {
            return lanes - line % lanes;
        }
    }
}
