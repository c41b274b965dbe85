// How banded and block kernels vouch for a solution, and how they call on the referee where they cannot.
#pragma once

#include "common.cuh"

template <class T> constexpr bool IS_SINGLE = sizeof(RealOf<T>) == 4;
template <class T> constexpr RealOf<T> EPSILON = IS_SINGLE<T> ? 0x1p-23 : 0x1p-52;
template <class T> constexpr RealOf<T> SMALLEST_NORMAL = IS_SINGLE<T> ? 0x1p-126 : 0x1p-1022;

// Findings about a matrix, as bits. A family may add higher ones.
constexpr int SUSPECT = 1;        // it may be singular to working precision
constexpr int LINES_PENDING = 2;  // some of its lines still hold their right-hand sides

// A periodic tridiagonal matrix is pentadiagonal in the order 0, n - 1, 1, n - 2, ...
INLINE int foldedRow(unsigned place, unsigned order) { return place % 2 == 0 ? place / 2 : order - 1 - place / 2; }

// Many threads find the same thing, and only the first few need queue for the atomic.
INLINE void addBits(int& word, int bits) {
    if (bits != 0 && (static_cast<volatile int&>(word) & bits) != bits) {
        atomicOr(&word, bits);
    }
}

// |a|, without overflow of the squares.
template <class R> INLINE R modulus(R a) { return fabs(a); }
template <class R> INLINE R modulus(Complex<R> a) { return hypot(a.re, a.im); }

template <class T> INLINE RealOf<T> largerPart(T a) { return fmax(fabs(realPart(a)), fabs(imaginaryPart(a))); }

template <class R> INLINE R squaredModulus(R a) { return a * a; }
template <class R> INLINE R squaredModulus(Complex<R> a) { return fma(a.re, a.re, a.im * a.im); }

template <class T> INLINE T notANumber() {
    RealOf<T> part = __uint_as_float(0x7fc00000u);
    return T(part) * part;
}

// About 1 / size, or 0 for the largest exponent. Scaling by a power of two is exact.
INLINE float inversePowerOfTwo(float size) {
    return __uint_as_float(0x7f000000u - (__float_as_uint(size) & 0x7f800000u));
}
INLINE double inversePowerOfTwo(double size) {
    return __hiloint2double(0x7fe00000u - (__double2hiint(size) & 0x7ff00000u), 0);
}

// If each row's other entries add up to at most this share of its diagonal one, |A^-1| |A| is below 1 / (32 eps).
template <class T> constexpr RealOf<T> STRICT_SHARE = 1 - 64 * EPSILON<T>;

// Returns whether an entry is so small beside its row's diagonal one that their quotient is about to underflow.
template <class T> INLINE bool vanishesBeside(T entry, RealOf<T> diagonal) {
    return (magnitude(entry) < diagonal * (SMALLEST_NORMAL<T> * 0x1p16f)) & !isZero(entry);
}

// The residual of one row beside |A| |x| + |b|, a measure that no scaling of rows or columns changes (Oettli and
// Prager, 1964). A small row is scaled up to size 1, but a large one is not scaled down, so no entry underflows.
template <class T> struct RowResidual {
    using R = RealOf<T>;
    R scale, raise, size;
    T residual;

    INLINE RowResidual(T b, R scale) : scale(scale), raise(fmax(scale, R(1))), residual(b * raise) {
        size = magnitude(residual) + SMALLEST_NORMAL<T>;
    }

    INLINE void subtract(T entry, T x) {
        entry = entry * raise;
        residual = minusProduct(residual, entry, x);
        size = fma(magnitude(entry), magnitude(x) + SMALLEST_NORMAL<T>, size);
    }

    INLINE bool isWithin(int epsilons) const {
        return magnitude(residual) <= epsilons * EPSILON<T> * size && isFinite(size);
    }

    // Returns the residual of the row as it is eliminated, at size 1.
    INLINE T scaled() const { return residual * fmin(scale, R(1)); }
};

// A probe is an extra right-hand side for rows of size 1. Its entries are pseudo-random, of either sign and from 1/2
// to 1 in size, because exact data have null vectors that are orthogonal to any simple pattern.
INLINE float probeEntry(unsigned row, unsigned probe = 0) {
    unsigned bits = (row + 1) * 0x9e3779b1u + probe * 0x632be5abu;
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return __uint_as_float(0x3f000000u | (bits & 0x80000000u) | (bits >> 8 & 0x7fffffu));
}

// Adds to a probe's entry as its row becomes a pivot row, with the sign that lets nothing cancel (Cline, Moler, Stewart
// and Wilkinson, SIAM J. Numer. Anal. 16(2), 1979).
template <class R> INLINE R pushed(R probe, float amount) { return probe + copysign(R(amount), probe); }
template <class R> INLINE Complex<R> pushed(Complex<R> probe, float amount) {
    return {pushed(probe.re, amount), probe.im};
}

// A singular matrix gives a probe a solution near 1 / eps, less by the factor by which the probe happens to miss the
// null vector. So these limits, for its entries and for the sum of their squares, lie as low as sound matrices allow.
// A probe that is pushed at every pivot seldom misses by much, and may have a higher one.
template <class T, bool PUSHED = false> INLINE RealOf<T> probeLimit(long long order) {
    return fmin((IS_SINGLE<T> ? 0x1p9f : 0x1p26f) * order, (IS_SINGLE<T> ? 0x1p15f : 0x1p38f) * (PUSHED ? 8 : 1));
}
template <class T> constexpr RealOf<T> PROBE_SQUARES_LIMIT = IS_SINGLE<T> ? 0x1p36 : 0x1p96;
