package dev.ladder.cuda.banded;

import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Limits;
import dev.ladder.data.Operand;
import java.util.Objects;

/** Launches {@code banded_dominant.cu}. */
final class DominantSolver {
    private static final String FILE = "banded_dominant.cu";
    private static final int SCREENING_BLOCK = 256;
    private static final int WIDE_LOAD_BYTES = 16;
    private static final int SMALLEST_MOVING_TEAM = 4;

    private enum Pass {
        WHOLE,
        REDUCE,
        SUBSTITUTE
    }

    /** Which threads move their rows together; see {@code banded_places.cuh}. The names are those of C++. */
    private enum Movers {
        TEAM_IN_WARP,
        WHOLE_WARP,
        WHOLE_TEAM,
        WHOLE_BLOCK
    }

    private final Call call;
    private final Sizes sizes;
    private final Tiling tiling;
    private final SeparatorTree tree;

    DominantSolver(Call call) {
        this.call = call;
        this.sizes = call.problem().sizes();
        this.tiling = Tiling.of(sizes, call.problem().sideBySide(), call.gpu().limits());
        this.tree = new SeparatorTree(call, 0, sizes.lines(), tiling.tiles(), SeparatorTree.Origin.DOMINANT);
    }

    static long scratchBytes(Sizes sizes, boolean sideBySide, Limits limits) {
        int tiles = Tiling.of(sizes, sideBySide, limits).tiles();
        return tiles == 1 ? 0 : sizes.lines() * tiles * sizes.segmentBytes();
    }

    void solve() {
        // Where a matrix falls to one team, that team's block screens it.
        if (tiling.tiles() > 1 || call.problem().sidesPerMatrix() > 1) {
            call.launch(Kernel.of(FILE, "screenMatrices", sizes.type()))
                    .grid(Math.ceilDiv(call.problem().system().count(), SCREENING_BLOCK))
                    .block(SCREENING_BLOCK)
                    .run();
        }
        if (tiling.tiles() == 1) {
            launch(Pass.WHOLE);
        } else {
            launch(Pass.REDUCE);
            tree.solve();
            launch(Pass.SUBSTITUTE);
        }
    }

    /** Each team factors its tile once for all its right-hand sides, so use no more teams than fill the card. */
    private long teamsPerMatrix() {
        long blocks = tiling.residentBlocks(tiling.forManySides(), call.gpu().limits());
        long teams = blocks
                / tiling.tiles()
                * tiling.teamsPerBlock()
                / call.problem().system().count();
        int fewest = call.problem().sideBySide() ? tiling.teamsPerBlock() : 1;
        return Math.min(Math.max(teams, fewest), call.problem().sidesPerMatrix());
    }

    private Movers movers(boolean manySides) {
        if (!call.problem().sideBySide()) {
            return tiling.teamSize() < SMALLEST_MOVING_TEAM ? Movers.WHOLE_WARP : Movers.TEAM_IN_WARP;
        }
        // With only sides to move, a block's barriers would cost more than they save.
        if (manySides) {
            return Movers.TEAM_IN_WARP;
        }
        return allowsWideLoads() ? Movers.WHOLE_BLOCK : Movers.WHOLE_TEAM;
    }

    private boolean allowsWideLoads() {
        BandedProblem problem = call.problem();
        if (problem.packing() != Packing.PLAIN_INTERLEAVED) {
            return false;
        }
        Operand<?> x = Objects.requireNonNull(problem.x());
        int width = WIDE_LOAD_BYTES / sizes.type().bytes();
        int teams = tiling.teamsPerBlock();
        boolean whole = (x.count() | x.layout().increment() | teams) % width == 0;
        boolean aligned = isAligned(x);
        for (Operand<?> diagonal : problem.system().diagonals()) {
            aligned &= isAligned(diagonal);
        }
        return whole && aligned && x.layout().batchStride(0) == 1 && Integer.bitCount(teams) == 1;
    }

    private static boolean isAligned(Operand<?> operand) {
        long offset = operand.layout().offset() * operand.type().bytes();
        return (operand.buffer(0).deviceAddress() + offset) % WIDE_LOAD_BYTES == 0;
    }

    private void launch(Pass pass) {
        long teamsPerMatrix = teamsPerMatrix();
        long tasks =
                Math.ceilDiv(teamsPerMatrix * call.problem().system().count(), tiling.teamsPerBlock()) * tiling.tiles();
        boolean manySides = teamsPerMatrix < call.problem().sidesPerMatrix();
        Tiling.Footprint footprint = manySides ? tiling.forManySides() : tiling.forOneSide();
        Kernel kernel = manySides
                ? Kernel.of(FILE, "solveDominantSides", sizes.type(), pass, sizes.periodic(), movers(manySides))
                : Kernel.of(
                        FILE,
                        "solveDominant",
                        sizes.type(),
                        pass,
                        sizes.periodic(),
                        movers(manySides),
                        call.problem().packing());
        call.launch(kernel)
                .grid(
                        manySides
                                ? tasks
                                : Math.min(
                                        tasks,
                                        tiling.residentBlocks(
                                                footprint, call.gpu().limits())))
                .block(tiling.threads())
                .shared(footprint.sharedBytes())
                .struct(tiling.words(teamsPerMatrix, tasks, call.problem().sideBySide(), footprint))
                .struct(tree.words())
                .run();
    }
}
