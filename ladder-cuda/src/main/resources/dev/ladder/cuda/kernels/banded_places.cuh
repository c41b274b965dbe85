// Which row of a line each place of a tile holds, and how the rows get there and back. A thread has ROWS consecutive
// places. Rows of the identity fill those that a line leaves over, but a ring's last row takes its thread's last place.
#pragma once

#include "banded_teams.cuh"

// Mirrors DominantSolver.Movers. Threads move their rows in groups, whose members take consecutive places in turn, so
// that a warp reaches few cache lines and pages at a time.
enum Movers {
    TEAM_IN_WARP,  // the lanes that a team has in a warp; if lines lie side by side, each lane moves its own rows
    WHOLE_WARP,    // for teams that would move less than a sector of memory at a time
    WHOLE_TEAM,    // for lines that lie side by side
    WHOLE_BLOCK    // the same, but each load takes 16 bytes from adjacent lines; teams are a power of two
};

// A stage has a cell more than a thread has places, so that threads use different banks.
template <class T> constexpr int STAGE_CELLS = ROWS<T> + 1;

template <class T> INLINE T* afterStages(int stages) { return sharedMemory<T>() + stages * STAGE_CELLS<T> * blockDim.x; }

// A thread's places in one of the block's stages.
template <class T> struct RowStage {
    T* own;
    int step;

    INLINE T& operator[](int place) const { return own[place * step]; }
};

// As startCopy, for 16 bytes. These pass by the first-level cache, whose room limits how many others are under way.
template <class T> INLINE void startWideCopy(T* shared, const T* global, bool exists) {
#if ARCHITECTURE >= 800
    asm volatile(
        "{ .reg .pred absent; setp.eq.u32 absent, %2, 0; cp.async.cg.shared.global.L2::128B [%0], [%1], 16, absent; }"
        :
        : "r"(unsigned(__cvta_generic_to_shared(shared))), "l"(global), "r"(int(exists))
        : "memory");
#else
    struct alignas(16) Wide {
        T parts[16 / sizeof(T)];
    };
    *reinterpret_cast<Wide*>(shared) = exists ? *reinterpret_cast<const Wide*>(global) : Wide{};
#endif
}

