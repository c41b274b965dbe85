package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.block.dense.BlockPacking;
import dev.ladder.internal.cpu.runtime.Tiers;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The {@link Tiers} of one job on one block size. The matrices decide which kernels the job runs, so each way has tiers
 * of its own, and a task is expected to go the way of the last.
 */
final class BlockTiers {
    /** The ways of a group, each of which runs more kernels than the one before. */
    static final int DOMINANT = 0;

    static final int DEFINITE = 1;
    static final int CHECKED = 2;

    /** Larger blocks share their kernels. */
    private static final int LARGEST_SIZE = 81;

    private static final Map<Key, BlockTiers> KNOWN = new ConcurrentHashMap<>();

    /** Threads may overwrite each other's. */
    int lastWay;

    private final Tiers[] ways = {new Tiers(), new Tiers(), new Tiers()};

    private BlockTiers() {}

    private record Key(BlockCall.Job job, boolean pivoted, int size, boolean systemPerLane) {}

    static BlockTiers of(BlockCall.Job job, boolean pivoted, BlockPacking packing) {
        Key key = new Key(job, pivoted, Math.min(packing.size(), LARGEST_SIZE), packing.systemPerLane());
        if (!KNOWN.containsKey(key)) {
            KNOWN.putIfAbsent(key, new BlockTiers());
        }
        return Objects.requireNonNull(KNOWN.get(key));
    }

    Tiers expected() {
        return ways[lastWay];
    }
}
