// A scaled band G of half-bandwidth h, reduced by a warp to an upper triangle U of bandwidth 2 h. The operation that
// clears entry (i, k) is kept in that entry's place. The twin of Triangularization, BandLu and BandQr on the host.
#pragma once

#include "referee_band.cuh"

// In the order in which they are tried.
enum Method { PIVOTS_BY_ROW_SCALE, NO_EXCHANGES, PIVOTS_BY_COLUMN_SCALE, ROTATIONS };

// [c s; -conj(s) c] with c > 0, from t = s / c, which is all that need be kept. Both keep their digits when they are
// small. Absolute errors would add up along a row that is carried far, and make a singular matrix look regular.
template <class D> struct Rotation {
    double c;
    D s;

    INLINE explicit Rotation(D t) : c(1 / sqrt(1 + squaredModulus(t))), s(t * c) {}

    // Returns the t that clears g, which is not zero, below f.
    static INLINE D clearing(D f, D g) {
        return phaseOf(f) * conjugate(phaseOf(g)) * fmin(modulus(g) / modulus(f), 0x1p500);
    }

    INLINE void apply(D& x, D& y) const {
        D old = x;
        x = plusProduct(x * c, s, y);
        y = minusProduct(y * c, conjugate(s), old);
    }
};

template <class T> struct BandFactors {
    using D = Wide<T>;
    ScaledBand<T> band;
    D* entries;      // by columns, 3 h + 1 in each
    int* exchanges;  // the row that was exchanged with row k, in step k
    Method method;
    double floor;     // a pivot that is no larger is mended
    int firstMended;  // or -1
    int spread;       // as equilibrate gives it

    INLINE D& at(int i, int j) const { return entries[j * (3LL * band.half + 1) + (i - j + 2 * band.half)]; }
    // The first row of column j of U, and the column after the last of its row i.
    INLINE int top(int j) const { return max(j - 2 * band.half, 0); }
    INLINE int right(int i) const { return i + min(2 * band.half + 1, band.order - i); }

    OUTLINE void reduce(Method chosen, double pivotFloor) {
        method = chosen;
        floor = pivotFloor;
        firstMended = -1;
        spread = band.equilibrate(method == PIVOTS_BY_ROW_SCALE || method == ROTATIONS);
        forEach(0, band.order, [&](int j) {
#pragma unroll 1
            for (int i = top(j); i < band.end(j); i++) {
                at(i, j) = i < band.start(j) ? D(0) : band(i, j);
            }
        });
        for (int k = 0; k < band.order; k++) {
            if (method == ROTATIONS) {
                rotate(k);
            } else {
                eliminate(k);
            }
        }
    }

    // Overwrites x with G^-1 x, or with G^-H x.
    OUTLINE void solve(D* x, bool adjoint) const {
        auto adjoined = [](D a) { return -conjugate(a); };
        int last = band.order - 1;
        if (adjoint) {
            for (int k = 0; k <= last; k++) {
                set(x[k], gathered(x, k, top(k), k, adjoined) / conjugate(at(k, k)));
            }
            for (int k = last; k >= 0; k--) {
                if (method == ROTATIONS) {
                    applyRotations(x, k, -1);
                } else {
                    set(x[k], gathered(x, k, k + 1, band.end(k), adjoined));
                    exchange(x, k);
                }
            }
        } else {
            for (int k = 0; k <= last; k++) {
                if (method == ROTATIONS) {
                    applyRotations(x, k, 1);
                } else {
                    exchange(x, k);
                    scatter(x, k, k + 1, band.end(k), [](D a) { return -a; });
                }
            }
            substituteBack(x);
        }
    }

    OUTLINE void substituteBack(D* x) const {
        for (int k = band.order - 1; k >= 0; k--) {
            set(x[k], x[k] / at(k, k));
            scatter(x, k, top(k), k, [](D a) { return -a; });
        }
    }

    // Sets `product` to E |v|, or to E^T |v| by way of `spare`. Entry by entry, E eps is about the reduction's error.
    OUTLINE void timesErrors(const D* v, bool transposed, D* product, D* spare) const {
        auto size = [](D a) { return D(modulus(a)); };
        int order = band.order;
        if (method == ROTATIONS) {
            // An entry takes part in up to 4 h rotations, and a row has 2 h + 1 entries of up to 2.
            double bound = 8 * (2 * band.half + 1) * largestOf(0, order, 0.0, [&](int i) { return modulus(v[i]); });
            forEach(0, order, [&](int i) { product[i] = bound; });
        } else if (transposed) {
            forEach(0, order, [&](int i) { spare[i] = size(v[i]); });
            for (int k = 0; k < order; k++) {
                exchange(spare, k);
                set(spare[k], gathered(spare, k, k + 1, band.end(k), size));
            }
            forEach(0, order, [&](int j) {
                double sum = 0;
#pragma unroll 1
                for (int i = top(j); i <= j; i++) {
                    sum += modulus(at(i, j)) * realPart(spare[i]);
                }
                product[j] = sum;
            });
        } else {
            forEach(0, order, [&](int i) {
                double sum = 0;
#pragma unroll 1
                for (int j = i; j < right(i); j++) {
                    sum += modulus(at(i, j)) * modulus(v[j]);
                }
                product[i] = sum;
            });
            for (int k = order - 1; k >= 0; k--) {
                scatter(product, k, k + 1, band.end(k), size);
                exchange(product, k);
            }
        }
    }

    // Returns the last column before `end` where Gaussian elimination has cancelled most digits of an entry, or -1.
    INLINE int lastCancelledColumn(int end) const {
        return largestOf(0, method == ROTATIONS ? 0 : end, -1,
                         [&](int k) { return squaredModulus(cancellation(k)) * EPSILON<T> > 1 ? k : -1; });
    }

  private:
    // Returns the size of what was subtracted from a pivot, or an entry below it, over the size of what was left.
    OUTLINE double cancellation(int k) const {
        double most = 0;
#pragma unroll 1
        for (int i = k; i < band.end(k); i++) {
            double left = modulus(at(k, k)) * (i == k ? 1 : modulus(at(i, k))), subtracted = 0;
            int row = i == k ? exchanges[k] : i == exchanges[k] ? k : i;
#pragma unroll 1
            for (int step = k - 1; step >= top(k) && row < band.end(step); step--) {
                subtracted += modulus(at(row, step)) * modulus(at(step, k));
                row = row == exchanges[step] ? step : row;
            }
            most = fmax(most, left == 0 ? 0 : subtracted / left);
        }
        return most;
    }

    // Stores what all lanes have computed, once all have read what they need.
    template <class V> static INLINE void set(V& target, V value) {
        syncLanes();
        forEach(0, 1, [&](int) { target = value; });
    }

    static INLINE void swap(D& a, D& b) {
        D held = a;
        a = b;
        b = held;
    }

    INLINE void exchange(D* x, int k) const {
        forEach(0, 1, [&](int) { swap(x[k], x[exchanges[k]]); });
    }

    // Adds to some rows of x the product of x[k] and a function of column k.
    template <class Of> INLINE void scatter(D* x, int k, int from, int to, Of of) const {
        forEach(from, to, [&](int i) { x[i] = plusProduct(x[i], of(at(i, k)), x[k]); });
    }

    // The transpose of that: returns what x[k] becomes.
    template <class Of> INLINE D gathered(const D* x, int k, int from, int to, Of of) const {
        return x[k] + sumOf(from, to, [&](int i) { return of(at(i, k)) * x[i]; });
    }

    INLINE void applyRotations(D* x, int k, int sign) const {
        forEach(0, 1, [&](int) {
#pragma unroll 1
            for (int turn = 1; turn < band.end(k) - k; turn++) {
                int i = sign > 0 ? k + turn : band.end(k) - turn;
                Rotation<D>(at(i, k) * double(sign)).apply(x[k], x[i]);
            }
        });
    }

    // Notes a pivot that is no larger than the floor, and puts a rounding error in its place.
    INLINE void mendPivot(int k) {
        if (magnitude(at(k, k)) <= floor) {
            set(at(k, k), D(EPSILON<T>));
            firstMended = firstMended < 0 ? k : firstMended;
        }
    }

    INLINE void eliminate(int k) {
        int end = band.end(k), chosen = k;
        if (method != NO_EXCHANGES || isZero(at(k, k))) {
            double largest = largestOf(k, end, 0.0, [&](int i) { return modulus(at(i, k)); });
            chosen = -largestOf(k, end, 1 - end, [&](int i) { return modulus(at(i, k)) < largest ? -end : -i; });
        }
        set(exchanges[k], chosen);
        forEach(k, chosen == k ? k : right(k), [&](int j) { swap(at(k, j), at(chosen, j)); });
        mendPivot(k);
        forEach(k + 1, end, [&](int i) {
            D multiplier = at(i, k) = at(i, k) / at(k, k);
#pragma unroll 1
            for (int j = k + 1; j < right(k) && !isZero(multiplier); j++) {
                if (!isZero(at(k, j))) {
                    at(i, j) = minusProduct(at(i, j), multiplier, at(k, j));
                }
            }
        });
    }

    INLINE void rotate(int k) {
#pragma unroll 1
        for (int i = k + 1; i < band.end(k); i++) {
            if (!isZero(at(i, k))) {
                D t = Rotation<D>::clearing(at(k, k), at(i, k));
                Rotation<D> rotation(t);
                syncLanes();
                forEach(k, right(k), [&](int j) { rotation.apply(at(k, j), at(i, j)); });
                set(at(i, k), t);
            }
        }
        mendPivot(k);
    }
};
