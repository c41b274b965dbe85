package dev.ladder.contract.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class PlainJvmTest {
    /** Runs threaded work, and returns without closing its context. */
    public static void main(String[] arguments) {
        Context context = Context.cpu(4);
        double[] ones = new double[300_000];
        Arrays.fill(ones, 1);
        Buffer<Float64> y = Buffer.wrap(new double[ones.length]);
        ContextTest.swap(context, Buffer.wrap(ones), y);
        System.out.println(context + ": " + Arrays.stream(y.toDoubleArray()).sum());
    }

    @Test
    void withoutTheVectorModuleItSaysSoOnceComputesAndExits() throws Exception {
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Dladder.vectors=always",
                        "-cp",
                        System.getProperty("java.class.path"),
                        PlainJvmTest.class.getName())
                .redirectErrorStream(true)
                .start();
        // Idle threads end by themselves after a minute, which would hide one that is no daemon.
        assertThat(jvm.waitFor(50, TimeUnit.SECONDS)).isTrue();
        assertThat(new String(jvm.getInputStream().readAllBytes()))
                .containsOnlyOnce("--add-modules jdk.incubator.vector")
                .contains("CPU, scalar arithmetic, 4 threads: 300000.0");
    }
}
