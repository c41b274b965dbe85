// Which row of a line each place of a tile holds, and how the rows get there and back. A thread has ROWS consecutive
// places. Rows of the identity fill those that a line leaves over, but a ring's last row takes its thread's last place.
#pragma once

#include "banded_teams.cuh"

template <class T> using RowStage = Stage<T, ROWS<T>>;

// Threads move their rows in groups, whose members take consecutive places in turn, so that a warp reaches few cache
// lines and pages at a time. All threads of a block call together.
template <class T, bool RING> struct Places {
    // Copies that do not block need no unrolling, which takes the compiler long.
#if ARCHITECTURE >= 800
    static constexpr int UNROLLED = 1;
#else
    static constexpr int UNROLLED = ROWS<T>;
#endif
    // A team with fewer threads would move less than a sector of memory at a time.
    static constexpr int FEWEST_MOVERS = 4;

    unsigned lastRow, tileRows, ownFirst;
    bool spansWarps;   // lines lie side by side, and the group is the team
    bool spansTeams;   // teams are small, and the group is the warp; else it is the team's part of the warp
    unsigned mover, movers;
    int threadStep;  // from one mover to the next

    INLINE Places(unsigned order, const Team<T>& team, const Tiling& tiling)
        : lastRow(order - 1), tileRows(team.size * ROWS<T>), ownFirst(team.rank * ROWS<T>),
          spansWarps(tiling.sideBySide), spansTeams(!spansWarps && team.size < FEWEST_MOVERS), mover(0), movers(1),
          threadStep(spansWarps ? tiling.teamsPerBlock : 1) {
        if (spansTeams) {
            mover = ownLane();
            movers = WARP;
        } else if (team.has(0)) {
            mover = spansWarps ? team.rank : min(team.rank, ownLane());
            movers = spansWarps ? team.size : mover + min(team.size - team.rank, WARP - ownLane());
        }
    }

    // Returns how many of the line's rows come after the thread's first place, less than 0 beyond the line.
    INLINE int rowsAfterFirst(unsigned tile) const { return lastRow - tile * tileRows - ownFirst; }

    // Starts to fill three stages.
    INLINE void loadDiagonals(const Problem<T, 1>& problem, Line line, unsigned tile, int firstStage) const {
        T* firsts[3];
#pragma unroll
        for (int k = 0; k < 3; k++) {
            firsts[k] = line.exists ? problem.diagonals[k].first(line.matrix) : nullptr;
        }
        forEachPlace<ROWS<T> + 1, UNROLLED>(tile, firsts, [&](int cell, T* const* vectors, unsigned row, bool isRow) {
#pragma unroll
            for (int k = 0; k < 3; k++) {
                T* staged = RowStage<T>::number(firstStage + k).own + cell;
                unsigned column = k == 1 ? row : problem.column(k, row);
                bool exists = isRow && (RING || column <= lastRow);
                if (k == 1 && !exists) {
                    *staged = T(1);
                } else {
                    long long offset = (problem.transposed ? column : row) * problem.diagonals[k].increment;
                    startCopy(staged, vectors[k] + offset, exists);
                }
            }
        });
    }

    // Starts to fill a stage. A side that starts at null is all zeros, and is not stored.
    INLINE void load(Member<T> side, unsigned tile, RowStage<T> stage) const {
        T* firsts[] = {side.first};
        forEachPlace<ROWS<T> + 1, 2 * UNROLLED>(tile, firsts, [&](int cell, T* const* vectors, unsigned row, bool isRow) {
            startCopy(stage.own + cell, vectors[0] + row * side.increment, isRow);
        });
    }

    INLINE void finishLoading() const {
        finishLoads();
        meet();
    }

    // The stage is free again after the block's next barrier.
    template <int PITCH> INLINE void store(Member<T> side, unsigned tile, Stage<T, ROWS<T>, PITCH> stage) const {
        T* firsts[] = {side.first};
        forEachPlace<PITCH, 2>(tile, firsts, [&](int cell, T* const* vectors, unsigned row, bool isRow) {
            T value = stage.own[cell];
            if (isRow) {
                vectors[0][row * side.increment] = value;
            }
        });
    }

  private:
    INLINE void meet() const {
        if (spansWarps) {
            __syncthreads();
        } else {
            syncLanes();
        }
    }

    // Calls action(cell, vectors, row, isRow) for the places that this thread moves. Cells count from its own in a
    // stage, and the vectors are those that the place's owner has given.
    template <int PITCH, int UNROLL, int N, class Action>
    INLINE void forEachPlace(unsigned tile, T* const (&own)[N], Action action) const {
        meet();
#pragma unroll UNROLL
        for (int turn = 0; turn < ROWS<T>; turn++) {
            unsigned index = mover + turn * movers, owner = index / ROWS<T>;
            unsigned place = tile * tileRows + ownFirst - mover * ROWS<T> + index;
            T* vectors[N];
#pragma unroll
            for (int k = 0; k < N; k++) {
                vectors[k] = own[k];
            }
            if (spansTeams) {
                place = tile * tileRows + shuffle(ownFirst, owner) + index % ROWS<T>;
#pragma unroll
                for (T*& vector : vectors) {
                    vector = reinterpret_cast<T*>(shuffle(reinterpret_cast<unsigned long long>(vector), owner));
                }
            }
            int cell = int(owner - mover) * threadStep * PITCH + index % ROWS<T>;
            bool isRow = RING ? place < lastRow || place == (lastRow | (ROWS<T> - 1)) : place <= lastRow;
            action(cell, vectors, RING ? min(place, lastRow) : place, isRow && vectors[0]);
        }
    }
};
