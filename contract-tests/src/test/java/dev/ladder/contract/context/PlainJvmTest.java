package dev.ladder.contract.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.contract.support.NewJvm;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import java.util.Arrays;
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
        // Idle threads end by themselves after a minute, so the exit alone would not show one that is no daemon.
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !thread.isDaemon())
                .containsExactly(Thread.currentThread());
    }

    @Test
    void withoutTheVectorModuleItSaysSoOnceComputesAndExits() throws Exception {
        assertThat(String.join("\n", NewJvm.run(PlainJvmTest.class, "-Dladder.vectors=always")))
                .containsOnlyOnce("--add-modules jdk.incubator.vector")
                .contains("CPU, scalar arithmetic, 4 threads: 300000.0");
    }
}
