// A few long systems of any kind, with a thread for each chunk of rows. What remains of a chunk is a segment for
// banded_tree.cu, and later passes repeat the elimination with the separators known.
//
// Rotations mix rows as if all unknowns were of one size. Where they are not, the small ones lose digits, which shows
// in the backward error of single rows. So a pivoted solution is first a draft, and is refined once if need be (Skeel,
// Math. Comp. 35(151), 1980).
#include "banded_chunk.cuh"

// A thread's chunk of a line. The whole warp loads and stores together.
template <class T, int K> struct Task {
    const Problem<T, K>& problem;
    Line line;
    Rows rows;
    Segment<T, K>& own;
    Segment<T, K>& next;
    T* cells;

    INLINE T& draft(int i) const { return cells[i * WARP]; }
    INLINE T& residual(int i) const { return cells[(CHUNK + i) * WARP]; }
    INLINE Run<T> side() const { return sideRun(problem, problem.rightHandSide(line), rows); }

    // Returns the chunk of the wanted lines, with its diagonals staged. It also ends loads that were started before.
    INLINE Chunk<T, K> load(bool wanted) const {
        Chunk<T, K> chunk{unsigned(rows.first), rows.count};
#pragma unroll
        for (int k = 0; k <= 2 * K; k++) {
            chunk.stage(k).load(diagonalRun(problem, {line.matrix, line.side, wanted}, k, rows));
        }
        finishLoads();
        if (problem.periodic && wanted && rows.first == 0) {
            chunk.stage(0)[0] = problem.entry(line.matrix, 0, 0);
        }
        if (problem.periodic && wanted && rows.first + rows.count == problem.order) {
            chunk.stage(2)[rows.count - 1] = problem.entry(line.matrix, 2, problem.order - 1);
        }
        return chunk;
    }

    INLINE Chunk<T, K> loadWithSide() const {
        Chunk<T, K>::sides().load(side());
        return load(line.exists);
    }

    INLINE Chunk<T, K> loadWithResidual(bool wanted) const {
#pragma unroll
        for (int i = 0; i < CHUNK; i++) {
            startCopy(&Chunk<T, K>::sides()[i], &residual(i), wanted && i < rows.count);
        }
        return load(wanted);
    }
};

// The blocks of a multiprocessor, as StagedBlocks counts them.
template <int K> constexpr int RESIDENT = K == 1 ? 12 : 8;

// Mirrors PartitionedSolver.overChunks. `drafts` has 2 CHUNK cells for each task.
template <class T> struct Round {
    T* drafts;
    long long sideBySide;
};

// Blocks are single warps, and share out the chunks of the given lines. They call action(task) if any line is wanted.
template <class T, int K, class Wanted, class Action>
INLINE void forEachTask(const Problem<T, K>& problem, const Segments<T, K>& segments, Round<T> round, Wanted wanted,
                        Action action) {
    unsigned lines = segments.lines;
    unsigned perLine = segments.perLine;
    for (unsigned first = blockIdx.x * WARP; first < lines * perLine; first += gridDim.x * WARP) {
        unsigned task = first + threadIdx.x;
        long long lineIndex = segments.firstLine + (round.sideBySide ? task % lines : task / perLine);
        unsigned index = round.sideBySide ? task / lines : task % perLine;
        Line line = problem.line(lineIndex);
        line.exists = task < lines * perLine && problem.leftByDominant(line.matrix) && wanted(line);
        if (__any_sync(ALL_LANES, line.exists)) {
            action(Task<T, K>{problem, line, rowsOfChunk<K>(index, problem.order), segments.at(lineIndex, index),
                              segments.at(lineIndex, index + 1), round.drafts + 2LL * CHUNK * first + threadIdx.x});
        }
    }
}

template <class T, int K>
__global__ void __launch_bounds__(WARP, RESIDENT<K>)
    reduceChunks(Problem<T, K> problem, Segments<T, K> segments, Round<T> round) {
    auto reduce = [&](Task<T, K> task) {
        Chunk<T, K> chunk = task.loadWithSide();
        if (task.line.exists) {
            problem.record(task.line.matrix, chunk.reduce(problem.pivoted, task.own));
            if (task.rows.first == 0) {
                problem.doubts(task.line) = 0;
            }
        }
    };
    forEachTask(problem, segments, round, [](Line) { return true; }, reduce);
}

