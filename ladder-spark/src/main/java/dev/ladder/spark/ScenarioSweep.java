package dev.ladder.spark;

import dev.ladder.BreakdownException;
import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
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
     * is BREAKDOWN. An array that is null, holds a null or has the wrong length fails the job.
     *
     * @param valuesColumn an array of doubles, one for each entry of the pattern, in its order
     * @param rightHandSideColumn an array of doubles, one for each row of the matrix
     */
    public Dataset<Row> solve(Dataset<Row> scenarios, String valuesColumn, String rightHandSideColumn) {
        StructType schema = scenarios.schema();
        int values = arrayColumn(schema, valuesColumn);
        int rightHandSide = arrayColumn(schema, rightHandSideColumn);
        for (var field : RESULTS.fields()) {
            if (List.of(schema.fieldNames()).contains(field.name())) {
                throw new IllegalArgumentException(
                        "the scenarios already have a column " + field.name() + "; rename it");
            }
            schema = schema.add(field);
        }
        Broadcast<BaseCase> shared = JavaSparkContext.fromSparkContext(
                        scenarios.sparkSession().sparkContext())
                .broadcast(baseCase);
        MapPartitionsFunction<Row, Row> solver =
                rows -> new PartitionSolver(shared.value(), rows, values, rightHandSide);
        return scenarios.mapPartitions(solver, Encoders.row(schema));
    }

    private static int arrayColumn(StructType schema, String name) {
        int index = schema.fieldIndex(name);
        DataType type = schema.fields()[index].dataType();
        if (!(type instanceof ArrayType array && array.elementType().equals(DataTypes.DoubleType))) {
            throw new IllegalArgumentException("column " + name + " is " + type.simpleString() + ", not array<double>");
        }
        return index;
    }
}