// All threads of a block call together.
template <class T, bool RING, Movers MOVERS> struct Places {
    static constexpr bool SPANS_WARPS = MOVERS == WHOLE_TEAM || MOVERS == WHOLE_BLOCK;
    static constexpr int WIDTH = MOVERS == WHOLE_BLOCK ? 16 / sizeof(T) : 1;  // the lines of one load
    // Copies that do not block need no unrolling, which takes the compiler long.
#if ARCHITECTURE >= 800
    static constexpr int UNROLLED = 1;
#else
    static constexpr int UNROLLED = 2;
#endif

    const Team<T> team;
    unsigned lastRow, teams;
    unsigned mover = 0, movers = 1;

    INLINE Places(unsigned order, const Team<T>& team, const Tiling& tiling)
        : team(team), lastRow(order - 1), teams(tiling.teamsPerBlock) {
        if (MOVERS == WHOLE_WARP) {
            mover = ownLane();
            movers = WARP;
        } else if (team.has(0) && (SPANS_WARPS || !tiling.sideBySide)) {
            mover = SPANS_WARPS ? team.rank : min(team.rank, ownLane());
            movers = SPANS_WARPS ? team.size : mover + min(team.size - team.rank, WARP - ownLane());
        }
    }

    // Returns how many of the line's rows come after the thread's first place, less than 0 beyond the line.
    INLINE int rowsAfterFirst(unsigned tile) const { return lastRow - (tile * team.size + team.rank) * ROWS<T>; }

    // For wide loads, the teams' cells lie side by side as their lines do.
    INLINE RowStage<T> stage(int number) const {
        if (MOVERS == WHOLE_BLOCK) {
            return {afterStages<T>(number) + (threadIdx.x - team.number) * STAGE_CELLS<T> + team.number, int(teams)};
        }
        return {afterStages<T>(number) + threadIdx.x * STAGE_CELLS<T>, 1};
    }

    INLINE bool inAnyMover(bool condition) const {
        return SPANS_WARPS ? __syncthreads_or(condition) : inAnyLane(condition);
    }

    // Returns the first line of the thread's loads, given its own.
    INLINE Line loaded(const Problem<T, 1>& problem, Line own) const {
        unsigned matrix = own.matrix - team.number + firstTeamOfLoad();
        return MOVERS == WHOLE_BLOCK ? Line{matrix, 0, matrix < problem.matrices} : own;
    }

    // Starts to fill three stages.
    INLINE void loadDiagonals(const Problem<T, 1>& problem, Line line, unsigned tile, int firstStage) const {
        T* firsts[3];
#pragma unroll
        for (int k = 0; k < 3; k++) {
            firsts[k] = problem.diagonals[k].first(line.exists ? line.matrix : 0);
        }
        forEachLoad<UNROLLED>(tile, line.exists, firsts, [&](int cell, T* const* vectors, unsigned row, bool isRow) {
#pragma unroll
            for (int k = 0; k < 3; k++) {
                T* staged = afterStages<T>(firstStage + k) + cell;
                unsigned column = k == 1 ? row : problem.column(k, row);
                bool exists = isRow && (RING || column <= lastRow);
                if (k == 1 && !exists) {
#pragma unroll
                    for (int j = 0; j < WIDTH; j++) {
                        staged[j] = T(1);
                    }
                } else {
                    long long offset = (problem.transposed ? column : row) * problem.diagonals[k].increment;
                    copy(staged, vectors[k] + offset, exists);
                }
            }
        });
    }

    // Starts to fill a stage. A side that starts at null is all zeros, and is not stored.
    INLINE void load(Member<T> side, unsigned tile, int number) const {
        T* firsts[] = {side.first};
        forEachLoad<2 * UNROLLED>(tile, side.first, firsts, [&](int cell, T* const* vectors, unsigned row, bool isRow) {
            copy(afterStages<T>(number) + cell, vectors[0] + row * side.increment, isRow);
        });
    }

    INLINE void finishLoading() const {
        finishLoads();
        if (SPANS_WARPS) {
            __syncthreads();
        }
    }

    // Stores x by way of so many cells for each thread, which are free again after the block's next barrier.
    template <int CELLS> INLINE void store(const T (&x)[ROWS<T>], Member<T> side, unsigned tile, T* cells) const {
#pragma unroll
        for (int i = 0; i < ROWS<T>; i++) {
            cells[threadIdx.x * CELLS + i] = x[i];
        }
        T* firsts[] = {side.first};
        forEachPlace<CELLS, 2>(tile, side.first, firsts, [&](int cell, T* const* vectors, unsigned row, bool isRow) {
            T value = cells[cell];
            if (isRow) {
                vectors[0][row * side.increment] = value;
            }
        });
    }

  private:
    INLINE unsigned firstTeamOfLoad() const { return (threadIdx.x * WIDTH) & (teams - 1); }

    static INLINE void copy(T* shared, const T* global, bool exists) {
        if constexpr (MOVERS == WHOLE_BLOCK) {
            startWideCopy(shared, global, exists);
        } else {
            startCopy(shared, global, exists);
        }
    }

    INLINE void meet() const {
        if (SPANS_WARPS) {
            __syncthreads();
        } else {
            syncLanes();
        }
    }

    template <class Action> INLINE void visit(int cell, T* const* vectors, unsigned place, bool exists, Action action) const {
        bool isRow = RING ? place < lastRow || place == (lastRow | (ROWS<T> - 1)) : place <= lastRow;
        action(cell, vectors, RING ? min(place, lastRow) : place, exists && isRow);
    }

    // Calls action(cell, vectors, row, isRow) for the places that this thread moves. The vectors, and whether they
    // exist, are what the place's owner has given.
    template <int CELLS, int UNROLL, int N, class Action>
    INLINE void forEachPlace(unsigned tile, bool exists, T* const (&own)[N], Action action) const {
        unsigned ownFirst = (tile * team.size + team.rank) * ROWS<T>;
        unsigned threadStep = SPANS_WARPS ? teams : 1;
        meet();
#pragma unroll UNROLL
        for (int turn = 0; turn < ROWS<T>; turn++) {
            unsigned index = mover + turn * movers, owner = index / ROWS<T>;
            int cell = (threadIdx.x + (owner - mover) * threadStep) * CELLS + index % ROWS<T>;
            if constexpr (MOVERS == WHOLE_WARP) {
                T* vectors[N];
#pragma unroll
                for (int k = 0; k < N; k++) {
                    vectors[k] = reinterpret_cast<T*>(shuffle(reinterpret_cast<unsigned long long>(own[k]), owner));
                }
                // Places that start after the last row's thread are no rows.
                unsigned first = shuffle(exists ? ownFirst : lastRow + ROWS<T>, owner);
                visit(cell, vectors, first + index % ROWS<T>, true, action);
            } else {
                visit(cell, own, ownFirst - mover * ROWS<T> + index, exists, action);
            }
        }
    }

    template <int UNROLL, int N, class Action>
    INLINE void forEachLoad(unsigned tile, bool exists, T* const (&own)[N], Action action) const {
        if constexpr (MOVERS == WHOLE_BLOCK) {
            meet();
            unsigned index = team.rank * WIDTH + team.number * WIDTH / teams;
#pragma unroll UNROLL
            for (int turn = 0; turn < ROWS<T> / WIDTH && team.has(0); turn++, index += team.size * WIDTH) {
                int cell = (index + index / ROWS<T>) * teams + firstTeamOfLoad();
                visit(cell, own, tile * team.size * ROWS<T> + index, exists, action);
            }
        } else {
            forEachPlace<STAGE_CELLS<T>, UNROLL>(tile, exists, own, action);
        }
    }
};
