package dev.ladder.internal.cpu.sparse;

/** Instructions of one size, each with the step in which it is to run. */
final class StepList {
    private final int size;
    private final IntList words = new IntList();
    private final IntList steps = new IntList();

    StepList(int size) {
        this.size = size;
    }

    /** Begins an instruction. */
    StepList at(int step) {
        steps.add(step);
        return this;
    }

    StepList add(int word) {
        words.add(word);
        return this;
    }

    int words() {
        return words.size();
    }

    /** Returns the words sorted stably by step, and writes where step s ends to {@code ends[3 * s + kind]}. */
    int[] sorted(int[] ends, int kind) {
        for (int i = 0; i < steps.size(); i++) {
            ends[3 * steps.get(i) + kind] += size;
        }
        int start = 0;
        for (int at = kind; at < ends.length; at += 3) {
            int length = ends[at];
            ends[at] = start;
            start += length;
        }
        int[] sorted = new int[words.size()];
        for (int word = 0; word < sorted.length; word++) {
            sorted[ends[3 * steps.get(word / size) + kind]++] = words.get(word);
        }
        return sorted;
    }
}
