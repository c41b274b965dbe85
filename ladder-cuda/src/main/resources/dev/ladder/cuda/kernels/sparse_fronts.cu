// Multifrontal refactorization (Duff and Reid, ACM TOMS 9, 1983) by the tasks of FrontSchedule.java. A block computes a
// tile from start to end in registers, in a fixed order, and writes it once.
#include "sparse.cuh"

// A lane has a column of a tile, and a warp has a few rows.
constexpr int TILE = WARP;
constexpr int ROWS = TILE / (THREADS / WARP);

// A square matrix by rows, from `offset` on in a member's work space. Each of its tiles has a flag, also by rows.
struct Front {
    int offset, size, firstFlag;

    INLINE int flag(int tileRow, int tileColumn) const {
        return firstFlag + tileRow * ((size + TILE - 1) / TILE) + tileColumn;
    }
};

// An entry of the matrix: its index in a tile, its slot, and its row's index among the scales.
struct Entry {
    int place, slot, row;
};

// A rectangle of a child's front, from (row, column) on, that is spread over those lines of a tile whose bits are set.
struct Contribution {
    Front child;
    int row, column;
    unsigned rows, columns;
};

// Tile (row, column) of a front whose first `pivots` rows and columns are to be eliminated.
struct Task {
    Front front;
    int pivots, row, column;
    int firstEntry, entryEnd, firstContribution, contributionEnd;
};

struct FrontSchedule {
    const Task* tasks;
    const Entry* entries;
    const Contribution* contributions;
    const double* scales;
    long long taskCount, factorEntries, length, flags;
};

// Rows of L and of U, whose product is subtracted. The spare column lets U be written transposed without conflicts.
template <class T> struct alignas(16) Operands {
    T lower[TILE][TILE];
    T upper[TILE][TILE + 1];
};

constexpr int CONTRIBUTIONS_AT_ONCE = 32;

