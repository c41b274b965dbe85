package dev.ladder.spark;

import dev.ladder.BreakdownException;
import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import java.util.Iterator;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Solves a sparse system for each row of a Dataset, all with one pattern. Immutable and thread-safe. */
public final class ScenarioSweep {
    private static final StructType RESULTS = new StructType()
            .add("solution", DataTypes.createArrayType(DataTypes.DoubleType, false))
            .add("status", DataTypes.StringType, false)
            .add("pivot", DataTypes.IntegerType);

    private final BaseCase baseCase;

    private ScenarioSweep(BaseCase baseCase) {
        this.baseCase = baseCase;
    }

    /**
     * Factors a typical matrix, whose pattern and pivot order all scenarios start from.
     *
     * @throws BreakdownException if that matrix is singular to working precision
     */
    public static ScenarioSweep of(SparseMatrix<Float64> baseCase) {
        try {
            return new ScenarioSweep(new BaseCase(baseCase, false));
        } catch (BreakdownException e) {
            if (e.reason() != BreakdownException.Reason.SINGULAR) {
                throw e;
            }
            throw new BreakdownException(
                    e.reason(),
                    e.index(),
                    "the base case is singular to working precision: column " + e.index()
                            + " depends on the others. Fix one unknown, or solve anyway with ScenarioSweep.allowingSingular");
        }
    }

    /**
     * Like {@link #of}, but solves a base case and scenarios that are singular to working precision, as {@link
     * dev.ladder.sparse.SparseOptions#withSingularAllowed} does.
     */
    public static ScenarioSweep allowingSingular(SparseMatrix<Float64> baseCase) {
        return new ScenarioSweep(new BaseCase(baseCase, true));
    }

    /**
     * Returns the scenarios with three more columns. {@code status} is the name of a {@link
     * dev.ladder.BatchStatus.Outcome}; {@code solution} is null unless that is a success; {@code pivot} is null unless it
     * is BREAKDOWN. An array that is null, holds a null or has the wrong length fails the job, with a message that
     * names the row. Column names ignore case unless {@code spark.sql.caseSensitive} is set.
     *
     * @param valuesColumn an array of doubles, one for each entry of the pattern, in its order
     * @param rightHandSideColumn an array of doubles, one for each row of the matrix
     */
    public Dataset<Row> solve(Dataset<Row> scenarios, String valuesColumn, String rightHandSideColumn) {
        Columns columns = new Columns(scenarios);
        return solve(
                scenarios,
                columns,
                new ScenarioReader(
                        baseCase,
                        ScenarioReader.ALL_ENTRIES,
                        columns.doubles(valuesColumn),
                        columns.doubles(rightHandSideColumn)));
    }

    /**
     * Like {@link #solve(Dataset, String, String)}, for scenarios that list only what differs from the base case. An
     * entry that the base case lacks, or that is listed twice, fails the job too.
     *
     * @param entriesColumn an array of ints or longs: places in the pattern's order of entries, counted from 0
     * @param valuesColumn an array of doubles, which replace the values of those entries
     * @param rightHandSideColumn an array of doubles, one for each row of the matrix
     */
    public Dataset<Row> solveChanges(
            Dataset<Row> scenarios, String entriesColumn, String valuesColumn, String rightHandSideColumn) {
        Columns columns = new Columns(scenarios);
        return solve(
                scenarios,
                columns,
                new ScenarioReader(
                        baseCase,
                        columns.integers(entriesColumn),
                        columns.doubles(valuesColumn),
                        columns.doubles(rightHandSideColumn)));
    }

    private static Dataset<Row> solve(Dataset<Row> scenarios, Columns columns, ScenarioReader reader) {
        return scenarios.mapPartitions(new Task(reader), Encoders.row(columns.followedBy(RESULTS)));
    }

    private record Task(ScenarioReader reader) implements MapPartitionsFunction<Row, Row> {
        @Override
        public Iterator<Row> call(Iterator<Row> rows) {
            return rows.hasNext() ? new PartitionSolver(reader, rows) : rows;
        }
    }
}
