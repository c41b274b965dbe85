package dev.ladder.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.ladder.cli.Ladder;
import dev.ladder.cli.bench.contract.Bench;
import dev.ladder.cli.bench.harness.Form;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tables and messages of the three clients. */
class OutputTest {
    private static final String NUMBER = "[0-9][0-9.e+-]*";
    private static final String RULE = "============================================";

    @Test
    void rocsolverFunctionsPrintTwoSections() {
        List<String> lines = Bench.run("-f geblttrs_npvt --nb 4 --nblocks 3 --nrhs 2 --ldb 6 -v 1")
                .out();
        assertThat(lines.subList(0, 11))
                .containsExactly(
                        "",
                        RULE,
                        "Arguments:",
                        RULE,
                        "nb              nblocks         nrhs            lda             ldb             ldc             ldx            ",
                        "4               3               2               4               6               4               4              ",
                        "",
                        RULE,
                        "Results:",
                        RULE,
                        "cpu_time_us     gpu_time_us     error          ");
        assertThat(lines).hasSize(12).last().asString().matches("(" + NUMBER + " +){3}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            geblttrf_npvt_batched --nb 2 --nblocks 3 | nb nblocks lda ldb ldc batch_c | 2 3 2 2 2 1
            geblttrf_npvt_strided_batched --nb 2 --nblocks 3 --lda 4 | nb nblocks lda strideA ldb strideB ldc strideC batch_c | 2 3 4 24 2 12 2 12 1
            geblttrs_npvt_interleaved_batched --nb 2 --nblocks 3 --nrhs 5 | nb nblocks nrhs inca lda strideA incb ldb strideB incc ldc strideC incx ldx strideX batch_c | 2 3 5 1 2 12 1 2 12 1 2 12 1 2 30 1
            csrrf_sumlu -n 4 --nnzL 99 --nnzU 3 | n nnzL nnzU | 4 10 3
            csrrf_splitlu -n 4 --nnzT 9 | n nnzT | 4 9
            csrrf_analysis -n 9 --nnzM 12 --nnzT 20 | n nrhs nnzM nnzT ldb | 9 0 12 20 9
            csrrf_refactchol -n 9 --nnzA 13 --nnzT 20 | n nnzA nnzT | 9 13 20
            csrrf_solve -n 9 --nnzT 20 | n nrhs nnzT ldb | 9 9 20 9
            """)
    void rocsolverArgumentsHaveTheirColumnsAndDefaults(String flags, String names, String values) {
        assertThat(Bench.output("-f " + flags).subList(4, 6)).containsExactly(names, values);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rot -r z --c_type f64_r | a_type,c_type,compute_type,N,incx,incy, | f64_c,f64_r,f64_c,128,1,1,
            rot_strided_batched --stride_scale 2.5 --stride_x 1 | a_type,c_type,compute_type,N,incx,incy,stride_scale,batch_count, | f32_r,f32_r,f32_r,128,1,1,2.5,1,
            rotm_batched --sizen 7 --batch_count 2 | a_type,N,incx,incy,batch_count, | f32_r,7,1,1,2,
            rotm_strided_batched -n 10 --incy -2 --stride_scale 2 | N,incx,stride_x,incy,stride_y,batch_count, | 10,1,20,-2,40,1,
            rotg -r f32_c | a_type, | f32_c,
            rotmg_strided_batched -r d | a_type,stride_scale,batch_count, | f64_r,1,1,
            """)
    void hipblasFunctionsPrintCommaSeparatedLines(String flags, String names, String values) {
        List<String> lines = Bench.output("-v 1 -f " + flags);
        assertThat(lines)
                .hasSize(2)
                .first()
                .isEqualTo(names + "hipblas-Gflops,hipblas-GB/s,hipblas-us,norm_error_host_ptr,norm_error_device_ptr,");
        assertThat(lines.getLast()).matches(values + "(" + NUMBER + ",){5}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gtsv2 | -v 1 | M N | 128 128 | yes
            gtsv2_strided_batch | --sizem 9 -d 0 | M batch_count batch_stride | 9 1 18 | no
            gpsv_interleaved_batch | --batch_count 3 | M batch_count | 128 3 | no
            """)
    void hipsparseFunctionsPrintPaddedColumns(
            String function, String flags, String names, String values, String verified) {
        List<String> lines = Bench.output("-r d -f " + function + " " + flags);
        assertThat(lines).hasSize(2).first().isEqualTo(names + " GB/s msec iters verified function ctype itype jtype");
        assertThat(lines.getLast())
                .matches(values + "( \\d+\\.\\d\\d){2} 10 " + verified + " " + function + " f64_r i32 i32");
    }

    @ParameterizedTest
    @CsvSource({
        "rot -r d -n 10, 320, 60",
        "rot -r z -n 10, 640, 200",
        "rot -r c --c_type s -n 10, 320, 120",
        "rotm_batched -n 10 --batch_count 2, 320, 80",
        "gtsv2 -m 10 -n 2, 280, 0",
        "gtsv2_strided_batch -m 10 --batch_count 2, 400, 0",
        "gpsv_interleaved_batch -m 10, 280, 0"
    })
    void ratesCountUpstreamsBytesAndFlops(String flags, double bytes, double flops) throws IOException {
        Map<String, Object> json = JSON.std.mapFrom(String.join("\n", Bench.output("--json -f " + flags)));
        ToDoubleFunction<String> perCall = rate -> ((Number) json.getOrDefault(rate, 0)).doubleValue()
                * ((Number) json.get("time_us")).doubleValue()
                * 1e3;
        assertThat(perCall.applyAsDouble("gb_per_s")).isCloseTo(bytes, within(1e-6));
        assertThat(perCall.applyAsDouble("gflops")).isCloseTo(flops, within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rot", "gtsv2", "csrrf_solve"})
    void perfPrintsOnlyTheTimeAndThenTheError(String function) {
        assertThat(Bench.output(Bench.flags(function) + " --perf 1"))
                .singleElement()
                .asString()
                .matches(NUMBER);
        assertThat(Bench.output(Bench.flags(function) + " --perf 1 -v 1"))
                .singleElement()
                .asString()
                .matches(NUMBER + " " + NUMBER);
        assertThat(Bench.output(Bench.flags(function) + " --perf 1 -v 1 -i 0"))
                .singleElement()
                .asString()
                .matches("nan " + NUMBER);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            geblttrf_npvt --nb 0 --nblocks 1 | Quick return
            csrrf_solve -n 5 --nnzT 5 --nrhs 0 | Quick return
            rot -n -1 | Quick return
            gtsv2 -m 0 | Quick return
            geblttrs_npvt --nb 10 --nblocks 2 --nrhs 1 --ldx 1 | Invalid size arguments
            geblttrf_npvt_strided_batched --nb -1 --nblocks 1 | Invalid size arguments
            csrrf_sumlu -n 20 --nnzL 10 --nnzU 10 | Invalid size arguments
            csrrf_refactlu -n 20 --nnzA -1 --nnzT 10 | Invalid size arguments
            gtsv2_strided_batch --batch_count -1 | Invalid size arguments
            csrrf_solve -n 5 --nnzT 5 --rfinfo_mode 3 | Invalid value in arguments
            gtsv_interleaved_batch --gtsv_alg 4 | Invalid value in arguments
            rot --mem_query 1 | 0 bytes of device memory are required
            csrrf_solve -r d -n 64 --nnzT 99 --mem_query 1 | [1-9]\\d{4,} bytes of device memory are required
            """)
    void saysWhyThereIsNoTable(String flags, String message) {
        List<String> lines = Bench.output("-v 1 -f " + flags);
        assertThat(lines).hasSize(3).endsWith("No performance data to collect.", "No computations to verify.");
        assertThat(lines.getFirst()).matches(message + "\\.{3}");
        assertThat(Bench.output("--json -f " + flags))
                .singleElement()
                .asString()
                .startsWith("{\"function\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            geblttrf_npvt --nb 2 --nblocks 2 --nrhs 1 --strideA 8 | Not all arguments were consumed: nrhs strideA
            csrrf_splitlu -n 2 --nnzT 2 -m 3 | Not all arguments were consumed: m
            gtsv2 --nb 3 | Not all arguments were consumed: nb
            geblttrf_npvt --nb 2 | --nblocks
            getrf | there is no function getrf
            rot -r q | there is no type q
            rotm -r z | no complex form
            rot -r s --c_type f64_r | cannot have
            rot -v 2 | must be 0 or 1
            rot -i -1 | --iters is -1
            rot --device 1 | needs --backend gpu
            rot -n 2000000000 --incx 9 | too large
            rot_strided_batched --stride_scale 0.5 | --stride_scale is 0.5
            geblttrf_npvt_strided_batched --nb 2 --nblocks 2 --batch_count 2 --strideB 1 | coincide
            csrrf_solve -n 20 --nnzT 60 --test_data nowhere | nowhere
            """)
    void badUsageNamesItsCause(String flags, String cause) {
        Bench bench = Bench.run("-f " + flags);
        assertThat(bench.exitCode()).isEqualTo(2);
        assertThat(bench.err()).contains(cause);
        assertThat(bench.out()).isEmpty();
    }

    @Test
    void jsonHoldsTheArgumentsAndTheVerdict() throws IOException {
        Map<String, Object> json =
                JSON.std.mapFrom(String.join("\n", Bench.output("-f gtsv2 -r d -m 9 -n 2 -v 1 --json --threads 1")));
        assertThat(json)
                .containsEntry("function", "gtsv2")
                .containsEntry("arguments", Map.of("M", 9, "N", 2))
                .containsEntry("passed", true)
                .containsKeys("time_us", "reference_time_us", "error", "tolerance");
        assertThat(json.get("hardware")).asString().endsWith("1 thread");
    }

    @Test
    void helpListsTheFlagsAndEveryFamily() {
        StringWriter out = new StringWriter();
        assertThat(Ladder.run(new PrintWriter(out), new PrintWriter(new StringWriter()), "bench", "--help"))
                .isZero();
        assertThat(out.toString()).contains("--nnzT", "--backend", "--threads", "--cold_iters");
        BenchFunction.all().stream()
                .filter(function -> function.form() == Form.SINGLE)
                .forEach(function ->
                        assertThat(out.toString()).contains(function.name().replace("csrrf", "")));
    }
}
