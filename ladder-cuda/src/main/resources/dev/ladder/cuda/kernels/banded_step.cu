// Steps A x' = B x + c for a dominant tridiagonal A and a tridiagonal B, where a line fits a block. The line, its rows
// of B and c, and the factors of A stay in registers through all steps. As in product.cu, each row of the equation is
// scaled by a power of two, so that B x + c leaves the range only if x' nearly does.
#include "banded_pass.cuh"

// Mirrors DominantStepper.launch. A launch without steps judges the matrices, and leaves one finding for them all.
template <class T> struct Steps {
    View<T> source;  // null if there is none
    long long sourceIsShared, count;
};

constexpr int DIAGONAL_STAGES = 0, LINE_STAGE = 3, SOURCE_STAGE = 4, STAGES = 5;

// A thread's rows of B and c, and the scales of its rows.
template <class T> struct ExplicitRows {
    static constexpr int LAST = ROWS<T> - 1;
    RealOf<T> scales[ROWS<T>];
    T entries[3][ROWS<T>], source[ROWS<T>];

    static INLINE T* stage(int number) { return afterStages<T>(number) + threadIdx.x * STAGE_CELLS<T>; }
    static INLINE T* diagonal(int k) { return stage(DIAGONAL_STAGES + k); }

    // With A staged.
    INLINE void chooseScales() {
#pragma unroll
        for (int i = 0; i <= LAST; i++) {
            scales[i] = inversePowerOfTwo(largerPart(diagonal(1)[i])) / 4;
        }
    }

    // Scales the staged diagonals, and returns whether all entries keep their digits.
    INLINE bool scaleDiagonals() const {
        bool kept = true;
#pragma unroll 1
        for (int k = 0; k < 3; k++) {
#pragma unroll
            for (int i = 0; i <= LAST; i++) {
                T entry = diagonal(k)[i], scaled = entry * scales[i];
                kept &= isFinite(scaled) & (isZero(entry) | (largerPart(scaled) >= SMALLEST_NORMAL<T>));
                diagonal(k)[i] = scaled;
            }
        }
        return kept;
    }

    // With B staged and scaled.
    template <bool RING> INLINE void readEntries(const TileFactors<T, RING>& factors) {
#pragma unroll
        for (int i = 0; i <= LAST; i++) {
            entries[0][i] = diagonal(0)[i];
            entries[1][i] = i < LAST && factors.isSpare(i) ? T(0) : diagonal(1)[i];
            entries[2][i] = diagonal(2)[i];
        }
    }

    INLINE void readSource() {
#pragma unroll
        for (int i = 0; i <= LAST; i++) {
            source[i] = stage(SOURCE_STAGE)[i] * scales[i];
        }
    }

    // Overwrites x with B x + c. An open line has zeros for the neighbours that wrap around.
    template <bool RING> INLINE void multiply(T (&x)[ROWS<T>], const TileFactors<T, RING>& factors, Team<T>& team) const {
#pragma unroll
        for (int i = 0; i < LAST; i++) {
            x[i] = factors.isSpare(i) ? x[LAST] : x[i];
        }
        team.publish({x[0], x[LAST]});
        T previous = team.fromRank((team.rank == 0 ? team.size : team.rank) - 1)[1];
        T following = team.fromRank(team.rank == team.size - 1 ? 0 : team.rank + 1)[0];
#pragma unroll
        for (int i = 0; i <= LAST; i++) {
            T own = x[i];
            x[i] = plusProduct(plusProduct(source[i], entries[0][i], previous), entries[1][i], own);
            x[i] = plusProduct(x[i], entries[2][i], i < LAST ? x[i + 1] : following);
            previous = factors.isSpare(i) ? previous : own;
        }
    }
};

// Which of a call's lines a team has, and its members of the operands.
template <class T> struct Assignment {
    Pair place;
    bool exists, hasVectors;

    INLINE Line matrixIn(const Problem<T, 1>& problem) const {
        return {problem.matrices == 1 ? 0 : place.member, 0, exists};
    }

    INLINE Member<T> vectorIn(const View<T>& view, bool isShared = false) const {
        return {hasVectors ? &view[isShared ? 0 : place.member](0, place.side) : nullptr, view.increment, 0};
    }
};

// A has the result as its x, and B the start. Blocks take tasks in turn, and load the next lines while they step these.
template <class T, bool RING>
__global__ void __launch_bounds__(MOST_THREADS / 2)
    stepDominant(Problem<T, 1> a, Problem<T, 1> b, Tiling tiling, Steps<T> steps) {
    bool judging = steps.count == 0;
    if (!judging && a.findings[0] != 0) {
        return;
    }
    a.periodic = b.periodic = RING;
    Segments<T, 1> none = {};
    TileSolver<T, WHOLE, RING, TEAM_IN_WARP> solver{a, tiling, none, Team<T>(tiling, afterStages<T>(STAGES))};
    const Places<T, RING, TEAM_IN_WARP>& places = solver.places;
    ExplicitRows<T> rows = {};
    bool hasSource = steps.source.base || steps.source.table;
    auto startTask = [&](long long task) {
        long long members = judging ? max(a.matrices, b.matrices) : a.members, columns = judging ? 1 : a.columns;
        long long index = task * tiling.teamsPerBlock + solver.team.number;
        bool exists = solver.team.has(0) && index < members * columns;
        Assignment<T> own{a.split(exists ? index : 0, members, columns), exists, exists && !judging};
        places.load(own.vectorIn(b.x), 0, LINE_STAGE);
        if (hasSource) {
            places.load(own.vectorIn(steps.source, steps.sourceIsShared), 0, SOURCE_STAGE);
        }
        return own;
    };
    Assignment<T> next = startTask(blockIdx.x);
    for (long long task = blockIdx.x; task < tiling.tasks; task += gridDim.x) {
        Assignment<T> own = next;
        if (task == blockIdx.x || a.matrices > 1 || b.matrices > 1) {
            places.loadDiagonals(a, own.matrixIn(a), 0, DIAGONAL_STAGES);
            places.finishLoading();
            rows.chooseScales();
            bool inRange = rows.scaleDiagonals();
            solver.factorInterior(Work{}, DIAGONAL_STAGES);
            places.loadDiagonals(b, own.matrixIn(b), 0, DIAGONAL_STAGES);
            solver.template factorAndSolve<true>();
            places.finishLoading();
            solver.factors.dominance.plain &= inRange & rows.scaleDiagonals();
            rows.readEntries(solver.factors);
            if (judging) {
                Line all = {0, 0, own.exists};
                solver.dropIfUnsound(all);
            }
        }
        places.finishLoading();
        if (hasSource) {
            rows.readSource();
        }
        solver.readSide(Work{}, LINE_STAGE);
        next = startTask(task + gridDim.x);
#pragma unroll 1
        for (int step = 0; step < steps.count; step++) {
            rows.multiply(solver.x, solver.factors, solver.team);
            solver.substitute(solver.factors.solveAgain(solver.x, solver.team));
        }
        // An infinity or NaN survives every later step, and the sweep carries it to the first row.
        if (solver.team.vote(own.exists && !isFinite(solver.x[0])) != 0) {
#pragma unroll
            for (T& unknown : solver.x) {
                unknown = notANumber<T>();
            }
        }
        solver.template write<STAGE_CELLS<T>>(Work{own.matrixIn(a), 0}, {}, own.vectorIn(a.x), afterStages<T>(DIAGONAL_STAGES));
    }
    finishLoads();
}
