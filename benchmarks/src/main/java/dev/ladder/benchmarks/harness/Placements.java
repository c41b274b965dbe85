package dev.ladder.benchmarks.harness;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The seconds that a batch takes on the CPU, on the GPU with its data resident, and there with transfers. */
public record Placements(int count, double cpu, double resident, double transferred) {
    /** Takes the timings in the order of the components. */
    public static Placements of(int count, List<Timing> timings) {
        return new Placements(
                count,
                timings.get(0).seconds(),
                timings.get(1).seconds(),
                timings.get(2).seconds());
    }

    /** Returns a table of batches of ascending size, and a sentence on those at which the GPU is ahead. */
    public static String table(List<Placements> rows) {
        return "| Systems | CPU | GPU, data resident | GPU with transfers |\n|---|---|---|---|\n"
                + rows.stream().map(Placements::row).collect(Collectors.joining())
                + "\nBatch sizes at which the GPU is ahead: " + leads(rows, Placements::resident)
                + " with the data resident; " + leads(rows, Placements::transferred) + " with transfers.";
    }

    private String row() {
        return "| " + count + " | " + Report.time(cpu) + " | " + Report.time(resident) + " | "
                + Report.time(transferred) + " |\n";
    }

    private static String leads(List<Placements> rows, ToDoubleFunction<Placements> gpuSeconds) {
        String counts = rows.stream()
                .filter(row -> gpuSeconds.applyAsDouble(row) < row.cpu)
                .map(row -> String.valueOf(row.count))
                .collect(Collectors.joining(", "));
        return counts.isEmpty() ? "none" : counts;
    }
}
