package dev.ladder.benchmarks;

import dev.ladder.BackendUnavailableException;
import dev.ladder.Context;
import dev.ladder.benchmarks.banded.BandedSuite;
import dev.ladder.benchmarks.banded.BandedThreadsSuite;
import dev.ladder.benchmarks.banded.LargeSuite;
import dev.ladder.benchmarks.banded.WideBandSuite;
import dev.ladder.benchmarks.block.BlockSuite;
import dev.ladder.benchmarks.block.BlockThreadsSuite;
import dev.ladder.benchmarks.block.GpuBlockSuite;
import dev.ladder.benchmarks.block.SmootherSuite;
import dev.ladder.benchmarks.cold.ColdSuite;
import dev.ladder.benchmarks.cold.GpuFirstCallSuite;
import dev.ladder.benchmarks.files.FileSuite;
import dev.ladder.benchmarks.gpubanded.GpuBandedSuite;
import dev.ladder.benchmarks.gpusparse.GpuSparseSuite;
import dev.ladder.benchmarks.harness.MissingException;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.benchmarks.powsybl.PowsyblSuite;
import dev.ladder.benchmarks.rotation.GpuRotationSuite;
import dev.ladder.benchmarks.rotation.RotationSuite;
import dev.ladder.benchmarks.sparse.ContingencySuite;
import dev.ladder.benchmarks.sparse.JavaSuite;
import dev.ladder.benchmarks.sparse.SparseSuite;
import dev.ladder.benchmarks.steps.StepSuite;
import dev.ladder.benchmarks.supernodal.GridSuite;
import dev.ladder.benchmarks.supernodal.SupernodalSuite;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs suites and prints their tables as Markdown. */
@Command(
        name = "benchmarks/run",
        description = "Times Ladder in turn with its peers. LADDER_PEERS names the conda prefix with the CPU peers,"
                + " and LADDER_DATA the folder with matrices/ and grids/.")
public final class Benchmarks implements Callable<Integer> {
    @Parameters(
            paramLabel = "SUITE",
            completionCandidates = Names.class,
            description = "${COMPLETION-CANDIDATES} (default: all)")
    private List<String> names = new ArrayList<>();

    @Option(names = "--only", paramLabel = "REGEX", description = "Run only the rows whose name contains a match.")
    private Pattern only = Pattern.compile("");

    @Option(names = "--charts", paramLabel = "FOLDER", description = "Also draw each table's speed-ups there.")
    private @Nullable Path charts;

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    @SuppressWarnings("unused")
    private boolean help;

    private static Map<String, Suite> suites() {
        Map<String, Suite> suites = new LinkedHashMap<>();
        suites.put("cold", new ColdSuite());
        suites.put("sparse", new SparseSuite());
        suites.put("contingency", new ContingencySuite());
        suites.put("supernodal", new SupernodalSuite());
        suites.put("grid", new GridSuite());
        suites.put("banded", new BandedSuite());
        suites.put("banded-threads", new BandedThreadsSuite());
        suites.put("wide-bands", new WideBandSuite());
        suites.put("large", new LargeSuite());
        suites.put("block", new BlockSuite());
        suites.put("block-threads", new BlockThreadsSuite());
        suites.put("steps", new StepSuite());
        suites.put("smoother", new SmootherSuite());
        suites.put("rotation", new RotationSuite());
        suites.put("powsybl", new PowsyblSuite());
        suites.put("files", new FileSuite());
        suites.put("gpu-first-call", new GpuFirstCallSuite());
        suites.put("gpu-sparse", new GpuSparseSuite());
        suites.put("gpu-banded", new GpuBandedSuite());
        suites.put("gpu-block", new GpuBlockSuite());
        suites.put("gpu-rotation", new GpuRotationSuite());
        suites.put("sparse-java", new JavaSuite());
        return suites;
    }

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return suites().keySet().iterator();
        }
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmarks()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Map<String, Suite> suites = suites();
        if (!suites.keySet().containsAll(names)) {
            System.err.println("The suites are " + suites.keySet() + ", not " + names);
            return 2;
        }
        try (Context cpu = Context.cpu()) {
            System.out.println(cpu + "; Java " + Runtime.version());
        }
        for (String name : names.isEmpty() ? List.copyOf(suites.keySet()) : names) {
            try (Report report = new Report(only, charts)) {
                Objects.requireNonNull(suites.get(name)).run(report);
            } catch (MissingException | BackendUnavailableException e) {
                System.out.println("\nSkipped " + name + ": " + e.getMessage());
            }
        }
        return 0;
    }
}
