package dev.ladder.internal.cpu.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ladder.internal.backend.KernelEvents;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CpuTest {
    @Test
    void nestedRunsDoEachPieceOnce() {
        AtomicIntegerArray visits = new AtomicIntegerArray(40 * 40);
        try (Cpu cpu = new Cpu(4, false, new KernelEvents())) {
            cpu.run(
                    "outer",
                    40,
                    true,
                    (i, _) -> cpu.run("inner", 40, true, (j, _) -> visits.incrementAndGet(40 * i + j)));
        }
        assertThat(IntStream.range(0, visits.length()).map(visits::get)).containsOnly(1);
    }

    @Test
    void helpersAreDaemonsAndTheirFailuresReachTheCaller() {
        Thread caller = Thread.currentThread();
        CyclicBarrier together = new CyclicBarrier(2);
        try (Cpu cpu = new Cpu(2, false, new KernelEvents())) {
            assertThatThrownBy(() -> cpu.run("meet", 2, true, (_, _) -> {
                        try {
                            together.await(1, TimeUnit.MINUTES);
                        } catch (Exception e) {
                            throw new AssertionError(e);
                        }
                        if (Thread.currentThread() != caller) {
                            throw new ArithmeticException(
                                    "daemon: " + Thread.currentThread().isDaemon());
                        }
                    }))
                    .hasMessage("daemon: true");
        }
    }
}
