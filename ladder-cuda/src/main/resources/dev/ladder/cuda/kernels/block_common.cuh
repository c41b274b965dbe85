// What the block tridiagonal kernels share: their operands, teams of threads, and division.
#pragma once
#include "checks.cuh"

// One matrix, or its factors. Each diagonal holds its blocks side by side.
template <class T> struct Matrix {
    Member<T> lower, diagonal, upper;
    int size, blocks;
};

template <class T> struct Matrices {
    View<T> lower, diagonal, upper;
    long long size, blocks, count;

    INLINE Matrix<T> operator[](unsigned member) const {
        return {lower[member], diagonal[member], upper[member], int(size), int(blocks)};
    }
};

// What factors in our own format have besides: two more diagonals, the exchanges and scales of rows, whether the
// first method declined the matrix, and what cyclic reduction must check.
template <class T> struct Extras {
    View<T> fourth, fifth;
    int* exchanges;
    T* rowScales;
    int *declined, *checks;
};

// One right-hand side.
template <class T> struct Side {
    T* first;
    long long increment, blockStep;

    INLINE T& operator()(int block, int row) const { return first[block * blockStep + row * increment]; }
};

template <class T> struct Sides {
    View<T> x;
    long long blockStep, columns, members;

    INLINE Side<T> operator()(unsigned member, long long column) const {
        return {x.first(member) + column * x.leadingDimension, x.increment, blockStep};
    }
};

__host__ __device__ constexpr int powerOfTwoFrom(int n) { return n <= 1 ? 1 : 2 * powerOfTwoFrom((n + 1) / 2); }

// Adjacent lanes of a warp, one for each row of a block of size NB. Lanes to spare repeat the last row.
template <int NB> struct Team {
    static constexpr int WIDTH = powerOfTwoFrom(NB);
    static constexpr int PANEL = NB < 8 ? NB : 8;
    using Leaders = Team;

    // The lanes that run in step with this team. All do, if every team of the warp takes the same branches.
    Lanes lanes;

    static INLINE Team inStep() { return {ALL_LANES}; }
    static INLINE Team alone() { return {teamLanes<WIDTH>()}; }
    static INLINE int number() { return threadIdx.x / WIDTH; }
    static INLINE int rank() { return threadIdx.x % WIDTH; }
    static INLINE bool ownsRow() { return NB == WIDTH || rank() < NB; }
    static INLINE int row() { return ownsRow() ? rank() : NB - 1; }
    static INLINE int width() { return WIDTH; }
    static INLINE int blockSize(int) { return NB; }
    static INLINE bool leads() { return true; }

    INLINE Team leaders() const { return *this; }
    INLINE void sync() const { syncLanes(lanes); }
    // Waits, and returns what the leaders found.
    INLINE bool syncAndShare(bool found) const {
        sync();
        return found;
    }
    // Also true if it holds in another team that runs in step.
    INLINE bool any(bool condition) const { return inAnyLane(condition, lanes); }
    // Of this team alone.
    INLINE bool all(bool condition) const { return (lanesWhere(!condition, lanes) & alone().lanes) == 0; }
    template <class T> INLINE T from(int rank, T value) const { return shuffle(value, rank, WIDTH, lanes); }

    // Returns a sum or the like over this team alone.
    template <class V, class Operation> INLINE V combine(V value, Operation operation) const {
        for (int distance = 1; distance < WIDTH; distance *= 2) {
            value = operation(value, from(rank() ^ distance, value));
        }
        return value;
    }
};

// A whole thread block, for blocks of any size. Its first warp leads: it factors each panel of columns alone.
struct Crowd {
    static constexpr int MOST_THREADS = 256;
    static constexpr int PANEL = 8;
    using Leaders = Team<WARP>;

    static INLINE int rank() { return threadIdx.x; }
    static INLINE int width() { return blockDim.x; }
    static INLINE int blockSize(int size) { return size; }
    static INLINE bool leads() { return threadIdx.x < WARP; }

    INLINE Leaders leaders() const { return Leaders::inStep(); }
    INLINE void sync() const { __syncthreads(); }
    INLINE bool syncAndShare(bool found) const { return __syncthreads_or(found); }

    template <class V, class Operation> INLINE V combine(V value, Operation operation) const {
        __shared__ V ofWarps[MOST_THREADS / WARP];
        value = leaders().combine(value, operation);
        sync();
        if (rank() % WARP == 0) {
            ofWarps[rank() / WARP] = value;
        }
        sync();
        value = ofWarps[0];
        for (int warp = 1; warp < width() / WARP; warp++) {
            value = operation(value, ofWarps[warp]);
        }
        return value;
    }
};

// a / pivot. The correction makes a real quotient exact if it is representable (Markstein, 1990).
template <class T> INLINE T quotient(T a, T pivot, T inverse) {
    T estimate = a * inverse;
    if constexpr (Traits<T>::isComplex) {
        return estimate;
    } else {
        return plusProduct(estimate, minusProduct(a, pivot, estimate), inverse);
    }
}

// Returns a pivot's reciprocal. If there is none and the code is still OK, the code says why.
template <class T> INLINE T invertPivot(T pivot, int index, int& code) {
    T inverse = reciprocal(pivot);
    if (code == OK && !isFinite(pivot * inverse)) {
        code = isZero(pivot) ? index + 1 : NOT_FINITE;
    }
    return inverse;
}

// Threads that race here agree.
template <class T> INLINE void requireFinite(T solved, int* code) {
    if (!isFinite(solved) && *code == OK) {
        *code = NOT_FINITE;
    }
}
