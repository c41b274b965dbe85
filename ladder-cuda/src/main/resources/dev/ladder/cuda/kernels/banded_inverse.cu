// Tridiagonal systems that need not be dominant, with a crew for each line, which is read once. A crew inverts its
// matrix once for all the sides that it solves. It gives no verdict: a line stays pending unless its matrix is far from
// singular and every row's residual is small.
#include "banded_inverse.cuh"
#include "banded_staging.cuh"

// Mirrors InverseSolver.solve. A task is a block's worth of crews, and a crew takes every perMatrix-th side.
struct Crews {
    long long perBlock, perMatrix, tasks;
    long long sideBySide;  // whether consecutive threads move different lines
    long long cells;       // of shared memory, for each crew
};

// A thread's rows of each vector lie together. Once the inverse is in registers, two vectors change their use.
enum Vector { LOWER, DIAGONAL, UPPER, SIDE, VECTORS, SCALES = LOWER, SCALED_SIDE = UPPER };

// Moves the lines of a block between device memory and shared memory, coalesced for every layout. A thread may move
// another line than the one that it solves.
template <class T, int ROWS, int SIZE> struct Mover {
    static constexpr int PITCH = VECTORS * ROWS + 1;  // odd, so that the threads' rows lie in different banks
    const Problem<T, 1>& problem;
    const Crews& crews;
    int crew, rank;

    INLINE T* rowsOf(unsigned owner) const { return sharedMemory<T>() + crew * int(crews.cells) + owner * PITCH; }

    INLINE Line firstLine(long long task) const {
        long long index = task * crews.perBlock + crew;
        Pair pair = problem.split(index, problem.matrices, crews.perMatrix);
        return {pair.member, pair.side,
                index < problem.matrices * crews.perMatrix && problem.leftByDominant(pair.member)};
    }

    INLINE bool blockHasLines() const {
        bool found = false;
#pragma unroll 1
        for (long long turn = rank; blockIdx.x + turn * gridDim.x < crews.tasks; turn += SIZE) {
            found |= firstLine(blockIdx.x + turn * gridDim.x).exists;
        }
        return __syncthreads_or(found);
    }

    INLINE void loadDiagonals(Line line) const {
        Run<T> runs[] = {diagonalRun(problem, line, 0, {0, 0}), diagonalRun(problem, line, 1, {0, 0}),
                         diagonalRun(problem, line, 2, {0, 0})};
        unsigned count = line.exists ? problem.order : 0, shorter = line.exists ? count - 1 : 0;
        forEachRow([&](T* cells, unsigned row) {
            startCopy(cells + LOWER * ROWS, runs[0].start + row * runs[0].increment, row - 1 < shorter);
            startCopy(cells + DIAGONAL * ROWS, runs[1].start + row * runs[1].increment, row < count);
            startCopy(cells + UPPER * ROWS, runs[2].start + row * runs[2].increment, row < shorter);
        });
    }

    INLINE void loadSide(T* side) const {
        unsigned count = side ? problem.order : 0;
        forEachRow([&](T* cells, unsigned row) {
            startCopy(cells + SIDE * ROWS, side + row * problem.x.increment, row < count);
        });
    }

    INLINE void storeSolution(T* side) const {
        unsigned count = side ? problem.order : 0;
        forEachRow([&](T* cells, unsigned row) {
            T value = cells[SCALED_SIDE * ROWS];
            if (row < count) {
                side[row * problem.x.increment] = value;
            }
        });
    }

  private:
    template <class Action> INLINE void forEachRow(Action action) const {
#pragma unroll 4
        for (int step = 0; step < ROWS; step++) {
            unsigned row = rank + step * SIZE;
            action(rowsOf(row / ROWS) + row % ROWS, row);
        }
    }
};

// The power of two that brings the largest of three sizes to 1. Comparing their bits is cheaper than fmax.
INLINE float scaleOfRow(float a, float b, float c) { return inversePowerOfTwo(fmax(fmax(a, b), c)); }
INLINE double scaleOfRow(double a, double b, double c) {
    return inversePowerOfTwo(__hiloint2double(max(max(__double2hiint(a), __double2hiint(b)), __double2hiint(c)), 0));
}