// Writes the draft and its residual. A null vector may be large only inside a chunk, so the probe is found in full.
template <class T, int K>
__global__ void __launch_bounds__(WARP, RESIDENT<K>)
    draftChunks(Problem<T, K> problem, Segments<T, K> segments, Round<T> round) {
    auto draft = [&](Task<T, K> task) {
        Chunk<T, K> chunk = task.loadWithSide();
        T side[CHUNK];
#pragma unroll
        for (int i = 0; i < CHUNK; i++) {
            side[i] = chunk.sides()[i];
        }
        if (task.line.exists) {
            chunk.solveSide(problem.pivoted, task.own, task.next,
                            [&](int i, T x) { task.draft(i) = chunk.sides()[i] = x; });
        }
        chunk = task.load(task.line.exists);
        if (task.line.exists) {
            auto keep = [&](int i, T residual) { task.residual(i) = residual; };
            int doubts = problem.pivoted ? chunk.check(side, task.own, task.next, keep) : 0;
            bool singular = false;
            chunk.solveProbe(problem.pivoted, task.own, task.next, [&](int, T z) {
                singular |= betraysSingularity(z);
                doubts |= magnitude(z) * ROOT_EPSILON<T> > 1 ? ILL_CONDITIONED : 0;
            });
            problem.record(task.line.matrix, singular ? NEARLY_SINGULAR : 0);
            addBits(problem.doubts(task.line), doubts);
        }
    };
    forEachTask(problem, segments, round, [](Line) { return true; }, draft);
}

template <class T, int K>
__global__ void __launch_bounds__(WARP, RESIDENT<K>)
    reduceResiduals(Problem<T, K> problem, Segments<T, K> segments, Round<T> round) {
    auto reduce = [&](Task<T, K> task) {
        Chunk<T, K> chunk = task.loadWithResidual(task.line.exists);
        if (task.line.exists) {
            chunk.reduce(true, task.own);
        }
    };
    forEachTask(problem, segments, round, [&](Line line) { return problem.isRefined(line); }, reduce);
}

// Overwrites the side with the draft, plus its correction if it is refined.
template <class T, int K>
__global__ void __launch_bounds__(WARP, RESIDENT<K>)
    finishChunks(Problem<T, K> problem, Segments<T, K> segments, Round<T> round) {
    auto finish = [&](Task<T, K> task) {
        Stage<T, CHUNK> sides = Chunk<T, K>::sides();
        T x[CHUNK];
#pragma unroll
        for (int i = 0; i < CHUNK; i++) {
            x[i] = task.line.exists && i < task.rows.count ? task.draft(i) : T(0);
        }
        bool refined = task.line.exists && problem.isRefined(task.line);
        if (__any_sync(ALL_LANES, refined)) {
            Chunk<T, K> chunk = task.loadWithResidual(refined);
            if (refined) {
                chunk.solveSide(true, task.own, task.next, [&](int i, T correction) { sides[i] = correction; });
            }
        }
        bool finite = true;
#pragma unroll
        for (int i = 0; i < CHUNK; i++) {
            sides[i] = refined ? x[i] + sides[i] : x[i];
            finite &= isFinite(sides[i]);
        }
        sides.store(task.side());
        if (!finite) {
            problem.codes[task.line.matrix] = NOT_FINITE;
        }
    };
    forEachTask(problem, segments, round, [&](Line line) { return !problem.leftByPartitioned(line); }, finish);
}

// Without pivots, the partitioned order is sound for matrices that are dominant by rows or by columns, or Hermitian
// with positive pivots. In these classes, sequential elimination breaks down only if the matrix is singular.
template <class T, int K> __global__ void classifyMatrices(Problem<T, K> problem, bool sideBySide) {
    long long step = (long long)gridDim.x * blockDim.x;
    unsigned order = problem.order;
    if (problem.matrices == 1 && !problem.leftByDominant(0)) {
        return;
    }
    for (long long task = blockIdx.x * blockDim.x + threadIdx.x; task < problem.matrices * order; task += step) {
        unsigned matrix = sideBySide ? task % problem.matrices : task / order;
        unsigned row = sideBySide ? task / problem.matrices : task % order;
        if (!problem.leftByDominant(matrix)) {
            continue;
        }
        RealOf<T> rowSum = 0;
        RealOf<T> columnSum = 0;
        bool hermitian = true;
#pragma unroll
        for (int k = 0; k <= 2 * K; k++) {
            T inRow = problem.entry(matrix, k, row);
            T inColumn = problem.entry(matrix, 2 * K - k, problem.column(k, row));
            rowSum += k == K ? 0 : modulus(inRow);
            columnSum += k == K ? 0 : modulus(inColumn);
            hermitian &= isZero(inRow - conjugate(inColumn));
        }
        RealOf<T> size = modulus(problem.entry(matrix, K, row));
        problem.record(matrix, (rowSum <= size ? 0 : NOT_ROW_DOMINANT) | (columnSum <= size ? 0 : NOT_COLUMN_DOMINANT)
                                   | (hermitian ? 0 : NOT_DEFINITE));
    }
}
