// Applies plane rotations: x' = h11 x + h12 y, y' = h21 x + h22 y.
#include "common.cuh"

// A row of blockDim.x threads takes one tile of one member.
struct Tiling {
    long long length, count, tilesPerMember;
};

struct Tile {
    long long member, first;

    INLINE explicit Tile(Tiling tiling) {
        long long tile = (long long) blockIdx.x * blockDim.y + threadIdx.y;
        member = tile / tiling.tilesPerMember;
        first = (tile - member * tiling.tilesPerMember) * blockDim.x;
    }
};

template <class T> struct Transform {
    RealOf<T> h11, h22;
    T h12, h21;

    INLINE void apply(T& x, T& y) const {
        T oldX = x;
        x = plusProduct(x * h11, h12, y);
        y = plusProduct(y * h22, h21, oldX);
    }
};

// A thread's share of a member. It is loaded before H, so that the two waits for memory overlap.
template <class T> struct Pairs {
    static constexpr int COUNT = 16 / sizeof(T);
    Member<T> x, y;
    long long first, length;
    T xs[COUNT], ys[COUNT];

    INLINE Pairs(Tile tile, long long length, Member<T> x, Member<T> y)
        : x(x), y(y), first(tile.first * COUNT + threadIdx.x), length(length) {
#pragma unroll
        for (int k = 0; k < COUNT; k++) {
            long long i = first + k * blockDim.x;
            if (i < length) {
                xs[k] = x(i);
                ys[k] = y(i);
            }
        }
    }

    INLINE void transform(Transform<T> h) {
        if (x.increment == 0 || y.increment == 0) {
#pragma unroll 1
            for (long long i = 0; i < length; i++) {
                h.apply(x(i), y(i));
            }
            return;
        }
#pragma unroll
        for (int k = 0; k < COUNT; k++) {
            long long i = first + k * blockDim.x;
            if (i < length) {
                h.apply(xs[k], ys[k]);
                x(i) = xs[k];
                y(i) = ys[k];
            }
        }
    }
};

template <class T, class S> __global__ void rot(Tiling tiling, View<T> x, View<T> y, View<RealOf<T>> c, View<S> s) {
    Tile tile(tiling);
    if (tile.member >= tiling.count) {
        return;
    }
    Pairs<T> pairs(tile, tiling.length, x[tile.member], y[tile.member]);
    RealOf<T> cosine = c[tile.member](0);
    T sine = s[tile.member](0);
    pairs.transform({cosine, cosine, sine, -conjugate(sine)});
}

template <class T> __global__ void rotm(Tiling tiling, View<T> x, View<T> y, View<T> params) {
    Tile tile(tiling);
    if (tile.member >= tiling.count) {
        return;
    }
    Pairs<T> pairs(tile, tiling.length, x[tile.member], y[tile.member]);
    Member<T> param = params[tile.member];
    T flag = param(0), h11 = param(1), h21 = param(2), h12 = param(3), h22 = param(4);
    // The identity is skipped without a branch, behind which the loads of H would wait for the flag.
    pairs.length = flag == -2 ? 0 : pairs.length;
    pairs.transform({flag == 0 ? 1 : h11, flag == 0 ? 1 : h22, flag <= 0 ? h12 : 1, flag <= 0 ? h21 : -1});
}