// For Cholesky only the lower triangle of a front has a meaning, and U stands for L^H.
template <class T, bool CHOLESKY> struct Tile {
    const Task task;
    T* const fronts;
    int* const done;
    Operands<T>& operands;
    const int lane, firstRow;
    T own[ROWS];

    INLINE void await(int flag) const {
        while (!loadShared(done + flag)) {
            __nanosleep(20);
        }
        __threadfence();
    }

    // The number of pivots in the tile at (step, step).
    INLINE int pivotsOf(int step) const { return min(task.pivots - step * TILE, TILE); }

    // Reads this thread's share of a tile of the front, with zeros beyond the front's edge.
    INLINE void load(int tileRow, int tileColumn, T (&share)[ROWS]) const {
        int size = task.front.size;
        int row = tileRow * TILE + firstRow;
        int column = tileColumn * TILE + lane;
#pragma unroll
        for (int q = 0; q < ROWS; q++) {
            share[q] = row + q < size && column < size ? fronts[task.front.offset + (row + q) * size + column] : T(0);
        }
    }

    INLINE void setLower(const T (&share)[ROWS]) const {
#pragma unroll
        for (int q = 0; q < ROWS; q++) {
            operands.lower[firstRow + q][lane] = share[q];
        }
    }

    INLINE void setUpper(const T (&share)[ROWS]) const {
#pragma unroll
        for (int q = 0; q < ROWS; q++) {
            if (CHOLESKY) {
                operands.upper[lane][firstRow + q] = conjugate(share[q]);
            } else {
                operands.upper[firstRow + q][lane] = share[q];
            }
        }
    }

    INLINE void startFromMatrix(const FrontSchedule& schedule, const Packs<T>& storage, unsigned member) {
#pragma unroll
        for (int q = 0; q < ROWS; q++) {
            own[q] = T(0);
        }
        if (task.firstEntry == task.entryEnd) {
            return;
        }
        setLower(own);
        __syncthreads();
        for (int e = task.firstEntry + threadIdx.x; e < task.entryEnd; e += THREADS) {
            Entry entry = schedule.entries[e];
            T given = storage(member >> storage.logWidth, schedule.factorEntries + entry.slot,
                              member & ((1 << storage.logWidth) - 1));
            operands.lower[entry.place / TILE][entry.place % TILE] = given * RealOf<T>(schedule.scales[entry.row]);
        }
        __syncthreads();
#pragma unroll
        for (int q = 0; q < ROWS; q++) {
            own[q] = operands.lower[firstRow + q][lane];
        }
    }

    // A rectangle lies in at most four of the child's tiles, and a thread waits for each corner's.
    INLINE void addContributions(const Contribution* all, Contribution* staged) {
        for (int first = task.firstContribution; first < task.contributionEnd; first += CONTRIBUTIONS_AT_ONCE) {
            int count = min(task.contributionEnd - first, CONTRIBUTIONS_AT_ONCE);
            if (threadIdx.x < 4 * count) {
                Contribution part = all[first + threadIdx.x / 4];
                if (threadIdx.x % 4 == 0) {
                    staged[threadIdx.x / 4] = part;
                }
                int row = (part.row + (threadIdx.x & 1 ? __popc(part.rows) - 1 : 0)) / TILE;
                int column = (part.column + (threadIdx.x & 2 ? __popc(part.columns) - 1 : 0)) / TILE;
                await(part.child.flag(row, CHOLESKY ? min(row, column) : column));
            }
            __syncthreads();
            for (int k = 0; k < count; k += 2) {
                T one[ROWS], other[ROWS];
                gather(staged[k], true, one);
                gather(staged[min(k + 1, count - 1)], k + 1 < count, other);
#pragma unroll
                for (int q = 0; q < ROWS; q++) {
                    own[q] = own[q] + one[q] + other[q];
                }
            }
            __syncthreads();
        }
    }

    INLINE void gather(const Contribution& part, bool exists, T (&share)[ROWS]) const {
        int column = part.column + __popc(part.columns & ((1u << lane) - 1));
        int row = part.row + __popc(part.rows & ((1u << firstRow) - 1));
        unsigned rows = exists && (part.columns >> lane & 1) ? part.rows >> firstRow : 0;
#pragma unroll
        for (int q = 0; q < ROWS; q++) {
            bool present = (rows >> q & 1) && (!CHOLESKY || column <= row);
            share[q] = present ? fronts[part.child.offset + row * part.child.size + column] : T(0);
            row += rows >> q & 1;
        }
    }

    // Waits for the two tiles of step `first`, and returns the end of the steps whose tiles are done.
    INLINE int awaitSteps(int first, int steps, int& shared) const {
        if (threadIdx.x < WARP) {
            int step = min(first + lane / 2, steps - 1);
            int flag = lane % 2 == 0 ? task.front.flag(task.row, step)
                       : CHOLESKY    ? task.front.flag(task.column, step)
                                     : task.front.flag(step, task.column);
            Lanes waiting;
            while ((waiting = lanesWhere(!loadShared(done + flag))) & 3) {
                __nanosleep(20);
            }
            __threadfence();
            if (lane == 0) {
                shared = min(first + (waiting == 0 ? WARP : firstLane(waiting)) / 2, steps);
            }
        }
        __syncthreads();
        return shared;
    }

    INLINE void loadStep(int step, T (&lower)[ROWS], T (&upper)[ROWS]) const {
        load(task.row, step, lower);
        load(CHOLESKY ? task.column : step, CHOLESKY ? step : task.column, upper);
    }

    INLINE void subtractProduct(int k) {
        T u = operands.upper[k][lane];
#pragma unroll
        for (int q = 0; q < ROWS; q++) {
            own[q] = minusProduct(own[q], operands.lower[firstRow + q][k], u);
        }
    }

    // Subtracts L(row, k) U(k, column) for the earlier steps k. The next step's tiles load meanwhile.
    INLINE void subtractSteps(int& shared) {
        int steps = min(min(task.row, task.column), (task.pivots + TILE - 1) / TILE);
        for (int step = 0; step < steps;) {
            int ready = awaitSteps(step, steps, shared);
            T lower[ROWS], upper[ROWS];
            loadStep(step, lower, upper);
            for (; step < ready; step++) {
                setLower(lower);
                setUpper(upper);
                __syncthreads();
                if (step + 1 < ready) {
                    loadStep(step + 1, lower, upper);
                }
                int pivots = pivotsOf(step);
#pragma unroll 2
                for (int k = 0; k < pivots / 4 * 4; k += 4) {
#pragma unroll
                    for (int ahead = 0; ahead < 4; ahead++) {
                        subtractProduct(k + ahead);
                    }
                }
#pragma unroll 1
                for (int k = pivots / 4 * 4; k < pivots; k++) {
                    subtractProduct(k);
                }
                __syncthreads();
            }
        }
    }

    // Shows row k = first + ahead of the tile to the block, as a row of U.
    INLINE void shareRow(int first, int ahead) const {
        if (CHOLESKY && lane == first + ahead) {
#pragma unroll
            for (int q = 0; q < ROWS; q++) {
                operands.upper[lane][firstRow + q] = conjugate(own[q]);
            }
        } else if (!CHOLESKY && firstRow == first) {
            operands.upper[first + ahead][lane] = own[ahead];
        }
        __syncthreads();
    }

    static INLINE T inverse(T pivot) { return CHOLESKY ? T(reciprocal(realPart(pivot))) : reciprocal(pivot); }

    // Columns are divided at the end, so that no step waits for a square root.
    INLINE void factorDiagonal(int pivots) {
        for (int first = 0; first < pivots; first += ROWS) {
#pragma unroll
            for (int ahead = 0; ahead < ROWS; ahead++) {
                int k = first + ahead;
                if (k < pivots) {
                    shareRow(first, ahead);
                    if (firstRow >= first) {
                        T u = operands.upper[k][lane];
                        T scale = inverse(operands.upper[k][k]);
#pragma unroll
                        for (int q = 0; q < ROWS; q++) {
                            T rest = minusProduct(own[q], shuffle(own[q], k) * scale, u);
                            own[q] = lane > k && firstRow + q > k ? rest : own[q];
                        }
                    }
                }
            }
        }
        if (lane < pivots) {
            T pivot = CHOLESKY ? root(operands.upper[lane][lane]) : operands.upper[lane][lane];
            T scale = inverse(pivot);
#pragma unroll
            for (int q = 0; q < ROWS; q++) {
                own[q] = firstRow + q > lane ? own[q] * scale : firstRow + q == lane ? pivot : own[q];
            }
        }
    }

    // Turns the first columns into L by the diagonal tile's U, and eliminates them from the others.
    INLINE void solveColumns(int pivots) {
        T scale = lane < pivots ? inverse(operands.upper[lane][lane]) : T(1);
#pragma unroll 4
        for (int k = 0; k < pivots; k++) {
            T u = operands.upper[k][lane];
#pragma unroll
            for (int q = 0; q < ROWS; q++) {
                T rest = minusProduct(own[q], shuffle(own[q] * scale, k), u);
                own[q] = lane > k ? rest : own[q];
            }
        }
#pragma unroll
        for (int q = 0; q < ROWS; q++) {
            own[q] = own[q] * scale;
        }
    }

    // Turns the first rows into U by the diagonal tile's L, and eliminates them from the others.
    INLINE void solveRows(int pivots) {
        for (int first = 0; first < pivots; first += ROWS) {
            if (firstRow == first) {
#pragma unroll
                for (int ahead = 0; ahead < ROWS; ahead++) {
                    operands.upper[first + ahead][lane] = own[ahead];
#pragma unroll
                    for (int q = ahead + 1; q < ROWS && first + ahead < pivots; q++) {
                        own[q] = minusProduct(own[q], operands.lower[first + q][first + ahead], own[ahead]);
                    }
                }
            }
            __syncthreads();
#pragma unroll
            for (int ahead = 0; ahead < ROWS; ahead++) {
                if (firstRow > first && first + ahead < pivots) {
                    subtractProduct(first + ahead);
                }
            }
        }
    }

    INLINE void eliminate() {
        int step = min(task.row, task.column);
        int pivots = pivotsOf(step);
        if (pivots <= 0) {
            return;
        }
        if (task.row == task.column) {
            factorDiagonal(pivots);
            return;
        }
        if (threadIdx.x == 0) {
            await(task.front.flag(step, step));
        }
        __syncthreads();
        T diagonal[ROWS];
        load(step, step, diagonal);
        if (CHOLESKY || task.row > task.column) {
            setUpper(diagonal);
            __syncthreads();
            solveColumns(pivots);
        } else {
            setLower(diagonal);
            __syncthreads();
            solveRows(pivots);
        }
    }

    INLINE void publish() const {
        int size = task.front.size;
        int row = task.row * TILE + firstRow;
        int column = task.column * TILE + lane;
#pragma unroll
        for (int q = 0; q < ROWS; q++) {
            if (row + q < size && column < size) {
                fronts[task.front.offset + (row + q) * size + column] = own[q];
            }
        }
        __syncthreads();
        if (threadIdx.x == 0) {
            __threadfence();
            storeShared(done + task.front.flag(task.row, task.column), 1);
        }
    }
};

