// Factors and solves a tile of a diagonally dominant tridiagonal system, in the registers of a team of threads. Each
// thread eliminates all but the last of its rows by Thomas's algorithm, and parallel cyclic reduction solves for the
// threads' last rows: a hybrid in the manner of Laszlo, Giles and Appleyard, ACM TOMS 42(4), 2016.
#pragma once

#include "banded_division.cuh"
#include "banded_places.cuh"

// Whether rows are dominant, with every pivot above |d| - |dl| > 0, and whether strictly so. A ring has no end to hold
// it, so each of its rows must be dominant by the margin, which keeps |A^-1| |A| below 2 / MARGIN.
struct Dominance {
    static constexpr double MARGIN = 0x1p-12;
    bool plain = true, strict = true;

    template <class T> INLINE void include(T lower, T diagonal, T upper, bool ring) {
        Dominance row = of(lower, diagonal, upper, ring);
        plain &= row.plain & !vanishesBeside(lower, magnitude(diagonal)) & !vanishesBeside(upper, magnitude(diagonal));
        strict &= row.strict;
    }

  private:
    template <class R> static INLINE Dominance of(R lower, R diagonal, R upper, bool ring, R range = RANGE<R>) {
        R size = fabs(diagonal), rest = fabs(lower) + fabs(upper);
        bool hasMargin = (ring ? rest : fabs(lower)) < fma(size, R(1 - MARGIN), -1 / range);
        bool plain = (ring || rest <= size) & hasMargin & (size < range);
        return {plain, ring || rest <= size * STRICT_SHARE<R>};
    }

    template <class R> static INLINE Dominance of(Complex<R> lower, Complex<R> diagonal, Complex<R> upper, bool ring) {
        constexpr R SQUARABLE = IS_SINGLE<R> ? 0x1p40 : 0x1p400;
        // Most rows pass on bounds for the moduli, which spares three square roots.
        Dominance row = of(magnitude(lower), largerPart(diagonal), magnitude(upper), ring, SQUARABLE);
        if (row.plain && row.strict && isFinite(diagonal)) {
            return row;
        }
        return of(sqrt(squaredModulus(lower)), sqrt(squaredModulus(diagonal)), sqrt(squaredModulus(upper)), ring,
                  SQUARABLE);
    }
};

// An unknown as constant + perBefore * (the unknown before the tile) + perAfter * (the one after it).
template <class T> struct Affine {
    T constant, perBefore, perAfter;

    INLINE T at(T before, T after) const {
        return plusProduct(plusProduct(constant, perBefore, before), perAfter, after);
    }
};

// A thread's first and last unknowns. The first holds for rank 0 only.
template <class T> struct Ends {
    Affine<T> first, last;
};

// Where one tile is a whole ring, the unknown before it is its last, and the one after it its first. Their two equations
// are dominant, and are eliminated in turn: Cramer's rule would leave a residual of eps over their determinant.
template <class T> struct Closure {
    T beforeInverse, beforePerAfter, afterInverse, afterPerBefore;

    INLINE void factor(const Ends<T>& ends, Team<T>& team) {
        team.publish({ends.first.perBefore, ends.first.perAfter, ends.last.perBefore, ends.last.perAfter});
        const T *first = team.fromRank(0), *last = team.fromRank(team.size - 1);
        beforeInverse = quickReciprocal(T(1) - last[2]);
        beforePerAfter = last[3] * beforeInverse;
        afterPerBefore = first[0];
        afterInverse = quickReciprocal(minusProduct(T(1) - first[1], afterPerBefore, beforePerAfter));
    }

    INLINE void solve(const Ends<T>& ends, Team<T>& team, T& before, T& after) const {
        team.publish({ends.first.constant, ends.last.constant});
        before = team.fromRank(team.size - 1)[1] * beforeInverse;
        after = plusProduct(team.fromRank(0)[0], afterPerBefore, before) * afterInverse;
        before = plusProduct(before, beforePerAfter, after);
    }
};

