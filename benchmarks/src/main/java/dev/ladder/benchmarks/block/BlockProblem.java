package dev.ladder.benchmarks.block;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.block.BlockThomas;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/** A strided batch of systems, each with one right-hand side in {@code x}. */
record BlockProblem<T extends Scalar>(
        int size, int blocks, int count, Buffer<T> lower, Buffer<T> diagonal, Buffer<T> upper, Buffer<T> x)
        implements AutoCloseable {
    static final int BLOCKS = 64;

    /** Returns strictly dominant systems. */
    static <T extends Scalar> BlockProblem<T> of(ElementType<T> type, int size, int blocks, int count) {
        SplittableRandom random = new SplittableRandom(size);
        int area = size * size;
        return new BlockProblem<>(
                size,
                blocks,
                count,
                Samples.of(type, area * (blocks - 1) * count, _ -> random.nextDouble(-1, 1)),
                Samples.of(type, area * blocks * count, i -> {
                    boolean onDiagonal = i / type.parts() % area % (size + 1) == 0;
                    return random.nextDouble(-1, 1) + (onDiagonal ? 5 * size : 0);
                }),
                Samples.of(type, area * (blocks - 1) * count, _ -> random.nextDouble(-1, 1)),
                Samples.of(type, size * blocks * count, _ -> random.nextDouble(-1, 1)));
    }

    /** Returns the normal equations of a track in the plane, whose positions are observed: definite, but not dominant. */
    static BlockProblem<Float64> smoother(int steps) {
        double[] lower = {-1, 0, 0, 0, 0, -1, 0, 0, -1, 0, -1, 0, 0, -1, 0, -1};
        double[] diagonal = {2.25, 0, 1, 0, 0, 2.25, 0, 1, 1, 0, 3, 0, 0, 1, 0, 3};
        SplittableRandom random = new SplittableRandom(steps);
        return new BlockProblem<>(
                4,
                steps,
                1,
                Samples.of(ElementType.FLOAT64, 16 * (steps - 1), i -> lower[i % 16]),
                Samples.of(ElementType.FLOAT64, 16 * steps, i -> diagonal[i % 16]),
                Samples.of(ElementType.FLOAT64, 16 * (steps - 1), i -> lower[i % 4 * 4 + i % 16 / 4]),
                Samples.of(ElementType.FLOAT64, 4 * steps, _ -> random.nextDouble(-1, 1)));
    }

    ElementType<T> type() {
        return x.type();
    }

    /** Returns {@code members} systems in the buffers that {@code copy} makes of these. */
    BlockProblem<T> map(int members, UnaryOperator<Buffer<T>> copy) {
        return new BlockProblem<>(
                size, blocks, members, copy.apply(lower), copy.apply(diagonal), copy.apply(upper), copy.apply(x));
    }

    /** Restores what factoring and solving overwrite. */
    void restore(BlockProblem<T> original) {
        diagonal.copyFrom(original.diagonal);
        upper.copyFrom(original.upper);
        x.copyFrom(original.x);
    }

    private Operand<T> row(Buffer<T> buffer, int columns) {
        return buffer.as(Layout.matrix(size, columns).batched(count, (long) size * columns));
    }

    private Operand<T> beside(Buffer<T> buffer) {
        return row(buffer, size * (blocks - 1));
    }

    void factorInPlace(Context context, BatchStatus status) {
        BlockThomas.factorInPlace(context, beside(lower), row(diagonal, size * blocks), beside(upper), status);
    }

    void solveFactored(Context context, BatchStatus status) {
        BlockThomas.solveInPlace(
                context, beside(lower), row(diagonal, size * blocks), beside(upper), row(x, blocks), status);
    }

    /** Returns the call that factors and solves in one of the three ways. */
    Runnable call(Way way, Context context, BatchStatus status) {
        BlockTridiagonal<T> matrix =
                BlockTridiagonal.of(context, beside(lower), row(diagonal, size * blocks), beside(upper));
        Operand<T> sides = x.as(Layout.strided(size * blocks, count));
        return switch (way) {
            case IN_PLACE ->
                () -> {
                    factorInPlace(context, status);
                    solveFactored(context, status);
                };
            case UNPIVOTED -> () -> matrix.withoutPivoting().solveInPlace(sides, status);
            case PIVOTED -> () -> matrix.solveInPlace(sides, status);
        };
    }

    /** Returns the bytes of so many passes over one diagonal and over x. */
    double bytes(int diagonals, int sides) {
        return ((double) diagonals * lower.length() + (double) sides * x.length()) * type().bytes();
    }

    @Override
    public void close() {
        List.of(lower, diagonal, upper, x).forEach(Buffer::close);
    }

    enum Way {
        IN_PLACE("factor in place, then solve"),
        UNPIVOTED("one call, unpivoted"),
        PIVOTED("one call, pivoted");

        final String label;

        Way(String label) {
            this.label = label;
        }
    }
}
