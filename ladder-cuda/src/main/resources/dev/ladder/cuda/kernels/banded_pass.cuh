// What a team does with its tile of a dominant line, in a pass over the whole line or in one of two over its tiles.
#pragma once

#include "banded_tile.cuh"

enum Pass { WHOLE, REDUCE, SUBSTITUTE };

// A thread's share of a task.
struct Work {
    Line line;
    unsigned tile;
};

template <class T, Pass PASS, bool RING, Movers MOVERS> struct TileSolver {
    const Problem<T, 1>& problem;
    const Tiling& tiling;
    const Segments<T, 1>& segments;
    Team<T> team;
    Places<T, RING, MOVERS> places{unsigned(problem.order), team, tiling};
    TileFactors<T, RING> factors;
    Closure<T> closure;
    T x[ROWS<T>];     // zeros until a side is read
    T before, after;  // the unknowns just outside the tile

    INLINE Work locate(unsigned task) const {
        unsigned tasks = tiling.tasks;
        // The second pass starts with the tiles that the first left in the cache.
        unsigned group = PASS == SUBSTITUTE ? tasks - 1 - task : task;
        unsigned tile = 0;
        if (PASS != WHOLE) {
            unsigned divisor = tiling.sideBySide ? tasks / unsigned(tiling.tiles) : tiling.tiles;
            tile = tiling.sideBySide ? group / divisor : group % divisor;
            group = tiling.sideBySide ? group % divisor : group / divisor;
        }
        long long index = group * tiling.teamsPerBlock + team.number;
        Pair pair = problem.split(index, problem.matrices, tiling.teamsPerMatrix);
        bool exists = task < tasks && team.has(0) && index < problem.matrices * tiling.teamsPerMatrix;
        if (exists) {
            // A team must agree, so it ignores what other teams find during this pass.
            exists = (problem.findings[pair.member] & (PASS == SUBSTITUTE ? NOT_PLAINLY_DOMINANT : SCREENED_OUT)) == 0;
        }
        return {{pair.member, pair.side, exists}, tile};
    }

    INLINE Member<T> side(Work work) const { return {problem.rightHandSide(work.line), problem.x.increment, 0}; }

    INLINE void factorInterior(Work work, int firstStage) {
        factors.rowsAfterFirst = places.rowsAfterFirst(work.tile);
        factors.factorInterior(places.stage(firstStage), places.stage(firstStage + 1),
                               places.stage(firstStage + 2));
    }

    template <bool KEEP> INLINE Ends<T> factorAndSolve() {
        Ends<T> ends = factors.template factorAndSolve<KEEP>(x, team);
        if (RING && PASS == WHOLE) {
            closure.factor(ends, team);
        }
        return ends;
    }

    INLINE void readSide(Work work, int stageNumber) {
        RowStage<T> stage = places.stage(stageNumber);
        before = after = T(0);
        if (PASS == SUBSTITUTE && work.line.exists) {
            before = segments.at(problem.indexOf(work.line), work.tile).rows[0].side;
            after = segments.at(problem.indexOf(work.line), work.tile + 1).rows[1].side;
        }
#pragma unroll
        for (int i = 0; i < ROWS<T>; i++) {
            x[i] = stage[i];
        }
    }

    // Leaves a matrix to the next method unless its rows are dominant and, if pivoted, it is far from singular. Holds a
    // barrier.
    INLINE void dropIfUnsound(Line& line) const {
        constexpr int NOT_STRICT = 1, NOT_BOUNDED = 2, UNSOUND = NOT_STRICT | NOT_BOUNDED;
        int own = factors.dominance.plain ? 0 : UNSOUND;
        if (problem.pivoted && !RING) {
            own |= factors.dominance.strict ? 0 : PASS == WHOLE ? NOT_STRICT : UNSOUND;
            own |= PASS == WHOLE && !factors.hasSmallInverse ? NOT_BOUNDED : 0;
        }
        if (team.vote(PASS != SUBSTITUTE && line.exists ? own : 0) == UNSOUND && line.exists) {
            line.exists = false;
            problem.record(line.matrix, team.rank == 0 ? NOT_PLAINLY_DOMINANT : 0);
        }
    }

    INLINE void substitute(Ends<T> ends) {
        if (RING && PASS == WHOLE) {
            closure.solve(ends, team, before, after);
        }
        if (PASS != REDUCE) {
            T last = PASS == WHOLE && !RING ? ends.last.constant : ends.last.at(before, after);
            team.publish({last});
            factors.sweep(x, team.read(-1, 0, before), last);
        }
    }

    template <int CELLS> INLINE void write(Work work, Ends<T> ends, Member<T> side, T* cells) const {
        if constexpr (PASS == REDUCE) {
            writeSegment(work, ends);
        } else {
            places.template store<CELLS>(x, side, work.tile, cells);
            // The sweep carries an infinity or NaN to the first row.
            if (work.line.exists && !isFinite(x[0])) {
                problem.codes[work.line.matrix] = NOT_FINITE;
            }
        }
    }

    // A tile's segment has a row for its first unknown, and one for its last.
    INLINE void writeSegment(Work work, Ends<T> ends) const {
        T zero = T(0);
        if (work.line.exists && team.rank == 0) {
            segments.at(problem.indexOf(work.line), work.tile).rows[0] = {
                {-ends.first.perBefore, T(1)}, {zero, zero}, {zero, -ends.first.perAfter}, ends.first.constant, zero};
        }
        bool isLast = team.rank == team.size - 1;
        if (RING) {
            isLast = factors.rowsAfterFirst >= 0 && (isLast || factors.rowsAfterFirst < ROWS<T>);
        }
        if (work.line.exists && isLast) {
            segments.at(problem.indexOf(work.line), work.tile).rows[1] = {
                {-ends.last.perBefore, zero}, {zero, zero}, {T(1), -ends.last.perAfter}, ends.last.constant, zero};
        }
    }
};