template <class T, int ROWS, int SIZE> struct CrewSolver {
    using R = RealOf<T>;
    T* cells;
    TridiagonalInverse<T, ROWS, SIZE> inverse;

    INLINE T* rows(Vector vector) const { return cells + vector * ROWS; }

    // Scales the rows to size 1, and returns whether the crew has the inverse of a matrix that is far from singular.
    INLINE bool invert(int order) {
        int length = order - Crew<SIZE>::rank() * ROWS;
        bool exact = true;
#pragma unroll
        for (int i = 0; i < ROWS; i++) {
            T lower = rows(LOWER)[i], diagonal = i < length ? rows(DIAGONAL)[i] : T(1), upper = rows(UPPER)[i];
            R scale = scaleOfRow(magnitude(lower), magnitude(diagonal), magnitude(upper));
            // An entry that underflows would be missing from the residuals.
            auto scaled = [&](T entry) {
                exact &= (magnitude(entry * scale) >= SMALLEST_NORMAL<T>) | isZero(entry);
                return entry * scale;
            };
            inverse.a[i] = scaled(lower);
            inverse.c[i] = scaled(upper);
            rows(DIAGONAL)[i] = scaled(diagonal);
            rows(SCALES)[i] = T(scale);
        }
        return Crew<SIZE>::all(inverse.invert(rows(DIAGONAL)) & exact);
    }

    INLINE void scaleSide() const {
#pragma unroll
        for (int i = 0; i < ROWS; i++) {
            rows(SCALED_SIDE)[i] = rows(SIDE)[i] * realPart(rows(SCALES)[i]);
        }
    }

    // Returns whether the side has been replaced by a solution with small residuals.
    INLINE bool solve(bool wanted) const {
        constexpr int MOST_CORRECTIONS = 4;
        T* side = rows(SCALED_SIDE);
        T x[ROWS] = {}, residual[ROWS];
#pragma unroll
        for (int i = 0; i < ROWS; i++) {
            residual[i] = side[i];
        }
        bool solved = false;
#pragma unroll 1
        for (int round = 0; round <= MOST_CORRECTIONS && __syncthreads_or(wanted && !solved); round++) {
            inverse.addSolution(residual, x);
            if (Crew<SIZE>::all(check(x, residual)) && wanted && !solved) {
                solved = true;
#pragma unroll
                for (int i = 0; i < ROWS; i++) {
                    side[i] = x[i];
                }
            }
        }
        return solved;
    }

  private:
    // RowResidual's test, for rows that already have size 1. It is stricter, because a correction costs little.
    INLINE bool check(const T (&x)[ROWS], T (&residual)[ROWS]) const {
        Neighbours<T> outside = Crew<SIZE>::neighbours(x[0], x[ROWS - 1]);
        bool small = true;
#pragma unroll
        for (int i = 0; i < ROWS; i++) {
            residual[i] = rows(SCALED_SIDE)[i];
            R size = magnitude(residual[i]) + SMALLEST_NORMAL<T>;
            auto subtract = [&](T entry, T unknown) {
                residual[i] = minusProduct(residual[i], entry, unknown);
                size = fma(magnitude(entry), magnitude(unknown), size);
            };
            subtract(inverse.a[i], i > 0 ? x[i - 1] : outside.before);
            subtract(rows(DIAGONAL)[i], x[i]);
            subtract(inverse.c[i], i < ROWS - 1 ? x[i + 1] : outside.after);
            small &= (magnitude(residual[i]) <= 4 * EPSILON<T> * size) & isFinite(size);
        }
        return small;
    }
};

template <class T, int ROWS, int SIZE, Packing PACKING>
__global__ void __launch_bounds__(MOST_CREW_THREADS) solveByInverse(Problem<T, 1> problem, Crews crews) {
    __shared__ bool solvedBy[MOST_CREW_THREADS / SIZE];
    problem.template assume<PACKING>();
    crews.perMatrix = PACKING == ANY_LAYOUT ? crews.perMatrix : 1;
    int thread = threadIdx.x, perBlock = crews.perBlock;
    bool across = PACKING != PLAIN_STRIDED && crews.sideBySide;
    Mover<T, ROWS, SIZE> own{problem, crews, int(threadIdx.x / SIZE), Crew<SIZE>::rank()};
    Mover<T, ROWS, SIZE> mover{problem, crews, across ? thread % perBlock : own.crew, across ? thread / perBlock : own.rank};
    if (!mover.blockHasLines()) {
        return;
    }
    CrewSolver<T, ROWS, SIZE> solver{own.rowsOf(own.rank)};
    Line line = {}, upcoming = mover.firstLine(blockIdx.x);
    T* side = nullptr;
    bool matrixIsNew = true, regular = false;
    // Each turn solves the lines that the turn before has loaded.
    for (long long task = blockIdx.x; task < crews.tasks + gridDim.x;) {
        finishLoads();
        bool busy = __syncthreads_or(line.exists);
        if (busy) {
            regular = matrixIsNew ? solver.invert(problem.order) : regular;
            solver.scaleSide();
        }
        Line next = {line.matrix, line.side + crews.perMatrix};
        next.exists = PACKING == ANY_LAYOUT && line.exists && next.side < problem.sides();
        matrixIsNew = !__syncthreads_or(next.exists) || PACKING != ANY_LAYOUT;
        if (matrixIsNew) {
            next = upcoming;
            task += gridDim.x;
            upcoming = mover.firstLine(task);
        }
        T* nextSide = problem.rightHandSide(next);
        mover.loadSide(nextSide);
        if (busy) {
            bool solved = solver.solve(regular);
            if (own.rank == 0) {
                solvedBy[own.crew] = solved;
            }
            __syncthreads();
            solved = solvedBy[mover.crew];
            mover.storeSolution(solved ? side : nullptr);
            if (line.exists && mover.rank == 0) {
                problem.isPending(line) = !solved;
            }
        }
        if (matrixIsNew) {
            mover.loadDiagonals(next);
        }
        line = next;
        side = nextSide;
    }
    finishLoads();
}
