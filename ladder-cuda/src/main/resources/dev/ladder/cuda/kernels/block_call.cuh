// The argument of all block tridiagonal kernels.
#pragma once
#include "block_common.cuh"

// Mirrors Call.words.
template <class T> struct Call {
    Matrices<T> matrices, factors;
    Extras<T> extras;
    Sides<T> sides;
    int* codes;
    T* windows;  // one for each thread block, or null if they fit shared memory
    long long windowLength;
    int* findings;  // null unless the call is pivoted

    INLINE long long order() const { return factors.size * factors.blocks; }
    INLINE int* exchanges(unsigned member) const { return extras.exchanges + member * order(); }
    INLINE T* rowScales(unsigned member) const { return extras.rowScales + member * order(); }
    INLINE bool needsExchanges(unsigned member) const { return findings && extras.declined[member]; }
};

// What a pivoted call asks of a row before it does without exchanges. Within these ranges no multiplier underflows, and
// no product of an entry and an unknown does, or overflows, if the right-hand side lies within SIDE_RANGE.
template <class T> constexpr RealOf<T> DIAGONAL_RANGE = IS_SINGLE<T> ? 0x1p32 : 0x1p250;
template <class T> constexpr RealOf<T> SIDE_RANGE = IS_SINGLE<T> ? 0x1p40 : 0x1p400;

template <class T> struct RowSizes {
    using R = RealOf<T>;
    R diagonal, rest = 0, smallest = DIAGONAL_RANGE<T>;

    INLINE explicit RowSizes(T onDiagonal) : diagonal(modulus(onDiagonal)) {}

    INLINE void include(T entry) {
        R size = modulus(entry);
        rest += size;
        smallest = size > 0 ? fmin(smallest, size) : smallest;
    }

    INLINE bool isInRange() const {
        constexpr R LEAST_SHARE = IS_SINGLE<T> ? 0x1p-60 : 0x1p-500;
        return 1 / DIAGONAL_RANGE<T> < diagonal && diagonal < DIAGONAL_RANGE<T> && smallest > LEAST_SHARE * diagonal;
    }

    INLINE bool isDominant() const { return rest <= diagonal; }
    INLINE bool isStrictlyDominant() const { return rest <= STRICT_SHARE<T> * diagonal; }
};

// The solution of a probe, and its residual, as one thread sees them.
template <class T> struct ProbeSizes {
    static constexpr int PROBES = IS_SINGLE<T> ? 3 : 1;  // mirrors Exchanges.probes
    RealOf<T> limit, squares = 0;
    bool small = true;

    INLINE explicit ProbeSizes(long long order) : limit(probeLimit<T>(order)) {}

    // A large residual means that the factors have grown, and say little about the matrix.
    INLINE void include(T solved, T residual = T(0)) {
        small &= magnitude(solved) < limit && magnitude(residual) < limit * EPSILON<T>;
        squares += squaredModulus(solved);
    }

    template <class Threads> INLINE bool raiseSuspicion(Threads threads) const {
        auto plus = [](RealOf<T> a, RealOf<T> b) { return a + b; };
        return !(threads.combine(small ? squares : PROBE_SQUARES_LIMIT<T>, plus) < PROBE_SQUARES_LIMIT<T>);
    }
};
