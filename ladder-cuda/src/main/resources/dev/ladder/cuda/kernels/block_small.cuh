// Sequential substitution by one team, for blocks whose rows fit its registers.
#pragma once
#include "block_rows.cuh"

template <class T, int NB> INLINE void storeEntry(Team<NB> team, Side<T> x, int block, T value) {
    if (team.ownsRow()) {
        x(block, team.row()) = value;
    }
}

// Sets block row k of x to solve(k, load(k)), for all k in one direction. It takes a cache line of x at a time, whose
// loads are all in flight together: writing the line piece by piece between loads is several times slower.
template <int DIRECTION, class T, int NB, class Load, class Solve>
INLINE void sweep(Team<NB> team, Side<T> x, int blocks, Load load, Solve solve) {
    constexpr int LINE = 128 / (Team<NB>::WIDTH * sizeof(T));
    constexpr int STRETCH = LINE < 1 ? 1 : LINE > 8 ? 8 : LINE;
    int stretches = (unsigned(blocks) + STRETCH - 1) / STRETCH;
    for (int done = 0; done < stretches; done++) {
        int first = DIRECTION > 0 ? done * STRETCH : (stretches - done) * STRETCH - 1;
        decltype(load(0)) loaded[STRETCH];
        T solved[STRETCH];
        UNROLLED for (int i = 0; i < STRETCH; i++) { loaded[i] = load(min(first + DIRECTION * i, blocks - 1)); }
        UNROLLED for (int i = 0; i < STRETCH; i++) {
            if (first + DIRECTION * i < blocks) {
                solved[i] = solve(first + DIRECTION * i, loaded[i]);
            }
        }
        UNROLLED for (int i = 0; i < STRETCH; i++) {
            if (first + DIRECTION * i < blocks) {
                storeEntry(team, x, first + DIRECTION * i, solved[i]);
            }
        }
    }
}

// Returns the solution's first block row. Back substitution skips no zeros, so whatever is not finite shows there.
template <class T, int NB> INLINE T solveThomas(Team<NB> team, Matrix<T> factors, Side<T> x) {
    using Block = Row<T, NB>;
    struct Down {
        Block a, lu;
        T b;
    };
    struct Up {
        Block f;
        T y;
    };
    T solved = T(0);
    sweep<1>(team, x, factors.blocks,
        [&](int k) {
            Block a = k > 0 ? Block::load(factors.lower, k - 1) : Block::zero();
            return Down{a, Block::load(factors.diagonal, k), x(k, team.row())};
        },
        [&](int, const Down& row) {
            solved = solveUpper(team, row.lu, solveLower(team, row.lu, minusProduct(team, row.b, row.a, solved)));
            return solved;
        });
    sweep<-1>(team, x, factors.blocks - 1,
        [&](int k) { return Up{Block::load(factors.upper, k), x(k, team.row())}; },
        [&](int, const Up& row) {
            solved = minusProduct(team, row.y, row.f, solved);
            return solved;
        });
    return solved;
}

// Returns the entry that a block's exchanges bring to a row of the stack of `top` on `bottom`.
template <class T, int NB> INLINE T exchanged(Team<NB> team, int chosen, int row, T top, T bottom) {
    UNROLLED for (int p = NB - 1; p >= 0; p--) {
        int other = team.from(p, chosen);
        row = row == p ? other : row == other ? p : row;
    }
    top = team.from(row % NB, top);
    bottom = team.from(row % NB, bottom);
    return row < NB ? top : bottom;
}

// Solves with the factors of factorPivoted.
template <class T, int NB>
INLINE void solvePivoted(Team<NB> team, Matrix<T> factors, Member<T> fill, const int* exchanges, Side<T> x) {
    using Block = Row<T, NB>;
    struct Step {
        Block lu, beside;
        T entry;
        int chosen;
    };
    int last = factors.blocks - 1;
    auto load = [&](int k, Member<T> beside, int entry) {
        return Step{
            Block::load(factors.diagonal, k), k < last ? Block::load(beside, k) : Block::zero(),
            entry <= last ? x(entry, team.row()) : T(0), exchanges[k * NB + team.row()]};
    };
    T carried = x(0, team.row());
    sweep<1>(team, x, factors.blocks,
        [&](int k) { return load(k, factors.lower, k + 1); },
        [&](int, const Step& step) {
            T top = carried;
            T bottom = step.entry;
            if (team.any(step.chosen != team.row())) {
                top = exchanged(team, step.chosen, team.row(), carried, step.entry);
                bottom = exchanged(team, step.chosen, NB + team.row(), carried, step.entry);
            }
            top = solveLower(team, step.lu, top);
            carried = minusProduct(team, bottom, step.beside, top);
            return top;
        });
    T next = T(0);
    T afterNext = T(0);
    sweep<-1>(team, x, factors.blocks,
        [&](int k) { return load(k, factors.upper, k); },
        [&](int k, const Step& step) {
            T y = step.entry;
            Lanes reaching = lanesWhere(k < last - 1 && step.chosen >= NB, team.lanes);
            if (reaching != 0) {
                bool filled = (reaching & Team<NB>::alone().lanes) != 0;
                y = minusProduct(team, y, filled ? Block::load(fill, k) : Block::zero(), afterNext);
            }
            afterNext = next;
            next = solveUpper(team, step.lu, minusProduct(team, y, step.beside, next));
            return next;
        });
}
