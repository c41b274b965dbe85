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
    private static final int MOST_MEMBERS = 32;
    private static final long BATCH_BYTES = 64 << 20;

    /** A batch of a multiple of this leaves no vector lane idle. */
    private static final int LANES = 8;

    private final Context context = Context.cpu(1);
    private final ScenarioReader reader;
    private final Iterator<Row> scenarios;
    private final SparseLu<Float64> lu;
    private final int batchSize;
    private final Queue<Row> solved = new ArrayDeque<>();
    private @Nullable SparseBatch<Float64> batch;
    private long rowsRead;

    PartitionSolver(ScenarioReader reader, Iterator<Row> scenarios) {
        this.reader = reader;
        this.scenarios = scenarios;
        BaseCase baseCase = reader.baseCase();
        lu = baseCase.factor(context);
        batchSize = batchSize(lu.factorEntries(), baseCase.entries(), baseCase.order());
    }

    /** Beside its factors, a member's values and vectors are held about five times: boxed in its row, and twice bare. */
    static int batchSize(long factorEntries, int entries, int order) {
        long memberBytes = Double.BYTES * (factorEntries + 5L * entries + 5L * order + 1);
        int members = Math.clamp(BATCH_BYTES / memberBytes, 1, MOST_MEMBERS);
        return members < LANES ? members : members - members % LANES;
    }

    @Override
    public boolean hasNext() {
        return !solved.isEmpty() || scenarios.hasNext();
    }

    @Override
    public Row next() {
        if (solved.isEmpty() && scenarios.hasNext()) {
            List<Row> rows = new ArrayList<>();
            while (rows.size() < batchSize && scenarios.hasNext()) {
                rows.add(scenarios.next());
            }
            solve(rows);
        }
        return solved.remove();
    }

    private void solve(List<Row> rows) {
        int count = rows.size();
        int order = lu.order();
        int entries = reader.baseCase().entries();
        if (batch == null || batch.count() != count) {
            if (batch != null) {
                batch.close();
            }
            batch = lu.batch(count);
        }
        double[] values = new double[count * entries];
        double[] x = new double[count * order];
        for (int member = 0; member < count; member++) {
            reader.read(rows.get(member), rowsRead++, member, values, x);
        }
        BatchStatus status = context.newStatus(count);
        batch.refactor(Buffer.wrap(values).as(Layout.strided(entries, count)), status);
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
}
