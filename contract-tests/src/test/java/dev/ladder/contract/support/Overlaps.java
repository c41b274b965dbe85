package dev.ladder.contract.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ladder.Context;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.KernelEvents;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Makes two calls overlap for certain: the second runs while the first is held at the start of a kernel. */
public final class Overlaps {
    private Overlaps() {}

    public static void assertSecondIsRefused(Context context, Runnable first, Runnable second) {
        KernelEvents events = Backend.of(context).events();
        List<Throwable> thrown = new ArrayList<>();
        events.listen(new KernelEvents.Listener() {
            @Override
            public void started(String kernel) {
                events.listen(null);
                thrown.add(CompletableFuture.supplyAsync(() -> catchThrowable(second::run), Thread.ofPlatform()::start)
                        .join());
            }

            @Override
            public void ended(String kernel) {}
        });
        first.run();
        assertThat(thrown).as("what the second call threw").hasSize(1);
        assertThat(thrown.getFirst()).isInstanceOf(IllegalStateException.class).hasMessageContaining("another thread");
    }
}
