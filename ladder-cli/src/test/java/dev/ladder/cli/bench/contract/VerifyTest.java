package dev.ladder.cli.bench.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ladder.cli.bench.BenchFunction;
import dev.ladder.cli.bench.harness.Data;
import dev.ladder.cli.bench.harness.Problem;
import dev.ladder.cli.bench.harness.Workbench;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code -v 1} passes on right results, and only on them. */
class VerifyTest {
    @ParameterizedTest
    @MethodSource(Bench.BACKENDS)
    void runsTheCommandLinesOfUpstreamsClients(String backend) {
        """
        -f geblttrf_npvt -r d --nb 32 --nblocks 20 -v 1
        -f geblttrs_npvt_strided_batched -r z --nb 16 --nblocks 64 --nrhs 4 --batch_count 100 --perf 1 -i 50
        -f geblttrf_npvt_batched --nb 10 --nblocks 7 --batch_count 3 --mem_query 1
        -f csrrf_sumlu -r d -n 5000 --nnzL 10000 --nnzU 50000 -v 1
        -f csrrf_solve -r d -n 250 --nnzT 500 --nrhs 10 --rfinfo_mode 2 -v 1
        -f rotm_strided_batched -r f64_r -n 100000 --batch_count 64 -v 1
        -f rot -r s -n 1000000 --incx -1 --incy 2 -i 100 -j 5
        -f gtsv2_nopivot -r d -m 512 -n 512 -v 1
        -f gtsv_interleaved_batch -m 256 --batch_count 4096 --gtsv_alg 2
        """.lines().forEach(line -> assertThat(Bench.output(line + " --backend " + backend))
                .isNotEmpty()
                .noneMatch(row -> row.matches(".*(nan|Invalid|Quick).*")));
    }

    @ParameterizedTest
    @MethodSource(Bench.FUNCTIONS)
    void passesInEveryType(String backend, String function) {
        for (char type : (function.matches("(csrrf|rotm).*") ? "sd" : "sdcz").toCharArray()) {
            Bench.assertVerifies(Bench.flags(function) + " -r " + type + " --backend " + backend);
        }
    }

    @ParameterizedTest
    @MethodSource(Bench.BACKENDS)
    void passesWithEachOption(String backend) {
        Stream.of(
                        "-f rot_batched --a_type f64_c --b_type f64_r --c_type f64_r --batch_count 2",
                        "-f rot -r c --c_type f32_r",
                        "-f rot --incx 0",
                        "-f rotm --incy 0",
                        "-f rotmg_strided_batched --batch_count 5000",
                        "-f rotg_batched -r c --batch_count 500",
                        "-f gtsv_interleaved_batch --gtsv_alg 1 --batch_count 5",
                        "-f gpsv_interleaved_batch --gpsv_alg 1 -m 1",
                        "-f geblttrf_npvt_batched --nb 3 --nblocks 1 --batch_count 2",
                        "-f geblttrf_npvt_batched -r z --nb 5 --nblocks 7 --batch_count 9 --singular 1",
                        "-f geblttrs_npvt_strided_batched --nb 5 --nblocks 3 --nrhs 1 --batch_count 2 --strideA 0 --strideB 0 --strideC 0",
                        "-f csrrf_sumlu -n 20 --nnzL 20 --nnzU 0",
                        "-f csrrf_sumlu -n 20 --nnzL 999 --nnzU 999",
                        "-f csrrf_splitlu -n 20 --nnzT 0",
                        "-f csrrf_refactlu -n 20 --nnzA 999 --nnzT 999",
                        "-f csrrf_analysis -n 50 --nnzM 100 --nnzT 300 --rfinfo_mode 2",
                        "-f csrrf_solve -n 50 --nnzT 300 --rfinfo_mode 2")
                .forEach(line -> Bench.assertVerifies(line + " --backend " + backend));
    }

