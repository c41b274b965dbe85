// Solves strictly dominant systems, each with one right-hand side, in one pass over their blocks. A team screens each
// block row as it eliminates it, and keeps only F(k) = E(k)^-1 C(k) and y(k), with x(k) = y(k) - F(k) x(k + 1).
// Blocks are divided by Gauss-Jordan elimination, which is backward stable on dominant rows (Peters and Wilkinson,
// Comm. ACM 18(1), 1975). All of its steps have one shape, so large blocks get short loops.
#include "banded_division.cuh"
#include "block_call.cuh"
#include "block_small.cuh"

template <class T, int NB> struct DominantSystem {
    using Block = Row<T, NB>;
    using R = RealOf<T>;
    // Memory serves small blocks faster in pairs.
    static constexpr int LOADED_TOGETHER = sizeof(Block) <= 32 ? 2 : 1;

    struct Given {
        Block a, b, c;
        T side;
    };

    struct Kept {
        Block f;
        T y;
    };

    Team<NB> team;
    Desk<T, NB>& desk;
    Matrix<T> matrix;
    Side<T> x;
    T* kept;     // this lane's first entry
    int stride;  // the rows of all systems of the warp, whose entries lie side by side

    INLINE T* keptRow(int k) const { return kept + (long long) k * (NB + 1) * stride; }

    INLINE Given load(int k) const {
        return {k > 0 ? Block::load(matrix.lower, k - 1) : Block::zero(), Block::load(matrix.diagonal, k),
                k < matrix.blocks - 1 ? Block::load(matrix.upper, k) : Block::zero(), x(k, team.row())};
    }

    // Returns E^-1 y. Line p of the desk's triangles gets the multipliers of pivot p, from row p on and round.
    INLINE T diagonalize(Block e, T y) const {
        T ownPivot = T(1);
        UNROLLED for (int first = 0; first < NB; first += SPAN<NB>) {
            ROLLED for (int p = first; p < first + SPAN<NB> && p < NB; p++) {
                T pivot = team.from(p, e.at[0]);
                T multiplier = team.row() == p ? T(0) : e.at[0] * quickReciprocal(pivot);
                ownPivot = team.row() == p ? pivot : ownPivot;
                UNROLLED for (int j = 1; j < NB - first; j++) {
                    e.at[j - 1] = minusProduct(e.at[j], multiplier, team.from(p, e.at[j]));
                }
                y = minusProduct(y, multiplier, team.from(p, y));
                if (team.ownsRow()) {
                    desk.luRows[p][team.row() - p + (team.row() < p ? NB : 0)] = multiplier;
                }
            }
        }
        T inverse = quickReciprocal(ownPivot);
        if (team.ownsRow()) {
            desk.inverses[team.row()] = inverse;
        }
        team.sync();
        return quotient(y, ownPivot, inverse);
    }

    // Multiplies the block on the desk by E^-1. Each lane has a column, which goes once round.
    INLINE void divide() const {
        if (team.ownsRow()) {
            Block column = desk.columns[team.row()].get();
#pragma unroll(NB <= 8 ? NB : 2)
            for (int p = 0; p < NB; p++) {
                Block multipliers = desk.luRows[p].get();
                T top = column.at[0];
                UNROLLED for (int i = 1; i < NB; i++) {
                    column.at[i - 1] = minusProduct(column.at[i], multipliers.at[i], top);
                }
                column.at[NB - 1] = top;
            }
            Block inverses = desk.inverses.get();
            UNROLLED for (int i = 0; i < NB; i++) { column.at[i] = column.at[i] * inverses.at[i]; }
            desk.columns[team.row()].set(column);
        }
        team.sync();
    }

    // Returns whether the matrix is dominant, and if so sets the size of the side. It stops once no team's is.
    INLINE bool eliminate(R scale, R& largest) const {
        bool dominant = true;
        T y = T(0);
        desk.lay(team, Block::zero());
        auto step = [&](int k, Given row) {
            RowSizes<T> sizes = sizesOf(row.a, row.b, row.c);
            dominant &= sizes.isInRange() && sizes.isStrictlyDominant();
            largest = fmax(largest, largerPart(row.side));
            y = minusProduct(team, row.side * scale, row.a, y);
            desk.subtractProduct(row.b, row.a);
            desk.lay(team, row.c);
            y = diagonalize(row.b, y);
            divide();
            Block f = desk.take();
            if (team.ownsRow()) {
                T* target = keptRow(k);
                UNROLLED for (int j = 0; j < NB; j++) { target[j * stride] = f.at[j]; }
                target[NB * stride] = y;
            }
            dominant = team.all(dominant);
        };
        for (int first = 0; first < matrix.blocks && team.any(dominant); first += LOADED_TOGETHER) {
            Given rows[LOADED_TOGETHER];
            UNROLLED for (int i = 0; i < LOADED_TOGETHER; i++) { rows[i] = load(min(first + i, matrix.blocks - 1)); }
            UNROLLED for (int i = 0; i < LOADED_TOGETHER; i++) {
                if (i == 0 || first + i < matrix.blocks) {
                    step(first + i, rows[i]);
                }
            }
        }
        largest = team.combine(largest, [](R a, R b) { return fmax(a, b); });
        return dominant;
    }

    // Writes x, and returns whether it is finite.
    INLINE bool substitute(R unscale) const {
        bool finite = true;
        T solved = T(0);
        sweep<-1>(team, x, matrix.blocks,
            [&](int k) {
                const T* source = keptRow(k);
                Kept row;
                UNROLLED for (int j = 0; j < NB; j++) { row.f.at[j] = source[j * stride]; }
                row.y = source[NB * stride];
                return row;
            },
            [&](int, const Kept& row) {
                solved = minusProduct(team, row.y, row.f, solved);
                finite &= isFinite(solved * unscale);
                return solved * unscale;
            });
        return team.all(finite);
    }
};

// A team for each system, and one warp in each thread block. What is kept takes the place of the factors.
template <class T, int NB>
__global__ __launch_bounds__(WARP, NB * sizeof(T) <= 64 ? 16 : 8) void dominantBlocks(Call<T> call) {
    using R = RealOf<T>;
    constexpr int TEAMS = WARP / Team<NB>::WIDTH;
    __shared__ __align__(16) unsigned char desks[TEAMS * sizeof(Desk<T, NB>)];
    Team<NB> team = Team<NB>::inStep();
    long long first = (long long) blockIdx.x * TEAMS, member = first + team.number();
    if (member >= call.matrices.count) {
        return;
    }
    DominantSystem<T, NB> system{
        team, reinterpret_cast<Desk<T, NB>*>(desks)[team.number()], call.matrices[member], call.sides(member, 0),
        call.factors.lower.base + first * call.order() * (NB + 1) + team.number() * NB + team.row(),
        TEAMS == 1 ? NB : NB * int(min(call.matrices.count - first, (long long) TEAMS))};
    R scale = 1;
    bool dominant, again;
    // A side proves to be out of range only at its end, and then goes through once more.
    do {
        R largest = 0;
        dominant = system.eliminate(scale, largest);
        again = dominant && sideScale<T>(largest) != scale;
        scale = sideScale<T>(largest);
    } while (team.any(again));
    if (team.rank() == 0) {
        call.start(member, !dominant);
    }
    if (dominant && !system.substitute(1 / scale) && team.rank() == 0) {
        call.codes[member] = NOT_FINITE;
    }
}
