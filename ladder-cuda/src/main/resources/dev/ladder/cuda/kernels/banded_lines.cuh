// The two ways in which sequential elimination reaches a line. Each gives out the rows of a stretch in whole groups,
// has cells for its rows of U, and takes its unknowns. A place is a position in the order of elimination.
#pragma once

#include "banded_elimination.cuh"
#include "banded_staging.cuh"

template <class T> constexpr int STAGED_ROWS = sizeof(T) > 8 ? 8 : 16;

template <class T> INLINE Stage<T, STAGED_ROWS<T>> stage(int index) { return Stage<T, STAGED_ROWS<T>>::number(index); }

// A line in the order in which it is given.
template <class T, int K> struct Natural {
    const Problem<T, K>& problem;
    Line line;
    T* side;

    static INLINE int cell(int i) { return i; }
    INLINE int rowAt(unsigned place) const { return place; }
    INLINE void store(int first) const { stage<T>(2 * K + 1).store(sideRun(problem, side, {first, STAGED_ROWS<T>})); }

    INLINE BandRow<T, K> row(int, int i) const {
        BandRow<T, K> row;
#pragma unroll
        for (int k = 0; k <= row.SIDE; k++) {
            row[k] = stage<T>(k)[i];
        }
        return row;
    }

    INLINE void load(int first) const {
#pragma unroll
        for (int k = 0; k <= 2 * K; k++) {
            stage<T>(k).load(diagonalRun(problem, line, k, {first, STAGED_ROWS<T>}));
        }
        stage<T>(2 * K + 1).load(sideRun(problem, side, {first, STAGED_ROWS<T>}));
        finishLoads();
        stage<T>(K).padWithOnes(line.exists ? Stage<T, STAGED_ROWS<T>>::FULL : 0);
    }
};

// A periodic tridiagonal line in the order 0, n - 1, 1, n - 2, ..., in which it is pentadiagonal. The first half of a
// stage holds rows from the top, and the second half rows from the bottom.
template <class T> struct Folded {
    static constexpr int HALF = STAGED_ROWS<T> / 2;
    static constexpr int SIDE = BandRow<T, 2>::SIDE;
    const Problem<T, 1>& problem;
    Line line;
    T* side;

    static INLINE int cell(int i) { return i / 2 + i % 2 * HALF; }
    static INLINE Stage<T, HALF, STAGED_ROWS<T> + 1> half(int index, int end) { return {&stage<T>(index)[end * HALF]}; }
    INLINE int rowAt(unsigned place) const { return foldedRow(place, problem.order); }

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

    INLINE void load(int first) const {
        for (int end = 0; end < 2; end++) {
#pragma unroll
            for (int k = 0; k < 3; k++) {
                half(k, end).load(diagonalRun(problem, line, k, rows(first, end)));
            }
            half(SIDE, end).load(sideRun(problem, side, rows(first, end)));
        }
        finishLoads();
        stage<T>(1).padWithOnes(line.exists ? Stage<T, STAGED_ROWS<T>>::FULL : 0);
        if (first == 0 && line.exists) {
            stage<T>(0)[cell(0)] = problem.entry(line.matrix, 0, 0);
            stage<T>(2)[cell(problem.order > 1 ? 1 : 0)] = problem.entry(line.matrix, 2, problem.order - 1);
        }
    }
};

// For any layout: a warp brings a stretch of its lines into stages, where U then takes the place of A.
template <class T, class Order> struct Staged : Order {
    static constexpr int STRETCH = STAGED_ROWS<T>;
    static constexpr int GROUP = 1;

    // Returns whether a condition holds in any of the threads that move lines together.
    static INLINE bool any(bool condition) { return __syncthreads_or(condition); }

    template <class Action> INLINE void forEachRow(int first, int length, int, Action action) const {
        __syncthreads();  // warps that keep in step ask for longer pieces of memory together
        this->load(first);
        auto incoming = this->row(first, 0);
#pragma unroll 4
        for (int i = 0; i < length; i++) {
            // Reading ahead hides the latency, and stays within the stage's padding.
            auto next = this->row(first, i + 1);
            action(i, incoming);
            incoming = next;
        }
    }

    INLINE T& upper(int i, int k) const { return stage<T>(k)[Order::cell(i)]; }
    INLINE void put(int, int i, T x) const { upper(i, decltype(this->row(0, 0))::SIDE) = x; }
};

// For lines that are few or lie side by side: each thread loads its next group of rows into registers while it works on
// the present one, so memory never waits for the arithmetic, and all of shared memory is left for U.
template <class T, int K> struct Streamed {
    using Row = BandRow<T, K>;
    static constexpr int STRETCH = 256 / sizeof(T) / K;
    static constexpr int GROUP = (sizeof(T) > 8 ? 4 : 8) / K;
    const Problem<T, K>& problem;
    Line line;
    T* side;
    const T* diagonals[2 * K + 1];
    Row ahead[GROUP];

    INLINE Streamed(const Problem<T, K>& problem, Line line, T* side) : problem(problem), line(line), side(side) {
#pragma unroll
        for (int k = 0; k <= 2 * K; k++) {
            diagonals[k] = diagonalRun(problem, line, k, {0, 0}).start;
        }
        startLoading(0);
    }

    static INLINE bool any(bool condition) { return condition; }
    INLINE int rowAt(unsigned place) const { return place; }

    // `following` is the first row of the stretch that is wanted next, or negative.
    template <class Action> INLINE void forEachRow(int first, int length, int following, Action action) {
#pragma unroll 1
        for (int done = 0; done < length; done += GROUP) {
            Row present[GROUP];
#pragma unroll
            for (int i = 0; i < GROUP; i++) {
                present[i] = ahead[i];
            }
            startLoading(done + GROUP < length ? first + done + GROUP : following);
#pragma unroll
            for (int i = 0; i < GROUP; i++) {
                action(done + i, present[i]);
            }
        }
    }

    INLINE T& upper(int i, int k) const {
        T* ofWarp = sharedMemory<T>() + threadIdx.x / WARP * (STRETCH * Row::SIDE * WARP);
        return ofWarp[(i * Row::SIDE + k - 1) * WARP + threadIdx.x % WARP];
    }

    INLINE void put(int first, int i, T x) const {
        if (side && unsigned(first) + i < unsigned(problem.order)) {
            side[(first + i) * problem.x.increment] = x;
        }
    }

    INLINE void store(int) const {}

  private:
    INLINE void startLoading(int first) {
        unsigned order = problem.order;
        if (first >= K && unsigned(first) + GROUP + K <= order && side) {
            loadWhere(first, [](unsigned, int) { return true; });
        } else if (first >= 0) {
            loadWhere(first, [&](unsigned row, int k) {
                return row < order && (k == Row::SIDE ? side != nullptr : row + k - K < order);
            });
        }
    }

    // Rows of the identity fill the last group.
    template <class Exists> INLINE void loadWhere(int first, Exists exists) {
#pragma unroll
        for (int i = 0; i < GROUP; i++) {
#pragma unroll
            for (int k = 0; k <= Row::SIDE; k++) {
                const T* start = k == Row::SIDE ? side : diagonals[k];
                long long increment = k == Row::SIDE ? problem.x.increment : problem.diagonals[k].increment;
                ahead[i][k] = exists(unsigned(first) + i, k) ? start[first * increment + i * increment] : T(k == K);
            }
        }
    }
};
