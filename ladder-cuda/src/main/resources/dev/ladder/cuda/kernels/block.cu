// The block Thomas algorithm, for the matrices that a call leaves to it. A kernel that factors has a task for each
// matrix, and sets its code. One that solves has a task for each right-hand side.
#include "block_call.cuh"
#include "block_large.cuh"
#include "block_small.cuh"
#include "block_windowed.cuh"

// E(0) = B(0), F(k) = E(k)^-1 C(k), E(k + 1) = B(k + 1) - A(k) F(k). Loads are issued a step before they are needed.
// If it `screens`, it returns whether the rows are strictly dominant, and stops once no team's are.
template <class T, int NB>
INLINE bool factorThomas(
    Team<NB> team, Desk<T, NB>& desk, Matrix<T> matrix, Matrix<T> factors, bool screens, int& code) {
    using Block = Row<T, NB>;
    Block e = Block::load(matrix.diagonal, 0);
    RowSizes<T> sizes = sizesOf(e);
    bool dominant = true;
    for (int k = 0;; k++) {
        bool last = k == matrix.blocks - 1;
        Block c = last ? Block::zero() : Block::load(matrix.upper, k);
        desk.factor(team, e, k * NB, code);
        e.store(factors.diagonal, k);
        if (screens) {
            sizes.include(c);
            dominant = team.all(dominant && sizes.isInRange() && sizes.isStrictlyDominant());
        }
        if (last || (screens && !team.any(dominant))) {
            return dominant;
        }
        desk.lay(team, c);
        Block a = Block::load(matrix.lower, k);
        e = Block::load(matrix.diagonal, k + 1);
        desk.divide(team);
        desk.take().store(factors.upper, k);
        if (factors.lower.first != matrix.lower.first) {
            a.store(factors.lower, k);
        }
        if (screens) {
            sizes = sizesOf(e);
            sizes.include(a);
        }
        desk.subtractProduct(e, a);
    }
}

// A team for each matrix, and one warp in each thread block.
template <class T, int NB> __global__ __launch_bounds__(WARP) void factorThomasSmall(Call<T> call) {
    constexpr int TEAMS = WARP / Team<NB>::WIDTH;
    __shared__ __align__(16) unsigned char desks[TEAMS * sizeof(Desk<T, NB>)];
    Team<NB> team = Team<NB>::inStep();
    long long member = (long long) blockIdx.x * TEAMS + team.number();
    bool screens = call.findings != nullptr;
    if (member >= call.factors.count || !(screens || call.goesToThomas(member))) {
        return;
    }
    Desk<T, NB>& desk = reinterpret_cast<Desk<T, NB>*>(desks)[team.number()];
    int code = OK;
    bool dominant = factorThomas(team, desk, call.matrices[member], call.factors[member], screens, code);
    if (team.rank() == 0) {
        if (screens) {
            call.start(member, !dominant);
        }
        call.codes[member] = dominant ? code : OK;
    }
}

// Thread blocks take the matrices in turn.
template <class T, bool SHARED>
__global__ __launch_bounds__(Crowd::MOST_THREADS, 2) void factorThomasLarge(Call<T> call) {
    for (long long member = blockIdx.x; member < call.factors.count; member += gridDim.x) {
        if (!call.goesToThomas(member)) {
            continue;
        }
        int code = factorThomas(Crowd(), call.template window<SHARED>(), call.matrices[member], call.factors[member]);
        if (threadIdx.x == 0) {
            call.codes[member] = code;
        }
        __syncthreads();
    }
}

// For a side whose block rows lie one below the other.
template <class T, int NB, class Action>
INLINE void forEachEntry(Team<NB> team, Side<T> x, int order, Action action) {
#pragma unroll 8
    for (long long row = team.rank(); row < order; row += team.width()) {
        action(x.first[row * x.increment]);
    }
}

// Calls solve(factors, x, code) for the team's right-hand side. In a pivoted call, a side that is not within SIDE_RANGE
// is brought there for the while.
template <class T, int NB, class Solve> INLINE void solveInRange(const Call<T>& call, Team<NB> team, Solve solve) {
    using R = RealOf<T>;
    long long line = (long long) blockIdx.x * (WARP / team.WIDTH) + team.number();
    // One matrix serves all the members of x.
    unsigned member = call.factors.count == 1 ? 0 : line / call.sides.columns;
    if (line >= call.sides.members * call.sides.columns || !call.goesToThomas(member)) {
        return;
    }
    Side<T> x = call.sides(line / call.sides.columns, line % call.sides.columns);
    int order = call.order();
    int* code = call.codes + member;
    auto multiply = [&](R factor) {
        if (factor != 1) {
            forEachEntry(team, x, order, [&](T& entry) {
                entry = entry * factor;
                requireFinite(entry, code);
            });
        }
        team.sync();
    };
    R scale = 1;
    if (call.findings) {
        R largest = 0;
        forEachEntry(team, x, order, [&](T entry) { largest = fmax(largest, largerPart(entry)); });
        scale = sideScale<T>(team.combine(largest, [](R a, R b) { return fmax(a, b); }));
        multiply(scale);
    }
    solve(call.factors[member], x, code);
    if (call.findings) {
        team.sync();
        multiply(1 / scale);
    }
}

template <class T, int NB> __global__ __launch_bounds__(WARP) void solveThomasSmall(Call<T> call) {
    Team<NB> team = Team<NB>::inStep();
    solveInRange(call, team, [&](Matrix<T> factors, Side<T> x, int* code) {
        T first = solveThomas(team, factors, x);
        if (team.ownsRow()) {
            requireFinite(first, code);
        }
    });
}

template <class T> __global__ __launch_bounds__(WARP) void solveThomasLarge(Call<T> call) {
    solveInRange(call, Team<WARP>::inStep(), [&](Matrix<T> factors, Side<T> x, int* code) {
        Substitution<T> substitution{factors, x};
        substitution.solveThomas();
        substitution.check(code);
    });
}
