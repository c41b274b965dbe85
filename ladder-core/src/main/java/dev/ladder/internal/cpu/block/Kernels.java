package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.specialiser.Specialised;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The dense kernels, made on first use. */
final class Kernels {
    /** Bound while a variant of {@link PerLaneTemplate} is made, whose initialiser reads it. */
    static final ScopedValue<Integer> SIZE_BEING_SPECIALISED = ScopedValue.newInstance();

    private static final Map<Integer, Specialised<DenseKernel>> PER_LANE = new ConcurrentHashMap<>();
    private static final Specialised<DenseKernel> TILED = new Specialised<>(DenseKernel.class, TiledTemplate.class);

    private Kernels() {}

    static DenseKernel of(Packing packing) {
        if (!packing.systemPerLane()) {
            return TILED.withLanes(packing.lanes(), packing.type(), true);
        }
        Specialised<DenseKernel> variants = PER_LANE.computeIfAbsent(
                packing.size(), _ -> new Specialised<>(DenseKernel.class, PerLaneTemplate.class));
        return ScopedValue.where(SIZE_BEING_SPECIALISED, packing.size())
                .call(() -> variants.withLanes(packing.lanes(), packing.type(), true));
    }
}
