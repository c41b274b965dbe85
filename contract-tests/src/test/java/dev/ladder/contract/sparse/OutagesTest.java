package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.contract.support.SharedData;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.SparseMatrix;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseLu;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The DC power flow of a real grid is singular just where the lost branch is a bridge. */
class OutagesTest {
    private static final int AT_ONCE = 128;

    /** The CPU's targets differ only in ways that the smaller grid covers. */
    static Stream<Arguments> grids() {
        return Target.all()
                .flatMap(target -> Stream.of(
                                Arguments.of(target, "case1354pegase", 561),
                                Arguments.of(target, "case9241pegase", 1665))
                        .limit(target == Target.VECTOR || target == Target.GPU ? 2 : 1));
    }

    @ParameterizedTest
    @MethodSource("grids")
    void everyBridgeIsFlaggedAndNoOtherBranch(Target target, String name, int bridges) throws IOException {
        int[] buses = table(name + "_bus").stream()
                .mapToInt(row -> Integer.parseInt(row[0]))
                .sorted()
                .toArray();
        List<String[]> branches = table(name + "_branch");
        Network grid = new Network(buses.length, ends(branches, 0, buses), ends(branches, 1, buses));
        double[] intact =
                grid.values(branch -> 1 / Double.parseDouble(branches.get(branch)[3]), 1, bus -> bus == 0 ? 100 : 0);
        List<Integer> flagged = new ArrayList<>();
        try (Context context = target.open();
                SparseLu<Float64> lu = SparseLu.factor(context, SparseMatrix.of(grid.pattern(), intact));
                SparseBatch<Float64> batch = lu.batch(AT_ONCE);
                BatchStatus status = context.newStatus(AT_ONCE)) {
            double[] values = new double[AT_ONCE * intact.length];
            for (int first = 0; first < branches.size(); first += AT_ONCE) {
                int count = Math.min(AT_ONCE, branches.size() - first);
                for (int member = 0; member < AT_ONCE; member++) {
                    System.arraycopy(intact, 0, values, member * intact.length, intact.length);
                    int lost = member * intact.length + 4 * (first + member);
                    if (member < count) {
                        Arrays.fill(values, lost, lost + 4, 0);
                    }
                }
                try (Buffer<Float64> given = target.buffer(context, lu.type(), values)) {
                    batch.refactor(given.as(Layout.strided(intact.length, AT_ONCE)), status);
                }
                for (int member = 0; member < count; member++) {
                    if (!status.outcome(member).isSuccess()) {
                        assertThat(status.outcome(member)).isEqualTo(BatchStatus.Outcome.BREAKDOWN);
                        flagged.add(first + member);
                    }
                }
            }
        }
        assertThat(flagged)
                .isEqualTo(IntStream.range(0, branches.size())
                        .filter(grid::isBridge)
                        .boxed()
                        .toList())
                .hasSize(bridges);
    }

    private static int[] ends(List<String[]> branches, int column, int[] buses) {
        return branches.stream()
                .mapToInt(row -> Arrays.binarySearch(buses, Integer.parseInt(row[column])))
                .toArray();
    }

    private static List<String[]> table(String name) throws IOException {
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(
                new GZIPInputStream(Files.newInputStream(SharedData.path("grids/" + name + ".csv.gz"))),
                StandardCharsets.UTF_8))) {
            return reader.lines().skip(1).map(line -> line.split(",", -1)).toList();
        }
    }
}
