// The argument of all block tridiagonal kernels.
#pragma once
#include "block_rows.cuh"

// Mirrors Call.words.
template <class T> struct Call {
    Matrices<T> matrices, factors;
    Extras<T> extras;
    Sides<T> sides;
    int* codes;
    T* windows;  // one for each thread block, or null if they fit shared memory
    long long windowLength;
    int* findings;  // null unless the call is pivoted
    long long takesDeclined;  // whether the kernels of block.cu come after another method

    INLINE long long order() const { return factors.size * factors.blocks; }
    INLINE int* exchanges(unsigned member) const { return extras.exchanges + member * order(); }
    INLINE T* rowScales(unsigned member) const { return extras.rowScales + member * order(); }
    INLINE bool needsExchanges(unsigned member) const { return findings && extras.declined[member]; }

    INLINE bool goesToThomas(unsigned member) const {
        return takesDeclined ? extras.declined[member] : !needsExchanges(member);
    }

    // What the first method notes of each matrix.
    INLINE void start(unsigned member, bool declined) const {
        extras.declined[member] = declined;
        codes[member] = OK;
        if (findings) {
            findings[member] = 0;
        }
    }

    template <bool SHARED> INLINE T* window() const {
        return SHARED ? sharedMemory<T>() : windows + blockIdx.x * windowLength;
    }
};

// Mirrors Round. Each matrix has a task for each of its probes, and then for each of its lines.
template <class T> struct Round {
    long long firstTask, tasks, probes, sides;
    T* scratch;  // two vectors for each task of the round
    bool* pending;
};

// Calls action(entry, block column, column in the block) over row i of block row k.
template <class T, class Action> INLINE void forEachInRow(const Matrix<T>& matrix, int k, int i, Action action) {
    auto across = [&](Member<T> blocks, int index, int block) {
#pragma unroll 8
        for (int j = 0; j < matrix.size; j++) {
            action(blocks(i, (long long) index * matrix.size + j), block, j);
        }
    };
    if (k > 0) {
        across(matrix.lower, k - 1, k - 1);
    }
    across(matrix.diagonal, k, k);
    if (k < matrix.blocks - 1) {
        across(matrix.upper, k, k + 1);
    }
}

// What a pivoted call asks of a row before it does without exchanges. Within these ranges no multiplier underflows, and
// no product of an entry and an unknown does, or overflows, if the right-hand side lies within SIDE_RANGE.
template <class T> constexpr RealOf<T> DIAGONAL_RANGE = IS_SINGLE<T> ? 0x1p32 : 0x1p250;
template <class T> constexpr RealOf<T> SIDE_RANGE = IS_SINGLE<T> ? 0x1p40 : 0x1p400;

// Returns the power of two that brings a side, whose largest entry is given, within SIDE_RANGE.
template <class T> INLINE RealOf<T> sideScale(RealOf<T> largest) {
    if (largest > SIDE_RANGE<T> && isFinite(largest)) {
        return inversePowerOfTwo(largest * (1 / SIDE_RANGE<T>));
    }
    return largest < 1 / SIDE_RANGE<T> && largest > 0 ? inversePowerOfTwo(largest * SIDE_RANGE<T>) : 1;
}

template <class T> struct RowSizes {
    using R = RealOf<T>;
    R diagonal, unit = 1;  // complex entries are summed in units that keep their squares in range
    R rest = 0;
    bool vanishing = false;

    INLINE explicit RowSizes(T onDiagonal) : diagonal(modulus(onDiagonal)) {
        if constexpr (Traits<T>::isComplex) {
            unit = fmax(inversePowerOfTwo(diagonal), SMALLEST_NORMAL<T>);
        }
    }

    INLINE void include(T entry) {
        constexpr R LEAST_SHARE = IS_SINGLE<T> ? 0x1p-60 : 0x1p-500;
        if constexpr (Traits<T>::isComplex) {
            rest += sqrt(squaredModulus(entry * unit));
        } else {
            rest += fabs(entry);
        }
        vanishing |= (magnitude(entry) <= LEAST_SHARE * diagonal) & !isZero(entry);
    }

    template <int NB> INLINE void include(const Row<T, NB>& row) {
        UNROLLED for (int j = 0; j < NB; j++) { include(row.at[j]); }
    }

    INLINE bool isInRange() const {
        return 1 / DIAGONAL_RANGE<T> < diagonal && diagonal < DIAGONAL_RANGE<T> && !vanishing;
    }

    INLINE bool isDominant() const { return rest <= diagonal * unit; }
    INLINE bool isStrictlyDominant() const { return rest <= STRICT_SHARE<T> * (diagonal * unit); }
};

// Of a lane's row through a diagonal block.
template <class T, int NB> INLINE RowSizes<T> sizesOf(const Row<T, NB>& b) {
    RowSizes<T> sizes(b.onDiagonal());
    UNROLLED for (int j = 0; j < NB; j++) { sizes.include(j == Team<NB>::row() ? T(0) : b.at[j]); }
    return sizes;
}

// And through the blocks beside it.
template <class T, int NB> INLINE RowSizes<T> sizesOf(const Row<T, NB>& a, const Row<T, NB>& b, const Row<T, NB>& c) {
    RowSizes<T> sizes = sizesOf(b);
    sizes.include(a);
    sizes.include(c);
    return sizes;
}

// The solution of a probe, and its residual, as one thread sees them.
template <class T> struct ProbeSizes {
    RealOf<T> limit, squares = 0;
    bool small = true;

    INLINE explicit ProbeSizes(long long order) : limit(probeLimit<T>(order)) {}

    // A large residual means that the factors have grown, and say little about the matrix.
    INLINE void include(T solved, T residual = T(0)) {
        small &= magnitude(solved) < limit && magnitude(residual) < limit * EPSILON<T>;
        squares += squaredModulus(solved);
    }

    // The matrix is suspect if the weights of all threads reach PROBE_SQUARES_LIMIT.
    INLINE RealOf<T> weight() const { return small ? squares : PROBE_SQUARES_LIMIT<T>; }

    template <class Threads> INLINE bool raiseSuspicion(Threads threads) const {
        auto plus = [](RealOf<T> a, RealOf<T> b) { return a + b; };
        return !(threads.combine(weight(), plus) < PROBE_SQUARES_LIMIT<T>);
    }
};
