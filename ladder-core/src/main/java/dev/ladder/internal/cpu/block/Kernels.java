package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.runtime.Variants;

/** The dense kernels: per lane for each block size, and tiled for the common leading dimensions and for any. */
final class Kernels {
    private static final Variants<DenseKernel> PER_LANE = Variants.of(PerLaneTemplate.class);
    private static final Variants<DenseKernel> TILED = Variants.of(TiledTemplate.class);

    private Kernels() {}

    static DenseKernel of(Packing packing) {
        return packing.systemPerLane()
                ? PER_LANE.withParameter(packing.size(), packing.lanes(), packing.type(), true)
                : TILED.withParameter((int) packing.leadingDimension(1), packing.lanes(), packing.type(), true);
    }
}
