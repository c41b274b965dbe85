// How a block's threads form teams, each with one tile of a line, and how they talk to each other.
#pragma once

#include "banded_staging.cuh"

constexpr int MOST_THREADS = 512;
template <class T> constexpr int ROWS = 64 / sizeof(T);  // of a thread

// Mirrors Tiling.words. A task is a block's worth of teams, all with the same tile of their lines.
struct Tiling {
    long long teamSize, teamsPerBlock, teamsPerMatrix, tiles, tasks;
    long long sideBySide;  // whether consecutive threads belong to different teams
    long long recordCells;
};

// A thread's place in its team. Each thread has a record in shared memory that starts with two messages.
template <class T> struct Team {
    static constexpr int MESSAGE = 4;
    int number, rank, size;
    T* record;
    int recordStep;  // to the record of the next rank
    int turn = 0;

    INLINE Team(const Tiling& tiling, T* records) : size(tiling.teamSize) {
        int teams = tiling.teamsPerBlock;
        int cells = tiling.recordCells;
        int width = tiling.sideBySide ? teams : size;
        number = tiling.sideBySide ? threadIdx.x % width : threadIdx.x / width;
        rank = tiling.sideBySide ? threadIdx.x / width : threadIdx.x % width;
        record = records + threadIdx.x * cells;
        recordStep = tiling.sideBySide ? teams * cells : cells;
        if (threadIdx.x >= teams * size) {
            rank = 2 * MOST_THREADS;  // far from any neighbour
        }
    }

    INLINE bool has(int distance) const { return unsigned(rank + distance) < unsigned(size); }
    INLINE T* afterMessages() const { return record + 2 * MESSAGE; }

    // Messages alternate between two places, so that one barrier each is enough.
    template <int N> INLINE void publish(const T (&message)[N]) {
        turn = MESSAGE - turn;
#pragma unroll
        for (int i = 0; i < N; i++) {
            record[turn + i] = message[i];
        }
        __syncthreads();
    }

    // Returns a neighbour's last message, or the thread's own if there is no such neighbour.
    INLINE const T* from(int distance) const { return record + turn + (has(distance) ? distance * recordStep : 0); }
    INLINE const T* fromRank(int other) const { return from(has(0) ? other - rank : 0); }
    INLINE T read(int distance, int i, T absent) const { return has(distance) ? from(distance)[i] : absent; }

    // Returns the union of the team's objections, which are bits. All of the block's teams vote together.
    INLINE int vote(int own) const {
        __shared__ int objections[MOST_THREADS];
        if (!__syncthreads_or(own)) {
            return 0;
        }
        objections[threadIdx.x] = 0;
        __syncthreads();
        addBits(objections[number], own);
        __syncthreads();
        return objections[number];
    }
};
