package dev.ladder.rocm.internal.log;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** Calls and times, summed by name under each caller. */
final class Profile {
    private final Map<String, Profile> callees = new TreeMap<>();
    private long calls;
    private long nanos;

    /** Adds a step at a level, with those beneath it that {@code shown} returns. */
    void add(Step step, int level, BiFunction<Step, Integer, List<Step>> shown) {
        Profile entry = callees.computeIfAbsent(step.name, _ -> new Profile());
        entry.calls++;
        entry.nanos += step.nanos();
        shown.apply(step, level).forEach(child -> entry.add(child, level + 1, shown));
    }

    boolean isEmpty() {
        return callees.isEmpty();
    }

    void clear() {
        callees.clear();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("------- PROFILE -------\n");
        appendCallees(text, "");
        return text.toString();
    }

    private void appendCallees(StringBuilder text, String indent) {
        callees.forEach((name, entry) -> {
            text.append(indent + name + ": Calls: " + entry.calls + ", Total Time: " + millis(entry.nanos));
            if (!entry.isEmpty()) {
                long nested = entry.callees.values().stream()
                        .mapToLong(callee -> callee.nanos)
                        .sum();
                text.append(" (in nested functions: " + millis(nested) + ")");
            }
            entry.appendCallees(text.append('\n'), indent + Journal.INDENT);
        });
    }

    private static String millis(long nanos) {
        return String.format(Locale.ROOT, "%.3f ms", nanos / 1e6);
    }
}
