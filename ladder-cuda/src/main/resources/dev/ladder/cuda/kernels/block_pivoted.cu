// The kernels of a pivoted call besides those of block.cu: the screen that decides which matrices of large blocks
// need exchanges, and the factors and checked solves of those that do.
#include "block_call.cuh"
#include "block_large.cuh"
#include "block_small.cuh"
#include "block_windowed.cuh"

// A thread for each row declines its matrix, whose flag starts as 0, unless the row is strictly dominant.
template <class T> __global__ void screenRows(Call<T> call, bool sideBySide) {
    long long task = (long long) blockIdx.x * blockDim.x + threadIdx.x;
    long long step = sideBySide ? call.matrices.count : call.order();
    if (task >= call.matrices.count * call.order()) {
        return;
    }
    unsigned member = sideBySide ? task % step : task / step;
    int row = sideBySide ? task / step : task % step;
    Matrix<T> matrix = call.matrices[member];
    int k = row / matrix.size, i = row % matrix.size;
    RowSizes<T> sizes(matrix.diagonal(i, row));
    forEachInRow(matrix, k, i, [&](T entry, int block, int j) { sizes.include(block == k && j == i ? T(0) : entry); });
    if (!sizes.isInRange() || !sizes.isStrictlyDominant()) {
        addBits(call.extras.declined[member], 1);
    }
    if (row == 0) {
        call.findings[member] = 0;
        call.codes[member] = OK;
    }
}

template <class T, class Threads>
INLINE void factorMember(const Call<T>& call, Threads threads, T* window, unsigned member) {
    factorPivoted(threads, window, call.matrices[member], call.factors[member], call.extras.fourth[member],
                  call.exchanges(member), call.rowScales(member));
}

// A team for each matrix, and one warp in each thread block.
template <class T, int NB> __global__ __launch_bounds__(WARP) void factorSmall(Call<T> call) {
    constexpr int TEAMS = WARP / Team<NB>::WIDTH;
    // The padding sets the teams of a warp apart in the banks.
    constexpr int WINDOW = ((2 * NB + 1) * 3 * NB + WARP - 1) / WARP * WARP + Team<NB>::WIDTH;
    __shared__ __align__(16) unsigned char windows[TEAMS * WINDOW * sizeof(T)];
    long long member = (long long) blockIdx.x * TEAMS + Team<NB>::number();
    if (member < call.factors.count && call.needsExchanges(member)) {
        factorMember(call, Team<NB>::inStep(), reinterpret_cast<T*>(windows) + Team<NB>::number() * WINDOW, member);
    }
}

// Thread blocks take the matrices in turn.
template <class T, bool SHARED> __global__ __launch_bounds__(Crowd::MOST_THREADS, 2) void factorLarge(Call<T> call) {
    for (long long member = blockIdx.x; member < call.factors.count; member += gridDim.x) {
        if (!call.needsExchanges(member)) {
            continue;
        }
        factorMember(call, Crowd(), call.template window<SHARED>(), member);
        __syncthreads();
    }
}

