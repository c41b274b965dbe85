package dev.ladder.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.BackwardError;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseLu;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ScenarioSweepTest {
    private static final int N = 12;
    private static final int COUNT = 10_000;
    /** Row i has entries in columns i, i + 1 and i + 5, modulo N. */
    private static final SparsePattern PATTERN = SparsePattern.ofTriplets(
            N,
            N,
            IntStream.range(0, 3 * N).map(k -> k / 3).toArray(),
            IntStream.range(0, 3 * N)
                    .map(k -> (k / 3 + new int[] {0, 1, 5}[k % 3]) % N)
                    .toArray());

    private static final SparseMatrix<Float64> BASE = SparseMatrix.of(PATTERN, values(1));
    private static SparkSession spark;

    @BeforeAll
    static void start() {
        spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .config("spark.kryo.registrationRequired", true)
                .getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    /** Every 97th scenario has an empty row, and every 50th a diagonal too small for the base case's pivots. */
    private static double[] values(int id) {
        double[] values = new Random(id).doubles(3 * N, 1, 2).toArray();
        for (int row = 0; row < N; row++) {
            values[3 * row + (id % 50 == 0 ? 1 : 0)] += 5;
            values[3 * row] *= id % 50 == 0 ? 1e-20 : 1;
        }
        if (id % 97 == 0) {
            Arrays.fill(values, 3 * (id % N), 3 * (id % N) + 3, 0);
        }
        return values;
    }

    private static double[] rightHandSide(int id) {
        return new Random(-id).doubles(N).toArray();
    }

    private static Dataset<Row> dataset(List<Row> rows) {
        return spark.createDataFrame(rows, StructType.fromDDL("id int, a array<double>, b array<double>"));
    }

    @Test
    void matchesTheLocalBatchRowForRow() {
        double[] values = IntStream.range(0, COUNT)
                .boxed()
                .flatMapToDouble(id -> Arrays.stream(values(id)))
                .toArray();
        double[] x = IntStream.range(0, COUNT)
                .boxed()
                .flatMapToDouble(id -> Arrays.stream(rightHandSide(id)))
                .toArray();
        BatchStatus status = Context.cpu(1).newStatus(COUNT);
        SparseBatch<Float64> batch = SparseLu.factor(BASE).batch(COUNT);
        batch.refactor(Buffer.wrap(values).as(Layout.strided(3 * N, COUNT)), status);
        batch.solveInPlace(Buffer.wrap(x).as(Layout.strided(N, COUNT)), status);

        Dataset<Row> scenarios = dataset(IntStream.range(0, COUNT)
                .mapToObj(id -> RowFactory.create(id, values(id), rightHandSide(id)))
                .toList());
        List<Row> results =
                ScenarioSweep.of(BASE).solve(scenarios.repartition(7), "a", "b").collectAsList();

        assertThat(results.stream().map(row -> row.getInt(0)).distinct()).hasSize(COUNT);
        assertThat(results.stream().map(row -> row.getString(4)).distinct())
                .containsExactlyInAnyOrder("OK", "REPIVOTED", "BREAKDOWN");
        for (Row row : results) {
            int id = row.getInt(0);
            assertThat(row.getString(4)).isEqualTo(status.outcome(id).name());
            assertThat(row.isNullAt(3)).isEqualTo(id % 97 == 0);
            assertThat(row.isNullAt(5) ? -1 : row.getInt(5)).isEqualTo(status.pivot(id));
            if (!row.isNullAt(3)) {
                double[] solution = row.<Double>getList(3).stream()
                        .mapToDouble(Double::doubleValue)
                        .toArray();
                assertThat(solution).containsExactly(Arrays.copyOfRange(x, id * N, (id + 1) * N));
                assertThat(BackwardError.of(SparseMatrix.of(PATTERN, values(id)), solution, rightHandSide(id)))
                        .isLessThan(1e-14);
            }
        }
    }

    @Test
    void aMatrixThatIsSingularToWorkingPrecisionIsSolvedOnlyOnRequest() {
        // Each row sums to zero but for rounding.
        double[] singular = IntStream.range(0, 3 * N)
                .mapToDouble(k -> new double[] {0.8, -0.1, -0.7}[k % 3])
                .toArray();
        double[] b = new double[N];
        b[0] = 1;
        b[1] = -1;
        SparseMatrix<Float64> matrix = SparseMatrix.of(PATTERN, singular);
        assertThatThrownBy(() -> ScenarioSweep.of(matrix))
                .isInstanceOf(BreakdownException.class)
                .hasMessageContaining("ScenarioSweep.allowingSingular");
        Dataset<Row> scenario = dataset(List.of(RowFactory.create(0, singular, b)));
        Row refused = ScenarioSweep.of(BASE).solve(scenario, "a", "b").first();
        assertThat(refused.getString(4)).isEqualTo("BREAKDOWN");
        assertThat(refused.isNullAt(3)).isTrue();
        assertThat(refused.getInt(5)).isBetween(0, N - 1);
        Row solved =
                ScenarioSweep.allowingSingular(matrix).solve(scenario, "a", "b").first();
        List<Double> x = solved.getList(3);
        for (int i = 0; i < N; i++) {
            assertThat(0.8 * x.get(i) - 0.1 * x.get((i + 1) % N) - 0.7 * x.get((i + 5) % N))
                    .isCloseTo(b[i], within(1e-12));
        }
    }

    @Test
    void malformedScenariosAreNamed() {
        Dataset<Row> scenarios = dataset(List.of(RowFactory.create(0, values(1), new double[2])));
        ScenarioSweep sweep = ScenarioSweep.of(BASE);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> sweep.solve(scenarios, "id", "b"))
                .withMessage("column id is int, not array<double>");
        assertThatThrownBy(() -> sweep.solve(scenarios, "a", "b").collectAsList())
                .hasMessageContaining("row 0 of its partition (id = 0): the scenario's b holds 2 numbers, not 12");
    }

    private static Dataset<Row> changes(List<Row> rows) {
        return spark.createDataFrame(rows, StructType.fromDDL("id int, k array<int>, v array<double>, b array<double>"))
                .coalesce(1);
    }

    @Test
    void changesReplaceEntriesOfTheBaseCase() {
        List<Row> rows = new ArrayList<>();
        for (int id = 0; id < 70; id++) {
            int[] entries =
                    IntStream.range(id, id + id % 4).map(k -> k % (3 * N)).toArray();
            // Three changes that start at a row's first entry empty that row.
            double[] values = id % 12 == 3
                    ? new double[3]
                    : new Random(id).doubles(id % 4, 3, 4).toArray();
            rows.add(RowFactory.create(id, entries, values, rightHandSide(id)));
        }
        List<Row> results = ScenarioSweep.of(BASE)
                .solveChanges(changes(rows), "k", "v", "b")
                .collectAsList();
        assertThat(results).hasSize(70);
        for (Row result : results) {
            int id = result.getInt(0);
            assertThat(result.getString(5).equals("BREAKDOWN")).isEqualTo(id % 12 == 3);
            if (id % 12 != 3) {
                double[] values = values(1);
                for (int k = 0; k < id % 4; k++) {
                    values[(id + k) % (3 * N)] = result.<Double>getList(2).get(k);
                }
                double[] x = result.<Double>getList(4).stream()
                        .mapToDouble(Double::doubleValue)
                        .toArray();
                assertThat(BackwardError.of(SparseMatrix.of(PATTERN, values), x, rightHandSide(id)))
                        .isLessThan(1e-14);
            }
        }
    }

    @Test
    void malformedChangesAreNamed() {
        Row sound = RowFactory.create(6, new int[0], new double[0], rightHandSide(0));
        Map.of(
                        "k holds 36, but the base case has 36 entries", new Integer[] {0, 36},
                        "k holds 5 twice", new Integer[] {5, 5},
                        "k holds a null at index 1", new Integer[] {5, null},
                        "v holds 2 numbers, not 1", new Integer[] {5})
                .forEach((fault, entries) -> {
                    Row bad = RowFactory.create(7, entries, new double[2], rightHandSide(0));
                    assertThatThrownBy(
                                    ScenarioSweep.of(BASE).solveChanges(changes(List.of(sound, bad)), "k", "v", "b")
                                            ::collectAsList)
                            .hasMessageContaining("row 1 of its partition (id = 7): the scenario's " + fault);
                });
    }

    @Test
    void namesFollowTheSessionsRuleForCase() {
        Dataset<Row> scenarios = dataset(List.of(RowFactory.create(0, values(1), rightHandSide(1))));
        ScenarioSweep sweep = ScenarioSweep.of(BASE);
        assertThat(sweep.solve(scenarios, "A", "B").first().getString(4)).isEqualTo("OK");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> sweep.solve(scenarios.toDF("Status", "a", "b"), "a", "b"))
                .withMessageContaining("already have a column Status");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> sweep.solve(scenarios.toDF("A", "a", "b"), "a", "b"))
                .withMessageContaining("more than one column a");
        spark.conf().set("spark.sql.caseSensitive", true);
        try {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> sweep.solve(scenarios, "A", "b"))
                    .withMessageContaining("no column A");
            assertThat(sweep.solve(scenarios.toDF("Status", "A", "a"), "A", "a").columns())
                    .containsExactly("Status", "A", "a", "solution", "status", "pivot");
        } finally {
            spark.conf().unset("spark.sql.caseSensitive");
        }
    }

    @Test
    void largerFactorsMakeSmallerBatches() {
        assertThat(PartitionSolver.batchSize(0, 0, 0)).isEqualTo(32);
        assertThat(PartitionSolver.batchSize(400_000, 10_000, 1000)).isEqualTo(16);
        assertThat(PartitionSolver.batchSize(2_000_000, 10_000, 1000)).isEqualTo(4);
        assertThat(PartitionSolver.batchSize(500_000_000, 10_000_000, 1_000_000))
                .isOne();
    }
}