// One thread's part of the factors of a tile. Its interior is all rows but the last. The spare rows of a ring, before
// and after its last, are changed to say that their unknown equals the next.
template <class T, bool RING> struct TileFactors {
    static constexpr int LAST = ROWS<T> - 1;
    using Side = T[ROWS<T>];
    T inverse[LAST], lower[LAST], upper[LAST];  // the interior rows, divided by their pivots
    T lastLower, lastDiagonal, lastUpper;        // the last row, scaled to size 1
    RealOf<T> lastScale;
    T lastInverse, perBefore, perAfter;  // the last row after cyclic reduction
    T firstPerPrevious, firstPerLast;    // the first unknown per last unknown of the previous thread, and of this one
    Dominance dominance;                 // not plain either if a pivot was lost to cancellation
    // If this holds in all threads of a whole line, |A^-1| |A| is below 1 / eps even without strict dominance. It
    // bounds the inverse of each interior by a recurrence, and that of the last rows' system by the sum of its diagonal
    // entries, which under dominance by rows are the largest of their columns.
    bool hasSmallInverse;
    int rowsAfterFirst;  // of the line, as in Places

    INLINE bool isSpare(int interiorRow) const { return RING && interiorRow >= rowsAfterFirst; }

    INLINE void factorInterior(RowStage<T> dl, RowStage<T> d, RowStage<T> du) {
        lastScale = inversePowerOfTwo(magnitude(d[LAST]));
        lastLower = dl[LAST] * lastScale;
        lastDiagonal = d[LAST] * lastScale;
        lastUpper = RING && rowsAfterFirst < 0 ? T(-1) : du[LAST] * lastScale;
        dominance = {};
        dominance.include(dl[LAST], d[LAST], du[LAST], RING);
        RealOf<T> rowSum = 0, bound = 0;  // of the inverse of L, and of the interior
#pragma unroll
        for (int i = 0; i < LAST; i++) {
            dominance.include(dl[i], d[i], du[i], RING);
            inverse[i] = quickReciprocal(i == 0 ? d[i] : minusProduct(d[i], dl[i], upper[i - 1]));
            lower[i] = dl[i] * inverse[i];
            upper[i] = isSpare(i) ? T(-1) : du[i] * inverse[i];
            rowSum = fma(magnitude(lower[i]), rowSum + 1, RealOf<T>(1));
            bound += rowSum;
        }
        hasSmallInverse = bound < (IS_SINGLE<T> ? 0x1p8f : 0x1p16f);
    }

    // Completes the factors while solving for one side. With KEEP, the team's records keep what solveAgain needs.
    template <bool KEEP> INLINE Ends<T> factorAndSolve(const Side& side, Team<T>& team) {
        T perPrevious = -lower[0];  // of unknown i, before back substitution
        firstPerPrevious = perPrevious;
        firstPerLast = -upper[0];
        // The same for the unknown before the last.
        T innerPerPrevious = isSpare(0) ? T(1) : perPrevious;
        T innerPerLast = isSpare(0) ? T(0) : firstPerLast;
#pragma unroll
        for (int i = 1; i < LAST; i++) {
            perPrevious = -lower[i] * perPrevious;
            firstPerPrevious = plusProduct(firstPerPrevious, firstPerLast, perPrevious);
            firstPerLast = -upper[i] * firstPerLast;
            innerPerPrevious = isSpare(i) ? innerPerPrevious : perPrevious;
            innerPerLast = isSpare(i) ? innerPerLast : -upper[i];
        }
        T first;
        T f = condense(side, first);
        team.publish({first, firstPerPrevious, firstPerLast});
        // The last rows are a x_- + b x + c x_+ = f. Each level doubles the distance to both neighbours, until they
        // lie just outside the tile.
        T a = lastLower * innerPerPrevious;
        T b = plusProduct(plusProduct(lastDiagonal, lastLower, innerPerLast), lastUpper, team.read(1, 1, T(0)));
        T c = lastUpper * team.read(1, 2, T(1));
        f = minusProduct(f, lastUpper, team.read(1, 0, T(0)));
        T* multipliers = team.afterMessages();
#pragma unroll 1
        for (int distance = 1; distance < team.size; distance *= 2, multipliers += 2) {
            T scale = quickReciprocal(b);
            if constexpr (KEEP) {
                team.publish({a * scale, c * scale, f * scale, scale});
            } else {
                team.publish({a * scale, c * scale, f * scale});
            }
            const T* above = team.from(-distance);
            const T* below = team.from(distance);
            T ofAbove = team.has(-distance) ? a : T(0);
            T ofBelow = team.has(distance) ? c : T(0);
            a = team.has(-distance) ? -a * above[0] : a;
            b = minusProduct(minusProduct(b, ofAbove, above[1]), ofBelow, below[0]);
            c = team.has(distance) ? -c * below[1] : c;
            f = minusProduct(minusProduct(f, ofAbove, above[2]), ofBelow, below[2]);
            if constexpr (KEEP) {
                multipliers[0] = ofAbove * above[3];
                multipliers[1] = ofBelow * below[3];
            }
        }
        dominance.plain &= magnitude(b) > 16 * EPSILON<T> * magnitude(lastDiagonal);
        hasSmallInverse &= magnitude(b) > team.size * (IS_SINGLE<T> ? 0x1.fp-14f : 0x1p-30f) * magnitude(lastDiagonal);
        lastInverse = quickReciprocal(b);
        perBefore = -a * lastInverse;
        perAfter = -c * lastInverse;
        return ends(first, f);
    }

    INLINE Ends<T> solveAgain(const Side& side, Team<T>& team) const {
        T first;
        T f = condense(side, first);
        team.publish({first});
        f = minusProduct(f, lastUpper, team.read(1, 0, T(0)));
        const T* multipliers = team.afterMessages();
#pragma unroll 1
        for (int distance = 1; distance < team.size; distance *= 2, multipliers += 2) {
            team.publish({f});
            f = minusProduct(minusProduct(f, multipliers[0], *team.from(-distance)), multipliers[1],
                             *team.from(distance));
        }
        return ends(first, f);
    }

    // Overwrites a side with the solution, given the previous thread's last unknown and this one's.
    INLINE void sweep(Side& x, T previous, T last) const {
#pragma unroll
        for (int i = 0; i < LAST; i++) {
            x[i] = minusProduct(inverse[i] * x[i], lower[i], i == 0 ? previous : x[i - 1]);
        }
        x[LAST] = last;
#pragma unroll
        for (int i = LAST - 1; i >= 0; i--) {
            x[i] = minusProduct(x[i], upper[i], x[i + 1]);
        }
    }

  private:
    // Solves the interior between two zeros. Gives its first unknown, and returns what is left of the last row's side.
    INLINE T condense(const Side& side, T& first) const {
        Side x;
#pragma unroll
        for (int i = 0; i <= LAST; i++) {
            x[i] = side[i];
        }
        sweep(x, T(0), T(0));
        first = x[0];
        T inner = T(0);
#pragma unroll
        for (int i = 0; i < LAST; i++) {
            inner = isSpare(i) ? inner : x[i];
        }
        return minusProduct(side[LAST] * lastScale, lastLower, inner);
    }

    INLINE Ends<T> ends(T first, T reducedSide) const {
        T last = reducedSide * lastInverse;
        return {{plusProduct(first, firstPerLast, last), plusProduct(firstPerPrevious, firstPerLast, perBefore),
                 firstPerLast * perAfter},
                {last, perBefore, perAfter}};
    }
};
