// Gaussian elimination in the natural order, with a thread for each line: the method for large batches that are not
// plainly dominant, and the judge of every matrix that the parallel methods doubt. Storing U would move more bytes than
// reading A again, so the way down keeps only checkpoints, and the way up recomputes U for one stretch of rows at a
// time.
#include "banded_division.cuh"
#include "banded_staging.cuh"

template <class T> constexpr int STRETCH = sizeof(T) > 8 ? 8 : 16;

// Stages hold the diagonals and the side of one stretch. Elimination overwrites them with rows of U.
template <class T> INLINE Stage<T, STRETCH<T>> stage(int index) { return Stage<T, STRETCH<T>>::number(index); }

// A row in the next 2K + 1 unknowns, with its right-hand side last.
template <class T, int K> struct BandRow {
    static constexpr int SIDE = 2 * K + 1;
    T entries[SIDE + 1];

    INLINE T& operator[](int k) { return entries[k]; }

    static INLINE BandRow identity(int column) {
        BandRow row = {};
        row[column] = T(1);
        return row;
    }

    static INLINE BandRow staged(int i) {
        BandRow row;
#pragma unroll
        for (int k = 0; k <= SIDE; k++) {
            row[k] = stage<T>(k)[i];
        }
        return row;
    }
};

// The K rows that wait to become pivot rows. They start as K rows of the identity above the matrix, so that taking in
// row i always gives out row i - K of U; K more such rows below the matrix push out the last ones.
template <class T, int K> struct Elimination {
    using Row = BandRow<T, K>;
    static constexpr int CHECKPOINT = K * (2 * K + 1);
    Row rows[K + 1];
    unsigned firstZero = ~0u;  // the row that was taken in when a pivot was 0
    bool finite = true;

    INLINE void restart() {
#pragma unroll
        for (int r = 0; r < K; r++) {
            rows[r] = Row::identity(r);
        }
    }

    template <class Action> INLINE void forEachCarried(Action action) {
#pragma unroll
        for (int j = 0; j < CHECKPOINT; j++) {
            int k = j % (2 * K + 1);
            action(rows[j / (2 * K + 1)][k < 2 * K ? k : Row::SIDE], j);
        }
    }

    static INLINE RealOf<T> largestAfterFirst(Row row) {
        RealOf<T> largest = magnitude(row[1]);
#pragma unroll
        for (int k = 2; k <= 2 * K; k++) {
            largest = magnitude(row[k]) > largest ? magnitude(row[k]) : largest;
        }
        return largest;
    }

    // Whether a is a larger share of its row than b of its own, which keeps scaled-up rows in place. Where both cross
    // products overflow or vanish, it answers yes, which is plain partial pivoting. It has no branch.
    static INLINE bool isLargerShare(RealOf<T> a, RealOf<T> aRest, RealOf<T> b, RealOf<T> bRest) {
        RealOf<T> left = a * bRest, right = b * aRest;
        return (b == 0) | ((b < bRest) & ((left > right) | (right == 0) | !isFinite(left)));
    }

    // Returns the row of U.
    INLINE Row takeIn(Row incoming, unsigned index, bool pivoted) {
        rows[K] = incoming;
        int best = 0;
        RealOf<T> size = magnitude(rows[0][0]), rest = largestAfterFirst(rows[0]);
#pragma unroll
        for (int r = 1; r <= K; r++) {
            RealOf<T> candidate = magnitude(rows[r][0]), candidateRest = largestAfterFirst(rows[r]);
            if (pivoted & (candidate > size) & isLargerShare(candidate, candidateRest, size, rest)) {
                size = candidate;
                rest = candidateRest;
                best = r;
            }
        }
        Row pivot = rows[0];
#pragma unroll
        for (int r = 1; r <= K; r++) {
#pragma unroll
            for (int k = 0; k <= Row::SIDE; k++) {
                pivot[k] = best == r ? rows[r][k] : pivot[k];
                rows[r][k] = best == r ? rows[0][k] : rows[r][k];
            }
        }
        firstZero = size == 0 ? min(firstZero, index) : firstZero;
        finite &= isFinite(pivot[0]);
        T multipliers[K];
#pragma unroll
        for (int r = 0; r < K; r++) {
            multipliers[r] = rows[r + 1][0];
        }
        divideAll(multipliers, pivot[0]);
#pragma unroll
        for (int r = 0; r < K; r++) {
#pragma unroll
            for (int k = 1; k <= Row::SIDE; k++) {
                rows[r][k < Row::SIDE ? k - 1 : k] = minusProduct(rows[r + 1][k], multipliers[r], pivot[k]);
            }
            rows[r][2 * K] = T(0);
        }
        return pivot;
    }
};

