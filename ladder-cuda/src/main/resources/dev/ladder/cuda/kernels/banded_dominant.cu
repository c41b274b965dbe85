// Diagonally dominant tridiagonal systems, open or rings, without pivoting. A line that fits a block is read once. A
// longer one is cut into tiles, which are reduced to segments for banded_tree.cu and solved again once their neighbours
// are known.
#include "banded_pass.cuh"

// Starts a solve by setting a matrix's code and findings, and returns whether it is worth loading. Most matrices that
// are not dominant show it in their first rows. A warp looks at those of all its matrices only if its first one fails.
template <class T> INLINE bool screen(const Problem<T, 1>& problem, long long matrix) {
    constexpr int SAMPLES = 16;
    long long sampled = shuffle(matrix, 0);
    unsigned row = threadIdx.x % (SAMPLES / 2);
    bool passed = true;
#pragma unroll 1
    for (int round = 0; round <= SAMPLES && inAnyLane(passed); row = round++, sampled = matrix) {
        Dominance dominance;
        if (passed && sampled < problem.matrices && row < problem.order) {
            dominance.include(problem.entry(sampled, 0, row), problem.entry(sampled, 1, row),
                              problem.entry(sampled, 2, row), problem.periodic);
        }
        if (round == 0 && inEveryLane(dominance.plain)) {
            break;
        }
        passed &= round == 0 || dominance.plain;
    }
    if (matrix < problem.matrices) {
        problem.findings[matrix] = passed ? 0 : NOT_PLAINLY_DOMINANT | SCREENED_OUT;
        problem.codes[matrix] = OK;
    }
    return passed && matrix < problem.matrices;
}

// Where each matrix falls to one team, a block screens those of all its tasks at once. Returns whether any passed.
template <class T> INLINE bool screenOwnMatrices(const Problem<T, 1>& problem, const Tiling& tiling) {
    unsigned teams = tiling.teamsPerBlock;
    auto matrixAt = [&](unsigned place) {
        return (blockIdx.x + (long long)(place / teams) * gridDim.x) * teams + place % teams;
    };
    bool any = false;
#pragma unroll 1
    for (unsigned place = threadIdx.x; inAnyLane(matrixAt(place) < problem.matrices); place += blockDim.x) {
        any |= screen(problem, matrixAt(place));
    }
    return __syncthreads_or(any);
}

// A team for each line. Blocks take tasks in turn, and load the next one while they solve this one.
template <class T, Pass PASS, bool RING, Movers MOVERS, Packing PACKING>
__global__ void __launch_bounds__(MOST_THREADS)
    solveDominant(Problem<T, 1> problem, Tiling tiling, Segments<T, 1> segments) {
    problem.template assume<PACKING>();
    problem.periodic = RING;
    tiling.teamsPerMatrix = problem.sides();
    tiling.sideBySide = PACKING == ANY_LAYOUT ? tiling.sideBySide : PACKING == PLAIN_INTERLEAVED;
    if (PASS == WHOLE && problem.sides() == 1 && !screenOwnMatrices(problem, tiling)) {
        return;
    }
    TileSolver<T, PASS, RING, MOVERS> solver{problem, tiling, segments, Team<T>(tiling, afterStages<T>(4))};
    constexpr int INCOMING = 3;
    // The solution leaves through the records, once all messages are read.
    constexpr int RECORD_CELLS = ROWS<T> > 2 * Team<T>::MESSAGE ? ROWS<T> + 1 : 2 * Team<T>::MESSAGE + 1;
    Work work = {};
    for (unsigned task = blockIdx.x; task < tiling.tasks + gridDim.x; task += gridDim.x) {
        Work next = solver.locate(task);
        bool busy = __syncthreads_or(work.line.exists);
        solver.places.finishLoading();
        if (busy) {
            solver.readSide(work, INCOMING);
            solver.factorInterior(work, 0);
        }
        if (solver.places.inAnyMover(next.line.exists)) {
            Work loaded = {solver.places.loaded(problem, next.line), next.tile};
            solver.places.loadDiagonals(problem, loaded.line, next.tile, 0);
            solver.places.load(solver.side(loaded), next.tile, INCOMING);
        }
        if (busy) {
            Ends<T> ends = solver.template factorAndSolve<false>();
            solver.substitute(ends);
            solver.dropIfUnsound(work.line);
            solver.template write<RECORD_CELLS>(work, ends, solver.side(work), afterStages<T>(4));
        }
        work = next;
    }
}

// A block for each task. A team factors its tile once, and solves it for every teamsPerMatrix-th side of the matrix.
template <class T, Pass PASS, bool RING, Movers MOVERS>
__global__ void __launch_bounds__(MOST_THREADS)
    solveDominantSides(Problem<T, 1> problem, Tiling tiling, Segments<T, 1> segments) {
    problem.template assume<ANY_LAYOUT>();
    problem.periodic = RING;
    TileSolver<T, PASS, RING, MOVERS> solver{problem, tiling, segments, Team<T>(tiling, afterStages<T>(2))};
    constexpr int INCOMING = 0;
    Work work = solver.locate(blockIdx.x);
    solver.places.loadDiagonals(problem, work.line, work.tile, 2);
    solver.places.load(solver.side(work), work.tile, INCOMING);
    solver.places.finishLoading();
    solver.factorInterior(work, 2);
    __syncthreads();  // the records take the place of the diagonals
    solver.template factorAndSolve<true>();
    solver.dropIfUnsound(work.line);
    if (!__syncthreads_or(work.line.exists)) {
        return;
    }
    Member<T> side = solver.side(work);
    for (long long remaining = problem.sides(); remaining > 0; remaining -= tiling.teamsPerMatrix) {
        solver.readSide(work, INCOMING);
        Work next = work;
        next.line.side += tiling.teamsPerMatrix;
        next.line.exists &= next.line.side < problem.sides();
        Member<T> nextSide = solver.side(next);
        solver.places.load(nextSide, work.tile, INCOMING);
        Ends<T> ends = solver.factors.solveAgain(solver.x, solver.team);
        solver.substitute(ends);
        solver.template write<STAGE_CELLS<T>>(work, ends, side, afterStages<T>(1));
        work = next;
        side = nextSide;
        solver.places.finishLoading();
    }
}

// Goes first where several teams share a matrix.
template <class T> __global__ void screenMatrices(Problem<T, 1> problem) {
    screen(problem, (long long)blockIdx.x * blockDim.x + threadIdx.x);
}
