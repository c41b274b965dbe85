package dev.ladder.cli.bench.harness;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a run found. A time that was not taken is NaN. There is one error for each pointer mode that was verified, and
 * none without verification.
 */
public record Result(
        String function,
        Precision precision,
        Problem problem,
        int iterations,
        double micros,
        double referenceMicros,
        List<Double> errors) {
    public boolean isVerified() {
        return !errors.isEmpty();
    }

    /** Returns the worst error, or NaN if any is. */
    public double error() {
        return errors.stream().reduce(0.0, Math::max);
    }

    public double tolerance() {
        return problem.tolerance() * precision.type().epsilon();
    }

    /** Returns whether no error exceeds the tolerance or is NaN. */
    public boolean passed() {
        return error() <= tolerance();
    }

    double gigaflops() {
        return problem.flops() / micros / 1e3;
    }

    double gigabytesPerSecond() {
        return problem.scalarsMoved() * precision.type().bytes() / micros / 1e3;
    }

    /** Returns the output of {@code --perf 1}. */
    public String brief() {
        return Style.number(micros) + (isVerified() ? " " + Style.number(error()) : "");
    }

    /** Returns the fields of {@code --json}, without those that were not measured. */
    public Map<String, Object> fields() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("iters", iterations);
        putFinite(fields, "time_us", micros);
        putFinite(fields, "reference_time_us", referenceMicros);
        if (problem.flops() > 0) {
            putFinite(fields, "gflops", gigaflops());
        }
        if (problem.scalarsMoved() > 0) {
            putFinite(fields, "gb_per_s", gigabytesPerSecond());
        }
        if (isVerified()) {
            putFinite(fields, "error", error());
            fields.put("tolerance", tolerance());
            fields.put("passed", passed());
        }
        return fields;
    }

    private static void putFinite(Map<String, Object> fields, String name, double value) {
        if (Double.isFinite(value)) {
            fields.put(name, value);
        }
    }
}
