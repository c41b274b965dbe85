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

template <class T> INLINE void transform(Transform<T> h, Tile tile, long long length, Member<T> x, Member<T> y) {
    if (x.increment == 0 || y.increment == 0) {
        for (long long i = 0; i < length; i++) {
            h.apply(x(i), y(i));
        }
        return;
    }
    // All loads come before the first store, so that they are in flight together.
    constexpr int PAIRS = 16 / sizeof(T);
    long long first = tile.first * PAIRS + threadIdx.x;
    T xs[PAIRS], ys[PAIRS];
#pragma unroll
    for (int k = 0; k < PAIRS; k++) {
        long long i = first + k * blockDim.x;
        if (i < length) {
            xs[k] = x(i);
            ys[k] = y(i);
        }
    }
#pragma unroll
    for (int k = 0; k < PAIRS; k++) {
        long long i = first + k * blockDim.x;
        if (i < length) {
            h.apply(xs[k], ys[k]);
            x(i) = xs[k];
            y(i) = ys[k];
        }
    }
}

template <class T, class S> __global__ void rot(Tiling tiling, View<T> x, View<T> y, View<RealOf<T>> c, View<S> s) {
    Tile tile(tiling);
    if (tile.member >= tiling.count) {
        return;
    }
    RealOf<T> cosine = c[tile.member](0);
    T sine = s[tile.member](0);
    transform<T>({cosine, cosine, sine, -conjugate(sine)}, tile, tiling.length, x[tile.member], y[tile.member]);
}

template <class T> __global__ void rotm(Tiling tiling, View<T> x, View<T> y, View<T> params) {
    Tile tile(tiling);
    if (tile.member >= tiling.count) {
        return;
    }
    Member<T> param = params[tile.member];
    T flag = param(0);
    if (flag == -2) {
        return;
    }
    Transform<T> h;
    h.h11 = flag == 0 ? 1 : param(1);
    h.h21 = flag <= 0 ? param(2) : -1;
    h.h12 = flag <= 0 ? param(3) : 1;
    h.h22 = flag == 0 ? 1 : param(4);
    transform(h, tile, tiling.length, x[tile.member], y[tile.member]);
}
