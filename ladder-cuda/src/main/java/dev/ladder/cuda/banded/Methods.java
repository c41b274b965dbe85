package dev.ladder.cuda.banded;

import dev.ladder.cuda.runtime.Limits;

/** Which parallel methods get a turn, in this order, before sequential elimination takes the matrices they leave. */
record Methods(boolean dominant, boolean inverse, boolean partitioned) {
    /** With more lines than this, a thread for each keeps the card busy enough. */
    private static final int MOST_PARTITIONED_LINES = 2048;
    /** Up to this order, partitioning's launches cost more than they save. */
    private static final int LONGEST_UNPARTITIONED = 64;
    /** The same after the dominant method, which seldom leaves those launches anything to do. */
    private static final int LONGEST_UNPARTITIONED_AFTER_DOMINANT = 512;

    static Methods of(Sizes sizes, Limits limits) {
        boolean dominant = sizes.halfBandwidth() == 1;
        int longest = dominant ? LONGEST_UNPARTITIONED_AFTER_DOMINANT : LONGEST_UNPARTITIONED;
        boolean inverse = new InverseSolver(sizes, limits).suits();
        boolean partitioned = !inverse && sizes.order() > longest && sizes.lines() <= MOST_PARTITIONED_LINES;
        return new Methods(dominant, inverse, partitioned);
    }
}
