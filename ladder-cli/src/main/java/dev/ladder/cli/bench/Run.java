package dev.ladder.cli.bench;

import dev.ladder.cli.bench.harness.Precision;
import dev.ladder.cli.bench.harness.Problem;
import dev.ladder.cli.bench.harness.Result;
import dev.ladder.cli.bench.harness.Style;
import dev.ladder.cli.bench.harness.Timer;
import dev.ladder.cli.bench.harness.Workbench;
import dev.ladder.cli.support.Failure;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.PointerMode;
import dev.ladder.rocm.RocSolverLog;
import dev.ladder.rocm.Status;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The course of one run: check the sizes, verify, then time. {@code quiet} is how long the JIT must rest first. */
record Run(
        BenchFunction function,
        Problem problem,
        Workbench workbench,
        Handle handle,
        RunOptions options,
        Duration quiet) {
    private static final int REFERENCE_CALLS = 3;

    /** Why there is nothing to measure. {@code bytes} answers {@code --mem_query}, and is otherwise -1. */
    record Notice(String message, long bytes) {}

    Optional<Notice> notice() {
        if (problem.hasInvalidValue()) {
            return Optional.of(new Notice("Invalid value in arguments...", -1));
        }
        long[] bytes = new long[1];
        require(Handle.startDeviceMemorySizeQuery(handle));
        Status status = problem.query(handle);
        require(Handle.stopDeviceMemorySizeQuery(handle, bytes));
        if (status == Status.INVALID_SIZE || status == Status.INVALID_VALUE) {
            return Optional.of(new Notice("Invalid size arguments...", -1));
        }
        if (status != Status.SIZE_INCREASED && status != Status.SIZE_UNCHANGED) {
            require(status);
        }
        if (options.memoryQuery == 1) {
            return Optional.of(new Notice(bytes[0] + " bytes of device memory are required...", bytes[0]));
        }
        return problem.isEmpty() ? Optional.of(new Notice("Quick return...", -1)) : Optional.empty();
    }

    Result measure(Precision precision) {
        List<Double> errors = options.verify == 1
                ? function.style().pointerModes().stream().map(this::worstError).toList()
                : List.of();
        double micros = Double.NaN;
        double referenceMicros = Double.NaN;
        if (options.iterations > 0) {
            load(0, PointerMode.DEVICE);
            micros = time();
            if (options.perf == 0 && (options.json || function.style() == Style.ROCSOLVER)) {
                referenceMicros = problem.reference().map(this::timeReference).orElse(Double.NaN);
            }
        }
        return new Result(function.name(), precision, problem, options.iterations, micros, referenceMicros, errors);
    }

    private void load(int variant, PointerMode mode) {
        workbench.load(problem, variant, mode);
        require(Handle.setPointerMode(handle, mode));
        require(problem.prepare(handle));
    }

    private double worstError(PointerMode mode) {
        double worst = 0;
        for (int variant = 0; variant < problem.variants(); variant++) {
            load(variant, mode);
            call();
            worst = Math.max(worst, problem.error(handle, workbench));
        }
        return worst;
    }

    private double time() {
        Timer timer = new Timer(workbench::restore, this::call);
        timer.warmUp(options.coldIterations, quiet);
        if (options.profileDepth == 0) {
            return timer.medianMicros(options.iterations);
        }
        if (RocSolverLog.log_begin() != Status.SUCCESS) {
            throw Failure.badInput("the profile log could not begin; check the ROCSOLVER_ variables");
        }
        try {
            RocSolverLog.log_set_layer_mode(
                    RocSolverLog.PROFILE | (options.profileKernels == 1 ? RocSolverLog.KERNELS : 0));
            RocSolverLog.log_set_max_levels(options.profileDepth);
            return timer.medianMicros(options.iterations);
        } finally {
            RocSolverLog.log_end();
        }
    }

    private double timeReference(Runnable reference) {
        Timer timer = new Timer(workbench::restoreHost, reference);
        timer.warmUp(0, quiet.dividedBy(2));
        return timer.medianMicros(Math.min(options.iterations, REFERENCE_CALLS));
    }

    private void call() {
        require(problem.call(handle));
        workbench.context().synchronize();
    }

    private void require(Status status) {
        if (status != Status.SUCCESS) {
            throw Failure.badInput(handle.lastError() + " (" + status + ")");
        }
    }
}
