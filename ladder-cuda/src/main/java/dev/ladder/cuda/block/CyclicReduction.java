package dev.ladder.cuda.block;

import static dev.ladder.cuda.block.Plan.CROWD;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Launch;

/** Launches {@code block_reduction.cu}, with a gang of thread blocks for each task. */
record CyclicReduction(Gpu gpu, Plan plan) {
    private static final String FILE = "block_reduction.cu";
    private static final int LEDGER_BYTES = 128;
    private static final int BLOCKS_PER_MULTIPROCESSOR = 2;
    /** A gang waits longer between phases than one thread block does, which pays from so many rows for each team. */
    private static final int FEWEST_ROWS_FOR_A_GANG = 8;

    /** Returns the work space for the ledgers of any launch. */
    static long ledgerBytes(Plan plan) {
        return plan.method() == Plan.Method.REDUCED ? Storage.aligned((long) mostBlocks(plan) * LEDGER_BYTES) : 0;
    }

    private static int mostBlocks(Plan plan) {
        return BLOCKS_PER_MULTIPROCESSOR * plan.limits().multiprocessors();
    }

    /** Factors or declines each matrix. */
    void factor(Call call) {
        byGangs(call, "reduceBlocks", plan.count())
                .shared(Plan.deskBytes(plan.type(), plan.size()))
                .run();
        solve(call, Round.probes(plan, plan.pivoted()), 0);
    }

    void solve(Call call) {
        solve(call, 0, call.sidesPerMatrix());
    }

    private void solve(Call call, int probes, long sides) {
        for (Round round : Round.all(plan, probes, sides)) {
            byGangs(call, "solveReduced", round.tasks())
                    .struct(round.words(call))
                    .run();
        }
    }

    private Launch byGangs(Call call, String kernel, long tasks) {
        int rowsPerTeam = Math.ceilDiv(plan.blocks(), CROWD / Plan.teamWidth(plan.size()));
        long size = rowsPerTeam < FEWEST_ROWS_FOR_A_GANG ? 1 : Math.clamp(mostBlocks(plan) / tasks, 1, rowsPerTeam);
        if (size > 1) {
            gpu.fill(call.ledgers(), (byte) 0, tasks * LEDGER_BYTES);
        }
        Launch launch = gpu.launch(Kernel.of(FILE, kernel, plan.type(), plan.size()))
                .grid(tasks * size)
                .block(CROWD);
        return call.passTo(launch, 0).struct(call.ledgers(), size);
    }
}
