// Diagonally dominant tridiagonal systems, open or rings, without pivoting. A line that fits a block is read once. A
// longer one is cut into tiles, which are reduced to segments for banded_tree.cu and solved again once their neighbours
// are known.
#include "banded_tile.cuh"

enum Pass { WHOLE, REDUCE, SUBSTITUTE };

// A thread's share of a task.
struct Work {
    Line line;
    unsigned tile;
};

// The steps of a pass that both kernels below take.
template <class T, Pass PASS, bool RING> struct TileSolver {
    static constexpr int LAST = ROWS<T> - 1, CORNER = ROWS<T>;  // places in a stage
    const Problem<T, 1>& problem;
    const Tiling& tiling;
    const Segments<T, 1>& segments;
    Team<T> team;
    TileFactors<T, RING> factors;
    Closure<T> closure;
    T x[ROWS<T>];  // zeros until a side is read
    T before, after;  // the unknowns just outside the tile

    INLINE Work locate(unsigned task) const {
        unsigned tasks = tiling.tasks;
        // The second pass starts with the tiles that the first left in the cache.
        unsigned group = PASS == SUBSTITUTE ? tasks - 1 - task : task;
        unsigned tile = 0;
        if (PASS != WHOLE) {
            unsigned divisor = tiling.sideBySide ? tasks / unsigned(tiling.tiles) : tiling.tiles;
            tile = tiling.sideBySide ? group / divisor : group % divisor;
            group = tiling.sideBySide ? group % divisor : group / divisor;
        }
        long long index = group * tiling.teamsPerBlock + team.number;
        Pair pair = problem.split(index, problem.matrices, tiling.teamsPerMatrix);
        bool exists = task < tasks && team.has(0) && index < problem.matrices * tiling.teamsPerMatrix;
        if (exists) {
            // A team must agree, so it ignores what other teams find during this pass.
            exists = (problem.findings[pair.member] & (PASS == SUBSTITUTE ? NOT_PLAINLY_DOMINANT : SCREENED_OUT)) == 0;
        }
        return {{pair.member, pair.side, exists}, tile};
    }

    INLINE Rows rows(Work work) const {
        return {int(min((work.tile * team.size + team.rank) * ROWS<T>, unsigned(problem.order))), ROWS<T>};
    }

    INLINE Run<T> side(Work work) const { return sideRun(problem, problem.rightHandSide(work.line), rows(work)); }

    INLINE void loadDiagonals(Work work, int firstStage) const {
#pragma unroll
        for (int k = 0; k < 3; k++) {
            RowStage<T>::number(firstStage + k).load(diagonalRun(problem, work.line, k, rows(work)));
        }
        if (RING && work.line.exists && rows(work).first == 0) {
            loadCorner(work, firstStage, 0, 0);
        }
        if (RING && work.line.exists && endsLine(work)) {
            loadCorner(work, firstStage, 2, problem.order - 1);
        }
    }

    INLINE void loadCorner(Work work, int firstStage, int k, unsigned row) const {
        const T* corner = &problem.diagonals[k][work.line.matrix](problem.transposed ? problem.order - 1 - row : row);
        startCopy(&RowStage<T>::number(firstStage + k)[CORNER], corner, true);
    }

    INLINE int lastRow(Work work) const { return min(int(problem.order) - 1 - rows(work).first, LAST); }
    INLINE bool endsLine(Work work) const { return unsigned(problem.order) - 1 - rows(work).first <= LAST; }

    // Exchanges a ring's last row with the spare one in its thread's last place.
    INLINE void moveLastRow(Work work, RowStage<T> stage) const {
        int row = lastRow(work);
        if (RING && unsigned(row) < LAST) {
            T spare = stage[LAST];
            stage[LAST] = stage[row];
            stage[row] = spare;
        }
    }

    INLINE void factorInterior(Work work, int firstStage) {
        RowStage<T> lower = RowStage<T>::number(firstStage), diagonal = RowStage<T>::number(firstStage + 1),
                    upper = RowStage<T>::number(firstStage + 2);
        diagonal.padWithOnes(rows(work).mask(problem.order, 0, 0));
        if (RING && work.line.exists && rows(work).first == 0) {
            lower[0] = lower[CORNER];
        }
        if (RING && work.line.exists && endsLine(work)) {
            upper[LAST] = upper[CORNER];
        }
        moveLastRow(work, lower);
        moveLastRow(work, diagonal);
        factors.lastRow = lastRow(work);
        factors.factorInterior(lower, diagonal, upper);
    }

    template <bool KEEP> INLINE Ends<T> factorAndSolve() {
        Ends<T> ends = factors.template factorAndSolve<KEEP>(x, team);
        if (RING && PASS == WHOLE) {
            closure.factor(ends, team);
        }
        return ends;
    }

    INLINE void readSide(Work work, RowStage<T> stage) {
        before = after = T(0);
        if (PASS == SUBSTITUTE && work.line.exists) {
            before = segments.at(problem.indexOf(work.line), work.tile).rows[0].side;
            after = segments.at(problem.indexOf(work.line), work.tile + 1).rows[1].side;
        }
        moveLastRow(work, stage);
#pragma unroll
        for (int i = 0; i < ROWS<T>; i++) {
            x[i] = stage[i];
        }
    }

    // Leaves a matrix to the next method unless its rows are dominant and, if pivoted, it is far from singular. Holds a
    // barrier.
    INLINE void dropIfUnsound(Line& line) const {
        constexpr int NOT_STRICT = 1, NOT_BOUNDED = 2, UNSOUND = NOT_STRICT | NOT_BOUNDED;
        int own = factors.dominance.plain ? 0 : UNSOUND;
        if (problem.pivoted && !RING) {
            own |= factors.dominance.strict ? 0 : PASS == WHOLE ? NOT_STRICT : UNSOUND;
            own |= PASS == WHOLE && !factors.hasSmallInverse ? NOT_BOUNDED : 0;
        }
        if (team.vote(PASS != SUBSTITUTE && line.exists ? own : 0) == UNSOUND && line.exists) {
            line.exists = false;
            problem.record(line.matrix, team.rank == 0 ? NOT_PLAINLY_DOMINANT : 0);
        }
    }

    INLINE void substitute(Ends<T> ends) {
        if (RING && PASS == WHOLE) {
            closure.solve(ends, team, before, after);
        }
        if (PASS != REDUCE) {
            T last = PASS == WHOLE && !RING ? ends.last.constant : ends.last.at(before, after);
            team.publish({last});
            factors.sweep(x, team.read(-1, 0, before), last);
        }
    }

    template <class Outgoing> INLINE void write(Work work, Ends<T> ends, Outgoing outgoing) const {
        if constexpr (PASS == REDUCE) {
            writeSegment(work, ends);
        } else {
#pragma unroll
            for (int i = 0; i < ROWS<T>; i++) {
                outgoing[i] = x[i];
            }
            outgoing.store(side(work));
            // The sweep carries an infinity or NaN to the first row.
            if (work.line.exists && !isFinite(x[0])) {
                problem.codes[work.line.matrix] = NOT_FINITE;
            }
        }
    }

    // A tile's segment has a row for its first unknown, and one for its last.
    INLINE void writeSegment(Work work, Ends<T> ends) const {
        T zero = T(0);
        if (work.line.exists && team.rank == 0) {
            segments.at(problem.indexOf(work.line), work.tile).rows[0] = {
                {-ends.first.perBefore, T(1)}, {zero, zero}, {zero, -ends.first.perAfter}, ends.first.constant, zero};
        }
        bool isLast = RING ? endsLine(work) || (team.rank == team.size - 1 && lastRow(work) >= 0)
                           : team.rank == team.size - 1;
        if (work.line.exists && isLast) {
            segments.at(problem.indexOf(work.line), work.tile).rows[1] = {
                {-ends.last.perBefore, zero}, {zero, zero}, {T(1), -ends.last.perAfter}, ends.last.constant, zero};
        }
    }
};