// Each member has its fronts in `work`, and its flags, which start as zeros, in `done`.
template <class T, bool CHOLESKY, int BLOCKS>
__global__ void __launch_bounds__(THREADS, BLOCKS)
    eliminateFronts(FrontSchedule schedule, Packs<T> storage, T* work, int* done, unsigned* tickets) {
    __shared__ Operands<T> operands;
    __shared__ Contribution staged[CONTRIBUTIONS_AT_ONCE];
    __shared__ unsigned ticket;
    __shared__ int readySteps;
    unsigned members = storage.groups << storage.logWidth;
    unsigned pieces = members * unsigned(schedule.taskCount);
    while (true) {
        if (threadIdx.x == 0) {
            ticket = drawTicket(tickets, pieces, gridDim.x);
        }
        __syncthreads();
        if (ticket >= pieces) {
            return;
        }
        unsigned member = ticket % members;
        Tile<T, CHOLESKY> tile{schedule.tasks[ticket / members], work + member * schedule.length,
                               done + member * schedule.flags, operands, ownLane(), int(threadIdx.x / WARP * ROWS)};
        tile.startFromMatrix(schedule, storage, member);
        tile.addContributions(schedule.contributions, staged);
        tile.subtractSteps(readySteps);
        tile.eliminate();
        tile.publish();
    }
}

