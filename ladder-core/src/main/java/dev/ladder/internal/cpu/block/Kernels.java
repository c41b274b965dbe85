package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.specialiser.Specialised;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The dense kernels, made on first use: per lane for each block size, and tiled for each leading dimension. */
final class Kernels {
    private static final Map<Integer, Specialised<DenseKernel>> PER_LANE = new ConcurrentHashMap<>();
    private static final Map<Integer, Specialised<DenseKernel>> TILED = new ConcurrentHashMap<>();

    private Kernels() {}

    static DenseKernel of(Packing packing) {
        Specialised<DenseKernel> variants = packing.systemPerLane()
                ? PER_LANE.computeIfAbsent(
                        packing.size(), size -> new Specialised<>(DenseKernel.class, PerLaneTemplate.class, size))
                : TILED.computeIfAbsent(
                        (int) packing.leadingDimension(1),
                        ld -> new Specialised<>(DenseKernel.class, TiledTemplate.class, ld));
        return variants.withLanes(packing.lanes(), packing.type(), true);
    }
}
