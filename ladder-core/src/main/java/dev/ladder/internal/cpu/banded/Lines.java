package dev.ladder.internal.cpu.banded;

import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.memory.Memory;

/** Numbered vectors in the caller's memory, each of which will take a lane. */
sealed interface Lines {
    Memory memory(int line);

    long start(int line);

    long rowStep();

    long lineStep();

    /** Returns how many lines from this one on lie {@link #lineStep} apart in one memory. */
    int run(int line);

    /** Returns the member of the batch that a line belongs to. */
    int member(int line);

    /** Deals some lines of one run, from {@code first} on, to the lanes. */
    default Dealt deal(int first, int lanes, int perLane) {
        return new Dealt(memory(first), start(first), rowStep(), lineStep(), lanes, perLane);
    }

    /** Returns the columns of one member. */
    static Lines columns(Operand<?> operand, int member) {
        Layout layout = operand.layout();
        return new Even(
                Operands.memory(operand, member),
                operand.offset(member),
                layout.increment(),
                layout.leadingDimension(),
                member);
    }

    /** One column of each member. */
    record Members(Operand<?> operand, int column) implements Lines {
        @Override
        public Memory memory(int line) {
            return Operands.memory(operand, line);
        }

        @Override
        public long start(int line) {
            return operand.offset(line) + column * operand.layout().leadingDimension();
        }

        @Override
        public long rowStep() {
            return operand.layout().increment();
        }

        @Override
        public long lineStep() {
            int axis = fastestAxis();
            return axis < 0 ? 0 : operand.layout().batchStride(axis);
        }

        @Override
        public int run(int line) {
            int axis = fastestAxis();
            int extent = axis < 0 ? 1 : operand.layout().batchExtent(axis);
            return extent - line % extent;
        }

        @Override
        public int member(int line) {
            return line;
        }

        private int fastestAxis() {
            for (int axis = 0; axis < operand.layout().batchAxes(); axis++) {
                if (operand.layout().batchExtent(axis) > 1) {
                    return axis;
                }
            }
            return -1;
        }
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

        @Override
        public int member(int line) {
            return 0;
        }
    }

    /** Evenly spaced lines within one member. */
    record Even(Memory memory, long start, long rowStep, long lineStep, int member) implements Lines {
        @Override
        public Memory memory(int line) {
            return memory;
        }

        @Override
        public long start(int line) {
            return start + line * lineStep;
        }

        @Override
        public int run(int line) {
            return Integer.MAX_VALUE;
        }

        @Override
        public int member(int line) {
            return member;
        }
    }
}