    @ParameterizedTest
    @MethodSource(Bench.FUNCTIONS)
    void failsWhenTheLastNumberOfAnyOutputIsWrongOrNaN(String backend, String name) {
        BenchFunction function = BenchFunction.all().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
        int[] outputs = {1};
        for (int output = 0; output < outputs[0]; output++) {
            for (double damage : new double[] {1e-6, Double.NaN}) {
                int chosen = output;
                BenchFunction faulty = new BenchFunction(name, function.style(), function.form(), setup -> {
                    Problem problem = function.problem().apply(setup);
                    outputs[0] = setup.workbench().outputs().size();
                    return damaged(
                            problem,
                            setup.workbench(),
                            setup.workbench().outputs().get(chosen),
                            damage);
                });
                Bench bench = Bench.run(
                        List.of(faulty),
                        Bench.flags(name).replace("--incx -1", "") + " -r d -v 1 -i 0 --backend " + backend);
                assertThat(bench.exitCode())
                        .as("output %d off by %s", output, damage)
                        .isEqualTo(1);
                assertThat(bench.err()).contains(name + " failed verification");
            }
        }
    }

    /** Returns a problem whose output is damaged each time before it is compared. */
    private static Problem damaged(Problem problem, Workbench workbench, Data<?> output, double damage) {
        return (Problem) Proxy.newProxyInstance(
                Problem.class.getClassLoader(), new Class<?>[] {Problem.class}, (_, method, arguments) -> {
                    Object result = method.invoke(problem, arguments);
                    if (method.getName().equals("error")) {
                        assertThat((double) result).isLessThan(1e-13);
                        damageLast(output.buffer(), damage);
                        return workbench.error();
                    }
                    return result;
                });
    }

    private static <E> void damageLast(Buffer<E> buffer, double damage) {
        double[] numbers = Data.toDoubles(buffer);
        numbers[numbers.length - 1] += buffer.type().equals(ElementType.INT32) ? 1 : damage;
        buffer.copyFrom(Data.toBuffer(buffer.type(), numbers));
    }

    @ParameterizedTest
    @MethodSource(Bench.BACKENDS)
    void refactorsAMatrixFromAFile(String backend, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("a.mtx"), """
                %%MatrixMarket matrix coordinate real general
                3 3 7
                1 1 1
                1 2 3.5
                2 1 1
                2 3 2
                3 1 4.5
                3 2 2
                3 3 1
                """);
        String line = "-f refactor --matrix " + file + " --backend " + backend;
        for (String more : List.of("-r d", "-r s", "-r z --batch_count 5", "-r d --batch_count 32")) {
            Bench.assertVerifies(line + " " + more);
        }
        assertThat(Bench.output(line).get(5)).matches("3 7 \\d 1 .*a.mtx");
        assertThat(Bench.run(line + " --mem_query 1").exitCode()).isEqualTo(2);
        assertThat(Bench.run(line.replace("a.mtx", "b.mtx")).err()).contains("b.mtx");
        Files.writeString(file, Files.readString(file).replace("2 1 1", "2 1 0").replace("2 3 2", "2 3 0"));
        assertThat(Bench.run(line).exitCode()).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource(Bench.BACKENDS)
    void snapsToTheReferenceMatrices(String backend) {
        String folder = System.getenv("LADDER_DATA");
        assumeTrue(folder != null && !folder.isEmpty(), "LADDER_DATA is not set");
        String data = " --test_data " + Path.of(folder, "csrrf") + " -v 1 -i 1 --backend " + backend;
        assertThat(Bench.output("-f csrrf_refactlu -n 35 --nnzA 81 --nnzT 1" + data)
                        .get(5))
                .startsWith("20 100 ");
        assertThat(Bench.output("-f csrrf_refactlu -r d -n 176 --nnzA 600 --nnzT 1" + data)
                        .get(5))
                .startsWith("250 500 ");
        assertThat(Bench.output("-f csrrf_refactchol -n 76 --nnzA 601 --nnzT 1" + data)
                        .get(5))
                .startsWith("100 ");
        assertThat(Bench.output("-f csrrf_analysis -n 36 --nnzM 80 --nnzT 1 --nrhs 5" + data)
                        .get(5))
                .matches("50 1 60 \\d+ 50");
        assertThat(Bench.output("-f csrrf_solve -n 40 --nnzT 121 --nrhs 21 --ldb 40 --rfinfo_mode 2" + data)
                        .get(5))
                .matches("50 30 \\d+ 50");
    }
}
