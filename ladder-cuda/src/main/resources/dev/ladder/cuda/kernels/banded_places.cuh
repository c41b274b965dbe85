// Which row of a line each place of a tile holds, and how the rows get there and back. A thread has ROWS consecutive
// places. Rows of the identity fill those that a line leaves over, but a ring's last row takes its thread's last place.
#pragma once

#include "banded_teams.cuh"

template <class T> using RowStage = Stage<T, ROWS<T>>;

// Where rows adjoin in memory, the lanes that a team has in a warp move all their rows together, in turn. Otherwise
// the lines lie side by side, and each lane moves its own. All lanes of a warp call together.
template <class T, bool RING> struct Places {
    // Copies that do not block need no unrolling, which takes the compiler long.
#if ARCHITECTURE >= 800
    static constexpr int UNROLLED = 1;
#else
    static constexpr int UNROLLED = ROWS<T>;
#endif
    unsigned lastRow, tileRows, ownFirst;
    unsigned lane, lanes;  // among those that move together

    INLINE Places(unsigned order, const Team<T>& team, bool sideBySide)
        : lastRow(order - 1), tileRows(team.size * ROWS<T>), ownFirst(team.rank * ROWS<T>), lane(0), lanes(1) {
        if (!sideBySide && team.has(0)) {
            lane = min(team.rank, ownLane());
            lanes = lane + min(team.size - team.rank, WARP - ownLane());
        }
    }

    // Returns how many of the line's rows come after the thread's first place, less than 0 beyond the line.
    INLINE int rowsAfterFirst(unsigned tile) const { return lastRow - tile * tileRows - ownFirst; }

    // Starts to fill three stages. Loads are complete after finishLoads.
    INLINE void loadDiagonals(const Problem<T, 1>& problem, Line line, unsigned tile, int firstStage) const {
        unsigned matrix = line.exists ? line.matrix : 0;
        Member<T> diagonals[] = {problem.diagonals[0][matrix], problem.diagonals[1][matrix],
                                 problem.diagonals[2][matrix]};
        forEachPlace<ROWS<T> + 1, UNROLLED>(tile, [&](int cell, unsigned row, bool isRow) {
#pragma unroll
            for (int k = 0; k < 3; k++) {
                T* staged = RowStage<T>::number(firstStage + k).own + cell;
                unsigned column = k == 1 ? row : problem.column(k, row);
                bool exists = line.exists && isRow && (RING || column <= lastRow);
                if (k == 1 && !exists) {
                    *staged = T(1);
                } else {
                    startCopy(staged, &diagonals[k](problem.transposed ? column : row), exists);
                }
            }
        });
    }

    // A side that starts at null is all zeros, and is not stored.
    INLINE void load(Member<T> side, unsigned tile, RowStage<T> stage) const {
        forEachPlace<ROWS<T> + 1, 2 * UNROLLED>(tile, [&](int cell, unsigned row, bool isRow) {
            startCopy(stage.own + cell, &side(row), side.first && isRow);
        });
    }

    template <int PITCH> INLINE void store(Member<T> side, unsigned tile, Stage<T, ROWS<T>, PITCH> stage) const {
        forEachPlace<PITCH, 2>(tile, [&](int cell, unsigned row, bool isRow) {
            T value = stage.own[cell];
            if (side.first && isRow) {
                side(row) = value;
            }
        });
        syncLanes();
    }

  private:
    // Calls action(cell, row, isRow) for the places that this lane moves. Cells count from its own in a stage.
    template <int PITCH, int UNROLL, class Action> INLINE void forEachPlace(unsigned tile, Action action) const {
        unsigned first = tile * tileRows + ownFirst - lane * ROWS<T>;
        syncLanes();
#pragma unroll UNROLL
        for (int turn = 0; turn < ROWS<T>; turn++) {
            unsigned index = lane + turn * lanes, place = first + index;
            int cell = index + index / ROWS<T> * (PITCH - ROWS<T>) - lane * PITCH;
            if (RING) {
                action(cell, min(place, lastRow), place < lastRow || place == (lastRow | (ROWS<T> - 1)));
            } else {
                action(cell, place, place <= lastRow);
            }
        }
    }
};
