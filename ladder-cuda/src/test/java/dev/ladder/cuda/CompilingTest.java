package dev.ladder.cuda;

import static dev.ladder.data.ElementType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.ladder.cuda.Calls.Form;
import dev.ladder.cuda.driver.Source;
import dev.ladder.cuda.runtime.StandInCard;
import dev.ladder.data.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Calls whose kernels are not loaded yet. */
class CompilingTest {
    private static final Layout BATCH = Layout.strided(512, 65536);

    private final Queue<String> compiled = new ConcurrentLinkedQueue<>();

    private Calls calls(Consumer<Source> compiling) {
        return calls(compiling, Runnable::run);
    }

    private Calls calls(Consumer<Source> compiling, Executor threads) {
        Consumer<Source> noting = source -> compiled.add(source.kernel());
        return new Calls(StandInCard.H100, null, noting.andThen(compiling), threads);
    }

    private static void solve(Calls calls) {
        calls.band(FLOAT64, Form.TRIDIAGONAL, BATCH)
                .solveInPlace(calls.operand(FLOAT64, BATCH), calls.status(BATCH.count()));
    }

    private static List<String> launches(Calls calls) {
        return calls.card.work.stream().filter(step -> !step.startsWith("cu")).toList();
    }

    private static List<String> launchesOfAWarmCall() {
        try (Calls calls = new Calls(StandInCard.H100)) {
            solve(calls);
            return launches(calls);
        }
    }

    @Test
    void fallbacksAllStartCompilingBeforeAnyIsAwaitedAndOnlyOnce() {
        List<Runnable> started = new ArrayList<>();
        List<Integer> startedWhenAwaited = new ArrayList<>();
        int kernels = launchesOfAWarmCall().size();
        try (Calls calls = calls(_ -> startedWhenAwaited.add(started.size()), started::add)) {
            calls.card.found = 1;
            solve(calls);
            started.forEach(Runnable::run);
            solve(calls);
            assertThat(compiled).hasSize(kernels).doesNotHaveDuplicates();
            assertThat(startedWhenAwaited.getFirst()).isLessThan(kernels);
            assertThat(startedWhenAwaited).endsWith(kernels, kernels);
        }
    }

    @Test
    void aCallWaitsForItsFallbacksOnlyIfSomethingIsLeftForThem() {
        try (Calls calls = calls(_ -> {}, _ -> {})) {
            solve(calls);
            assertThat(compiled).isNotEmpty().noneMatch(kernel -> kernel.startsWith("referee"));
            calls.card.work.clear();
            calls.card.found = 1;
            solve(calls);
            assertThat(launches(calls)).isEqualTo(launchesOfAWarmCall());
        }
    }

    @Test
    void callsStopLookingOnceTheirFallbacksAreCompiled() {
        List<Runnable> started = new ArrayList<>();
        try (Calls calls = calls(_ -> {}, started::add)) {
            solve(calls);
            started.forEach(Runnable::run);
            calls.card.work.clear();
            solve(calls);
            assertThat(launches(calls)).isEqualTo(launchesOfAWarmCall());
            assertThat(calls.card.work).doesNotContain("cuStreamSynchronize");
        }
    }

    @Test
    void aFirstCallGivesTheStreamWhatALaterOneDoesInTheSameOrder() {
        List<Consumer<Calls>> jobs = List.of(
                calls -> calls.solveBands(FLOAT64, Form.PENTADIAGONAL, Layout.vector(9000), Layout.vector(9000)),
                calls -> calls.solveBands(FLOAT64, Form.TRIDIAGONAL, BATCH, BATCH),
                calls -> calls.solveBlocks(FLOAT64, 40, 3, 2),
                calls -> calls.solveSparse(FLOAT64, 30, 2, false, 300));
        for (Consumer<Calls> job : jobs) {
            try (Calls calls = calls(_ -> {})) {
                job.accept(calls);
                List<String> first = List.copyOf(calls.card.work);
                calls.gpu.releaseWorkspace();
                calls.card.work.clear();
                job.accept(calls);
                assertThat(first).isNotEmpty().isEqualTo(calls.card.work);
            }
        }
    }

    @Test
    void aFailureReachesTheCallerAndTheNextCallTriesAgain() {
        AtomicBoolean broken = new AtomicBoolean(true);
        try (Calls calls = calls(source -> {
            if (broken.get() && source.kernel().startsWith("referee")) {
                throw new IllegalStateException("cannot compile");
            }
        })) {
            assertThatIllegalStateException().isThrownBy(() -> solve(calls)).withMessage("cannot compile");
            broken.set(false);
            calls.card.work.clear();
            solve(calls);
            assertThat(launches(calls)).isEqualTo(launchesOfAWarmCall());
        }
    }

    @Test
    void anInterruptedCallerFinishesAndStaysInterrupted() {
        try (Calls calls = calls(_ -> {})) {
            Thread.currentThread().interrupt();
            try {
                solve(calls);
            } finally {
                assertThat(Thread.interrupted()).isTrue();
            }
            assertThat(launches(calls)).isEqualTo(launchesOfAWarmCall());
        }
    }
}
