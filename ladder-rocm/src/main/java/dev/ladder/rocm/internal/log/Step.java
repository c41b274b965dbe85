package dev.ladder.rocm.internal.log;

import java.util.ArrayList;
import java.util.List;

/** A node of one call's tree: the routine at level 1, its steps at level 2, and their kernels. */
final class Step {
    final String name;
    final String arguments;
    final boolean kernel;
    final List<Step> children = new ArrayList<>();
    private final StepEvent event = new StepEvent();
    private final long start;
    private long nanos;

    Step(String name, String arguments, boolean kernel) {
        this.name = name;
        this.arguments = arguments;
        this.kernel = kernel;
        event.begin();
        this.start = System.nanoTime();
    }

    void end(int level) {
        nanos = System.nanoTime() - start;
        if (event.shouldCommit()) {
            event.name = name;
            event.arguments = arguments;
            event.level = level;
            event.kernel = kernel;
            event.commit();
        }
    }

    long nanos() {
        return nanos;
    }
}
