package dev.ladder.contract.csrrf;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.sparse.CsrFactors;
import dev.ladder.sparse.CsrMatrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A context whose buffers are slices with padding behind them, which closing checks. */
final class Workshop<T extends Scalar> implements AutoCloseable {
    private static final int PADDING = -77;

    final Context context;
    final ElementType<T> type;
    private final Target target;
    private final List<Runnable> paddingChecks = new ArrayList<>();

    Workshop(Target target, ElementType<T> type) {
        this.target = target;
        this.type = type;
        this.context = target.open();
    }

    Buffer<Int32> ints(int... numbers) {
        int[] padded = Arrays.copyOf(numbers, numbers.length + 1);
        padded[numbers.length] = PADDING;
        Buffer<Int32> buffer = context.copyOf(padded);
        paddingChecks.add(() -> assertArrayEquals(
                new int[] {PADDING}, buffer.slice(numbers.length, 1).toIntArray()));
        return buffer.slice(0, numbers.length);
    }

    CsrMatrix<T> matrix(Rows rows) {
        int entries = rows.columns.length;
        double[] padded = Arrays.copyOf(rows.values, rows.values.length + type.parts());
        padded[rows.values.length] = PADDING;
        Buffer<T> values = target.buffer(context, type, padded);
        paddingChecks.add(() -> assertEquals(PADDING, Numbers.read(values.slice(entries, 1))[0]));
        return CsrMatrix.of(ints(rows.pointers), ints(rows.columns), values.slice(0, entries));
    }

    /** Returns the solutions of the packed columns, solved in the layout. */
    double[] solve(CsrFactors<T> factors, Layout layout, double... b) {
        Placed<T> placed = Placed.of(target, context, type, layout, b);
        factors.solveInPlace(placed.operand());
        return placed.read();
    }

    void assertHolds(Rows expected, CsrMatrix<T> actual) {
        assertArrayEquals(expected.pointers, actual.rowPointers().toIntArray());
        assertArrayEquals(expected.columns, actual.columnIndices().toIntArray());
        assertArrayEquals(Numbers.read(Numbers.wrap(type, expected.values)), Numbers.read(actual.values()));
    }

    @Override
    public void close() {
        try (context) {
            paddingChecks.forEach(Runnable::run);
        }
    }
}
