package dev.ladder.cli.bench.harness;

import dev.ladder.cli.support.Failure;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.util.stream.Stream;

/** A scalar type under its two spellings. */
public enum Precision {
    S("f32_r", ElementType.FLOAT32),
    D("f64_r", ElementType.FLOAT64),
    C("f32_c", ElementType.COMPLEX64),
    Z("f64_c", ElementType.COMPLEX128);

    private final String longName;

    @SuppressWarnings("ImmutableEnumChecker")
    private final ElementType<? extends Scalar> type;

    Precision(String longName, ElementType<? extends Scalar> type) {
        this.longName = longName;
        this.type = type;
    }

    public static Precision named(String name) {
        if (name.equalsIgnoreCase("single") || name.equalsIgnoreCase("double")) {
            return name.equalsIgnoreCase("single") ? S : D;
        }
        return Stream.of(values())
                .filter(each -> each.name().equalsIgnoreCase(name) || each.longName.equals(name))
                .findFirst()
                .orElseThrow(() -> Failure.badInput(
                        "there is no type " + name + "; use s, d, c, z, f32_r, f64_r, f32_c or f64_c"));
    }

    public ElementType<? extends Scalar> type() {
        return type;
    }

    public Precision real() {
        return type.isSinglePrecision() ? S : D;
    }

    @Override
    public String toString() {
        return longName;
    }
}
