package dev.ladder.cuda.runtime;

import java.util.Map;

/**
 * What a compiled kernel holds against a card's limits. {@link StandInCard} enforces it, and {@link Nvcc} checks it.
 *
 * @param mostThreads its launch bound
 * @param staticSharedBytes at most, if it has dynamic shared memory too; the compiler holds others to every card's
 */
record Footprint(int mostThreads, int staticSharedBytes) {
    private static final Footprint ONE_WARP = new Footprint(32, 0);
    private static final Map<String, Footprint> BY_KERNEL = Map.ofEntries(
            Map.entry("solveDominant", new Footprint(512, 2048)),
            Map.entry("solveDominantSides", new Footprint(512, 2048)),
            Map.entry("solveByInverse", new Footprint(256, 2048)),
            Map.entry("solveSequentially", new Footprint(128, 0)),
            Map.entry("referee", new Footprint(128, 0)),
            Map.entry("reduceBlocks", new Footprint(256, 512)),
            Map.entry("solveReduced", new Footprint(256, 512)),
            Map.entry("dominantBlocks", ONE_WARP),
            Map.entry("runByLevels", new Footprint(1024, 0)),
            Map.entry("reduceChunks", ONE_WARP),
            Map.entry("draftChunks", ONE_WARP),
            Map.entry("reduceResiduals", ONE_WARP),
            Map.entry("correctChunks", ONE_WARP),
            Map.entry("finishChunks", ONE_WARP),
            Map.entry("factorThomasSmall", ONE_WARP),
            Map.entry("solveThomasSmall", ONE_WARP),
            Map.entry("solveThomasLarge", ONE_WARP),
            Map.entry("factorSmall", ONE_WARP),
            Map.entry("checkSmall", ONE_WARP),
            Map.entry("checkLarge", ONE_WARP));

    /** Without a launch bound a thread may take 255 registers, and then 256 threads have all. */
    static Footprint of(String expression) {
        return BY_KERNEL.getOrDefault(expression.split("<", 2)[0], new Footprint(256, 0));
    }
}
