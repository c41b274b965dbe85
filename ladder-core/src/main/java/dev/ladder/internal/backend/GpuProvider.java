package dev.ladder.internal.backend;

import java.util.List;

/** The service that a GPU module supplies. Where it cannot work, it throws {@link UnsupportedOperationException}. */
public interface GpuProvider {
    /** Describes each device. There is at least one. */
    List<String> devices();

    GpuBackend open(int device);
}
