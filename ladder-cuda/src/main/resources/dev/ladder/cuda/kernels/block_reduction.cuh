// Block cyclic reduction (Heller, 1976) by the teams of one thread block. Rows count from 1 here, and the level with
// distance s eliminates the odd multiples of s. Each row i ends up with five blocks, all from that level.
#pragma once
#include "block_call.cuh"
#include "block_small.cuh"

template <class T, int NB> struct Reduction {
    using Block = Row<T, NB>;

    Member<T> lu;             // B(i), factored
    Member<T> left, right;    // B(i)^-1 A(i) and B(i)^-1 C(i); until then, A(i) and C(i)
    Member<T> above, below;   // C(i - s) and A(i + s), through which the neighbours refer to row i
    long long blocks;

    // Shares rows `first`, first + step, ... among the teams, and waits for all.
    template <class Action> INLINE void forRows(long long first, long long step, Action action) const {
        for (long long i = first + Team<NB>::number() * step; i <= blocks; i += blockDim.x / Team<NB>::WIDTH * step) {
            action(int(i));
        }
        __syncthreads();
    }

    // Copies the matrix, and returns whether its rows are diagonally dominant, which makes any order stable.
    INLINE bool copyIfDominant(Matrix<T> matrix, bool needsRange, bool& strict) const {
        bool dominant = true;
        forRows(1, 1, [&](int i) {
            Block a = i > 1 ? Block::load(matrix.lower, i - 2) : Block::zero();
            Block b = Block::load(matrix.diagonal, i - 1);
            Block c = i < blocks ? Block::load(matrix.upper, i - 1) : Block::zero();
            RowSizes<T> sizes(b.onDiagonal());
            UNROLLED for (int j = 0; j < NB; j++) {
                sizes.include(a.at[j]);
                sizes.include(j == Team<NB>::row() ? T(0) : b.at[j]);
                sizes.include(c.at[j]);
            }
            dominant &= sizes.isDominant() && (!needsRange || sizes.isInRange());
            strict &= sizes.isStrictlyDominant();
            a.store(left, i - 1);
            b.store(lu, i - 1);
            c.store(right, i - 1);
        });
        strict = __syncthreads_and(strict);
        return __syncthreads_and(dominant);
    }

    // Returns false if a pivot has cancelled. Sequential elimination then decides.
    INLINE bool factor(Desk<T, NB>& desk, Matrix<T> matrix) const {
        constexpr RealOf<T> ROOT_OF_EPSILON = IS_SINGLE<T> ? 0x1p-12 : 0x1p-26;
        Team<NB> team = Team<NB>::alone();
        bool sound = true;
        for (long long s = 1; s <= blocks; s *= 2) {
            forRows(s, 2 * s, [&](int i) {
                int code = OK;
                T original = matrix.diagonal(team.row(), (i - 1ll) * NB + team.row());
                Block b = Block::load(lu, i - 1);
                Block a = Block::load(left, i - 1);
                Block c = Block::load(right, i - 1);
                desk.factor(team, b, 0, code);
                sound &= code == OK && magnitude(b.onDiagonal()) > ROOT_OF_EPSILON * magnitude(original);
                b.store(lu, i - 1);
                divide(team, desk, a).store(left, i - 1);
                divide(team, desk, c).store(right, i - 1);
            });
            forRows(2 * s, 2 * s, [&](int i) {
                Block b = Block::load(lu, i - 1);
                absorb(team, desk, b, i, i - s, left, right, below);
                if (i + s <= blocks) {
                    absorb(team, desk, b, i, i + s, right, left, above);
                }
                b.store(lu, i - 1);
            });
        }
        return __syncthreads_and(sound);
    }

    // Solves for probes in a vector of scratch memory.
    INLINE bool isSuspect(Matrix<T> matrix, T* z) const {
        long long order = blocks * NB;
        bool suspect = false;
#pragma unroll 1
        for (int probe = 0; probe < ProbeSizes<T>::PROBES; probe++) {
            for (long long row = threadIdx.x; row < order; row += blockDim.x) {
                z[row] = T(probeEntry(row, probe) * magnitude(matrix.diagonal(row % NB, row)));
            }
            __syncthreads();
            int ignored = OK;
            solve({z, 1, NB}, &ignored);
            ProbeSizes<T> sizes(order);
            for (long long row = threadIdx.x; row < order; row += blockDim.x) {
                sizes.include(z[row]);
            }
            suspect |= sizes.raiseSuspicion(Crowd());
        }
        return suspect;
    }

    static INLINE Block divide(Team<NB> team, Desk<T, NB>& desk, const Block& block) {
        desk.lay(team, block);
        desk.divide(team);
        return desk.take();
    }

    // Takes a neighbour's unknowns out of row i, whose block in `towards` then refers to the row beyond the neighbour.
    static INLINE void absorb(
        Team<NB> team, Desk<T, NB>& desk, Block& b, int i, int neighbour,
        Member<T> towards, Member<T> back, Member<T> kept) {
        Block coupling = Block::load(towards, i - 1);
        Block onward = Block::load(towards, neighbour - 1);
        desk.lay(team, Block::load(back, neighbour - 1));
        desk.subtractProduct(b, coupling);
        Block beyond = Block::zero();
        desk.lay(team, onward);
        desk.subtractProduct(beyond, coupling);
        coupling.store(kept, neighbour - 1);
        beyond.store(towards, i - 1);
    }

    INLINE void solve(Side<T> x, int* code) const {
        Team<NB> team = Team<NB>::alone();
        auto entry = [&](long long i) { return x(i - 1, team.row()); };
        long long s = 1;
        for (; s <= blocks; s *= 2) {
            forRows(s, 2 * s, [&](int i) {
                Block b = Block::load(lu, i - 1);
                storeEntry(team, x, i - 1, solveUpper(team, b, solveLower(team, b, entry(i))));
            });
            forRows(2 * s, 2 * s, [&](int i) {
                T y = minusProduct(team, entry(i), Block::load(below, i - s - 1), entry(i - s));
                if (i + s <= blocks) {
                    y = minusProduct(team, y, Block::load(above, i + s - 1), entry(i + s));
                }
                storeEntry(team, x, i - 1, y);
            });
        }
        for (s /= 2; s >= 1; s /= 2) {
            forRows(s, 2 * s, [&](int i) {
                T y = entry(i);
                if (i > s) {
                    y = minusProduct(team, y, Block::load(left, i - 1), entry(i - s));
                }
                if (i + s <= blocks) {
                    y = minusProduct(team, y, Block::load(right, i - 1), entry(i + s));
                }
                storeEntry(team, x, i - 1, y);
                if (team.ownsRow()) {
                    requireFinite(y, code);
                }
            });
        }
    }
};
