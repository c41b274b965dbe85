// Substitution by one warp for blocks of any size, in tiles of 32 x 32. Row i of x always falls to lane i mod 32.
#pragma once
#include "block_rows.cuh"

template <class T> struct Substitution {
    using Warp = Team<WARP>;
    using Tile = Row<T, WARP>;

    Matrix<T> factors;
    Side<T> x;

    INLINE T get(int k, int top) const { return top + Warp::row() < factors.size ? x(k, top + Warp::row()) : T(0); }

    INLINE void put(int k, int top, T value) const {
        if (top + Warp::row() < factors.size) {
            x(k, top + Warp::row()) = value;
        }
    }

    // Beyond the block, a tile goes on as the identity.
    INLINE Tile tile(Member<T> blocks, int k, int top, int left) const {
        int i = top + Warp::row();
        Tile tile;
        UNROLLED for (int j = 0; j < WARP; j++) {
            bool inside = i < factors.size && left + j < factors.size;
            tile.at[j] = inside ? blocks(i, (long long) k * factors.size + left + j) : T(i == left + j ? 1 : 0);
        }
        return tile;
    }

    // Returns y less the product of columns `from` to `to` of block k with those rows of x's block row `source`.
    __device__ __noinline__ T minusTiles(T y, Member<T> blocks, int k, int top, int source, int from, int to) const {
        for (int left = from; left < to; left += WARP) {
            y = minusProduct(Warp::inStep(), y, tile(blocks, k, top, left), get(source, left));
        }
        return y;
    }

    // X(target) = X(target) - block k times X(source)
    INLINE void subtractProduct(int target, Member<T> blocks, int k, int source) const {
        for (int top = 0; top < factors.size; top += WARP) {
            put(target, top, minusTiles(get(target, top), blocks, k, top, source, 0, factors.size));
        }
    }

    INLINE void lower(int k) const {
        for (int top = 0; top < factors.size; top += WARP) {
            T y = minusTiles(get(k, top), factors.diagonal, k, top, k, 0, top);
            put(k, top, solveLower(Warp::inStep(), tile(factors.diagonal, k, top, top), y));
        }
    }

    INLINE void upper(int k) const {
        for (int top = (factors.size - 1) / WARP * WARP; top >= 0; top -= WARP) {
            T y = minusTiles(get(k, top), factors.diagonal, k, top, k, top + WARP, factors.size);
            put(k, top, solveUpper(Warp::inStep(), tile(factors.diagonal, k, top, top), y));
        }
    }

    INLINE void exchange(int k, const int* chosen) const {
        int size = factors.size;
        syncLanes();
        for (int top = 0; top < size; top += WARP) {
            int p = top + Warp::row();
            int other = p < size ? chosen[p] : p;
            for (Lanes moved = lanesWhere(other != p); moved != 0; moved &= moved - 1) {
                if (Warp::row() == firstLane(moved)) {
                    T kept = x(k, p);
                    x(k, p) = x(k + other / size, other % size);
                    x(k + other / size, other % size) = kept;
                }
                syncLanes();
            }
        }
    }

    INLINE bool reachesBelow(const int* chosen) const {
        bool reaches = false;
        for (int p = Warp::row(); p < factors.size; p += WARP) {
            reaches |= chosen[p] >= factors.size;
        }
        return inAnyLane(reaches);
    }

    INLINE void solveThomas() const {
        for (int k = 0; k < factors.blocks; k++) {
            if (k > 0) {
                subtractProduct(k, factors.lower, k - 1, k - 1);
            }
            lower(k);
            upper(k);
        }
        for (int k = factors.blocks - 2; k >= 0; k--) {
            subtractProduct(k, factors.upper, k, k + 1);
        }
    }

    INLINE void solvePivoted(Member<T> fill, const int* exchanges) const {
        int last = factors.blocks - 1;
        for (int k = 0; k <= last; k++) {
            exchange(k, exchanges + k * factors.size);
            lower(k);
            if (k < last) {
                subtractProduct(k + 1, factors.lower, k, k);
            }
        }
        for (int k = last; k >= 0; k--) {
            int reach = k < last - 1 && reachesBelow(exchanges + k * factors.size) ? 2 : min(last - k, 1);
            for (; reach > 0; reach--) {
                subtractProduct(k, reach == 2 ? fill : factors.upper, k, k + reach);
            }
            upper(k);
        }
    }

    // Back substitution skips no zeros, so whatever is not finite shows in the first block row.
    INLINE void check(int* code) const {
        for (int top = 0; top < factors.size; top += WARP) {
            requireFinite(get(0, top), code);
        }
    }
};
