// Block tridiagonal kernels, which all take the same argument. One that FACTORS has a task for each matrix: it sets the
// code, then solves for that member's right-hand sides, if there are any. The others have a task for each side.
#include "block_large.cuh"
#include "block_reduction.cuh"
#include "block_small.cuh"
#include "block_windowed.cuh"

template <class T> struct Call {
    Matrices<T> matrices, factors;
    Extras<T> extras;
    Sides<T> sides;
    int* codes;
    T* windows;  // one for each thread block, or null if they fit shared memory
    long long windowLength;

    template <bool FACTORS> INLINE long long tasks() const {
        return FACTORS ? factors.count : sides.members * sides.columns;
    }

    // One matrix serves all the members of x.
    template <bool FACTORS> INLINE unsigned member(long long task) const {
        return FACTORS ? task : factors.count == 1 ? 0 : task / sides.columns;
    }

    // Calls solve on every `step`th right-hand side of a task.
    template <bool FACTORS, class Solve> INLINE void forSides(long long task, int first, int step, Solve solve) const {
        if constexpr (FACTORS) {
            for (long long column = first; column < sides.columns; column += step) {
                solve(sides(task, column));
            }
        } else {
            solve(sides(task / sides.columns, task % sides.columns));
        }
    }

    INLINE int* exchanges(unsigned member) const { return extras.exchanges + member * factors.size * factors.blocks; }
};

// The padding sets the teams of a warp apart in the banks.
template <class T, int NB> struct SmallWindow {
    T entries[((2 * NB + 1) * (3 * NB + 1) + WARP - 1) / WARP * WARP + Team<NB>::WIDTH];
};

template <class T, int NB, bool PIVOTED, bool FACTORS>
INLINE void runSequentially(const Call<T>& call, Team<NB> team, long long task, void* shared) {
    unsigned member = call.template member<FACTORS>(task);
    Matrix<T> factors = call.factors[member];
    if constexpr (FACTORS) {
        int code;
        if constexpr (PIVOTED) {
            T* window = static_cast<SmallWindow<T, NB>*>(shared)[team.number()].entries;
            code = factorPivoted(
                team, window, call.matrices[member], factors, call.extras.fourth[member], call.exchanges(member));
        } else {
            Desk<T, NB>& desk = static_cast<Desk<T, NB>*>(shared)[team.number()];
            code = factorThomas(team, desk, call.matrices[member], factors);
        }
        if (team.rank() == 0) {
            call.codes[member] = code;
        }
        team.sync();
    }
    call.template forSides<FACTORS>(task, 0, 1, [&](Side<T> x) {
        T first;
        if constexpr (PIVOTED) {
            first = solvePivoted(team, factors, call.extras.fourth[member], call.exchanges(member), x);
        } else {
            first = solveThomas(team, factors, x);
        }
        if (team.ownsRow()) {
            requireFinite(first, call.codes + member);
        }
    });
}

// A team for each task, and one warp in each thread block.
template <class T, int NB, bool PIVOTED, bool FACTORS> __global__ __launch_bounds__(WARP) void smallBlocks(Call<T> call) {
    constexpr int TEAMS = WARP / Team<NB>::WIDTH;
    constexpr int BYTES = PIVOTED ? sizeof(SmallWindow<T, NB>) : sizeof(Desk<T, NB>);
    __shared__ __align__(16) unsigned char shared[FACTORS ? TEAMS * BYTES : 1];
    long long task = (long long) blockIdx.x * TEAMS + Team<NB>::number();
    if (task < call.template tasks<FACTORS>()) {
        runSequentially<T, NB, PIVOTED, FACTORS>(call, Team<NB>::inStep(), task, shared);
    }
}

// A thread block for each task. It falls back on its first team where reduction does not apply.
template <class T, int NB, bool PIVOTED, bool FACTORS>
__global__ __launch_bounds__(Crowd::MOST_THREADS) void reducedBlocks(Call<T> call) {
    unsigned member = call.template member<FACTORS>(blockIdx.x);
    Matrix<T> factors = call.factors[member];
    Reduction<T, NB> reduction{
        factors.diagonal, factors.lower, factors.upper,
        call.extras.fourth[member], call.extras.fifth[member], factors.blocks};
    Desk<T, NB>* desks = sharedMemory<Desk<T, NB>>();
    bool reduced;
    if constexpr (FACTORS) {
        reduced = reduction.factor(desks[Team<NB>::number()], call.matrices[member]);
        if (threadIdx.x == 0) {
            call.extras.reduced[member] = reduced;
            call.codes[member] = OK;
        }
    } else {
        reduced = call.extras.reduced[member];
    }
    if (reduced) {
        call.template forSides<FACTORS>(blockIdx.x, 0, 1, [&](Side<T> x) { reduction.solve(x, call.codes + member); });
    } else if (Team<NB>::number() == 0) {
        runSequentially<T, NB, PIVOTED, FACTORS>(call, Team<NB>::alone(), blockIdx.x, desks);
    }
}

template <class T, bool PIVOTED> INLINE int factorLarge(const Call<T>& call, unsigned member, T* window) {
    Matrix<T> matrix = call.matrices[member];
    if constexpr (PIVOTED) {
        return factorPivoted(
            Crowd(), window, matrix, call.factors[member], call.extras.fourth[member], call.exchanges(member));
    } else {
        return factorThomas(Crowd(), window, matrix, call.factors[member]);
    }
}

// Thread blocks take the tasks in turn. One that factors is a crowd, and one that only solves is a warp.
template <class T, bool PIVOTED, bool FACTORS>
__global__ __launch_bounds__(FACTORS ? Crowd::MOST_THREADS : WARP, FACTORS ? 2 : 1)
void largeBlocks(Call<T> call) {
    for (long long task = blockIdx.x; task < call.template tasks<FACTORS>(); task += gridDim.x) {
        unsigned member = call.template member<FACTORS>(task);
        if constexpr (FACTORS) {
            // Two calls, so that the compiler knows which memory each one addresses.
            int code = call.windows ? factorLarge<T, PIVOTED>(call, member, call.windows + blockIdx.x * call.windowLength)
                                    : factorLarge<T, PIVOTED>(call, member, sharedMemory<T>());
            if (threadIdx.x == 0) {
                call.codes[member] = code;
            }
            __syncthreads();
        }
        call.template forSides<FACTORS>(task, threadIdx.x / WARP, blockDim.x / WARP, [&](Side<T> x) {
            Substitution<T> substitution{call.factors[member], x};
            if constexpr (PIVOTED) {
                substitution.solvePivoted(call.extras.fourth[member], call.exchanges(member));
            } else {
                substitution.solveThomas();
            }
            substitution.check(call.codes + member);
        });
    }
}