template <class T> INLINE T* afterStages(int stages) { return sharedMemory<T>() + stages * (ROWS<T> + 1) * blockDim.x; }

// Starts a solve by setting a matrix's code and findings, and returns whether it is worth loading. Most matrices that
// are not dominant show it in their first rows. A warp looks at those of all its matrices only if its first one fails.
template <class T> INLINE bool screen(const Problem<T, 1>& problem, long long matrix) {
    constexpr int SAMPLES = 8;
    long long sampled = shuffle(matrix, 0);
    unsigned row = threadIdx.x % (SAMPLES / 2);
    bool passed = true;
#pragma unroll 1
    for (int round = 0; round <= SAMPLES; row = round++, sampled = matrix) {
        Dominance dominance;
        if (sampled < problem.matrices && row < problem.order) {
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
template <class T, Pass PASS, bool RING, Packing PACKING>
__global__ void __launch_bounds__(MOST_THREADS)
    solveDominant(Problem<T, 1> problem, Tiling tiling, Segments<T, 1> segments) {
    problem.template assume<PACKING>();
    problem.periodic = RING;
    tiling.teamsPerMatrix = problem.sides();
    if (PASS == WHOLE && problem.sides() == 1 && !screenOwnMatrices(problem, tiling)) {
        return;
    }
    TileSolver<T, PASS, RING> solver{problem, tiling, segments, Team<T>(tiling, afterStages<T>(4))};
    RowStage<T> incoming = RowStage<T>::number(3);
    // The solution leaves through the records, once all messages are read.
    constexpr int RECORD_CELLS = ROWS<T> > 2 * Team<T>::MESSAGE ? ROWS<T> + 1 : 2 * Team<T>::MESSAGE + 1;
    Stage<T, ROWS<T>, RECORD_CELLS> outgoing{solver.team.record};
    Work work = {};
    for (unsigned task = blockIdx.x; task < tiling.tasks + gridDim.x; task += gridDim.x) {
        Work next = solver.locate(task);
        bool busy = __syncthreads_or(work.line.exists);
        finishLoads();
        if (busy) {
            solver.readSide(work, incoming);
            solver.factorInterior(work, 0);
        }
        if (inAnyLane(next.line.exists)) {
            solver.loadDiagonals(next, 0);
            incoming.load(solver.side(next));
        }
        if (busy) {
            Ends<T> ends = solver.template factorAndSolve<false>();
            solver.substitute(ends);
            solver.dropIfUnsound(work.line);
            solver.write(work, ends, outgoing);
        }
        work = next;
    }
}

// A block for each task. A team factors its tile once, and solves it for every teamsPerMatrix-th side of the matrix.
template <class T, Pass PASS, bool RING>
__global__ void __launch_bounds__(MOST_THREADS)
    solveDominantSides(Problem<T, 1> problem, Tiling tiling, Segments<T, 1> segments) {
    problem.template assume<ANY_LAYOUT>();
    TileSolver<T, PASS, RING> solver{problem, tiling, segments, Team<T>(tiling, afterStages<T>(2))};
    RowStage<T> incoming = RowStage<T>::number(0);
    Work work = solver.locate(blockIdx.x);
    solver.loadDiagonals(work, 2);
    incoming.load(solver.side(work));
    finishLoads();
    solver.factorInterior(work, 2);
    __syncthreads();  // the records take the place of the diagonals
    solver.template factorAndSolve<true>();
    solver.dropIfUnsound(work.line);
    if (!__syncthreads_or(work.line.exists)) {
        return;
    }
    for (long long remaining = problem.sides(); remaining > 0; remaining -= tiling.teamsPerMatrix) {
        solver.readSide(work, incoming);
        Work next = work;
        next.line.side += tiling.teamsPerMatrix;
        next.line.exists &= next.line.side < problem.sides();
        incoming.load(solver.side(next));
        Ends<T> ends = solver.factors.solveAgain(solver.x, solver.team);
        solver.substitute(ends);
        solver.write(work, ends, RowStage<T>::number(1));
        work = next;
        finishLoads();
    }
}

// Goes first where several teams share a matrix.
template <class T> __global__ void screenMatrices(Problem<T, 1> problem) {
    screen(problem, (long long)blockIdx.x * blockDim.x + threadIdx.x);
}
