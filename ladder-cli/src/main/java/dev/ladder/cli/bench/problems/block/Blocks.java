package dev.ladder.cli.bench.problems.block;

import dev.ladder.cli.bench.harness.Data;
import dev.ladder.cli.bench.harness.Form;
import dev.ladder.cli.bench.harness.HostArray;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.cli.support.Failure;
import dev.ladder.data.Buffer;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A run of blocks, with the increment, leading dimension and stride that its flags give it. */
final class Blocks<T extends Scalar> {
    final Data<T> data;
    final int inc;
    final int ld;
    final long stride;
    private final Setup<T> setup;
    private final String name;

    /** {@code name} is the array's capital letter, and {@code columns} its width for the default stride. */
    Blocks(Setup<T> setup, String name, Data<T> data, int nb, long columns) {
        this.setup = setup;
        this.name = name;
        this.data = data;
        this.inc = setup.form() == Form.INTERLEAVED ? setup.flags().get(lowerCase("inc"), 1) : 1;
        this.ld = setup.flags().get(lowerCase("ld"), nb);
        this.stride = hasStride() ? setup.flags().get("stride" + name, ld * columns) : ld * columns;
        if (stride < 0 && setup.flags().isGiven("stride" + name)) {
            throw Failure.badInput("--stride" + name + " is " + stride + ", but must not be negative");
        }
    }

    private String lowerCase(String prefix) {
        return prefix + name.toLowerCase(Locale.ROOT);
    }

    private boolean hasStride() {
        return setup.form() == Form.STRIDED || setup.form() == Form.INTERLEAVED;
    }

    Buffer<T> buffer() {
        return data.buffer();
    }

    List<Buffer<T>> members() {
        return data.members();
    }

    HostArray define(int rows, long columns) {
        Layout member = Layout.matrix(rows, Math.clamp(columns, 0, Integer.MAX_VALUE));
        return data.define(member.withIncrement(inc).withLeadingDimension(ld).batched(setup.members(), stride));
    }

    void addColumns(Map<String, Object> columns) {
        if (setup.form() == Form.INTERLEAVED) {
            columns.put(lowerCase("inc"), inc);
        }
        columns.put(lowerCase("ld"), ld);
        if (hasStride()) {
            columns.put("stride" + name, stride);
        }
    }
}
