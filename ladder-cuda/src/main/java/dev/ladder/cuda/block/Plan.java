package dev.ladder.cuda.block;

import static dev.ladder.cuda.runtime.Limits.WARP;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Launch;
import dev.ladder.cuda.runtime.Limits;
import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.BlockSystem;

/** Which method takes a batch without exchanges, and with what threads and memory. */
record Plan(Limits limits, ElementType<?> type, int size, int blocks, int count, boolean pivoted, Method method) {
    /** The longest block row that a team keeps windows or desks of. */
    static final int ROW_BYTES_IN_WINDOW = 128;

    static final int CROWD = 256;

    private static final String FILE = "block.cu";
    private static final int LARGEST_FOR_HALF_A_CROWD = 48;
    private static final int CROWDS_PER_MULTIPROCESSOR = 4;

    private static final int LARGEST_REDUCED_SIZE = 16;
    private static final int FEWEST_REDUCED_BLOCKS = 16;
    /** Bounds what a {@code Gang} keeps for its folds and tickets. */
    private static final int REDUCED_STATIC_SHARED_BYTES = 512;

    enum Method {
        /** Sequential, by a few lanes for each system. */
        SMALL,
        /** Cyclic reduction, by a gang of thread blocks for each system. What it declines goes on as if {@link #SMALL}. */
        REDUCED,
        /** Sequential, by a thread block for each system. */
        LARGE
    }

    /** Plans for factors in the format of the block Thomas algorithm. */
    static Plan inPlace(Limits limits, ElementType<?> type, int size, int blocks, int count) {
        return new Plan(limits, type, size, blocks, count, false, sequential(type, size));
    }

    /** Plans for factors in a format of our own. */
    static Plan of(Limits limits, BlockSystem<?> system, boolean pivoted) {
        ElementType<?> type = system.type();
        int size = system.blockSize();
        boolean reduce = size <= LARGEST_REDUCED_SIZE
                && size * type.bytes() <= ROW_BYTES_IN_WINDOW
                && system.blocks() >= FEWEST_REDUCED_BLOCKS
                && isFew(limits, system)
                && limits.fits(deskBytes(type, size) + REDUCED_STATIC_SHARED_BYTES);
        Method method = reduce ? Method.REDUCED : sequential(type, size);
        return new Plan(limits, type, size, system.blocks(), system.count(), pivoted, method);
    }

    /** Reduction does several times the work, which pays while sequential elimination leaves the card idle. */
    private static boolean isFew(Limits limits, BlockSystem<?> system) {
        int perMultiprocessor = system.blocks() < 256 || system.blockSize() > 8 ? 2 : system.blockSize() > 4 ? 3 : 6;
        return system.count() <= perMultiprocessor * limits.multiprocessors();
    }

    /** A lane holds a row of up to 32 reals in registers. */
    private static Method sequential(ElementType<?> type, int size) {
        return size <= WARP / type.parts() ? Method.SMALL : Method.LARGE;
    }

    static int teamWidth(int size) {
        return Integer.highestOneBit(2 * size - 1);
    }

    /** Returns the size of a crowd's {@code Desk}s: for each team, 2 size + 1 lines of an odd number of chunks. */
    static int deskBytes(ElementType<?> type, int size) {
        return CROWD / teamWidth(size) * (2 * size + 1) * 16 * (Math.ceilDiv(size * type.bytes(), 16) | 1);
    }

    /** Returns how many diagonals of blocks our own factors have. */
    int diagonals() {
        return method == Method.REDUCED ? 5 : pivoted ? 4 : 3;
    }

    long order() {
        return (long) size * blocks;
    }

    /** Returns the scalars of a crowd's {@code Window}. */
    long windowLength() {
        return (size | 1) * 2L * size;
    }

    long windowBytes() {
        return method == Method.LARGE ? windowBytes(windowLength()) : 0;
    }

    /** Returns the work space for windows of a length, which is 0 if they fit shared memory. */
    long windowBytes(long length) {
        long bytes = length * type.bytes();
        return limits.fits(bytes) ? 0 : bytes * boundedCrowds();
    }

    private int boundedCrowds() {
        return Math.min(count, limits.residentBlocks(CROWD, 0, CROWDS_PER_MULTIPROCESSOR));
    }

    /** Returns a launch, with its shape, that factors by the block Thomas algorithm. */
    Launch factoring(Gpu gpu) {
        return method == Method.LARGE
                ? byCrowds(gpu.launch(Kernel.of(FILE, "factorThomasLarge", type, windowBytes() == 0)), windowLength())
                : byTeams(gpu.launch(Kernel.of(FILE, "factorThomasSmall", type, size)), count);
    }

    /** Returns a launch of {@code block_dominant.cu}, which takes the sizes of {@link Method#SMALL}. */
    Launch inOnePass(Gpu gpu) {
        return byTeams(gpu.launch(Kernel.of("block_dominant.cu", "dominantBlocks", type, size)), count);
    }

    Launch solving(Gpu gpu, long lines) {
        return method == Method.LARGE
                ? gpu.launch(Kernel.of(FILE, "solveThomasLarge", type))
                        .grid(lines)
                        .block(WARP)
                : byTeams(gpu.launch(Kernel.of(FILE, "solveThomasSmall", type, size)), lines);
    }

    /** Shapes a launch to have a team for each task. */
    Launch byTeams(Launch launch, long tasks) {
        return launch.grid(Math.ceilDiv(tasks, WARP / teamWidth(size))).block(WARP);
    }

    /** Shapes a launch whose crowds share out the matrices. */
    Launch byCrowds(Launch launch, long windowLength) {
        launch.block(size <= LARGEST_FOR_HALF_A_CROWD ? CROWD / 2 : CROWD);
        return windowBytes(windowLength) > 0
                ? launch.grid(boundedCrowds())
                : launch.grid(count).shared((int) windowLength * type.bytes());
    }
}
