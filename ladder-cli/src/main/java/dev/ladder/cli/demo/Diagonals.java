package dev.ladder.cli.demo;

import dev.ladder.Context;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;

/** The three diagonals, of numbers or of blocks, of a job's matrices. */
public record Diagonals(double[] lower, double[] diagonal, double[] upper) {
    public Tridiagonal<Float64> on(Context context, Layout layout) {
        return Tridiagonal.batch(context, layout, Buffer.wrap(lower), Buffer.wrap(diagonal), Buffer.wrap(upper));
    }
}
