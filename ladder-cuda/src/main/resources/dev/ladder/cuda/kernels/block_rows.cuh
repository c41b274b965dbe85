// Dense algebra on small blocks, which a team holds in registers, a row in each lane.
#pragma once
#include "block_common.cuh"

#define UNROLLED _Pragma("unroll")

template <class T, int NB> struct Row {
    T at[NB];

    static INLINE Row zero() {
        Row row;
        UNROLLED for (int j = 0; j < NB; j++) { row.at[j] = T(0); }
        return row;
    }

    // Loads this lane's row of a block.
    static INLINE Row load(Member<T> blocks, int block) {
        const T* entry = &blocks(Team<NB>::row(), (long long) block * NB);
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

        INLINE T& operator[](int i) { return chunks[i / PER_CHUNK].at[i % PER_CHUNK]; }

        // Stores the entries from the chunk that holds entry `first` on.
        INLINE void set(const Row<T, NB>& row, int first = 0) {
            UNROLLED for (int c = 0; c < CHUNKS; c++) {
                Chunk chunk;
                UNROLLED for (int v = 0; v < PER_CHUNK; v++) {
                    chunk.at[v] = c * PER_CHUNK + v < NB ? row.at[c * PER_CHUNK + v] : T(0);
                }
                if (c >= first / PER_CHUNK) {
                    chunks[c] = chunk;
                }
            }
        }
    };

    Line luRows[NB];
    Line columns[NB];
    Line inverses;

    // Overwrites a block with its unpivoted LU factors, which the desk keeps too.
    INLINE void factor(Team<NB> team, Row<T, NB>& e, int firstPivot, int& code) {
        UNROLLED for (int p = 0; p < NB; p++) {
            if (team.rank() == p) {
                luRows[p].set(e, p);
            }
            team.sync();
            T pivot = luRows[p][p];
            T inverse = invertPivot(pivot, firstPivot + p, code);
            if (team.rank() == p) {
                inverses[p] = inverse;
            }
            if (team.row() > p) {
                e.at[p] = quotient(e.at[p], pivot, inverse);
                UNROLLED for (int c = (p + 1) / PER_CHUNK; c < CHUNKS; c++) {
                    Chunk u = luRows[p].chunks[c];
                    UNROLLED for (int v = 0; v < PER_CHUNK; v++) {
                        int j = c * PER_CHUNK + v;
                        if (j > p && j < NB) {
                            e.at[j] = minusProduct(e.at[j], e.at[p], u.at[v]);
                        }
                    }
                }
            }
        }
        team.sync();
        if (team.ownsRow()) {
            luRows[team.row()].set(e);
        }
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
            Row<T, NB> x;
            UNROLLED for (int i = 0; i < NB; i++) { x.at[i] = columns[team.row()][i]; }
            forward(x);
            backward(x);
            columns[team.row()].set(x);
        }
        team.sync();
    }

    INLINE void forward(Row<T, NB>& x) {
        UNROLLED for (int c = 0; c < CHUNKS; c++) {
            UNROLLED for (int i = c * PER_CHUNK + 1; i < NB; i++) {
                Chunk l = luRows[i].chunks[c];
                UNROLLED for (int v = 0; v < PER_CHUNK; v++) {
                    if (c * PER_CHUNK + v < i) {
                        x.at[i] = minusProduct(x.at[i], l.at[v], x.at[c * PER_CHUNK + v]);
                    }
                }
            }
        }
    }

    INLINE void backward(Row<T, NB>& x) {
        UNROLLED for (int c = CHUNKS - 1; c >= 0; c--) {
            UNROLLED for (int i = NB - 1; i >= 0; i--) {
                Chunk u = luRows[i].chunks[c];
                UNROLLED for (int v = PER_CHUNK - 1; v >= 0; v--) {
                    int p = c * PER_CHUNK + v;
                    if (p > i && p < NB) {
                        x.at[i] = minusProduct(x.at[i], u.at[v], x.at[p]);
                    } else if (p == i) {
                        x.at[i] = quotient(x.at[i], u.at[v], inverses[i]);
                    }
                }
            }
        }
    }

    // e = e - a times the block on the desk.
    INLINE void subtractProduct(Row<T, NB>& e, const Row<T, NB>& a) {
        UNROLLED for (int c = 0; c < CHUNKS; c++) {
            UNROLLED for (int j = 0; j < NB; j++) {
                Chunk f = columns[j].chunks[c];
                UNROLLED for (int v = 0; v < PER_CHUNK; v++) {
                    if (c * PER_CHUNK + v < NB) {
                        e.at[j] = minusProduct(e.at[j], a.at[c * PER_CHUNK + v], f.at[v]);
                    }
                }
            }
        }
    }
};
