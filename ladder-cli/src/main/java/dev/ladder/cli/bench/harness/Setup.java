package dev.ladder.cli.bench.harness;

import dev.ladder.cli.support.Failure;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;

/** What a problem is made from. */
public record Setup<T extends Scalar>(
        Flags flags, Precision precision, ElementType<T> type, Form form, Workbench workbench) {
    /** Returns {@code --batch_count}, whatever the form. */
    public int batchCount() {
        return flags.get("batch_count", 1);
    }

    /** Returns the number of members in this form. */
    public int members() {
        return form == Form.SINGLE ? 1 : batchCount();
    }

    public void requireReal() {
        if (type.isComplex()) {
            throw Failure.badInput("this function has no complex form; use -r s or -r d");
        }
    }

    /** Returns an array that the call only reads. */
    public Data<T> input() {
        return workbench.input(type);
    }

    /** Returns an array that the call writes. It is restored before each call, and verified. */
    public Data<T> output() {
        return workbench.output(type);
    }
}
