// What the referee works on: any banded or block matrix as a band in double precision, and vectors that a warp shares.
#pragma once

#include "checks.cuh"

// The referee is seldom busy and always compiled, so its larger steps are not inlined, nor its loops unrolled.
#define OUTLINE __device__ __noinline__

constexpr int NO_EXPONENT = -(1 << 20);  // that of zero: below any other, however it is scaled

INLINE double widened(double a) { return a; }
template <class R> INLINE Complex<double> widened(Complex<R> a) { return {a.re, a.im}; }
template <class T> using Wide = decltype(widened(*static_cast<T*>(nullptr)));

template <class R> INLINE void narrow(R& target, double a) { target = a; }
template <class R> INLINE void narrow(Complex<R>& target, Complex<double> a) { target = {R(a.re), R(a.im)}; }

INLINE double timesPowerOfTwo(double a, int exponent) { return scalbn(a, exponent); }
INLINE Complex<double> timesPowerOfTwo(Complex<double> a, int exponent) {
    return {scalbn(a.re, exponent), scalbn(a.im, exponent)};
}

// Of the larger part of a finite number.
template <class D> INLINE int exponentOf(D a) {
    return isZero(a) ? NO_EXPONENT : ilogb(largerPart(a));
}

template <class D> INLINE D phaseOf(D a) { return isZero(a) ? D(1) : a / D(modulus(a)); }

// Shares out a range among the lanes, and waits for all.
template <class Action> INLINE void forEach(int from, int to, Action action) {
#pragma unroll 1
    for (long long i = from + ownLane(); i < to; i += WARP) {
        action(int(i));
    }
    syncLanes();
}

// Combines term(i) over a range, for all lanes. A short range takes few steps.
template <class V, class Term, class Combine> INLINE V fold(int from, int to, V value, Term term, Combine combine) {
    forEach(from, to, [&](int i) { value = combine(value, term(i)); });
#pragma unroll 1
    for (int distance = 1; distance < min(to - from, WARP); distance *= 2) {
        value = combine(value, shuffle(value, ownLane() ^ distance));
    }
    return shuffle(value, 0);
}

template <class Term> INLINE auto sumOf(int from, int to, Term term) {
    using V = decltype(term(0));
    return fold(from, to, V(0), term, [](V a, V b) { return a + b; });
}

// A NaN beats all numbers.
template <class V, class Term> INLINE V largestOf(int from, int to, V least, Term term) {
    return fold(from, to, least, term, [](V a, V b) { return b > a || b != b ? b : a; });
}

template <class Holds> INLINE bool holdsForAll(int count, Holds holds) {
    return largestOf(0, count, 0, [&](int i) { return int(!holds(i)); }) == 0;
}

// Mirrors Docket.
template <class T> struct Docket {
    View<T> diagonals[5];  // of scalars, in reverse order if transposed, or else of blocks
    View<T> x;
    long long order, halfBandwidth, blockSize;  // the last is 0 unless there are blocks
    long long transposed, periodic;
    long long matrices, sides, columns;  // a matrix has `sides` lines, and a member of x has `columns`
    long long blockStep;

    // A periodic matrix is folded.
    INLINE int callersIndex(int place) const { return periodic ? foldedRow(place, order) : place; }

    // For a place within the band.
    OUTLINE Wide<T> entry(unsigned matrix, int i, int j) const {
        if (blockSize > 0) {
            int size = blockSize, offset = j / size - i / size;
            T none = T(0);
            return widened(abs(offset) > 1 ? none : diagonals[1 + offset][matrix](i % size, offset > 0 ? j - size : j));
        }
        int row = callersIndex(i), column = callersIndex(j), read = transposed ? column : row;
        if (!periodic) {
            return widened(diagonals[halfBandwidth + j - i][matrix](read));
        }
        Wide<T> sum = 0;
        for (int offset = -1; offset <= 1; offset++) {
            if (row + offset == column || abs(row + offset - column) == order) {
                sum = sum + widened(diagonals[1 + offset][matrix](read));
            }
        }
        return sum;
    }

    // Lines are numbered member by member.
    INLINE T& unknown(long long line, int place) const {
        int row = callersIndex(place), block = blockSize > 0 ? row / int(blockSize) : 0;
        return x.first(line / columns)[line % columns * x.leadingDimension + block * blockStep
                                       + (row - block * blockSize) * x.increment];
    }
};

// G(i, j) = A(i, j) 2^(rowExponents[i] + columnExponents[j]), whose rows and columns all have a largest entry of about
// 1. If rows are scaled first, G is the same whatever powers of two A's rows had; likewise for columns.
template <class T> struct ScaledBand {
    using D = Wide<T>;
    const Docket<T>& docket;
    unsigned matrix;
    int order, half;
    short *rowExponents, *columnExponents;

    INLINE int start(int i) const { return max(i - half, 0); }
    INLINE int end(int i) const { return i + min(half + 1, order - i); }

    INLINE D operator()(int i, int j) const {
        return timesPowerOfTwo(docket.entry(matrix, i, j), rowExponents[i] + columnExponents[j]);
    }

    INLINE bool hasFiniteEntries() const {
        return holdsForAll(order, [&](int i) {
            bool finite = true;
#pragma unroll 1
            for (int j = start(i); j < end(i); j++) {
                finite &= isFinite(docket.entry(matrix, i, j));
            }
            return finite;
        });
    }

    // Returns whether the matrix is triangular, with no zero on its diagonal.
    OUTLINE bool isRegularTriangle() const {
        bool found = false;
        for (int upper = 0; upper < 2 && !found; upper++) {
            found = holdsForAll(order, [&](int i) {
                bool fits = true;
                for (int j = upper ? start(i) : i; j < (upper ? i + 1 : end(i)); j++) {
                    fits &= isZero(docket.entry(matrix, i, j)) == (j != i);
                }
                return fits;
            });
        }
        return found;
    }

    // Returns the largest exponent of the second turn, which is how far the first leaves the other units apart.
    OUTLINE int equilibrate(bool rowsFirst) const {
#pragma unroll 1
        for (int turn = 0; turn < 2; turn++) {
            bool rows = rowsFirst == (turn == 0);
            forEach(0, order, [&](int i) {
                int largest = NO_EXPONENT;
#pragma unroll 1
                for (int j = start(i); j < end(i); j++) {
                    int across = turn == 0 ? 0 : (rows ? columnExponents : rowExponents)[j];
                    largest = max(largest, exponentOf(docket.entry(matrix, rows ? i : j, rows ? j : i)) + across);
                }
                (rows ? rowExponents : columnExponents)[i] = largest < NO_EXPONENT / 2 ? 0 : -largest;
            });
        }
        return largestOf(0, order, 0, [&](int i) { return int((rowsFirst ? columnExponents : rowExponents)[i]); });
    }

    // Returns entry i of |G| |v|, or of |G|^T |v|. A null v stands for ones.
    OUTLINE double timesModuli(const D* v, int i, bool transposed) const {
        double sum = 0;
#pragma unroll 1
        for (int j = start(i); j < end(i); j++) {
            sum += modulus((*this)(transposed ? j : i, transposed ? i : j)) * (v ? modulus(v[j]) : 1);
        }
        return sum;
    }

    OUTLINE D residual(const D* b, const D* x, int i) const {
        D sum = b[i];
#pragma unroll 1
        for (int j = start(i); j < end(i); j++) {
            sum = minusProduct(sum, (*this)(i, j), x[j]);
        }
        return sum;
    }
};
