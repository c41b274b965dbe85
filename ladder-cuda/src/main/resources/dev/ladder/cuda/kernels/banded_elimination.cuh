// One thread's steps of Gaussian elimination and back substitution.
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

    // Returns the power of two that brings the row to size 1.
    INLINE RealOf<T> scale() const { return inversePowerOfTwo(fmax(magnitude(entries[0]), largestAfterFirst(2 * K))); }

    INLINE BandRow times(RealOf<T> factor) const {
        BandRow row;
#pragma unroll
        for (int k = 0; k <= SIDE; k++) {
            row[k] = entries[k] * factor;
        }
        return row;
    }

    // The scale must bring the diagonal entry to size 1.
    INLINE bool isStrictlyDominant(RealOf<T> scale) const {
        RealOf<T> size = magnitude(entries[K]);
        bool inRange = (size >= SMALLEST_NORMAL<T>) & (scale > 0);
        RealOf<T> atMost = 0;
#pragma unroll
        for (int k = 0; k <= 2 * K; k++) {
            if (k != K) {
                atMost += magnitude(entries[k] * scale);
                inRange &= !vanishesBeside(entries[k], size);
            }
        }
        bool dominant = atMost <= largerPart(entries[K] * scale) * STRICT_SHARE<T>;
        // Most complex rows pass on those bounds for the moduli, which spares the square roots.
        if (Traits<T>::isComplex && !dominant) {
            RealOf<T> excess = 0;
#pragma unroll
            for (int k = 0; k <= 2 * K; k++) {
                excess += sqrt(squaredModulus(entries[k] * scale)) * (k == K ? STRICT_SHARE<T> : -1);
            }
            dominant = excess >= 0;
        }
        return dominant & inRange;
    }
};

// The K rows that wait to become pivot rows. They start as K rows of the identity above the matrix, so that taking in
// row i always gives out row i - K of U; K more such rows below the matrix push out the last ones. With exchanges,
// rows must have size 1, and a probe is solved for as well.
template <class T, int K, bool PIVOTED> struct Elimination {
    using Row = BandRow<T, K>;
    static constexpr int CHECKPOINT = K * (2 * K + 2);
    Row rows[K + 1];
    T probes[K + 1];
    T unitProbe;               // of the last row of U
    unsigned firstZero = ~0u;  // the row that was taken in when a pivot was 0
    bool finite = true;

    INLINE void restart() {
#pragma unroll
        for (int r = 0; r < K; r++) {
            rows[r] = Row::identity(r);
            probes[r] = T(0);
        }
    }

    template <class Action> INLINE void forEachCarried(Action action) {
#pragma unroll
        for (int j = 0; j < K * (2 * K + 1); j++) {
            int k = j % (2 * K + 1);
            action(rows[j / (2 * K + 1)][k < 2 * K ? k : Row::SIDE], j);
        }
#pragma unroll
        for (int r = 0; r < (PIVOTED ? K : 0); r++) {
            action(probes[r], CHECKPOINT - 1 - r);
        }
    }

    // Returns the row of U, divided by its pivot.
    INLINE Row takeIn(Row incoming, unsigned index) {
        rows[K] = incoming;
        probes[K] = T(0);
        T probe;
        Row pivot = takeOut(PIVOTED ? choosePivot() : 0, probe);
        probe = pushed(probe, probeEntry(index));
        Row unit = Row::identity(0);
        T multipliers[K];
        // Without exchanges the form is Crout's, rounded as on the CPU, so that the same pivots vanish.
        Divisor<T> quick(pivot[0]);
        T inverse = quick.into(T(1));
        divide(pivot, unit, multipliers, [&](T a) { return quick.into(a); },
               [&](T a) { return PIVOTED ? quick.nearlyInto(a) : a * inverse; });
        unitProbe = quick.nearlyInto(probe);
        if (__builtin_expect(!isInRange(pivot[0]), 0)) {
            firstZero = isZero(pivot[0]) ? min(firstZero, index) : firstZero;
            finite &= isFinite(pivot[0]);
            auto guarded = [&](T a) { return guardedQuotient(a, pivot[0]); };
            divide(pivot, unit, multipliers, guarded, guarded);
            unitProbe = T(RANGE<T>);
        }
#pragma unroll
        for (int r = 0; r < K; r++) {
#pragma unroll
            for (int k = 1; k <= Row::SIDE; k++) {
                rows[r][k < Row::SIDE ? k - 1 : k] =
                    minusProduct(rows[r + 1][k], multipliers[r], PIVOTED ? pivot[k] : unit[k]);
            }
            rows[r][2 * K] = T(0);
            probes[r] = minusProduct(probes[r + 1], multipliers[r], probe);
        }
        return unit;
    }

  private:
    // A row takes over if its entry is larger, both outright and beside the rest of its row. So the multiplier or the
    // growth is at most 1, and a dominant row stays in place.
    INLINE int choosePivot() {
        int best = 0;
        RealOf<T> size = magnitude(rows[0][0]), rest = rows[0].largestAfterFirst(2 * K - 1);
#pragma unroll
        for (int r = 1; r <= K; r++) {
            RealOf<T> candidate = magnitude(rows[r][0]);
            RealOf<T> candidateRest = rows[r].largestAfterFirst(r < K ? 2 * K - 1 : 2 * K);
            if ((candidate > size) & ((size == 0) | ((size < rest) & (candidate * rest >= size * candidateRest)))) {
                size = candidate;
                rest = candidateRest;
                best = r;
            }
        }
        return best;
    }

    // Returns a row with its probe, and puts the first in its place.
    INLINE Row takeOut(int chosen, T& probe) {
        Row taken = rows[0];
        probe = probes[0];
#pragma unroll
        for (int r = 1; r <= K; r++) {
            probe = chosen == r ? probes[r] : probe;
            probes[r] = chosen == r ? probes[0] : probes[r];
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
            multipliers[r] = PIVOTED ? forL(rows[r + 1][0]) : rows[r + 1][0];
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

    INLINE void advance(BandRow<T, K> unit, T sum) {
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