// The rows of the factors, and the origin of each entry: an index into the fronts, -1 for a zero, or -2 - s for slot s
// of the matrix, which elimination leaves alone.
struct Origins {
    const int *pointers, *origins;
    const double* scales;
    long long order, factorEntries, length;
};

// Copies the factors out of the fronts, with a warp's worth of threads on each row.
template <class T> __global__ void collectFactors(Packs<T> storage, Origins rows, const T* work) {
    constexpr int AT_ONCE = 8;
    Place<WARP> place(storage);
    if (place.index >= rows.order) {
        return;
    }
    auto stored = [&](long long index) { return &storage(place.group, index, place.lane); };
    const T* fronts = work + place.member() * rows.length;
    RealOf<T> scale = rows.scales[place.index];
    int end = rows.pointers[place.index + 1];
    for (int first = rows.pointers[place.index] + place.part; first < end; first += AT_ONCE * WARP) {
        int origins[AT_ONCE];
        T entries[AT_ONCE];
#pragma unroll
        for (int k = 0; k < AT_ONCE; k++) {
            origins[k] = first + k * WARP < end ? rows.origins[first + k * WARP] : -1;
        }
#pragma unroll
        for (int k = 0; k < AT_ONCE; k++) {
            const T* origin = origins[k] >= 0 ? fronts + origins[k] : stored(rows.factorEntries - 2 - origins[k]);
            entries[k] = origins[k] == -1 ? T(0) : *origin;
        }
#pragma unroll
        for (int k = 0; k < AT_ONCE; k++) {
            if (first + k * WARP < end) {
                *stored(first + k * WARP) = settled(origins[k] >= 0 ? entries[k] : entries[k] * scale);
            }
        }
    }
}