// The 2K unknowns after the next one to be found.
template <class T, int K> struct Window {
    T x[2 * K] = {};

    INLINE void advance(BandRow<T, K> row) {
        T sum[] = {row[row.SIDE]};
#pragma unroll
        for (int k = 2 * K; k > 0; k--) {
            sum[0] = minusProduct(sum[0], row[k], x[k - 1]);
        }
        divideAll(sum, row[0]);
#pragma unroll
        for (int k = 2 * K - 1; k > 0; k--) {
            x[k] = x[k - 1];
        }
        x[0] = sum[0];
    }
};

// A line in the order in which it is given. A place is a position in the order of elimination.
template <class T, int K> struct Natural {
    const Problem<T, K>& problem;
    Line line;
    T* side;

    static INLINE int cell(int i) { return i; }
    INLINE int rowAt(unsigned place) const { return place; }
    INLINE BandRow<T, K> row(int, int i) const { return BandRow<T, K>::staged(i); }
    INLINE void store(int first) const { stage<T>(2 * K + 1).store(sideRun(problem, side, {first, STRETCH<T>})); }

    INLINE void startLoading(int first) const {
#pragma unroll
        for (int k = 0; k <= 2 * K; k++) {
            stage<T>(k).load(diagonalRun(problem, line, k, {first, STRETCH<T>}));
        }
        stage<T>(2 * K + 1).load(sideRun(problem, side, {first, STRETCH<T>}));
    }

    INLINE void finishLoading(int) const {
        finishLoads();
        stage<T>(K).padWithOnes(line.exists ? Stage<T, STRETCH<T>>::FULL : 0);
    }
};

// A periodic tridiagonal line in the order 0, n - 1, 1, n - 2, ..., in which it is pentadiagonal. The first half of a
// stage holds rows from the top, and the second half rows from the bottom.
template <class T> struct Folded {
    static constexpr int HALF = STRETCH<T> / 2;
    static constexpr int SIDE = BandRow<T, 2>::SIDE;
    const Problem<T, 1>& problem;
    Line line;
    T* side;

    static INLINE int cell(int i) { return i / 2 + i % 2 * HALF; }
    static INLINE Stage<T, HALF, STRETCH<T> + 1> half(int index, int end) { return {&stage<T>(index)[end * HALF]}; }
    INLINE int rowAt(unsigned place) const { return place % 2 == 0 ? place / 2 : problem.order - 1 - place / 2; }

    INLINE Rows rows(int first, int end) const {
        return {rowAt(first + end), int(min((unsigned(problem.order) - first + 1 - end) / 2, unsigned(HALF))),
                1 - 2 * end};
    }

    INLINE BandRow<T, 2> row(int first, int i) const {
        unsigned place = first + i;
        unsigned remaining = problem.order - 1 - place;
        T earlier = stage<T>(i % 2 == 0 ? 0 : 2)[cell(i)];
        T later = stage<T>(i % 2 == 0 ? 2 : 0)[cell(i)];
        BandRow<T, 2> row = {{earlier, T(0), stage<T>(1)[cell(i)], T(0), later, stage<T>(SIDE)[cell(i)]}};
        // Both neighbours are two places away, but for the turns at the ends.
        if (place < 2 || remaining < 2) {
            int earlierColumn = place >= 2 ? 0 : place == 1 ? 1 : remaining == 0 ? 2 : 3;
            int laterColumn = remaining >= 2 ? 4 : remaining == 1 ? 3 : place == 0 ? 2 : 1;
#pragma unroll
            for (int k = 0; k < SIDE; k++) {
                row[k] = (k == 2 ? row[k] : T(0)) + (k == earlierColumn ? earlier : T(0))
                         + (k == laterColumn ? later : T(0));
            }
        }
        return row;
    }

    INLINE void store(int first) const {
        for (int end = 0; end < 2; end++) {
            half(SIDE, end).store(sideRun(problem, side, rows(first, end)));
        }
    }

    INLINE void startLoading(int first) const {
        for (int end = 0; end < 2; end++) {
#pragma unroll
            for (int k = 0; k < 3; k++) {
                half(k, end).load(diagonalRun(problem, line, k, rows(first, end)));
            }
            half(SIDE, end).load(sideRun(problem, side, rows(first, end)));
        }
    }

    INLINE void finishLoading(int first) const {
        finishLoads();
        stage<T>(1).padWithOnes(line.exists ? Stage<T, STRETCH<T>>::FULL : 0);
        if (first == 0 && line.exists) {
            stage<T>(0)[cell(0)] = problem.entry(line.matrix, 0, 0);
            stage<T>(2)[cell(problem.order > 1 ? 1 : 0)] = problem.entry(line.matrix, 2, problem.order - 1);
        }
    }
};

