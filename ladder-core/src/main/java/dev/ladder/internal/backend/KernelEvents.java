package dev.ladder.internal.backend;

import org.jspecify.annotations.Nullable;

/** Tells a listener, on the calling thread, about each kernel that a back end runs. Free when nobody listens. */
public final class KernelEvents {
    private volatile @Nullable Listener listener;

    /** Hears of kernels. A GPU kernel may still be running when it is reported ended. */
    public interface Listener {
        void started(String kernel);

        void ended(String kernel);
    }

    public void listen(@Nullable Listener newListener) {
        listener = newListener;
    }

    public void started(String kernel) {
        Listener current = listener;
        if (current != null) {
            current.started(kernel);
        }
    }

    public void ended(String kernel) {
        Listener current = listener;
        if (current != null) {
            current.ended(kernel);
        }
    }
}
