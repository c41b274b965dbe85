package dev.ladder.cuda.schedule;

import java.util.Arrays;

/**
 * Groups tasks into chains and gives each chain a level: one more than the highest among the values that it reads
 * (Anderson and Saad, Int. J. High Speed Computing 1, 1989). A chain is a run of tasks, each reading the one before. A
 * warp resolves it in registers, so the dense triangles near the root of a solve take a fraction of the levels.
 */
final class Chains {
    private static final int LONGEST = 8;
    /** Above this, a task needs a whole warp to itself. */
    private static final int MOST_TERMS = 2048;
    /** Below this, a chain would leave too many lanes idle. */
    private static final int LEAST_TERMS = 4;

    final int count;
    /** The first task of each chain, followed by the number of tasks. */
    final int[] starts;

    private final Tasks tasks;
    /** By value: the task that computes it, its level, and the value of the highest level that its chain reads. */
    private final int[] producers;

    private final int[] levels;
    private final int[] predecessors;

    Chains(Tasks tasks) {
        this.tasks = tasks;
        this.starts = new int[tasks.count() + 1];
        this.producers = new int[tasks.valueCount];
        this.levels = new int[tasks.valueCount];
        this.predecessors = new int[tasks.valueCount];
        Arrays.fill(producers, Tasks.NONE);
        Arrays.fill(predecessors, Tasks.NONE);
        int chains = 0;
        for (int first = 0; first < tasks.count(); first = starts[chains]) {
            int end = first + 1;
            while (end < tasks.count() && end - first < LONGEST && continuesChain(end)) {
                end++;
            }
            assignLevel(first, end);
            starts[++chains] = end;
        }
        this.count = chains;
    }

    private boolean continuesChain(int task) {
        int terms = tasks.terms(task);
        if (tasks.computesFactors || terms < LEAST_TERMS || Math.max(terms, tasks.terms(task - 1)) > MOST_TERMS) {
            return false;
        }
        for (int term = tasks.termStarts[task]; term < tasks.termStarts[task + 1]; term++) {
            if (tasks.operands[term] == tasks.targets[task - 1]) {
                return true;
            }
        }
        return false;
    }

    private void assignLevel(int first, int end) {
        int latest = Tasks.NONE;
        for (int term = tasks.termStarts[first]; term < tasks.termStarts[end]; term++) {
            latest = later(latest, awaited(term));
        }
        latest = later(latest, tasks.awaited(tasks.divisors[first]));
        for (int task = first; task < end; task++) {
            producers[tasks.targets[task]] = task;
            levels[tasks.targets[task]] = levelOf(latest) + 1;
            predecessors[tasks.targets[task]] = latest;
        }
    }

    int length(int chain) {
        return starts[chain + 1] - starts[chain];
    }

    /** Returns a chain's level, from 0. */
    int level(int chain) {
        return levels[tasks.targets[starts[chain]]] - 1;
    }

    /** Returns a value's level, from 1, or 0 for an input or none. */
    int levelOf(int value) {
        return value == Tasks.NONE ? 0 : levels[value];
    }

    int later(int value, int other) {
        return levelOf(other) > levelOf(value) ? other : value;
    }

    /** Returns the later of the values that a term reads. */
    int awaited(int term) {
        return later(tasks.operands[term], tasks.awaited(tasks.coefficients[term]));
    }

    /** Returns a value that is computed one level before this one, or none. */
    int predecessor(int value) {
        return value == Tasks.NONE ? Tasks.NONE : predecessors[value];
    }

    /** Returns the place in the chain of the task whose target a term reads, or a negative number if it is not there. */
    int link(int chain, int term) {
        return producers[tasks.operands[term]] - starts[chain];
    }
}
