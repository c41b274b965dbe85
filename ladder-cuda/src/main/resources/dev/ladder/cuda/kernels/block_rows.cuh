// Dense algebra on small blocks, which a team holds in registers, a row in each lane.
#pragma once
#include "block_common.cuh"

#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")

template <class T, int NB> struct Row {
    T at[NB];

    static INLINE Row zero() {
        Row row;
        UNROLLED for (int j = 0; j < NB; j++) { row.at[j] = T(0); }
        return row;
    }

    static INLINE Row load(Member<T> blocks, int block, int i = Team<NB>::row()) {
        const T* entry = &blocks(i, (long long) block * NB);
        Row row;
        UNROLLED for (int j = 0; j < NB; j++) { row.at[j] = entry[j * blocks.leadingDimension]; }
        return row;
    }

    INLINE void store(Member<T> blocks, int block) const {
        T* entry = &blocks(Team<NB>::row(), (long long) block * NB);
        if (Team<NB>::ownsRow()) {
            UNROLLED for (int j = 0; j < NB; j++) { entry[j * blocks.leadingDimension] = at[j]; }
        }
    }

    // Returns the entry on the block's diagonal, without an index that would move the row out of registers.
    INLINE T onDiagonal() const {
        T entry = at[0];
        UNROLLED for (int j = 1; j < NB; j++) { entry = j == Team<NB>::row() ? at[j] : entry; }
        return entry;
    }
};

// The next three take and return a vector with an entry in each lane.

// y - A x
template <class T, int NB> INLINE T minusProduct(Team<NB> team, T y, const Row<T, NB>& a, T x) {
    UNROLLED for (int p = 0; p < NB; p++) { y = minusProduct(y, a.at[p], team.from(p, x)); }
    return y;
}

// L^-1 x
template <class T, int NB> INLINE T solveLower(Team<NB> team, const Row<T, NB>& lu, T x) {
    UNROLLED for (int p = 0; p < NB - 1; p++) {
        T solved = team.from(p, x);
        x = team.row() > p ? minusProduct(x, lu.at[p], solved) : x;
    }
    return x;
}

// U^-1 x
template <class T, int NB> INLINE T solveUpper(Team<NB> team, const Row<T, NB>& lu, T x) {
    T pivot = lu.onDiagonal();
    T inverse = reciprocal(pivot);
    UNROLLED for (int p = NB - 1; p > 0; p--) {
        T solved = team.from(p, quotient(x, pivot, inverse));
        x = team.row() < p ? minusProduct(x, lu.at[p], solved) : x;
    }
    return quotient(x, pivot, inverse);
}

// Registers have no index, and a large triangle that is wholly unrolled takes seconds to compile. So each step of an
// elimination moves its row or column along by one entry, and one code serves a SPAN of steps.
template <int NB> constexpr int SPAN = NB <= 8 ? 1 : NB <= 16 ? 4 : 8;

// Whether entry j of the moving row is still in the block, at a step of the span that starts at `first`.
template <int NB> INLINE bool isInside(int first, int step, int j) {
    return first + SPAN<NB> + j <= NB || step + j < NB;
}