// A team's task. A line is solved into a draft, which is corrected once if need be and kept if its residual is small.
template <class T, int NB> struct CheckedSolve {
    Team<NB> team;
    Matrix<T> matrix;
    const T* scales;
    int probe;  // or -1 for a line
    Side<T> x, draft, residual;

    template <class Action> INLINE void forEachRow(Action action) const {
        for (int i = team.rank(); i < matrix.size; i += team.width()) {
#pragma unroll 2
            for (int k = 0; k < matrix.blocks; k++) {
                action(k, i);
            }
        }
        team.sync();
    }

    INLINE RealOf<T> scale(int k, int i) const { return realPart(scales[k * matrix.size + i]); }
    INLINE T probeSide(int k, int i) const { return T(probeEntry(k * matrix.size + i, probe)); }
    INLINE bool holdsInTeam(bool holds) const { return team.combine(int(holds), [](int a, int b) { return a & b; }); }

    // Returns findings, and sets `finite` to whether the right-hand side is.
    template <class Solve> INLINE int run(Solve solve, bool& finite) const {
        forEachRow([&](int k, int i) {
            finite &= probe >= 0 || isFinite(x(k, i));
            draft(k, i) = probe >= 0 ? probeSide(k, i) : x(k, i) * scale(k, i);
        });
        finite = holdsInTeam(finite);
        bool small = false, suspect = false;
#pragma unroll 1
        for (int round = 0; round < 2; round++) {
            solve(round == 0 ? draft : residual);
            team.sync();
            if (round > 0) {
                forEachRow([&](int k, int i) { draft(k, i) = small ? draft(k, i) : draft(k, i) + residual(k, i); });
            }
            ProbeSizes<T> sizes((long long) matrix.size * matrix.blocks);
            // A first draft must pass by a margin, since one correction usually gains a few bits.
            small = holdsInTeam(check(sizes, round == 0 ? 8 : 16)) || probe >= 0 || !finite;
            suspect = sizes.raiseSuspicion(team);
            // The teams of a warp stay in step.
            if (!team.any(!small)) {
                break;
            }
        }
        bool solved = small && probe < 0 && finite;
        forEachRow([&](int k, int i) {
            if (solved) {
                x(k, i) = draft(k, i);
            }
        });
        return probe >= 0 ? (suspect ? SUSPECT : 0) : small ? 0 : LINES_PENDING;
    }

    INLINE bool check(ProbeSizes<T>& sizes, int epsilons) const {
        bool small = true;
        forEachRow([&](int k, int i) {
            RowResidual<T> row(probe >= 0 ? probeSide(k, i) * reciprocal(scale(k, i)) : x(k, i), scale(k, i));
            forEachInRow(matrix, k, i, [&](T entry, int block, int j) { row.subtract(entry, draft(block, j)); });
            small &= row.isWithin(epsilons);
            residual(k, i) = row.scaled();
            sizes.include(draft(k, i), row.scaled());
        });
        return small;
    }
};

// solve(member, side) overwrites a side, whose rows are scaled, with its solution.
template <class T, int NB, class Solve>
INLINE void solveChecked(const Call<T>& call, const Round<T>& round, int size, Solve solve) {
    Team<NB> team = Team<NB>::inStep();
    long long own = (long long) blockIdx.x * (WARP / team.WIDTH) + team.number();
    long long task = round.firstTask + own, perMatrix = round.probes + round.sides;
    unsigned member = task / perMatrix;
    if (own >= round.tasks || !call.needsExchanges(member)) {
        return;
    }
    long long side = task % perMatrix - round.probes, line = member * round.sides + side;
    T* scratch = round.scratch + 2 * own * call.order();
    CheckedSolve<T, NB> job{team, call.matrices[member], call.rowScales(member), side < 0 ? int(-1 - side) : -1,
                            side < 0 ? Side<T>{} : call.sides(line / call.sides.columns, line % call.sides.columns),
                            {scratch, 1, size}, {scratch + call.order(), 1, size}};
    job.matrix.size = size;
    bool finite = true;
    int found = job.run([&](Side<T> x) { solve(member, x); }, finite);
    if (team.rank() == 0) {
        addBits(call.findings[member], found);
        if (side >= 0) {
            round.pending[line] = found != 0;
        }
        if (!finite) {
            call.codes[member] = NOT_FINITE;
        }
    }
}

template <class T, int NB> __global__ __launch_bounds__(WARP) void checkSmall(Call<T> call, Round<T> round) {
    solveChecked<T, NB>(call, round, NB, [&](unsigned member, Side<T> x) {
        solvePivoted(Team<NB>::inStep(), call.factors[member], call.extras.fourth[member], call.exchanges(member), x);
    });
}

template <class T> __global__ __launch_bounds__(WARP) void checkLarge(Call<T> call, Round<T> round) {
    solveChecked<T, WARP>(call, round, call.factors.size, [&](unsigned member, Side<T> x) {
        Substitution<T>{call.factors[member], x}.solvePivoted(call.extras.fourth[member], call.exchanges(member));
    });
}
