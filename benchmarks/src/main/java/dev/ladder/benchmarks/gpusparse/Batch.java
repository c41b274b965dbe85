package dev.ladder.benchmarks.gpusparse;

import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.Scalar;

/** A problem's members, repeated to a count, in a context's memory. */
record Batch<T extends Scalar>(Context context, Problem<T> problem, int count, Buffer<T> values, Buffer<T> sides)
        implements AutoCloseable {
    static <T extends Scalar> Batch<T> of(Context context, Problem<T> problem, int count) {
        return new Batch<>(
                context,
                problem,
                count,
                repeat(context, problem.values, (long) count * problem.rows.entries()),
                repeat(context, problem.sides, (long) count * problem.rows.order));
    }

    private static <T> Buffer<T> repeat(Context context, Buffer<T> period, long length) {
        Buffer<T> buffer = context.allocate(period.type(), length);
        try (Buffer<T> near = context.copyOf(period)) {
            for (long start = 0; start < length; start += near.length()) {
                long part = Math.min(near.length(), length - start);
                buffer.slice(start, part).copyFrom(near.slice(0, part));
            }
        }
        return buffer;
    }

    @Override
    public void close() {
        values.close();
        sides.close();
    }
}
