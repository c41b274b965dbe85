// A crew is SIZE consecutive threads, a power of two, that hold one line. All of a block's crews talk at the same time.
#pragma once

#include "common.cuh"

constexpr int MOST_CREW_THREADS = 256;  // in a block

template <class V> struct Neighbours {
    V before, after;
};

template <int SIZE> struct Crew {
    static INLINE int rank() { return threadIdx.x % SIZE; }

    // Returns the value of the rank that differs in this bit. Beyond a warp, all lanes of a warp must give the same.
    template <class V> static INLINE V across(V value, int bit) {
        return bit < WARP ? shuffle(value, ownLane() ^ bit) : fromWarp(value, 0, (threadIdx.x ^ bit) / WARP);
    }

    // Returns the `last` of the rank before, and the `first` of the rank after, or zeros at the ends.
    template <class V> static INLINE Neighbours<V> neighbours(V first, V last) {
        Neighbours<V> found{shuffle(last, (ownLane() + WARP - 1) % WARP), shuffle(first, (ownLane() + 1) % WARP)};
        if constexpr (SIZE > WARP) {
            V before = fromWarp(last, WARP - 1, (threadIdx.x - (rank() > 0)) / WARP);
            V after = fromWarp(first, 0, (threadIdx.x + (rank() < SIZE - 1)) / WARP);
            found = {ownLane() == 0 ? before : found.before, ownLane() == WARP - 1 ? after : found.after};
        }
        return {rank() > 0 ? found.before : V(0), rank() < SIZE - 1 ? found.after : V(0)};
    }

    static INLINE bool all(bool condition) {
        Lanes own = teamLanes<(SIZE < WARP ? SIZE : WARP)>();
        int holds = (lanesWhere(!condition) & own) == 0;
#pragma unroll
        for (int bit = WARP; bit < SIZE; bit *= 2) {
            holds &= across(holds, bit);
        }
        return holds;
    }

  private:
    template <class V> static INLINE V fromWarp(V value, int lane, int warp) {
        __shared__ V ofWarps[MOST_CREW_THREADS / WARP];
        if (ownLane() == lane) {
            ofWarps[threadIdx.x / WARP] = value;
        }
        __syncthreads();
        value = ofWarps[warp];
        __syncthreads();
        return value;
    }
};
