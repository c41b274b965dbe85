// Refactorization where fill is too heavy to list the products, and dense fronts do not apply. A block eliminates one
// row in a dense work vector, and uses each earlier row as soon as that is done (the pipeline of Ren, Chen, Wang, Zhang
// and Yang, DAC 2012).
#include "sparse.cuh"

// The arrays of dev.ladder.internal.symbolic.fill.FactorPattern, and what the entries start as.
struct Rows {
    const int *pointers, *columns, *lowerEnds, *diagonal, *lastColumns;
    const int *upperStarts, *upperColumns, *upperPositions;
    const int *byLevel, *sources;
    const double* scales;
    long long order, entries, cholesky;
};

// An earlier row k that the block's row i needs.
template <class T> struct Step {
    // The pivot U(k, k), or for Cholesky the multiplier L(i, k).
    T scalar;
    int row, upperStart, upperEnd;
};

// LU computes row i of L and U. Cholesky computes row i of U = L^H, and finds row i of L done. Products outside the
// pattern fall on entries of x that are overwritten before they are read.
template <class T> struct RowElimination {
    const Rows& rows;
    T* factors;
    const int* done;
    T* x;
    int i;

    INLINE T start(int position) const {
        int source = rows.sources[position];
        return source < 0 ? T(0) : factors[rows.entries + source] * RealOf<T>(rows.scales[i]);
    }

    INLINE void scatter() const {
        for (int q = rows.upperStarts[i] + threadIdx.x; q < rows.upperStarts[i + 1]; q += THREADS) {
            T entry = start(rows.upperPositions[q]);
            x[rows.upperColumns[q]] = rows.cholesky ? conjugate(entry) : entry;
        }
        for (int p = rows.pointers[i] + threadIdx.x; p < rows.lowerEnds[i] && !rows.cholesky; p += THREADS) {
            x[rows.columns[p]] = start(p);
        }
        if (threadIdx.x == 0) {
            x[i] = rows.diagonal[i] < 0 ? T(0) : start(rows.diagonal[i]);
        }
    }

    // Fetches the steps from position `first` on whose rows are done, at least one, and returns their number.
    INLINE int fetch(int first, Step<T>* steps) const {
        int p = first + threadIdx.x;
        bool exists = p < rows.lowerEnds[i];
        int k = exists ? rows.columns[p] : 0;
        int scalar = rows.cholesky ? p : rows.diagonal[k];
        Step<T> step{T(0), k, rows.upperStarts[k], rows.upperStarts[k + 1]};
        while (threadIdx.x == 0 && !loadShared(done + k)) {
            __nanosleep(20);
        }
        syncLanes();
        Lanes waiting = lanesWhere(!exists || !loadShared(done + k));
        int ready = waiting == 0 ? WARP : firstLane(waiting);
        __threadfence();
        if (threadIdx.x < ready) {
            step.scalar = scalar < 0 ? T(0) : loadShared(factors + scalar);
            steps[threadIdx.x] = step;
        }
        return ready;
    }

    INLINE void subtract(Step<T> step, int position) const {
        constexpr int AT_ONCE = 4;
        T multiplier = rows.cholesky ? step.scalar : x[step.row] / step.scalar;
        int firstColumn = rows.cholesky ? i : 0;
        int lastColumn = rows.cholesky ? rows.order - 1 : rows.lastColumns[i];
        for (int first = step.upperStart + threadIdx.x; first < step.upperEnd; first += AT_ONCE * THREADS) {
            int columns[AT_ONCE];
            T results[AT_ONCE];
#pragma unroll
            for (int k = 0; k < AT_ONCE; k++) {
                int q = first + k * THREADS;
                int j = q < step.upperEnd ? rows.upperColumns[q] : -1;
                int upper = q < step.upperEnd ? rows.upperPositions[q] : 0;
                columns[k] = j >= firstColumn && j <= lastColumn ? j : -1;
                if (columns[k] >= 0) {
                    T u = loadShared(factors + upper);
                    results[k] = minusProduct(x[j], multiplier, rows.cholesky ? conjugate(u) : u);
                }
            }
#pragma unroll
            for (int k = 0; k < AT_ONCE; k++) {
                if (columns[k] >= 0) {
                    x[columns[k]] = results[k];
                }
            }
        }
        if (threadIdx.x == 0 && !rows.cholesky) {
            factors[position] = multiplier;
        }
    }

    INLINE void gather() const {
        bool hasPivot = rows.diagonal[i] >= 0;
        T pivot = !hasPivot ? T(0) : rows.cholesky ? root(x[i]) : x[i];
        for (int q = rows.upperStarts[i] + threadIdx.x; q < rows.upperStarts[i + 1]; q += THREADS) {
            T entry = x[rows.upperColumns[q]];
            factors[rows.upperPositions[q]] = rows.cholesky ? conjugate(entry) / pivot : entry;
        }
        if (threadIdx.x == 0 && hasPivot) {
            factors[rows.diagonal[i]] = pivot;
        }
    }
};

// Groups are one member wide. `done` has a zero for each row of each member, and `work` a vector for each block.
template <class T>
__global__ void __launch_bounds__(THREADS)
    eliminateRows(Rows rows, Packs<T> storage, int* done, T* work, unsigned* tickets) {
    __shared__ Step<T> steps[WARP];
    __shared__ unsigned ticket;
    __shared__ int ready;
    unsigned members = storage.groups;
    unsigned pieces = members * unsigned(rows.order);
    while (true) {
        if (threadIdx.x == 0) {
            ticket = drawTicket(tickets, pieces, gridDim.x);
        }
        __syncthreads();
        if (ticket >= pieces) {
            return;
        }
        unsigned member = ticket % members;
        int i = rows.byLevel[ticket / members];
        int* rowsDone = done + member * rows.order;
        RowElimination<T> row{rows, &storage(member, 0, 0), rowsDone, work + blockIdx.x * rows.order, i};
        row.scatter();
        for (int p = rows.pointers[i]; p < rows.lowerEnds[i];) {
            if (threadIdx.x < WARP) {
                int fetched = row.fetch(p, steps);
                if (threadIdx.x == 0) {
                    ready = fetched;
                }
            }
            __syncthreads();
            for (int k = 0, count = ready; k < count; k++) {
                row.subtract(steps[k], p++);
                __syncthreads();
            }
        }
        __syncthreads();
        row.gather();
        __threadfence();
        __syncthreads();
        if (threadIdx.x == 0) {
            storeShared(rowsDone + i, 1);
        }
    }
}
