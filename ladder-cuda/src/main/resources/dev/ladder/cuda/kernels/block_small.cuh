// Sequential elimination by one team, for blocks whose rows fit its registers.
#pragma once
#include "block_rows.cuh"

// E(0) = B(0), F(k) = E(k)^-1 C(k), E(k + 1) = B(k + 1) - A(k) F(k). Loads are issued a step before they are needed.
template <class T, int NB> INLINE int factorThomas(Team<NB> team, Desk<T, NB>& desk, Matrix<T> matrix, Matrix<T> factors) {
    using Block = Row<T, NB>;
    int code = OK;
    Block e = Block::load(matrix.diagonal, 0);
    for (int k = 0;; k++) {
        bool last = k == matrix.blocks - 1;
        Block c = last ? Block::zero() : Block::load(matrix.upper, k);
        desk.factor(team, e, k * NB, code);
        e.store(factors.diagonal, k);
        if (last) {
            return code;
        }
        desk.lay(team, c);
        Block a = Block::load(matrix.lower, k);
        e = Block::load(matrix.diagonal, k + 1);
        desk.divide(team);
        desk.take().store(factors.upper, k);
        desk.subtractProduct(e, a);
        if (factors.lower.first != matrix.lower.first) {
            a.store(factors.lower, k);
        }
    }
}

// Calls use(k, load(k)) for `count` values of k. If what is loaded is short, the next one is in flight meanwhile.
template <class Load, class Use> INLINE void pipeline(int first, int step, int count, Load load, Use use) {
    if constexpr (sizeof(load(0)) > 192) {
        for (int k = first; count > 0; count--, k += step) {
            use(k, load(k));
        }
    } else if (count > 0) {
        auto current = load(first);
        for (int k = first; count > 0; count--, k += step) {
            auto next = load(count > 1 ? k + step : k);
            use(k, current);
            current = next;
        }
    }
}

template <class T, int NB> INLINE void storeEntry(Team<NB> team, Side<T> x, int block, T value) {
    if (team.ownsRow()) {
        x(block, team.row()) = value;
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
    pipeline(0, 1, factors.blocks,
        [&](int k) {
            Block a = k > 0 ? Block::load(factors.lower, k - 1) : Block::zero();
            return Down{a, Block::load(factors.diagonal, k), x(k, team.row())};
        },
        [&](int k, const Down& row) {
            solved = solveUpper(team, row.lu, solveLower(team, row.lu, minusProduct(team, row.b, row.a, solved)));
            storeEntry(team, x, k, solved);
        });
    pipeline(factors.blocks - 2, -1, factors.blocks - 1,
        [&](int k) { return Up{Block::load(factors.upper, k), x(k, team.row())}; },
        [&](int k, const Up& row) {
            solved = minusProduct(team, row.y, row.f, solved);
            storeEntry(team, x, k, solved);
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

// The same for the factors of factorPivoted.
template <class T, int NB>
INLINE T solvePivoted(Team<NB> team, Matrix<T> factors, Member<T> fill, const int* exchanges, Side<T> x) {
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
    pipeline(0, 1, factors.blocks,
        [&](int k) { return load(k, factors.lower, k + 1); },
        [&](int k, const Step& step) {
            T top = carried;
            T bottom = step.entry;
            if (team.any(step.chosen != team.row())) {
                top = exchanged(team, step.chosen, team.row(), carried, step.entry);
                bottom = exchanged(team, step.chosen, NB + team.row(), carried, step.entry);
            }
            top = solveLower(team, step.lu, top);
            storeEntry(team, x, k, top);
            carried = minusProduct(team, bottom, step.beside, top);
        });
    T next = T(0);
    T afterNext = T(0);
    pipeline(last, -1, factors.blocks,
        [&](int k) { return load(k, factors.upper, k); },
        [&](int k, const Step& step) {
            T y = step.entry;
            unsigned reaching = __ballot_sync(team.lanes, k < last - 1 && step.chosen >= NB);
            if (reaching != 0) {
                bool filled = (reaching & Team<NB>::alone().lanes) != 0;
                y = minusProduct(team, y, filled ? Block::load(fill, k) : Block::zero(), afterNext);
            }
            afterNext = next;
            next = solveUpper(team, step.lu, minusProduct(team, y, step.beside, next));
            storeEntry(team, x, k, next);
        });
    return next;
}
