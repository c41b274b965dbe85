package dev.ladder.cuda.block;

import java.util.ArrayList;
import java.util.List;

/** As many checked solves as have room for their drafts. Each matrix has so many probes, and then so many sides. */
record Round(long firstTask, long tasks, int probes, long sides) {
    /** Bounds the drafts of one round, unless those of one line are larger. */
    private static final long MOST_DRAFT_BYTES = 1L << 28;

    /** In single precision, a singular matrix would slip past one probe too often. */
    static int probes(Plan plan, boolean probed) {
        return !probed ? 0 : plan.type().isSinglePrecision() ? 3 : 1;
    }

    static List<Round> all(Plan plan, int probes, long sides) {
        List<Round> rounds = new ArrayList<>();
        long all = plan.count() * (probes + sides);
        long most = Math.max(MOST_DRAFT_BYTES / taskBytes(plan), 1);
        for (long first = 0; first < all; first += most) {
            rounds.add(new Round(first, Math.min(most, all - first), probes, sides));
        }
        return rounds;
    }

    static long scratchBytes(Plan plan, long tasksPerMatrix) {
        return Math.clamp(MOST_DRAFT_BYTES / taskBytes(plan), 1, plan.count() * tasksPerMatrix) * taskBytes(plan);
    }

    private static long taskBytes(Plan plan) {
        return 2 * plan.order() * plan.type().bytes();
    }

    /** Returns the fields of the {@code Round} of {@code block_call.cuh}. */
    long[] words(Call call) {
        return new long[] {firstTask, tasks, probes, sides, call.scratch(), call.pending()};
    }
}
