package dev.ladder.cuda.block;

import dev.ladder.cuda.runtime.Device;
import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Launch;
import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.BlockSystem;

/** Which kernel of {@code block.cu} takes a batch, and with what threads and memory. */
record Plan(Device device, ElementType<?> type, int size, int blocks, int count, boolean pivoted, Method method) {
    private static final String FILE = "block.cu";
    private static final int WARP = 32;
    private static final int CROWD = 256;
    private static final int LARGEST_FOR_HALF_A_CROWD = 48;
    private static final int CROWDS_PER_MULTIPROCESSOR = 4;

    /** The longest block row that a team keeps windows or desks of. */
    private static final int ROW_BYTES_IN_WINDOW = 128;

    private static final int LARGEST_REDUCED_SIZE = 16;
    private static final int FEWEST_REDUCED_BLOCKS = 16;

    enum Method {
        /** Sequential, by a few lanes for each system. */
        SMALL,
        /** Cyclic reduction, by a thread block for each system. */
        REDUCED,
        /** Sequential, by a thread block for each system. */
        LARGE
    }

    enum Step {
        /** Factor each matrix, then solve for its right-hand sides, if any are given. */
        FACTOR,
        SOLVE
    }

    /** Plans for factors in the format of the block Thomas algorithm. */
    static Plan inPlace(Device device, ElementType<?> type, int size, int blocks, int count) {
        return new Plan(device, type, size, blocks, count, false, sequential(type, size, false));
    }

    /** Plans for factors in a format of our own. */
    static Plan of(Device device, BlockSystem<?> system, boolean pivoted) {
        ElementType<?> type = system.type();
        int size = system.blockSize();
        boolean reduce = size <= LARGEST_REDUCED_SIZE
                && size * type.bytes() <= ROW_BYTES_IN_WINDOW
                && system.blocks() >= FEWEST_REDUCED_BLOCKS
                && system.count() <= 2 * device.multiprocessors()
                && deskBytes(type, size) <= device.sharedBytesPerBlock();
        Method method = reduce ? Method.REDUCED : sequential(type, size, pivoted);
        return new Plan(device, type, size, system.blocks(), system.count(), pivoted, method);
    }

    /** A lane holds a row of up to 32 reals in registers. */
    private static Method sequential(ElementType<?> type, int size, boolean pivoted) {
        boolean fits = size <= WARP / type.parts() && (!pivoted || size * type.bytes() <= ROW_BYTES_IN_WINDOW);
        return fits ? Method.SMALL : Method.LARGE;
    }

    private static int teamWidth(int size) {
        return Integer.highestOneBit(2 * size - 1);
    }

    /** Returns the size of a crowd's {@code Desk}s: for each team, 2 size + 1 lines of an odd number of chunks. */
    private static int deskBytes(ElementType<?> type, int size) {
        return CROWD / teamWidth(size) * (2 * size + 1) * 16 * (Math.ceilDiv(size * type.bytes(), 16) | 1);
    }

    /** Returns how many diagonals of blocks our own factors have. */
    int diagonals() {
        return method == Method.REDUCED ? 5 : pivoted ? 4 : 3;
    }

    /** Returns the scalars of a crowd's {@code Window}. */
    long windowLength() {
        return pivoted ? (2L * size + 1) * (3L * size + 1) : (size | 1) * 2L * size;
    }

    /** Returns the work space for windows, which is 0 if they fit shared memory. */
    long windowBytes() {
        long bytes = windowLength() * type.bytes();
        return method == Method.LARGE && bytes > device.sharedBytesPerBlock() ? bytes * boundedCrowds() : 0;
    }

    private int boundedCrowds() {
        return Math.min(count, CROWDS_PER_MULTIPROCESSOR * device.multiprocessors());
    }

    Kernel kernel(Step step) {
        boolean factors = step == Step.FACTOR;
        return switch (method) {
            case SMALL -> Kernel.of(FILE, "smallBlocks", type, size, pivoted, factors);
            case REDUCED -> Kernel.of(FILE, "reducedBlocks", type, size, pivoted, factors);
            case LARGE -> Kernel.of(FILE, "largeBlocks", type, pivoted, factors);
        };
    }

    /** Returns a launch with its shape, for this many matrices or, if it only solves, right-hand sides. */
    Launch launch(Gpu gpu, Step step, long tasks) {
        Launch launch = gpu.launch(kernel(step));
        if (method == Method.SMALL) {
            return launch.grid(Math.ceilDiv(tasks, WARP / teamWidth(size))).block(WARP);
        }
        if (method == Method.REDUCED) {
            return launch.grid(tasks).block(CROWD).shared(step == Step.SOLVE ? 0 : deskBytes(type, size));
        }
        if (step == Step.SOLVE) {
            return launch.grid(tasks).block(WARP);
        }
        launch.block(size <= LARGEST_FOR_HALF_A_CROWD ? CROWD / 2 : CROWD);
        return windowBytes() > 0
                ? launch.grid(boundedCrowds())
                : launch.grid(tasks).shared((int) windowLength() * type.bytes());
    }
}
