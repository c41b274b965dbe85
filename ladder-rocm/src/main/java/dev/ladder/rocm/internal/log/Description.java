package dev.ladder.rocm.internal.log;

import dev.ladder.data.ElementType;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A call's name and arguments, as the logs show them. It is made only when some log is on. */
public final class Description {
    private final String library;
    private final String function;
    private final String precision;
    private final StringJoiner arguments = new StringJoiner(", ");
    private final StringBuilder benchLine;

    /** The type is null if every array is. */
    public Description(String library, String function, @Nullable ElementType<?> type) {
        this.library = library;
        this.function = function;
        this.precision = type == null ? "" : letter(type);
        this.benchLine = new StringBuilder("./ladder bench -f " + function + (type == null ? "" : " -r " + precision));
    }

    private static String letter(ElementType<?> type) {
        if (type.isComplex()) {
            return type.isSinglePrecision() ? "c" : "z";
        }
        return type.isSinglePrecision() ? "s" : "d";
    }

    /** Adds an argument that the bench client takes under this name. */
    public Description flag(String name, Object value) {
        benchLine
                .append(name.length() == 1 ? " -" : " --")
                .append(name)
                .append(' ')
                .append(value);
        return note(name, value);
    }

    /** Adds an argument that the bench client chooses itself. */
    public Description note(String name, Object value) {
        arguments.add(name + ": " + value);
        return this;
    }

    String name() {
        return library + "_" + function;
    }

    String typedName() {
        return library + "_" + precision + function;
    }

    String arguments() {
        return arguments.toString();
    }

    String benchLine() {
        return benchLine.toString();
    }
}
