package dev.ladder.cuda.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A stream's steps from the first whose kernel is not loaded. They wait, so that their kernels compile side by side. */
final class Backlog {
    private final List<Step> steps = new ArrayList<>();
    private @Nullable BooleanSupplier restIsIdle;

    /** {@code isIdle}, if any, tells whether this step and all later ones would do nothing. */
    private record Step(
            @Nullable DeviceFunction function,
            Runnable action,
            @Nullable BooleanSupplier isIdle) {
        boolean isReady() {
            return function == null || function.isCompiled();
        }
    }

    /** Runs a step, which launches the function if there is one, unless it must wait. */
    void offer(@Nullable DeviceFunction function, Runnable action) {
        if (steps.isEmpty() && (function == null || function.isLoaded())) {
            action.run();
        } else {
            steps.add(new Step(function, action, restIsIdle));
        }
    }

    /** The test holds, after any of the later steps, only if the others would do nothing. */
    void restIsIdleIf(BooleanSupplier test) {
        restIsIdle = test;
    }

    /** NVRTC parses one kernel at a time, so those that may be idle start only after the others are launched. */
    void finish() {
        if (!steps.isEmpty()) {
            run(steps.stream().filter(step -> step.isIdle() == null).toList());
            run(steps.stream().filter(step -> step.isIdle() != null).toList());
        }
    }

    private static void run(List<Step> steps) {
        for (Step step : steps) {
            if (step.function() != null) {
                step.function().startCompiling();
            }
        }
        for (Step step : steps) {
            if (!step.isReady() && step.isIdle() != null && step.isIdle().getAsBoolean()) {
                return;
            }
            step.action().run();
        }
    }
}
