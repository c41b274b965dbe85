package dev.ladder.benchmarks.cold;

import dev.ladder.Context;
import dev.ladder.benchmarks.harness.Matrices;
import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.benchmarks.harness.Timing;
import dev.ladder.cli.demo.HandLoops;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Times whole jobs in new JVMs, Ladder's and its peer's in turn, and checks that their results agree. */
public final class ColdSuite implements Suite {
    private static final int RUNS = 5;
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final String GRID = "jac_9241pegase_1";

    private record Row(String title, String job, int steps) {}

    private static final List<Row> ROWS = List.of(
            new Row("ADI, 256 x 256", "adi", 100),
            new Row("2,000 systems of 200", "strided", 100),
            new Row("5,000 pricings of 200 nodes", "pricings", 100),
            new Row("periodic, three axes of 128^3", "periodic", 10),
            new Row("smoother, 10,000 blocks of 4 x 4", "smoother", 20),
            new Row(GRID + ", first factors", GRID, 20));

    /** A process's result, and the time that counts. */
    record Result(double seconds, String output) {}

    private interface Run {
        Result once() throws IOException, InterruptedException;
    }

    @Override
    public void run(Report report) throws IOException, InterruptedException {
        report.table(
                "From a new JVM",
                "Default options, one thread, from the first solver call to the last; medians of five.");
        Run version = () -> process(List.of(JAVA, "-version"));
        for (boolean flag : new boolean[] {true, false}) {
            String suffix = flag ? "" : ", no vector flag";
            race(
                    report,
                    "one system of 1,000" + suffix,
                    () -> job("single", "ladder", 1, flag),
                    "java -version",
                    version);
            for (Row row : ROWS) {
                race(report, row, row.steps(), suffix, flag);
            }
        }
        String launcher = System.getProperty("ladder.launcher");
        if (launcher != null && Matrices.find("west0479").isPresent()) {
            List<String> solve =
                    List.of(launcher, "solve", Matrices.path("west0479").toString());
            race(report, "./ladder solve west0479, whole process", () -> process(solve), "java -version", version);
        }
        report.table("Shorter and longer jobs", "As above, at a tenth, three times and ten times the length.");
        for (Row row : ROWS) {
            race(report, row, row.steps() / 10, " (shorter)", true);
            race(report, row, row.steps() * 3, " (longer)", true);
            race(report, row, row.steps() * 10, " (longest)", true);
        }
    }

    private static void race(Report report, Row row, int steps, String suffix, boolean flag)
            throws IOException, InterruptedException {
        boolean sparse = row.job().equals(GRID);
        if (sparse
                && (Matrices.find(GRID).isEmpty()
                        || NativeLibrary.find("KLU", "libklu.so").isEmpty())) {
            return;
        }
        race(
                report,
                row.title() + ", " + steps + (steps == 1 ? " step" : " steps") + suffix,
                () -> job(row.job(), "ladder", steps, flag),
                sparse ? "KLU" : "hand loop",
                () -> job(row.job(), "peer", steps, false));
    }

    private static void race(Report report, String work, Run ladder, String peerName, Run peer)
            throws IOException, InterruptedException {
        if (!report.wants(work)) {
            return;
        }
        double[] ours = new double[RUNS];
        double[] theirs = new double[RUNS];
        for (int run = 0; run < RUNS; run++) {
            Result result = ladder.once();
            Result expected = peer.once();
            if (!expected.output().isEmpty()) {
                double ratio = Double.parseDouble(result.output()) / Double.parseDouble(expected.output());
                if (!(Math.abs(ratio - 1) < 1e-8)) {
                    throw new IllegalStateException(work + ": the checksums differ by a factor of " + ratio);
                }
            }
            ours[run] = result.seconds();
            theirs[run] = expected.seconds();
        }
        Arrays.sort(ours);
        Arrays.sort(theirs);
        report.row(work, List.of(new Timing("Ladder", ours[RUNS / 2]), new Timing(peerName, theirs[RUNS / 2])));
    }

    private static Result job(String job, String solver, int steps, boolean vectorFlag)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(JAVA, "--enable-native-access=ALL-UNNAMED"));
        if (vectorFlag) {
            command.add("--add-modules=jdk.incubator.vector");
        }
        command.addAll(List.of("-cp", classPath(), Job.class.getName(), job, solver, Integer.toString(steps)));
        String[] printed = process(command).output().strip().split(" ", 2);
        return new Result(Long.parseLong(printed[0]) * 1e-9, printed[1]);
    }

    /** Puts Ladder before the peers' many jars, which a search for its classes would otherwise open. */
    static String classPath() {
        return String.join(
                        File.pathSeparator,
                        Stream.of(Job.class, HandLoops.class, Context.class)
                                .map(type -> Path.of(URI.create(type.getProtectionDomain()
                                                .getCodeSource()
                                                .getLocation()
                                                .toString()))
                                        .toString())
                                .toList())
                + File.pathSeparator
                + System.getProperty("java.class.path");
    }

    private static Result process(List<String> command) throws IOException, InterruptedException {
        return process(new ProcessBuilder(command));
    }

    static Result process(ProcessBuilder builder) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(builder.command() + " failed: "
                    + new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8));
        }
        return new Result((System.nanoTime() - start) * 1e-9, output);
    }
}
