package dev.ladder.contract.rocm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.HipBlas;
import dev.ladder.rocm.PointerMode;
import dev.ladder.rocm.RocSolverLog;
import dev.ladder.rocm.Status;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The process-wide log on standard error, and the same steps in Flight Recorder. */
@Isolated
class LogTest {
    private static final String TIME = "\\d+\\.\\d{3} ms";

    private final PrintStream standardError = System.err;
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();

    @BeforeEach
    void capture() {
        System.setErr(new PrintStream(written, true, StandardCharsets.UTF_8));
    }

    @AfterEach
    void release() {
        RocSolverLog.log_end();
        System.setErr(standardError);
    }

    private List<String> takeLines() {
        String text = written.toString(StandardCharsets.UTF_8);
        written.reset();
        return text.lines().filter(line -> !line.isEmpty()).toList();
    }

    private void begin(int layers, int levels) {
        RocSolverLog.log_begin();
        assertThat(RocSolverLog.log_set_layer_mode(layers)).isEqualTo(Status.SUCCESS);
        assertThat(RocSolverLog.log_set_max_levels(levels)).isEqualTo(Status.SUCCESS);
        takeLines();
    }

    @Test
    void onlyBeginWorksBeforeBeginAndOnlyOnce() {
        List<Supplier<Status>> calls = List.of(
                () -> RocSolverLog.log_set_layer_mode(0),
                () -> RocSolverLog.log_set_max_levels(1),
                RocSolverLog::log_restore_defaults,
                RocSolverLog::log_write_profile,
                RocSolverLog::log_flush_profile,
                RocSolverLog::log_end);
        assertThat(calls).map(Supplier::get).containsOnly(Status.INTERNAL_ERROR);
        assertThat(RocSolverLog.log_set_max_levels(0)).isEqualTo(Status.INTERNAL_ERROR);
        assertThat(RocSolverLog.log_begin()).isEqualTo(Status.SUCCESS);
        assertThat(RocSolverLog.log_begin()).isEqualTo(Status.INTERNAL_ERROR);
        assertThat(RocSolverLog.log_set_max_levels(0)).isEqualTo(Status.INVALID_VALUE);
        assertThat(calls).map(Supplier::get).containsOnly(Status.SUCCESS);
        assertThat(RocSolverLog.log_end()).isEqualTo(Status.INTERNAL_ERROR);
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void logsACallBeforeCheckingIt(Target target) {
        Routine.named("csrrf_sumlu").test(target, example -> {
            begin(RocSolverLog.TRACE | RocSolverLog.BENCH, 1);
            example.run(Map.of("nnzU", -1));
            assertThat(takeLines())
                    .containsExactly(
                            "./ladder bench -f csrrf_sumlu -r d -n 3 --nnzL 5 --nnzU -1"
                                    + (target == Target.GPU ? " --backend gpu" : ""),
                            "------- ENTER rocsolver_dcsrrf_sumlu trace tree -------",
                            "rocsolver_csrrf_sumlu (n: 3, nnzL: 5, nnzU: -1)",
                            "------- EXIT rocsolver_dcsrrf_sumlu trace tree -------");
            example.run(Collections.singletonMap("handle", null));
            assertThat(takeLines()).hasSize(4);
            RocSolverLog.log_restore_defaults();
            example.assertSolves();
            assertThat(takeLines()).isEmpty();
        });
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void depthAddsStepsAndTheKernelBitAddsKernels(Target target) {
        Routine.named("rot").test(target, example -> {
            String routine = "hipblas_rot (n: 2, incx: -2, incy: 3)";
            BiFunction<Integer, Integer, List<String>> tree = (layers, levels) -> {
                begin(RocSolverLog.TRACE | layers, levels);
                example.run();
                return takeLines().stream()
                        .filter(line -> !line.startsWith("---"))
                        .toList();
            };
            assertThat(tree.apply(RocSolverLog.KERNELS, 1)).containsExactly(routine);
            assertThat(tree.apply(0, 9)).containsExactly(routine, "    Rotations.rot");
            assertThat(tree.apply(RocSolverLog.KERNELS, 2))
                    .hasSize(3)
                    .last()
                    .asString()
                    .startsWith("        rot");
        });
    }

    @ParameterizedTest
    @MethodSource(Routine.ON_TARGETS)
    void everyRoutineIsRightUnderTheFullLog(Target target, Routine routine) {
        routine.test(target, example -> {
            begin(RocSolverLog.TRACE | RocSolverLog.BENCH | RocSolverLog.PROFILE | RocSolverLog.KERNELS, 9);
            example.assertSolves();
            assertThat(takeLines()).anyMatch(line -> line.matches(" {4}[A-Z]\\w+\\.\\w+"));
        });
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void writeKeepsTheProfileAndFlushClearsIt(Target target) {
        Routine.named("csrrf_sumlu").test(target, example -> {
            begin(RocSolverLog.PROFILE, 2);
            example.run();
            example.run();
            assertThat(takeLines()).isEmpty();
            RocSolverLog.log_write_profile();
            List<String> profile = takeLines();
            assertThat(String.join("\n", profile))
                    .matches("------- PROFILE -------\n"
                            + "rocsolver_csrrf_sumlu: Calls: 2, Total Time: " + TIME + " \\(in nested functions: "
                            + TIME + "\\)\n"
                            + "    CsrMatrix.sum: Calls: 2, Total Time: " + TIME);
            RocSolverLog.log_flush_profile();
            assertThat(takeLines()).isEqualTo(profile);
            example.run();
            RocSolverLog.log_end();
            assertThat(takeLines().get(1)).contains("Calls: 1,");
        });
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void threadsThatShareAContextKeepTheirTreesApart(Target target) {
        try (Context context = target.open()) {
            begin(RocSolverLog.TRACE | RocSolverLog.KERNELS, 2);
            try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
                IntStream.range(0, 4)
                        .forEach(_ -> threads.execute(() -> {
                            try (Handle handle = Handle.create(context)) {
                                Handle.setPointerMode(handle, PointerMode.DEVICE);
                                List<Buffer<Float64>> v = Stream.generate(() -> context.copyOf(new double[] {1}))
                                        .limit(3)
                                        .toList();
                                IntStream.range(0, 50)
                                        .forEach(_ ->
                                                HipBlas.rot(handle, 1, v.get(0), 1, v.get(1), 1, v.get(2), v.get(2)));
                            }
                        }));
            }
            List<String> lines = takeLines();
            assertThat(lines)
                    .isEqualTo(Collections.nCopies(200, lines.subList(0, 5)).stream()
                            .flatMap(List::stream)
                            .toList());
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void flightRecorderGetsTheStepsWithoutTheLog(Target target, @TempDir Path folder) throws IOException {
        Path file = folder.resolve("steps.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("dev.ladder.rocm.Step").withoutThreshold();
            recording.start();
            Routine.named("rotm").test(target, Example::assertSolves);
            recording.stop();
            recording.dump(file);
        }
        List<String> steps = RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.getEventType().getName().equals("dev.ladder.rocm.Step"))
                .map(event ->
                        event.getInt("level") + " " + (event.getBoolean("kernel") ? "kernel" : event.getString("name"))
                                + " " + event.getString("arguments"))
                .toList();
        assertThat(steps)
                .containsExactlyInAnyOrder("1 hipblas_rotm n: 3, incx: 2, incy: -1", "2 Rotations.rotm ", "3 kernel ");
    }
}
