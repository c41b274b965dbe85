// Moves runs of rows between device memory and shared memory, coalesced for every layout.
#pragma once

#include "banded.cuh"

// A card that imitates an older one is given that one's.
#ifndef ARCHITECTURE
#define ARCHITECTURE __CUDA_ARCH__
#endif

// Starts copying an element, or writes 0 without reading it. The rest of its cache line is wanted soon, by some block.
template <class T> INLINE void startCopy(T* shared, const T* global, bool exists) {
#if ARCHITECTURE >= 800
    asm volatile(
        "{ .reg .pred absent; setp.eq.u32 absent, %3, 0; cp.async.ca.shared.global.L2::128B [%0], [%1], %2, absent; }"
        :
        : "r"(unsigned(__cvta_generic_to_shared(shared))), "l"(global), "n"(sizeof(T)), "r"(int(exists))
        : "memory");
#else
    *shared = exists ? *global : T(0);
#endif
}

// Waits for the loads that this warp has started.
INLINE void finishLoads() {
#if ARCHITECTURE >= 800
    asm volatile("cp.async.wait_all;" ::: "memory");
#endif
    syncLanes();
}

// Up to 16 consecutive rows: first, first + direction, ..., of which `count` are wanted.
struct Rows {
    int first, count;
    int direction = 1;

    // Has bit r set if row number r is wanted, and is not among the matrix's first `top` or last `bottom` rows.
    INLINE unsigned mask(int order, int top, int bottom) const {
        int before = direction > 0 ? first : order - 1 - first;
        int from = max((direction > 0 ? top : bottom) - before, 0);
        int to = max(min(order - before - (direction > 0 ? bottom : top), count), 0);
        return ((1u << to) - 1) >> from << from;
    }
};

// Where a lane's rows of one vector lie, and a bit for each that exists.
template <class T> struct Run {
    T* start;
    long long increment;
    unsigned mask;
    bool rowsAdjoin;
};

// ROWS cells of shared memory for each lane of a warp, an odd PITCH apart so that the lanes use different banks.
template <class T, int ROWS, int PITCH = ROWS + 1> struct Stage {
    static constexpr unsigned FULL = (1u << ROWS) - 1;
    T* own;

    // The block's stage with the given number. All lanes of a warp load and store together.
    static INLINE Stage number(int index) { return {sharedMemory<T>() + (index * blockDim.x + threadIdx.x) * PITCH}; }

    INLINE T& operator[](int row) const { return own[row]; }

    // Rows that do not exist become 0. Complete after finishLoads.
    INLINE void load(Run<T> run) const {
        forEachCell(run, [](T* cell, T* element, bool exists) { startCopy(cell, element, exists); });
    }

    INLINE void store(Run<T> run) const {
        forEachCell(run, [](T* cell, T* element, bool exists) {
            T value = *cell;
            if (exists) {
                *element = value;
            }
        });
        syncLanes();
    }

    // Puts ones where a loaded main diagonal has no rows, which makes them rows of the identity.
    INLINE void padWithOnes(unsigned mask) const {
        if (mask != FULL) {
#pragma unroll
            for (int row = 0; row < ROWS; row++) {
                if ((mask >> row & 1) == 0) {
                    own[row] = T(1);
                }
            }
        }
    }

  private:
    // Where rows adjoin, ROWS lanes share each run. Otherwise the runs lie side by side, and each lane moves its own.
    template <class Action> INLINE void forEachCell(Run<T> run, Action action) const {
        syncLanes();
        if (run.rowsAdjoin) {
            shareRuns(run, action);
        } else if (inEveryLane(run.mask == FULL)) {
            moveOwnRun({run.start, run.increment, FULL}, action);
        } else {
            moveOwnRun(run, action);
        }
    }

    template <class Action> INLINE void moveOwnRun(Run<T> run, Action action) const {
        T* element = run.start;
#pragma unroll
        for (int row = 0; row < ROWS; row++) {
            action(own + row, element, (run.mask & 1u << row) != 0);
            element += run.increment;
        }
    }

    template <class Action> INLINE void shareRuns(Run<T> run, Action action) const {
        constexpr int RUNS = WARP / ROWS;  // that the warp moves in one step
        int lane = ownLane();
        int row = lane % ROWS;
        auto startOf = [&](int owner) {
            return reinterpret_cast<T*>(shuffle(reinterpret_cast<unsigned long long>(run.start), owner));
        };
        T* cell = own + (lane / ROWS - lane) * PITCH + row;
        T* first = startOf(0);
        if (inEveryLane(run.increment == 1 && run.mask == FULL && run.start == first + lane * ROWS)) {
#pragma unroll
            for (int step = 0; step < ROWS; step++) {
                action(cell + step * RUNS * PITCH, first + lane + step * WARP, true);
            }
            return;
        }
#pragma unroll
        for (int step = 0; step < ROWS; step++) {
            int owner = step * RUNS + lane / ROWS;
            action(cell + step * RUNS * PITCH, startOf(owner) + row * int(run.increment),
                   (shuffle(run.mask, owner) & 1u << row) != 0);
        }
    }
};

// The rows of diagonal k that lie in the matrix, not counting a periodic matrix's corners.
template <class T, int K> INLINE Run<T> diagonalRun(const Problem<T, K>& problem, Line line, int k, Rows rows) {
    const View<T>& diagonal = problem.diagonals[k];
    long long first = rows.first + (problem.transposed ? k - K : 0);
    return {diagonal.first(line.exists ? line.matrix : 0) + first * diagonal.increment,
            diagonal.increment * rows.direction,
            line.exists ? rows.mask(problem.order, max(K - k, 0), max(k - K, 0)) : 0, problem.rowsAdjoin(diagonal)};
}

template <class T, int K> INLINE Run<T> sideRun(const Problem<T, K>& problem, T* side, Rows rows) {
    return {side + rows.first * problem.x.increment, problem.x.increment * rows.direction,
            side ? rows.mask(problem.order, 0, 0) : 0, problem.rowsAdjoin(problem.x)};
}
