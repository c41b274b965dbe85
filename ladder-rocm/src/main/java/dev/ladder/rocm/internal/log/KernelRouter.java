package dev.ladder.rocm.internal.log;

import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.KernelEvents;
import java.util.HashMap;
import java.util.Map;

/** A back end has one listener but may serve many threads, so this passes each kernel to its own thread's trace. */
final class KernelRouter implements KernelEvents.Listener {
    private static final KernelRouter INSTANCE = new KernelRouter();
    private static final ThreadLocal<KernelEvents.Listener> OF_THREAD = new ThreadLocal<>();
    private static final Map<Backend, Integer> TRACED_CALLS = new HashMap<>();

    private KernelRouter() {}

    static synchronized void attach(Backend backend, KernelEvents.Listener trace) {
        OF_THREAD.set(trace);
        TRACED_CALLS.merge(backend, 1, Integer::sum);
        backend.events().listen(INSTANCE);
    }

    static synchronized void detach(Backend backend) {
        OF_THREAD.remove();
        if (TRACED_CALLS.merge(backend, -1, Integer::sum) == 0) {
            TRACED_CALLS.remove(backend);
            backend.events().listen(null);
        }
    }

    @Override
    public void started(String kernel) {
        KernelEvents.Listener trace = OF_THREAD.get();
        if (trace != null) {
            trace.started(kernel);
        }
    }

    @Override
    public void ended(String kernel) {
        KernelEvents.Listener trace = OF_THREAD.get();
        if (trace != null) {
            trace.ended(kernel);
        }
    }
}
