// Block tridiagonal kernels without exchanges. In a pivoted call they pass over the matrices that need some. One that
// FACTORS has a task for each matrix: it sets the code, then solves for that member's right-hand sides, if there are
// any. The others have a task for each side.
#include "block_large.cuh"
#include "block_reduction.cuh"
#include "block_windowed.cuh"

template <bool FACTORS, class T> INLINE long long tasks(const Call<T>& call) {
    return FACTORS ? call.factors.count : call.sides.members * call.sides.columns;
}

// One matrix serves all the members of x.
template <bool FACTORS, class T> INLINE unsigned memberOf(const Call<T>& call, long long task) {
    return FACTORS ? task : call.factors.count == 1 ? 0 : task / call.sides.columns;
}

// For a side whose block rows lie one below the other.
template <class T, class Threads, class Action>
INLINE void forEachEntry(Threads threads, Side<T> x, int order, Action action) {
#pragma unroll 8
    for (long long row = threads.rank(); row < order; row += threads.width()) {
        action(x.first[row * x.increment]);
    }
}

// Calls solve(x). In a pivoted call, a side that is not within SIDE_RANGE is brought there for the while.
template <class T, class Threads, class Solve>
INLINE void solveInRange(const Call<T>& call, Threads threads, Side<T> x, int* code, Solve solve) {
    using R = RealOf<T>;
    int order = call.order();
    auto multiply = [&](R factor) {
        if (factor != 1) {
            forEachEntry(threads, x, order, [&](T& entry) {
                entry = entry * factor;
                requireFinite(entry, code);
            });
        }
        threads.sync();
    };
    R scale = 1;
    if (call.findings) {
        R largest = 0;
        forEachEntry(threads, x, order, [&](T entry) { largest = fmax(largest, largerPart(entry)); });
        largest = threads.combine(largest, [](R a, R b) { return fmax(a, b); });
        if (largest > SIDE_RANGE<T> && isFinite(largest)) {
            scale = inversePowerOfTwo(largest * (1 / SIDE_RANGE<T>));
        } else if (largest < 1 / SIDE_RANGE<T> && largest > 0) {
            scale = inversePowerOfTwo(largest * SIDE_RANGE<T>);
        }
        multiply(scale);
    }
    solve(x);
    if (call.findings) {
        threads.sync();
        multiply(1 / scale);
    }
}

// Calls solve on every `step`th right-hand side of a task.
template <bool FACTORS, class T, class Threads, class Solve>
INLINE void forSides(const Call<T>& call, Threads threads, long long task, int first, int step, Solve solve) {
    const Sides<T>& sides = call.sides;
    if constexpr (FACTORS) {
        for (long long column = first; column < sides.columns; column += step) {
            solveInRange(call, threads, sides(task, column), call.codes + task, solve);
        }
    } else {
        Side<T> x = sides(task / sides.columns, task % sides.columns);
        solveInRange(call, threads, x, call.codes + memberOf<false>(call, task), solve);
    }
}

template <class T, int NB, bool FACTORS>
INLINE void runSequentially(const Call<T>& call, Team<NB> team, long long task, Desk<T, NB>* desks) {
    unsigned member = memberOf<FACTORS>(call, task);
    Matrix<T> factors = call.factors[member];
    if constexpr (FACTORS) {
        int code = factorThomas(team, desks[team.number()], call.matrices[member], factors);
        if (team.rank() == 0) {
            call.codes[member] = code;
        }
        team.sync();
    }
    forSides<FACTORS>(call, team, task, 0, 1, [&](Side<T> x) {
        T first = solveThomas(team, factors, x);
        if (team.ownsRow()) {
            requireFinite(first, call.codes + member);
        }
    });
}

// A team for each task, and one warp in each thread block.
template <class T, int NB, bool FACTORS> __global__ __launch_bounds__(WARP) void smallBlocks(Call<T> call) {
    constexpr int TEAMS = WARP / Team<NB>::WIDTH;
    __shared__ __align__(16) unsigned char desks[FACTORS ? TEAMS * sizeof(Desk<T, NB>) : 1];
    long long task = (long long) blockIdx.x * TEAMS + Team<NB>::number();
    if (task < tasks<FACTORS>(call) && !call.needsExchanges(memberOf<FACTORS>(call, task))) {
        runSequentially<T, NB, FACTORS>(call, Team<NB>::inStep(), task, reinterpret_cast<Desk<T, NB>*>(desks));
    }
}

// A thread block for each task. Where reduction declines a matrix, an unpivoted call falls back on the first team.
template <class T, int NB, bool PIVOTED, bool FACTORS>
__global__ __launch_bounds__(Crowd::MOST_THREADS) void reducedBlocks(Call<T> call) {
    unsigned member = memberOf<FACTORS>(call, blockIdx.x);
    Matrix<T> factors = call.factors[member];
    Reduction<T, NB> reduction{
        factors.diagonal, factors.lower, factors.upper,
        call.extras.fourth[member], call.extras.fifth[member], factors.blocks};
    Desk<T, NB>* desks = sharedMemory<Desk<T, NB>>();
    bool reduced;
    if constexpr (FACTORS) {
        Matrix<T> matrix = call.matrices[member];
        bool strict = true;
        reduced = reduction.copyIfDominant(matrix, PIVOTED, strict)
                  && reduction.factor(desks[Team<NB>::number()], matrix);
        bool suspect = PIVOTED && reduced && !strict && reduction.isSuspect(matrix, call.rowScales(member));
        if (threadIdx.x == 0) {
            call.extras.declined[member] = !reduced;
            call.codes[member] = OK;
            if (PIVOTED) {
                call.findings[member] = suspect ? SUSPECT : 0;
            }
        }
    } else {
        reduced = !call.extras.declined[member];
    }
    if (reduced) {
        forSides<FACTORS>(call, Crowd(), blockIdx.x, 0, 1, [&](Side<T> x) { reduction.solve(x, call.codes + member); });
    } else if (!PIVOTED && Team<NB>::number() == 0) {
        runSequentially<T, NB, FACTORS>(call, Team<NB>::alone(), blockIdx.x, desks);
    }
}

// Thread blocks take the tasks in turn. One that factors is a crowd, and one that only solves is a warp.
template <class T, bool FACTORS>
__global__ __launch_bounds__(FACTORS ? Crowd::MOST_THREADS : WARP, FACTORS ? 2 : 1)
void largeBlocks(Call<T> call) {
    for (long long task = blockIdx.x; task < tasks<FACTORS>(call); task += gridDim.x) {
        unsigned member = memberOf<FACTORS>(call, task);
        if (call.needsExchanges(member)) {
            continue;
        }
        if constexpr (FACTORS) {
            Matrix<T> matrix = call.matrices[member], factors = call.factors[member];
            // Two calls, so that the compiler knows which memory each one addresses.
            long long offset = blockIdx.x * call.windowLength;
            int code = call.windows ? factorThomas(Crowd(), call.windows + offset, matrix, factors)
                                    : factorThomas(Crowd(), sharedMemory<T>(), matrix, factors);
            if (threadIdx.x == 0) {
                call.codes[member] = code;
            }
            __syncthreads();
        }
        forSides<FACTORS>(call, Team<WARP>::inStep(), task, threadIdx.x / WARP, blockDim.x / WARP, [&](Side<T> x) {
            Substitution<T> substitution{call.factors[member], x};
            substitution.solveThomas();
            substitution.check(call.codes + member);
        });
    }
}
