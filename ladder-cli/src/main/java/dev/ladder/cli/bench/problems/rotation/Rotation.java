package dev.ladder.cli.bench.problems.rotation;

import dev.ladder.cli.bench.harness.Form;
import dev.ladder.cli.bench.harness.Problem;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.cli.support.Failure;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import java.util.LinkedHashMap;
import java.util.Map;

/** What the four rotations share: their strides, their batch columns and their tolerance. */
abstract class Rotation<T extends Scalar> implements Problem {
    static final int PARAM_LENGTH = 5;

    final Setup<T> setup;
    final int count;
    private final double strideScale;

    Rotation(Setup<T> setup) {
        this.setup = setup;
        this.count = setup.members();
        this.strideScale = setup.flags().get("stride_scale", 1.0);
        if (!(strideScale >= 1)) {
            throw Failure.badInput("--stride_scale is " + strideScale + ", but must be at least 1");
        }
    }

    final long stride(long span) {
        return (long) (span * strideScale);
    }

    /** Returns the layout of {@code length} scalars for each member. */
    final Layout scalars(int length) {
        return Layout.vector(length).batched(count, stride(length));
    }

    Map<String, Object> leadingColumns() {
        return new LinkedHashMap<>(Map.of("a_type", setup.precision().toString()));
    }

    @Override
    public Map<String, Object> columns() {
        Map<String, Object> columns = leadingColumns();
        if (setup.form() == Form.STRIDED) {
            columns.put("stride_scale", strideScale % 1 == 0 ? (Object) (long) strideScale : (Object) strideScale);
        }
        if (setup.form() != Form.SINGLE) {
            columns.put("batch_count", count);
        }
        return columns;
    }

    @Override
    public boolean isEmpty() {
        return count <= 0;
    }

    @Override
    public double tolerance() {
        return 32;
    }
}