// A team's shared memory, through which it passes the blocks that every lane needs whole. Lanes read it in chunks of 16
// bytes. Lines and desks are an odd number of chunks long, which spreads them over the banks.
template <class T, int NB> struct Desk {
    static constexpr int PER_CHUNK = 16 / sizeof(T);
    static constexpr int CHUNKS = (NB + PER_CHUNK - 1) / PER_CHUNK;

    struct alignas(16) Chunk {
        T at[PER_CHUNK];
    };

    struct Line {
        Chunk chunks[CHUNKS | 1];

        INLINE T& operator[](int i) { return reinterpret_cast<T*>(chunks)[i]; }

        INLINE Row<T, NB> get() const {
            Row<T, NB> row;
            UNROLLED for (int c = 0; c < CHUNKS; c++) {
                Chunk chunk = chunks[c];
                UNROLLED for (int v = 0; v < PER_CHUNK; v++) {
                    if (c * PER_CHUNK + v < NB) {
                        row.at[c * PER_CHUNK + v] = chunk.at[v];
                    }
                }
            }
            return row;
        }

        INLINE void set(const Row<T, NB>& row) {
            UNROLLED for (int c = 0; c < CHUNKS; c++) {
                Chunk chunk;
                UNROLLED for (int v = 0; v < PER_CHUNK; v++) {
                    chunk.at[v] = c * PER_CHUNK + v < NB ? row.at[c * PER_CHUNK + v] : T(0);
                }
                chunks[c] = chunk;
            }
        }
    };

    Line luRows[NB];
    Line columns[NB];
    Line inverses;

    // Overwrites a block with its unpivoted LU factors, which the desk keeps too.
    INLINE void factor(Team<NB> team, Row<T, NB>& e, int firstPivot, int& code) {
        team.sync();
        UNROLLED for (int first = 0; first < NB; first += SPAN<NB>) {
            ROLLED for (int p = first; p < first + SPAN<NB> && p < NB; p++) {
                if (team.rank() == p) {
                    UNROLLED for (int j = 0; j < NB - first; j++) {
                        if (isInside<NB>(first, p, j)) {
                            luRows[p][p + j] = e.at[j];
                        }
                    }
                }
                team.sync();
                T pivot = luRows[p][p];
                T inverse = invertPivot(pivot, firstPivot + p, code);
                if (team.rank() == p) {
                    inverses[p] = inverse;
                }
                T multiplier = quotient(e.at[0], pivot, inverse);
                if (team.ownsRow() && team.row() > p) {
                    luRows[team.row()][p] = multiplier;
                }
                UNROLLED for (int j = 1; j < NB - first; j++) {
                    T entry = isInside<NB>(first, p, j) ? luRows[p][p + j] : T(0);
                    e.at[j - 1] = minusProduct(e.at[j], multiplier, entry);
                }
            }
        }
        team.sync();
        e = luRows[team.row()].get();
    }

    // Lays a block on the desk, once the team has done with the last one.
    INLINE void lay(Team<NB> team, const Row<T, NB>& row) {
        team.sync();
        if (team.ownsRow()) {
            UNROLLED for (int j = 0; j < NB; j++) { columns[j][team.row()] = row.at[j]; }
        }
        team.sync();
    }

    // Returns this lane's row of the block on the desk.
    INLINE Row<T, NB> take() {
        Row<T, NB> row;
        UNROLLED for (int j = 0; j < NB; j++) { row.at[j] = columns[j][Team<NB>::row()]; }
        return row;
    }

    // Multiplies the block on the desk by (L U)^-1. Each lane solves for one column.
    INLINE void divide(Team<NB> team) {
        if (team.ownsRow()) {
            substitute<1>(columns[team.row()]);
            substitute<-1>(columns[team.row()]);
        }
        team.sync();
    }

    // Solves with L downwards, or with U upwards.
    template <int DIRECTION> INLINE void substitute(Line& column) {
        constexpr int START = DIRECTION > 0 ? 0 : NB - 1;
        Row<T, NB> given = column.get(), x;
        UNROLLED for (int j = 0; j < NB; j++) { x.at[j] = given.at[START + DIRECTION * j]; }
        UNROLLED for (int first = 0; first < NB; first += SPAN<NB>) {
            ROLLED for (int step = first; step < first + SPAN<NB> && step < NB; step++) {
                int p = START + DIRECTION * step;
                T solved = DIRECTION > 0 ? x.at[0] : quotient(x.at[0], luRows[p][p], inverses[p]);
                UNROLLED for (int j = 1; j < NB - first; j++) {
                    T entry = isInside<NB>(first, step, j) ? luRows[p + DIRECTION * j][p] : T(0);
                    x.at[j - 1] = minusProduct(x.at[j], entry, solved);
                }
                column[p] = solved;
            }
        }
    }

    // e = e - a times the block on the desk. A long row of a moves left by a PIECE at a time, so one code serves all.
    INLINE void subtractProduct(Row<T, NB>& e, Row<T, NB> a) {
        constexpr int PIECE = NB <= 8 ? NB : 4, REST = NB % PIECE;
        ROLLED for (int first = 0; first < NB - REST; first += PIECE) {
            subtractPiece<PIECE>(e, a, first / PER_CHUNK);
            UNROLLED for (int p = PIECE; p < NB; p++) { a.at[p - PIECE] = a.at[p]; }
        }
        if constexpr (REST > 0) {
            subtractPiece<REST>(e, a, (NB - REST) / PER_CHUNK);
        }
    }

    template <int PIECE> INLINE void subtractPiece(Row<T, NB>& e, const Row<T, NB>& a, int firstChunk) {
        UNROLLED for (int c = 0; c * PER_CHUNK < PIECE; c++) {
            UNROLLED for (int j = 0; j < NB; j++) {
                Chunk f = columns[j].chunks[firstChunk + c];
                UNROLLED for (int v = 0; v < PER_CHUNK; v++) {
                    if (c * PER_CHUNK + v < PIECE) {
                        e.at[j] = minusProduct(e.at[j], a.at[c * PER_CHUNK + v], f.at[v]);
                    }
                }
            }
        }
    }
};
