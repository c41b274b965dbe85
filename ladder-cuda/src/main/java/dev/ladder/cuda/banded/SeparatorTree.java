package dev.ladder.cuda.banded;

import dev.ladder.cuda.runtime.Kernel;

/** Launches {@code banded_tree.cu} on the segments of consecutive lines, which lie at the start of the scratch memory. */
record SeparatorTree(Call call, long firstLine, long lines, int segmentsPerLine, Origin origin) {
    private static final int SEGMENTS_PER_BLOCK = 256;
    private static final int UP = 1;
    private static final int DOWN = 2;

    /** What the segments were made from, in the order of C++. */
    enum Origin {
        DOMINANT,
        PARTITIONED,
        RESIDUALS;

        @SuppressWarnings("EnumOrdinal")
        int code() {
            return ordinal();
        }
    }

    /** Returns the fields of {@code Segments}. */
    long[] words() {
        return new long[] {call.scratchAddress(), firstLine, lines, segmentsPerLine};
    }

    void solve() {
        solve(1);
    }

    private void solve(long spacing) {
        int remaining = (int) Math.ceilDiv(segmentsPerLine, spacing);
        if (remaining <= SEGMENTS_PER_BLOCK) {
            launch(spacing, Integer.highestOneBit(2 * remaining - 1), UP | DOWN);
        } else {
            launch(spacing, SEGMENTS_PER_BLOCK, UP);
            solve(spacing * SEGMENTS_PER_BLOCK);
            launch(spacing, SEGMENTS_PER_BLOCK, DOWN);
        }
    }

    private void launch(long spacing, int span, int directions) {
        Sizes sizes = call.problem().sizes();
        long groups = lines * Math.ceilDiv(segmentsPerLine, spacing * span);
        call.launch(Kernel.of("banded_tree.cu", "solveSeparators", sizes.type(), sizes.halfBandwidth()))
                .grid(Math.ceilDiv(groups, SEGMENTS_PER_BLOCK / span))
                .block(SEGMENTS_PER_BLOCK)
                .struct(words())
                .struct(spacing, span, directions, origin.code())
                .run();
    }
}
