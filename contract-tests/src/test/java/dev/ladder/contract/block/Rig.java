package dev.ladder.contract.block;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.block.BlockFactors;
import dev.ladder.block.BlockThomas;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import java.util.Arrays;
import java.util.function.Supplier;

/** Places batches on a target and solves them, checking that inputs and padding stay as they were. */
record Rig(Target target, Context context, Supplier<Arrangement> arrangements) implements AutoCloseable {
    /** The public ways to a solution. */
    enum Route {
        PIVOTED,
        PIVOTED_FACTORS,
        UNPIVOTED,
        UNPIVOTED_FACTORS,
        THOMAS;

        boolean pivots() {
            return this == PIVOTED || this == PIVOTED_FACTORS;
        }
    }

    /** Packed solutions, and the code of each matrix. */
    @SuppressWarnings("ArrayRecordComponent")
    record Result(double[] x, int[] codes) {}

    Rig(Target target, Supplier<Arrangement> arrangements) {
        this(target, target.open(), arrangements);
    }

    Rig(Target target) {
        this(target, () -> Arrangement.STRIDED);
    }

    <T> Placed<T> place(ElementType<T> type, int rows, int columns, int count, double[] packed) {
        Arrangement arrangement = arrangements.get();
        Layout layout = arrangement.layout(rows, columns, count);
        return arrangement == Arrangement.POINTERS
                ? Placed.inBuffers(target, context, type, layout, count, packed)
                : Placed.of(target, context, type, layout, packed);
    }

    <T extends Scalar> Placed<T> place(Batch<T> batch, double[] entries) {
        int columns = entries == batch.diagonal ? batch.order : Math.max(batch.order - batch.size, 0);
        return place(batch.type, batch.size, columns, batch.count, entries);
    }

    <T extends Scalar> Result solve(Route route, Batch<T> batch, int columns, double[] b) {
        Placed<T> lower = place(batch, batch.lower);
        Placed<T> diagonal = place(batch, batch.diagonal);
        Placed<T> upper = place(batch, batch.upper);
        try (BatchStatus status = BatchStatus.wrap(context.copyOf(filled(batch.count)))) {
            if (route == Route.THOMAS) {
                BlockThomas.factorInPlace(context, lower.operand(), diagonal.operand(), upper.operand(), status);
                int[] codes = status.codes().toIntArray();
                Placed<T> x = place(
                        batch.type, batch.size, columns * batch.blocks, batch.count, reorder(batch, columns, b, true));
                BlockThomas.solveInPlace(
                        context, lower.operand(), diagonal.operand(), upper.operand(), x.operand(), status);
                int[] solveCodes = status.codes().toIntArray();
                Arrays.setAll(codes, member -> codes[member] != 0 ? codes[member] : solveCodes[member]);
                lower.assertUntouched();
                diagonal.read();
                upper.read();
                return new Result(reorder(batch, columns, x.read(), false), codes);
            }
            int area = batch.order * columns * batch.type.parts();
            Placed<T> x = place(batch.type, batch.order, columns, area == 0 ? batch.count : b.length / area, b);
            BlockTridiagonal<T> pivoted =
                    BlockTridiagonal.of(context, lower.operand(), diagonal.operand(), upper.operand());
            BlockTridiagonal<T> matrix = route.pivots() ? pivoted : pivoted.withoutPivoting();
            if (route == Route.PIVOTED || route == Route.UNPIVOTED) {
                matrix.solveInPlace(x.operand(), status);
            } else {
                try (BlockFactors<T> factors = matrix.factor(status)) {
                    status.codes().copyFrom(Buffer.wrap(filled(batch.count)));
                    factors.solveInPlace(x.operand(), status);
                }
            }
            lower.assertUntouched();
            diagonal.assertUntouched();
            upper.assertUntouched();
            return new Result(x.read(), status.codes().toIntArray());
        }
    }

    /** Returns codes that no call would leave. */
    private static int[] filled(int count) {
        int[] codes = new int[count];
        Arrays.fill(codes, -77);
        return codes;
    }

    /** Converts ordinary right-hand sides to block rows side by side, or back. */
    static double[] reorder(Batch<?> batch, int columns, double[] from, boolean toBlockRows) {
        double[] to = new double[from.length];
        int piece = batch.size * batch.type.parts();
        for (int member = 0; member < batch.count; member++) {
            for (int j = 0; j < columns; j++) {
                for (int k = 0; k < batch.blocks; k++) {
                    int ordinary = ((member * columns + j) * batch.blocks + k) * piece;
                    int inRow = ((member * batch.blocks + k) * columns + j) * piece;
                    System.arraycopy(from, toBlockRows ? ordinary : inRow, to, toBlockRows ? inRow : ordinary, piece);
                }
            }
        }
        return to;
    }

    @Override
    public void close() {
        context.close();
    }
}
