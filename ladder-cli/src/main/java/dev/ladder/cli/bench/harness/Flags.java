package dev.ladder.cli.bench.harness;

import dev.ladder.cli.support.Failure;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The flags that describe a problem. It notes which ones a function reads, so that the rest can be refused. */
public final class Flags {
    /** A row of the table: the type, the help text, and one flag for each word. A slash separates aliases. */
    private record Row(Class<?> type, String label, String help, String flags) {}

    /** Flags that every function accepts. */
    private static final List<String> COMMON = List.of("batch_count", "singular", "rfinfo_mode", "test_data");

    private static final List<Row> TABLE = List.of(
            new Row(Integer.class, "N", "Members of a batch (1).", "--batch_count"),
            new Row(Integer.class, "N", "Order, vector length or columns (hip names: 128).", "-n/--sizen"),
            new Row(Integer.class, "N", "Order of a banded system (128).", "-m/--sizem"),
            new Row(Integer.class, "N", "Order of a block.", "--nb"),
            new Row(Integer.class, "N", "Number of diagonal blocks.", "--nblocks"),
            new Row(Integer.class, "N", "Number of right-hand sides.", "--nrhs"),
            new Row(Integer.class, "N", "Entries of this sparse matrix.", "--nnzM --nnzA --nnzL --nnzU --nnzT"),
            new Row(Integer.class, "N", "Leading dimension (the least).", "--lda --ldb --ldc --ldx"),
            new Row(Integer.class, "N", "Increment (1).", "--inca --incb --incc --incx --incy"),
            new Row(Long.class, "N", "Batch stride (ld * columns).", "--strideA --strideB --strideC --strideX"),
            new Row(Long.class, "N", "Ignored; see --stride_scale.", "--stride_x --stride_y"),
            new Row(Double.class, "X", "Multiplies the rotations' batch strides (1).", "--stride_scale"),
            new Row(Integer.class, "N", "The algo argument (0).", "--gtsv_alg --gpsv_alg"),
            new Row(String.class, "TYPE", "Type of a rotation's vectors, in place of -r.", "--a_type"),
            new Row(String.class, "TYPE", "Type of rot's c (real).", "--b_type"),
            new Row(String.class, "TYPE", "Type of rot's s (that of the vectors).", "--c_type"),
            new Row(Integer.class, "1|2", "LU or Cholesky, for csrrf_analysis and csrrf_solve (1).", "--rfinfo_mode"),
            new Row(Integer.class, "0|1", "Make some of geblttrf's matrices singular (0).", "--singular"),
            new Row(
                    Path.class,
                    "DIR",
                    "rocSOLVER's csrrf matrices (ROCSOLVER_TEST_DATA, else generated).",
                    "--test_data"),
            new Row(Path.class, "FILE", "The Matrix Market file of -f refactor.", "--matrix"));

    private final ParseResult parsed;
    private final Set<OptionSpec> consumed = new HashSet<>();

    public Flags(ParseResult parsed) {
        this.parsed = parsed;
    }

    public static void addTo(CommandSpec command) {
        for (Row row : TABLE) {
            for (String flag : names(row)) {
                command.addOption(OptionSpec.builder(flag.split("/"))
                        .type(row.type)
                        .paramLabel(row.label)
                        .description(row.help)
                        .build());
            }
        }
    }

    private static List<String> names(Row row) {
        return List.of(row.flags.split(" "));
    }

    /** Returns a flag's value. Its name has no dashes. */
    public <V> V get(String name, V fallback) {
        OptionSpec option = parsed.matchedOption(name);
        if (option == null) {
            return fallback;
        }
        consumed.add(option);
        return option.getValue();
    }

    public int required(String name) {
        return required(name, Integer.class);
    }

    public <V> V required(String name, Class<V> type) {
        if (!isGiven(name)) {
            throw Failure.badInput("this function needs " + (name.length() == 1 ? "-" : "--") + name);
        }
        OptionSpec option = parsed.matchedOption(name);
        consumed.add(option);
        return type.cast(option.getValue());
    }

    /** Returns the folder of rocSOLVER's reference matrices, if one is named. */
    public Optional<Path> testData() {
        Path folder = get("test_data", Path.of(System.getenv().getOrDefault("ROCSOLVER_TEST_DATA", "")));
        return folder.toString().isEmpty() ? Optional.empty() : Optional.of(folder);
    }

    public boolean isGiven(String name) {
        return parsed.hasMatchedOption(name);
    }

    /** Refuses the table's flags that were given, and neither read nor tolerated. */
    public void requireConsumed(Collection<String> tolerated) {
        Stream.concat(COMMON.stream(), tolerated.stream())
                .filter(this::isGiven)
                .map(parsed::matchedOption)
                .forEach(consumed::add);
        String unused = TABLE.stream()
                .flatMap(row -> names(row).stream())
                .map(flag -> flag.replaceAll("^-+|/.*", ""))
                .filter(name -> isGiven(name) && !consumed.contains(parsed.matchedOption(name)))
                .collect(Collectors.joining(" "));
        if (!unused.isEmpty()) {
            throw Failure.badInput("Not all arguments were consumed: " + unused);
        }
    }
}
