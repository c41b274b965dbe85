// A few long systems of any kind, with a thread for each chunk of rows. What remains of a chunk is a segment for
// banded_tree.cu, and later passes repeat the elimination with the separators known.
//
// Rotations mix rows as if all unknowns were of one size. Where they are not, the small ones lose digits, which shows
// in the backward error of single rows. So a pivoted solution is first a draft, and is refined once if need be (Skeel,
// Math. Comp. 35(151), 1980). A line that is still inexact then is left to the next method. The same goes for a very
// long unpivoted line whose matrix is in no class that makes this order sound, but only its correction is by rotations.
#include "banded_chunk.cuh"
#include "banded_elimination.cuh"

// A thread's chunk of a line. The whole warp loads and stores together.
template <class T, int K> struct Task {
    const Problem<T, K>& problem;
    Line line;
    Rows rows;
    Segment<T, K>& own;
    Segment<T, K>& next;
    T* cells;

    // The draft goes on for K unknowns on both sides of the chunk.
    static constexpr int CELLS = 2 * CHUNK + 2 * K;
    INLINE T& draft(int i) const { return cells[(K + i) * WARP]; }
    INLINE T& residual(int i) const { return cells[(CHUNK + 2 * K + i) * WARP]; }
    INLINE Run<T> side() const { return sideRun(problem, problem.rightHandSide(line), rows); }

    // Returns the chunk with its diagonals staged. It also ends loads that were started before.
    INLINE Chunk<T, K> load(bool sideIsScaled) const {
        Chunk<T, K> chunk{unsigned(rows.first), rows.count, sideIsScaled};
#pragma unroll
        for (int k = 0; k <= 2 * K; k++) {
            chunk.stage(k).load(diagonalRun(problem, line, k, rows));
        }
        finishLoads();
        if (problem.periodic && line.exists && rows.first == 0) {
            chunk.stage(0)[0] = problem.entry(line.matrix, 0, 0);
        }
        if (problem.periodic && line.exists && rows.first + rows.count == problem.order) {
            chunk.stage(2)[rows.count - 1] = problem.entry(line.matrix, 2, problem.order - 1);
        }
        return chunk;
    }

    INLINE Chunk<T, K> loadWithSide() const {
        Chunk<T, K>::sides().load(side());
        return load(false);
    }

    INLINE Chunk<T, K> loadWithResidual() const {
#pragma unroll
        for (int i = 0; i < CHUNK; i++) {
            startCopy(&Chunk<T, K>::sides()[i], &residual(i), line.exists && i < rows.count);
        }
        return load(true);
    }

    // Solves for the staged side, which is the residual if the result is a correction, and updates the draft. Then it
    // stages A and b, returns that chunk, and notes a residual that is too large.
    template <bool CORRECTS> INLINE Chunk<T, K> improveDraft(Chunk<T, K> chunk) const {
        T x[CHUNK + 2 * K];
        if (line.exists) {
            chunk.solveSide(CORRECTS || problem.pivoted, own, next, [&](int i, T solved) { chunk.sides()[i] = solved; });
#pragma unroll
            for (int i = -K; i < CHUNK + K; i++) {
                if (i < rows.count + K) {
                    T solved = i < 0            ? own.rows[K + i].side
                               : i < rows.count ? chunk.sides()[i]
                                                : next.rows[K + i - rows.count].side;
                    x[K + i] = CORRECTS ? draft(i) + solved : solved;
                    draft(i) = x[K + i];
                }
            }
        }
        chunk = loadWithSide();
        if (line.exists && problem.isChecked(line.matrix) && !chunk.check(x, [&](int i, T value) { residual(i) = value; })) {
            addBits(problem.doubts(line).residuals, CORRECTS ? STILL_INEXACT : DRAFT_INEXACT);
        }
        return chunk;
    }

    // Returns whether elimination in the natural order meets a zero pivot, if it starts two chunks above this one.
    INLINE bool meetsZeroPivot() const {
        Elimination<T, K, false> elimination;
        elimination.restart();
#pragma unroll 1
        for (unsigned row = max(rows.first - 2 * CHUNK, 0); row < unsigned(rows.first) + rows.count + K; row++) {
            BandRow<T, K> incoming = BandRow<T, K>::identity(K);
#pragma unroll
            for (int k = 0; k <= 2 * K; k++) {
                bool inBand = row < problem.order && row + k - K < problem.order;
                incoming[k] = inBand ? problem.entry(line.matrix, k, row) : incoming[k];
            }
            elimination.takeIn(incoming, row);
        }
        return elimination.firstZero != ~0u;
    }

    // A null vector may be large only inside a chunk, so the probe is found in full.
    INLINE bool probeIsSmall(Chunk<T, K> chunk, long long chunks) const {
        constexpr unsigned WHOLE = 1u << 30;
        bool small = true;
        RealOf<T> share = 0;
        chunk.solveProbe(problem.pivoted, own, next, [&](int, T z) {
            small &= magnitude(z) < probeLimit<T>(problem.order);
            share += squaredModulus(z) * (1 / PROBE_SQUARES_LIMIT<T>);
        });
        // Shares far below the mean cannot add up to much, and need not queue.
        if (small && 4 * share * chunks > 1) {
            unsigned part = fmin(share, RealOf<T>(1)) * WHOLE;
            small = atomicAdd(&problem.doubts(line).probeSquares, part) + part < WHOLE;
        }
        return small;
    }
};

