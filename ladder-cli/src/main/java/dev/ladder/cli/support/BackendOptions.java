package dev.ladder.cli.support;

import dev.ladder.Context;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin for {@code --backend} and {@code --threads}. */
public final class BackendOptions {
    enum Backend {
        CPU,
        GPU;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(names = "--backend", paramLabel = "cpu|gpu", description = "Where to compute (default: cpu).")
    private Backend backend = Backend.CPU;

    @Option(names = "--threads", paramLabel = "N", description = "CPU threads (default: one for each processor).")
    private @Nullable Integer threads;

    public boolean isGpu() {
        return backend == Backend.GPU;
    }

    /** Returns a new context, which the caller closes. */
    public Context open() {
        if (threads != null && threads < 1) {
            throw Failure.badInput("--threads is " + threads + ", but must be at least 1");
        }
        if (isGpu()) {
            return Context.gpu();
        }
        return threads == null ? Context.cpu() : Context.cpu(threads);
    }
}
