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
        if (function != null && !function.isLoaded()) {
            function.startCompiling();
        } else if (steps.isEmpty()) {
            action.run();
            return;
        }
        steps.add(new Step(function, action, restIsIdle));
    }

    /** The test holds, after any of the later steps, only if the others would do nothing. */
    void restIsIdleIf(BooleanSupplier test) {
        restIsIdle = test;
    }

    void finish() {
        for (Step step : steps) {
            if (!step.isReady() && step.isIdle() != null && step.isIdle().getAsBoolean()) {
                return;
            }
            step.action().run();
        }
    }
}
