package dev.ladder.spark;

import dev.ladder.BatchStatus;
import dev.ladder.BatchStatus.Outcome;
import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseLu;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/** Solves one partition a batch at a time, on the task's own thread, so that only one batch is in memory. */
final class PartitionSolver implements Iterator<Row> {
    private static final int BATCH = 32;

    private final Context context = Context.cpu(1);
    private final BaseCase baseCase;
    private final Iterator<Row> scenarios;
    private final int valuesColumn;
    private final int rightHandSideColumn;
    private final SparseLu<Float64> lu;
    private final Queue<Row> solved = new ArrayDeque<>();
    private @Nullable SparseBatch<Float64> batch;

    PartitionSolver(BaseCase baseCase, Iterator<Row> scenarios, int valuesColumn, int rightHandSideColumn) {
        this.baseCase = baseCase;
        this.scenarios = scenarios;
        this.valuesColumn = valuesColumn;
        this.rightHandSideColumn = rightHandSideColumn;
        this.lu = baseCase.factor(context);
    }

    @Override
    public boolean hasNext() {
        return !solved.isEmpty() || scenarios.hasNext();
    }

    @Override
    public Row next() {
        if (solved.isEmpty() && scenarios.hasNext()) {
            List<Row> rows = new ArrayList<>();
            while (rows.size() < BATCH && scenarios.hasNext()) {
                rows.add(scenarios.next());
            }
            solve(rows);
        }
        return solved.remove();
    }

    private void solve(List<Row> rows) {
        int count = rows.size();
        int order = baseCase.order();
        if (batch == null || batch.count() != count) {
            batch = lu.batch(count);
        }
        double[] values = gather(rows, valuesColumn, baseCase.entries());
        double[] x = gather(rows, rightHandSideColumn, order);
        BatchStatus status = context.newStatus(count);
        batch.refactor(Buffer.wrap(values).as(Layout.strided(baseCase.entries(), count)), status);
        batch.solveInPlace(Buffer.wrap(x).as(Layout.strided(order, count)), status);
        for (int member = 0; member < count; member++) {
            Row row = rows.get(member);
            Outcome outcome = status.outcome(member);
            @Nullable Object[] fields = new Object[row.size() + 3];
            for (int i = 0; i < row.size(); i++) {
                fields[i] = row.get(i);
            }
            fields[row.size()] =
                    outcome.isSuccess() ? Arrays.copyOfRange(x, member * order, (member + 1) * order) : null;
            fields[row.size() + 1] = outcome.name();
            fields[row.size() + 2] = outcome == Outcome.BREAKDOWN ? Integer.valueOf(status.pivot(member)) : null;
            solved.add(RowFactory.create(fields));
        }
    }

    private static double[] gather(List<Row> rows, int column, int length) {
        double[] all = new double[Math.multiplyExact(rows.size(), length)];
        int next = 0;
        for (Row row : rows) {
            List<Double> numbers = row.isNullAt(column) ? List.of() : row.getList(column);
            if (numbers.size() != length) {
                throw malformed(row, column, numbers.size() + " numbers, not " + length);
            }
            for (Double number : numbers) {
                if (number == null) {
                    throw malformed(row, column, "a null at index " + next % length);
                }
                all[next++] = number;
            }
        }
        return all;
    }

    private static IllegalArgumentException malformed(Row row, int column, String fault) {
        return new IllegalArgumentException("a scenario's " + row.schema().fieldNames()[column] + " holds " + fault);
    }
}
