package dev.ladder.cuda.banded;

import static dev.ladder.cuda.runtime.Limits.WARP;

import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Limits;

/** Launches {@code banded_inverse.cu}. A crew of threads holds a line, and each thread some of its rows. */
record InverseSolver(Sizes sizes, Limits limits) {
    /** In a block, and also on a multiprocessor, whose registers hold no more. */
    private static final int MOST_THREADS = 256;

    private static final int MOST_ROWS = 16;
    private static final int MOST_ROW_BYTES = 128;
    private static final int VECTORS = 4;
    private static final int SECTOR_BYTES = 32;
    private static final int SHARED_BANKS_IN_DOUBLES = 16;
    /** Bounds the kernel's static shared memory. */
    private static final int MAILBOX_BYTES = 2048;
    /** Shorter lines leave most of a thread's rows empty. */
    private static final int LEAST_ORDER = 17;

    boolean suits() {
        return sizes.pivoted()
                && sizes.halfBandwidth() == 1
                && !sizes.periodic()
                && LEAST_ORDER <= sizes.order()
                && sizes.order() <= MOST_THREADS * rows()
                && fits(fewestCrews());
    }

    private int rows() {
        return Math.min(MOST_ROWS, MOST_ROW_BYTES / sizes.type().bytes());
    }

    private int crewSize() {
        return Integer.highestOneBit(2 * Math.ceilDiv(sizes.order(), rows()) - 1);
    }

    private int fewestCrews() {
        return Math.max(WARP / crewSize(), 1);
    }

    /** Each thread has {@code Mover.PITCH} cells. Padding puts the same row of large crews in different banks. */
    private int cellsPerCrew(int crews) {
        boolean padded = crews > 1 && crewSize() >= SHARED_BANKS_IN_DOUBLES;
        return crewSize() * (VECTORS * rows() + 1) + (padded ? SHARED_BANKS_IN_DOUBLES / crews : 0);
    }

    private int sharedBytes(int crews) {
        return crews * cellsPerCrew(crews) * sizes.type().bytes();
    }

    private boolean fits(int crews) {
        return crews * crewSize() <= MOST_THREADS && limits.fits(sharedBytes(crews) + MAILBOX_BYTES);
    }

    /** Lines that lie side by side are moved a sector at a time, if so many fit. */
    private int crewsPerBlock(boolean sideBySide) {
        int crews = fewestCrews();
        while (sideBySide && crews * sizes.type().bytes() < SECTOR_BYTES && fits(2 * crews)) {
            crews *= 2;
        }
        return crews;
    }

    void solve(Call call) {
        BandedProblem problem = call.problem();
        int crews = crewsPerBlock(problem.sideBySide());
        int threads = crews * crewSize();
        int resident = limits.residentBlocks(threads, sharedBytes(crews) + MAILBOX_BYTES, MOST_THREADS / threads);
        int matrices = problem.system().count();
        // Each crew inverts its matrix for itself, so no more take part than fill the card.
        long wanted = Math.max((long) resident * crews / matrices, problem.sideBySide() ? crews : 1);
        long perMatrix = Math.min(wanted, problem.sidesPerMatrix());
        long tasks = Math.ceilDiv(perMatrix * matrices, crews);
        call.launch(Kernel.of(
                        "banded_inverse.cu", "solveByInverse", sizes.type(), rows(), crewSize(), problem.packing()))
                .grid(Math.min(tasks, resident))
                .block(threads)
                .shared(sharedBytes(crews))
                .struct(crews, perMatrix, tasks, BandedProblem.bit(problem.sideBySide()), cellsPerCrew(crews))
                .run();
    }
}
