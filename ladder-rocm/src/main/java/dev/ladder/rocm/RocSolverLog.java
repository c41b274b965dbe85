package dev.ladder.rocm;

import dev.ladder.rocm.internal.log.Journal;
import dev.ladder.rocm.internal.log.ProcessLog;

/**
 * rocSOLVER's process-wide log, which here takes the calls of {@link RocSolver}, {@link HipSparse} and {@link HipBlas}.
 * Every method but {@link #log_begin} returns {@link Status#INTERNAL_ERROR} unless the log has begun, or if a log's
 * file could not be written. The methods are thread-safe.
 *
 * <p>Flight Recorder gets the same steps as {@code dev.ladder.rocm.Step} events, whether or not the log has begun.
 */
public final class RocSolverLog {
    /** The layer that writes each call's tree of steps. */
    public static final int TRACE = 1;

    /** The layer that writes, for each call, the {@code ladder bench} command that repeats it. */
    public static final int BENCH = 2;

    /** The layer that counts and times steps. It waits for the GPU after each. */
    public static final int PROFILE = 4;

    /** Adds each step's kernels to the trace and the profile. */
    public static final int KERNELS = 16;

    private RocSolverLog() {}

    /**
     * Begins the log, with the layers of {@code ROCSOLVER_LAYER} and the depth of {@code ROCSOLVER_LEVELS}. A layer goes
     * to the file named by {@code ROCSOLVER_LOG_TRACE_PATH}, {@code _BENCH_PATH} or {@code _PROFILE_PATH}, else by
     * {@code ROCSOLVER_LOG_PATH}, else to standard error. Returns {@link Status#INTERNAL_ERROR} if the log has already
     * begun, or if a variable is bad, which a {@link System.Logger} warning then names.
     */
    public static Status log_begin() {
        return status(ProcessLog.begin());
    }

    /** Writes the profile, if it holds anything, and ends the log. */
    public static Status log_end() {
        return status(ProcessLog.end());
    }

    /** Chooses the layers: a sum of this class's constants. */
    public static Status log_set_layer_mode(int layerMode) {
        if (layerMode < 0) {
            return refuseValue();
        }
        return status(ProcessLog.apply(journal -> journal.setMask(layerMode)));
    }

    /** Sets the depth of the trace and the profile: 1 for the routines, 2 for their steps too. */
    public static Status log_set_max_levels(int maxLevels) {
        if (maxLevels < 1) {
            return refuseValue();
        }
        return status(ProcessLog.apply(journal -> journal.setMaxLevels(maxLevels)));
    }

    /** Switches every layer off, and sets the depth to 1. */
    public static Status log_restore_defaults() {
        return status(ProcessLog.apply(journal -> {
            journal.setMask(0);
            journal.setMaxLevels(1);
        }));
    }

    /** Writes the profile so far, and keeps it. */
    public static Status log_write_profile() {
        return status(ProcessLog.apply(Journal::writeProfile));
    }

    /** Writes the profile so far, and clears it. */
    public static Status log_flush_profile() {
        return status(ProcessLog.apply(Journal::flushProfile));
    }

    private static Status refuseValue() {
        return ProcessLog.apply(_ -> {}) ? Status.INVALID_VALUE : Status.INTERNAL_ERROR;
    }

    private static Status status(boolean succeeded) {
        return succeeded ? Status.SUCCESS : Status.INTERNAL_ERROR;
    }
}
