package dev.ladder.benchmarks.cold;

import dev.ladder.Context;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.benchmarks.harness.Timing;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Times a new JVM's first tridiagonal call on a card, with an empty kernel cache and with the one that this leaves. */
public final class GpuFirstCallSuite implements Suite {
    private static final int RUNS = 3;
    private static final int ORDER = 512;
    private static final int COUNT = 4096;

    @Override
    public void run(Report report) throws IOException, InterruptedException {
        try (Context gpu = Context.gpu()) {
            report.table("The first GPU call", gpu + "; " + COUNT + " systems of " + ORDER + "; medians of three.");
        }
        row(report, "dominant", 4);
        row(report, "not dominant", 1.5);
    }

    private static void row(Report report, String kind, double diagonal) throws IOException, InterruptedException {
        if (!report.wants("first call, " + kind)) {
            return;
        }
        double[] empty = new double[RUNS];
        double[] filled = new double[RUNS];
        for (int run = 0; run < RUNS; run++) {
            Path cache = Files.createTempDirectory("kernels");
            empty[run] = inNewJvm(cache, diagonal);
            filled[run] = inNewJvm(cache, diagonal);
            try (Stream<Path> kernels = Files.list(cache)) {
                for (Path kernel : kernels.toList()) {
                    Files.delete(kernel);
                }
            }
            Files.delete(cache);
        }
        Arrays.sort(empty);
        Arrays.sort(filled);
        report.row("first call, " + kind + ", empty cache", List.of(new Timing("Ladder", empty[RUNS / 2])));
        report.row("first call, " + kind + ", filled cache", List.of(new Timing("Ladder", filled[RUNS / 2])));
    }

    private static double inNewJvm(Path cache, double diagonal) throws IOException, InterruptedException {
        ProcessBuilder jvm = new ProcessBuilder(
                ColdSuite.JAVA,
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                ColdSuite.classPath(),
                GpuFirstCallSuite.class.getName(),
                Double.toString(diagonal));
        jvm.environment().put("LADDER_CACHE", cache.toString());
        // NVRTC has a cache of its own.
        jvm.environment().put("CUDA_CACHE_DISABLE", "1");
        return Long.parseLong(ColdSuite.process(jvm).output().strip()) * 1e-9;
    }

    /** Prints the nanoseconds of a solve with rows (1, d, 1), given d, whose solution is all ones. */
    public static void main(String[] arguments) {
        double d = Double.parseDouble(arguments[0]);
        double[] sums = new double[ORDER * COUNT];
        Arrays.setAll(sums, at -> at % ORDER == 0 || at % ORDER == ORDER - 1 ? d + 1 : d + 2);
        try (Context gpu = Context.gpu()) {
            Buffer<Float64> x = gpu.copyOf(sums);
            Buffer<Float64> ones = gpu.copyOf(all(1));
            Buffer<Float64> diagonal = gpu.copyOf(all(d));
            gpu.synchronize();
            long start = System.nanoTime();
            Tridiagonal.batch(gpu, Layout.strided(ORDER, COUNT), ones, diagonal, ones)
                    .solveInPlace(x);
            long nanoseconds = System.nanoTime() - start;
            if (!Arrays.stream(x.toDoubleArray()).allMatch(unknown -> Math.abs(unknown - 1) < 1e-9)) {
                throw new IllegalStateException("the solution is wrong");
            }
            System.out.println(nanoseconds);
        }
    }

    private static double[] all(double value) {
        double[] values = new double[ORDER * COUNT];
        Arrays.fill(values, value);
        return values;
    }
}
