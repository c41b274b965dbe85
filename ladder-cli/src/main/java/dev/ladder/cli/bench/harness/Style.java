package dev.ladder.cli.bench.harness;

import dev.ladder.rocm.PointerMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The habits of one upstream client: its output, and the flags that it accepts without using them. */
public enum Style {
    ROCSOLVER,
    HIPBLAS,
    HIPSPARSE;

    private static final String RULE = "=".repeat(44);

    public List<String> toleratedFlags() {
        return switch (this) {
            case ROCSOLVER -> List.of();
            case HIPBLAS -> List.of("n", "incx", "incy", "stride_x", "stride_y", "stride_scale", "b_type", "c_type");
            case HIPSPARSE -> List.of("n", "gtsv_alg", "gpsv_alg");
        };
    }

    /** Returns the pointer modes to verify in. */
    public List<PointerMode> pointerModes() {
        return this == HIPBLAS ? List.of(PointerMode.HOST, PointerMode.DEVICE) : List.of(PointerMode.DEVICE);
    }

    public List<String> lines(Result result) {
        return switch (this) {
            case ROCSOLVER -> sections(result);
            case HIPBLAS -> commaSeparated(result);
            case HIPSPARSE -> padded(result);
        };
    }

    private static List<String> sections(Result result) {
        Map<String, Object> results = new LinkedHashMap<>();
        results.put("cpu_time_us", number(result.referenceMicros()));
        results.put("gpu_time_us", number(result.micros()));
        if (result.isVerified()) {
            results.put("error", number(result.error()));
        }
        return Stream.concat(section("Arguments:", result.problem().columns()), section("Results:", results))
                .toList();
    }

    private static Stream<String> section(String title, Map<String, Object> columns) {
        return Stream.concat(Stream.of("", RULE, title, RULE), rows(columns, _ -> "%-15s", " ").stream());
    }

    private static List<String> commaSeparated(Result result) {
        Map<String, Object> columns = new LinkedHashMap<>(result.problem().columns());
        columns.put("hipblas-Gflops", number(result.gigaflops()));
        columns.put("hipblas-GB/s", number(result.gigabytesPerSecond()));
        columns.put("hipblas-us", number(result.micros()));
        if (result.isVerified()) {
            columns.put("norm_error_host_ptr", number(result.errors().getFirst()));
            columns.put("norm_error_device_ptr", number(result.errors().getLast()));
        }
        return rows(columns, _ -> "%s,", "");
    }

    private static List<String> padded(Result result) {
        Map<String, Object> columns = new LinkedHashMap<>(result.problem().columns());
        columns.put("GB/s", format("%.2f", result.gigabytesPerSecond()));
        columns.put("msec", format("%.2f", result.micros() / 1e3));
        columns.put("iters", result.iterations());
        columns.put("verified", result.isVerified() && result.passed() ? "yes" : "no");
        columns.put("function", result.function());
        columns.put("ctype", result.precision());
        columns.put("itype", "i32");
        columns.put("jtype", "i32");
        return rows(columns, length -> "%-" + Math.max(length, 11) + "s", " ");
    }

    /** Returns a row of names and a row of values. A column's format depends on its longer cell's length. */
    private static List<String> rows(Map<String, Object> columns, IntFunction<String> formats, String separator) {
        StringJoiner names = new StringJoiner(separator);
        StringJoiner values = new StringJoiner(separator);
        columns.forEach((name, value) -> {
            String format =
                    formats.apply(Math.max(name.length(), value.toString().length()));
            names.add(format.formatted(name));
            values.add(format.formatted(value));
        });
        return List.of(names.toString(), values.toString());
    }

    static String number(double value) {
        return value == 0 ? "0" : format("%.6g", value);
    }

    private static String format(String format, double value) {
        if (Double.isFinite(value)) {
            return String.format(Locale.ROOT, format, value);
        }
        return Double.isNaN(value) ? "nan" : "inf";
    }
}
