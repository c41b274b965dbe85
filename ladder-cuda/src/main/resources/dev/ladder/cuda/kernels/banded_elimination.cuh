// One thread's steps of Gaussian elimination and back substitution, with the CPU's pivots.
#pragma once

#include "banded_division.cuh"

// A row in the next 2K + 1 unknowns, with its right-hand side last.
template <class T, int K> struct BandRow {
    static constexpr int SIDE = 2 * K + 1;
    T entries[SIDE + 1];

    INLINE T& operator[](int k) { return entries[k]; }

    static INLINE BandRow identity(int column) {
        BandRow row = {};
        row[column] = T(1);
        return row;
    }

    INLINE RealOf<T> largestAfterFirst(int lastColumn) const {
        RealOf<T> largest = magnitude(entries[1]);
#pragma unroll
        for (int k = 2; k <= lastColumn; k++) {
            largest = magnitude(entries[k]) > largest ? magnitude(entries[k]) : largest;
        }
        return largest;
    }
};

// The K rows that wait to become pivot rows. They start as K rows of the identity above the matrix, so that taking in
// row i always gives out row i - K of U; K more such rows below the matrix push out the last ones.
template <class T, int K> struct Elimination {
    using Row = BandRow<T, K>;
    static constexpr int CHECKPOINT = K * (2 * K + 1);
    Row rows[K + 1];
    unsigned firstZero = ~0u;  // the row that was taken in when a pivot was 0
    bool finite = true;

    INLINE void restart() {
#pragma unroll
        for (int r = 0; r < K; r++) {
            rows[r] = Row::identity(r);
        }
    }

    template <class Action> INLINE void forEachCarried(Action action) {
#pragma unroll
        for (int j = 0; j < CHECKPOINT; j++) {
            int k = j % (2 * K + 1);
            action(rows[j / (2 * K + 1)][k < 2 * K ? k : Row::SIDE], j);
        }
    }

    // Returns the row of U, divided by its pivot.
    INLINE Row takeIn(Row incoming, unsigned index, bool pivoted) {
        rows[K] = incoming;
        Row pivot = takeOut(choosePivot(pivoted));
        Row unit = Row::identity(0);
        T multipliers[K];
        // The multipliers are rounded as on the CPU, so that the same pivots vanish.
        Divisor<T> quick(pivot[0]);
        divide(pivot, unit, multipliers, [&](T a) { return quick.into(a); }, [&](T a) { return quick.nearlyInto(a); });
        if (__builtin_expect(!isInRange(pivot[0]), 0)) {
            firstZero = isZero(pivot[0]) ? min(firstZero, index) : firstZero;
            finite &= isFinite(pivot[0]);
            auto guarded = [&](T a) { return guardedQuotient(a, pivot[0]); };
            divide(pivot, unit, multipliers, guarded, guarded);
        }
#pragma unroll
        for (int r = 0; r < K; r++) {
#pragma unroll
            for (int k = 1; k <= Row::SIDE; k++) {
                rows[r][k < Row::SIDE ? k - 1 : k] = minusProduct(rows[r + 1][k], multipliers[r], pivot[k]);
            }
            rows[r][2 * K] = T(0);
        }
        return unit;
    }

  private:
    // Whether a is a larger share of its row than b of its own, which keeps scaled-up rows in place. Where both cross
    // products overflow or vanish, it answers yes, which is plain partial pivoting. It has no branch.
    static INLINE bool isLargerShare(RealOf<T> a, RealOf<T> aRest, RealOf<T> b, RealOf<T> bRest) {
        RealOf<T> left = a * bRest, right = b * aRest;
        return (b == 0) | ((b < bRest) & ((left > right) | (right == 0) | !isFinite(left)));
    }

    INLINE int choosePivot(bool pivoted) {
        int best = 0;
        RealOf<T> size = magnitude(rows[0][0]), rest = rows[0].largestAfterFirst(2 * K - 1);
#pragma unroll
        for (int r = 1; r <= K; r++) {
            RealOf<T> candidate = magnitude(rows[r][0]);
            RealOf<T> candidateRest = rows[r].largestAfterFirst(r < K ? 2 * K - 1 : 2 * K);
            if (pivoted & (candidate > size) & isLargerShare(candidate, candidateRest, size, rest)) {
                size = candidate;
                rest = candidateRest;
                best = r;
            }
        }
        return best;
    }

    // Returns a row, and puts the first in its place.
    INLINE Row takeOut(int chosen) {
        Row taken = rows[0];
#pragma unroll
        for (int r = 1; r <= K; r++) {
#pragma unroll
            for (int k = 0; k <= Row::SIDE; k++) {
                taken[k] = chosen == r ? rows[r][k] : taken[k];
                rows[r][k] = chosen == r ? rows[0][k] : rows[r][k];
            }
        }
        return taken;
    }

    template <class ForL, class ForU>
    INLINE void divide(Row pivot, Row& unit, T (&multipliers)[K], ForL forL, ForU forU) {
#pragma unroll
        for (int r = 0; r < K; r++) {
            multipliers[r] = forL(rows[r + 1][0]);
        }
#pragma unroll
        for (int k = 1; k <= Row::SIDE; k++) {
            unit[k] = forU(pivot[k]);
        }
    }
};

// The 2K unknowns after the next one to be found.
template <class T, int K> struct Window {
    T x[2 * K] = {};

    INLINE void advance(BandRow<T, K> unit) {
        T sum = unit[unit.SIDE];
#pragma unroll
        for (int k = 2 * K; k > 0; k--) {
            sum = minusProduct(sum, unit[k], x[k - 1]);
        }
#pragma unroll
        for (int k = 2 * K - 1; k > 0; k--) {
            x[k] = x[k - 1];
        }
        x[0] = sum;
    }
};
