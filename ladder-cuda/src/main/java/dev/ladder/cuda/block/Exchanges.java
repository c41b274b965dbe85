package dev.ladder.cuda.block;

import static dev.ladder.cuda.runtime.Limits.WARP;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Launch;

/** Launches {@code block_pivoted.cu}, for the matrices of a pivoted call that are not dominant. */
record Exchanges(Gpu gpu, Plan plan) {
    private static final String FILE = "block_pivoted.cu";
    private static final int SCREENING_BLOCK = 256;

    /** Returns the scratch memory for the windows, and later for the drafts. */
    long scratchBytes(long sidesPerMatrix, boolean probed) {
        long windows = isSmall() ? 0 : plan.windowBytes(windowLength());
        return Math.max(windows, Round.scratchBytes(plan, sidesPerMatrix + Round.probes(plan, probed)));
    }

    void screen(Call call, boolean sideBySide) {
        Launch launch = gpu.launch(Kernel.of(FILE, "screenRows", plan.type()))
                .grid(Math.ceilDiv(plan.count() * plan.order(), SCREENING_BLOCK))
                .block(SCREENING_BLOCK);
        call.passTo(launch, 0).flag(sideBySide).run();
    }

    void factor(Call call) {
        Launch launch = isSmall()
                ? plan.byTeams(gpu.launch(Kernel.of(FILE, "factorSmall", plan.type(), plan.size())), plan.count())
                : plan.byCrowds(
                        gpu.launch(Kernel.of(FILE, "factorLarge", plan.type(), plan.windowBytes(windowLength()) == 0)),
                        windowLength());
        call.passTo(launch, isSmall() ? 0 : windowLength()).run();
    }

    /** Solves for the sides that the call has, if any, and for probes if asked. */
    void solve(Call call, boolean probed) {
        for (Round round : Round.all(plan, Round.probes(plan, probed), call.sidesPerMatrix())) {
            Launch launch = isSmall()
                    ? plan.byTeams(gpu.launch(Kernel.of(FILE, "checkSmall", plan.type(), plan.size())), round.tasks())
                    : gpu.launch(Kernel.of(FILE, "checkLarge", plan.type()))
                            .grid(round.tasks())
                            .block(WARP);
            call.passTo(launch, 0).struct(round.words(call)).run();
        }
    }

    private boolean isSmall() {
        return plan.size() * plan.type().bytes() <= Plan.ROW_BYTES_IN_WINDOW;
    }

    private long windowLength() {
        return (2L * plan.size() + 1) * 3 * plan.size();
    }
}
