// Block cyclic reduction (Heller, 1976) by the teams of a gang. Rows count from 1 here, and the level with distance s
// eliminates the odd multiples of s. Each row i ends up with five blocks, all from that level.
#pragma once
#include "block_call.cuh"
#include "block_gang.cuh"
#include "block_small.cuh"

enum Dominance { STRICT, WEAK, NONE };

template <class T, int NB> struct Reduction {
    using Block = Row<T, NB>;
    static constexpr int WIDTH = Team<NB>::WIDTH;

    Gang& gang;
    Member<T> lu;             // B(i), factored
    Member<T> left, right;    // B(i)^-1 A(i) and B(i)^-1 C(i); until then, A(i) and C(i)
    Member<T> above, below;   // C(i - s) and A(i + s), through which the neighbours refer to row i
    long long blocks;
    int* exchanges;           // for each row of each B(i), the one that took its place; or null

    static INLINE Reduction of(Gang& gang, const Call<T>& call, unsigned member, bool exchangesRows) {
        auto packed = [&](const View<T>& view) { return Member<T>{view.base + member * view.stride, 1, NB}; };
        return {gang, packed(call.factors.diagonal), packed(call.factors.lower), packed(call.factors.upper),
                packed(call.extras.fourth), packed(call.extras.fifth), call.factors.blocks,
                exchangesRows ? call.exchanges(member) : nullptr};
    }

    // The number of rows `first`, first + 2 s, ...
    INLINE long long rows(long long first, long long s) const { return (blocks - first + 2 * s) >> __ffs(int(s)); }

    template <class Action> INLINE void forRows(long long first, long long s, Action action) const {
        gang.forEach<WIDTH>(rows(first, s), [&](long long index) { action(int(first + 2 * s * index)); });
    }

    // Copies the matrix, and returns how dominant its rows are.
    INLINE Dominance copy(Matrix<T> matrix, bool needsRange) const {
        return Dominance(int(gang.largest<WIDTH>(blocks, [&](int k) {
            Block a = k > 0 ? Block::load(matrix.lower, k - 1) : Block::zero();
            Block b = Block::load(matrix.diagonal, k);
            Block c = k < blocks - 1 ? Block::load(matrix.upper, k) : Block::zero();
            a.store(left, k);
            b.store(lu, k);
            c.store(right, k);
            RowSizes<T> sizes = sizesOf(a, b, c);
            bool dominant = sizes.isDominant() && (!needsRange || sizes.isInRange());
            return int(!dominant ? NONE : sizes.isStrictlyDominant() ? STRICT : WEAK);
        })));
    }

    // Scales the rows of the copy to size 1.
    INLINE void equilibrate(T* scales) const {
        gang.forEach<1>(blocks * NB, [&](long long row) {
            int i = row % NB;
            RealOf<T> largest = 0;
            ROLLED for (long long j = row - i; j < row - i + NB; j++) {
                largest = fmax(fmax(largest, magnitude(lu(i, j))), fmax(magnitude(left(i, j)), magnitude(right(i, j))));
            }
            RealOf<T> scale = inversePowerOfTwo(largest);
            ROLLED for (long long j = row - i; j < row - i + NB; j++) {
                T a = left(i, j), b = lu(i, j), c = right(i, j);
                left(i, j) = a * scale;
                lu(i, j) = b * scale;
                right(i, j) = c * scale;
            }
            scales[row] = T(scale);
        });
    }

    // Returns the row of a block that partial pivoting brings to this lane's.
    static INLINE int pivotRow(Team<NB> team, Block b) {
        using R = RealOf<T>;
        bool unused = team.ownsRow();
        int own = 0;
        ROLLED for (int p = 0; p < NB; p++) {
            R size = unused ? fmax(magnitude(b.at[0]), R(0)) : -1;
            R largest = team.combine(size, [](R x, R y) { return fmax(x, y); });
            int chosen = firstLane(lanesWhere(size == largest, team.lanes)) % WIDTH;
            T multiplier = b.at[0] * reciprocal(team.from(chosen, b.at[0]));
            UNROLLED for (int j = 1; j < NB; j++) {
                b.at[j - 1] = minusProduct(b.at[j], multiplier, team.from(chosen, b.at[j]));
            }
            unused &= team.rank() != chosen;
            own = team.row() == p ? chosen : own;
        }
        return own;
    }

    // Declines the matrix unless each pivot has a reciprocal, and accepts(pivot, row).
    template <class Accepts> INLINE void factor(Desk<T, NB>& desk, Accepts accepts, int& declined) const {
        Team<NB> team = Team<NB>::alone();
        for (long long s = 1; s <= blocks; s *= 2) {
            forRows(s, s, [&](int i) {
                int code = OK, row = team.row();
                if (exchanges) {
                    row = pivotRow(team, Block::load(lu, i - 1));
                    if (team.ownsRow()) {
                        exchanges[(i - 1ll) * NB + team.row()] = row;
                    }
                }
                Block b = Block::load(lu, i - 1, row);
                Block coupling = Block::load(left, i - 1, row), other = Block::load(right, i - 1, row);
                desk.factor(team, b, 0, code);
                if (code != OK || !accepts(b.onDiagonal(), (i - 1ll) * NB + team.row())) {
                    addBits(declined, 1);
                }
                b.store(lu, i - 1);
                ROLLED for (int side = 0; side < 2; side++) {
                    desk.lay(team, coupling);
                    desk.divide(team);
                    desk.take().store(side == 0 ? left : right, i - 1);
                    coupling = other;
                }
            });
            forRows(2 * s, s, [&](int i) {
                Block b = Block::load(lu, i - 1);
                ROLLED for (int side = 0; side < (i + s <= blocks ? 2 : 1); side++) {
                    absorb(team, desk, b, i, side == 0 ? i - s : i + s);
                }
                b.store(lu, i - 1);
            });
        }
    }

    // Takes a neighbour's unknowns out of row i, whose block towards it then refers to the row beyond the neighbour.
    INLINE void absorb(Team<NB> team, Desk<T, NB>& desk, Block& b, int i, int neighbour) const {
        Member<T> towards = neighbour < i ? left : right;
        Block coupling = Block::load(towards, i - 1);
        Block onward = Block::load(towards, neighbour - 1);
        desk.lay(team, Block::load(neighbour < i ? right : left, neighbour - 1));
        desk.subtractProduct(b, coupling);
        Block beyond = Block::zero();
        desk.lay(team, onward);
        desk.subtractProduct(beyond, coupling);
        coupling.store(neighbour < i ? below : above, neighbour - 1);
        beyond.store(towards, i - 1);
    }

    // Going up, the rows of a level first absorb their neighbours of the level before.
    INLINE void solve(Side<T> x) const {
        Team<NB> team = Team<NB>::alone();
        auto entry = [&](long long i) { return 1 <= i && i <= blocks ? x(i - 1, team.row()) : T(0); };
        auto block = [&](Member<T> of, long long i) { return i <= blocks ? Block::load(of, i - 1) : Block::zero(); };
        long long s = 1;
        for (; s <= blocks; s *= 2) {
            gang.forEach<WIDTH>(unsigned(blocks) / unsigned(s), [&](long long index) {
                long long i = (index + 1) * s, near = s / 2;
                T y = entry(i);
                if (near > 0) {
                    Block before = block(below, i - near), after = block(above, i + near);
                    T first = entry(i - near), second = entry(i + near);
                    y = minusProduct(team, minusProduct(team, y, before, first), after, second);
                }
                if (index % 2 == 0) {
                    Block b = block(lu, i);
                    y = exchanges ? team.from(exchanges[(i - 1) * NB + team.row()], y) : y;
                    y = solveUpper(team, b, solveLower(team, b, y));
                }
                team.sync();
                storeEntry(team, x, i - 1, y);
            });
        }
        for (s /= 4; s >= 1; s /= 2) {
            forRows(s, s, [&](int i) {
                Block before = block(left, i), after = block(right, i);
                T y = entry(i), first = entry(i - s), second = entry(i + s);
                y = minusProduct(team, minusProduct(team, y, before, first), after, second);
                team.sync();
                storeEntry(team, x, i - 1, y);
            });
        }
    }
};
