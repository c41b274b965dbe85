package dev.ladder.rocm.internal.log;

import dev.ladder.Context;
import dev.ladder.GpuContext;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.KernelEvents;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the steps of one call on one thread, and hands the tree to the journals when it closes. */
public final class Trace implements AutoCloseable, KernelEvents.Listener {
    private final Description description;
    private final List<Journal> journals;
    private final @Nullable Backend backend;
    private final boolean waits;
    private final Deque<Step> unfinished = new ArrayDeque<>();

    private Trace(Description description, List<Journal> journals, @Nullable Backend backend) {
        this.description = description;
        this.journals = journals;
        this.backend = backend;
        this.waits = journals.stream().anyMatch(Journal::isProfiling);
    }

    /** Returns whether anyone is listening. This is all that a call pays for logs that are off. */
    public static boolean isWanted(@Nullable Journal ofHandle) {
        Journal ofProcess = ProcessLog.journal();
        return ofHandle != null || (ofProcess != null && ofProcess.isOn()) || new StepEvent().isEnabled();
    }

    /** Writes the bench line, and starts the routine's own step. The context is null if the handle is not usable. */
    public static Trace open(Description description, @Nullable Journal ofHandle, @Nullable Context context) {
        List<Journal> journals = Stream.of(ProcessLog.journal(), ofHandle)
                .filter(Objects::nonNull)
                .toList();
        String benchLine = description.benchLine() + (context instanceof GpuContext ? " --backend gpu" : "");
        journals.forEach(journal -> journal.writeBenchLine(benchLine));
        Trace trace = new Trace(description, journals, context == null ? null : Backend.of(context));
        trace.awaitQueuedWork();
        if (trace.backend != null) {
            KernelRouter.attach(trace.backend, trace);
        }
        trace.unfinished.push(new Step(description.name(), description.arguments(), false));
        return trace;
    }

    public void step(String name, Runnable work) {
        begin(new Step(name, "", false));
        try {
            work.run();
        } finally {
            end();
        }
    }

    @Override
    public void started(String kernel) {
        begin(new Step(kernel, "", true));
    }

    @Override
    public void ended(String kernel) {
        end();
    }

    private void begin(Step step) {
        unfinished.element().children.add(step);
        unfinished.push(step);
    }

    private Step end() {
        awaitQueuedWork();
        int level = unfinished.size();
        Step step = unfinished.pop();
        step.end(level);
        return step;
    }

    /** A profile times the work itself, not its queueing. */
    private void awaitQueuedWork() {
        if (waits && backend != null) {
            backend.synchronize();
        }
    }

    @Override
    public void close() {
        if (backend != null) {
            KernelRouter.detach(backend);
        }
        Step root = end();
        journals.forEach(journal -> journal.add(description.typedName(), root));
    }
}