// Each thread has a column of `checkpoints`, which has `lanes` of them.
template <class T, int K, class Matrix> INLINE void solveLine(Matrix matrix, T* checkpoints, long long lanes) {
    using Row = BandRow<T, K>;
    const auto& problem = matrix.problem;
    unsigned order = problem.order;
    int last = (order - 1) / STRETCH<T>;
    Line& line = matrix.line;
    Elimination<T, K> elimination;
    Window<T, K> window;
    // Down through stretches 0 to last, then up again. The last one is eliminated only once.
    for (int step = 0; step <= 2 * last; step++) {
        int stretch = step <= last ? step : 2 * last - step;
        int first = stretch * STRETCH<T>;
        int length = min(order - first, unsigned(STRETCH<T>));
        __syncthreads();  // warps that keep in step ask for longer pieces of memory together
        matrix.startLoading(first);
        T* checkpoint = checkpoints + (stretch - 1) * (elimination.CHECKPOINT * lanes);
        if (stretch == 0 || !line.exists) {
            elimination.restart();
        } else if (step < last) {
            elimination.forEachCarried([&](T& entry, int j) { checkpoint[j * lanes] = entry; });
        } else if (step > last) {
            elimination.forEachCarried([&](T& entry, int j) { entry = checkpoint[j * lanes]; });
        }
        matrix.finishLoading(first);

        Row incoming = matrix.row(first, 0);
#pragma unroll 4
        for (int i = 0; i < length; i++) {
            // Reading ahead hides the latency, and stays within the stage's padding.
            Row next = matrix.row(first, i + 1);
            Row pivot = elimination.takeIn(incoming, first + i, problem.pivoted);
            incoming = next;
            if (step >= last) {
#pragma unroll
                for (int k = 0; k <= Row::SIDE; k++) {
                    stage<T>(k)[matrix.cell(i)] = pivot[k];
                }
            }
        }
        if (step == last) {
            Row tail[K];
#pragma unroll
            for (int r = 0; r < K; r++) {
                tail[r] = elimination.takeIn(Row::identity(K), order + r, problem.pivoted);
            }
#pragma unroll
            for (int r = K - 1; r >= 0; r--) {
                window.advance(tail[r]);
            }
            if (line.exists && elimination.firstZero != ~0u) {
                problem.codes[line.matrix] = matrix.rowAt(elimination.firstZero - K) + 1;
                line.exists = false;
                matrix.side = nullptr;
            }
            if (!__syncthreads_or(line.exists)) {
                return;
            }
        }
        if (step >= last) {
#pragma unroll 4
            for (int i = length - 1; i >= 0; i--) {
                Row pivot = Row::staged(matrix.cell(i));
                stage<T>(Row::SIDE)[matrix.cell(i)] = window.x[K - 1];
                elimination.finite &= isFinite(window.x[K - 1]);
                window.advance(pivot);
            }
            matrix.store(first);
        }
    }
    if (line.exists && !elimination.finite) {
        problem.codes[line.matrix] = NOT_FINITE;
    }
}

template <class T, int K, bool PERIODIC, Packing PACKING>
__global__ void __launch_bounds__(4 * WARP) solveSequentially(Problem<T, K> problem, T* checkpoints, long long lanes) {
    problem.template assume<PACKING>();
    int lane = blockIdx.x * blockDim.x + threadIdx.x;
    for (long long index = lane; index - threadIdx.x < problem.matrices * problem.sides();
         index += gridDim.x * blockDim.x) {
        Line line = problem.line(index);
        line.exists = line.exists && problem.leftByDominant(line.matrix) && problem.leftByPartitioned(line.matrix);
        if (!__syncthreads_or(line.exists)) {
            continue;
        }
        if constexpr (PERIODIC) {
            solveLine<T, 2>(Folded<T>{problem, line, problem.rightHandSide(line)}, checkpoints + lane, lanes);
        } else {
            solveLine<T, K>(Natural<T, K>{problem, line, problem.rightHandSide(line)}, checkpoints + lane, lanes);
        }
    }
}
