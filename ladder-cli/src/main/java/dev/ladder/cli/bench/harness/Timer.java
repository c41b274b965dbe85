package dev.ladder.cli.bench.harness;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;

/** Times calls one by one, each after an untimed step that restores its inputs. */
public record Timer(Runnable restore, Runnable call) {
    /** How many times the quiet spell a warm-up may last. */
    private static final int PATIENCE = 16;

    /** Makes {@code calls} calls, and more until the JIT has finished no compilation for a {@code quiet} spell. */
    public void warmUp(int calls, Duration quiet) {
        for (int i = 0; i < calls; i++) {
            once();
        }
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        long start = System.nanoTime();
        while (compiler != null && System.nanoTime() - start < PATIENCE * quiet.toNanos()) {
            long compiled = compiler.getTotalCompilationTime();
            long spell = System.nanoTime();
            do {
                once();
            } while (System.nanoTime() - spell < quiet.toNanos());
            if (compiler.getTotalCompilationTime() == compiled) {
                return;
            }
        }
    }

    public double medianMicros(int calls) {
        double[] micros = new double[calls];
        Arrays.setAll(micros, _ -> once() / 1e3);
        Arrays.sort(micros);
        return (micros[(calls - 1) / 2] + micros[calls / 2]) / 2;
    }

    private long once() {
        restore.run();
        long start = System.nanoTime();
        call.run();
        return System.nanoTime() - start;
    }
}