// The blocks of a multiprocessor, as StagedBlocks counts them.
template <int K> constexpr int RESIDENT = K == 1 ? 12 : 8;

// Mirrors PartitionedSolver.overChunks. `drafts` has the cells of all tasks.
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
        if (inAnyLane(line.exists)) {
            action(Task<T, K>{problem, line, rowsOfChunk<K>(index, problem.order), segments.at(lineIndex, index),
                              segments.at(lineIndex, index + 1),
                              round.drafts + (long long)Task<T, K>::CELLS * first + threadIdx.x});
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
                problem.doubts(task.line) = {};
            }
        }
    };
    forEachTask(problem, segments, round, [](Line) { return true; }, reduce);
}

template <class T, int K>
__global__ void __launch_bounds__(WARP, RESIDENT<K>)
    draftChunks(Problem<T, K> problem, Segments<T, K> segments, Round<T> round) {
    auto draft = [&](Task<T, K> task) {
        Chunk<T, K> chunk = task.template improveDraft<false>(task.loadWithSide());
        if (task.line.exists && !task.probeIsSmall(chunk, segments.perLine)) {
            problem.record(task.line.matrix, SUSPECT);
        }
        if (task.line.exists && !problem.pivoted && problem.isChecked(task.line.matrix) && task.meetsZeroPivot()) {
            problem.record(task.line.matrix, SUSPECT);
        }
    };
    forEachTask(problem, segments, round, [](Line) { return true; }, draft);
}

template <class T, int K>
__global__ void __launch_bounds__(WARP, RESIDENT<K>)
    reduceResiduals(Problem<T, K> problem, Segments<T, K> segments, Round<T> round) {
    auto reduce = [&](Task<T, K> task) {
        Chunk<T, K> chunk = task.loadWithResidual();
        if (task.line.exists) {
            chunk.reduce(true, task.own);
        }
    };
    forEachTask(problem, segments, round, [&](Line line) { return problem.isRefined(line); }, reduce);
}

template <class T, int K>
__global__ void __launch_bounds__(WARP, RESIDENT<K>)
    correctChunks(Problem<T, K> problem, Segments<T, K> segments, Round<T> round) {
    auto correct = [&](Task<T, K> task) { task.template improveDraft<true>(task.loadWithResidual()); };
    forEachTask(problem, segments, round, [&](Line line) { return problem.isRefined(line); }, correct);
}

// Overwrites the side with the draft.
template <class T, int K>
__global__ void __launch_bounds__(WARP, RESIDENT<K>)
    finishChunks(Problem<T, K> problem, Segments<T, K> segments, Round<T> round) {
    auto finish = [&](Task<T, K> task) {
        Stage<T, CHUNK> sides = Chunk<T, K>::sides();
        bool finite = true;
#pragma unroll
        for (int i = 0; i < CHUNK; i++) {
            sides[i] = task.line.exists && i < task.rows.count ? task.draft(i) : T(0);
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
