// How the sparse kernels store their numbers, share out their work and wait for one another.
#pragma once
#include "common.cuh"

// Mirrors dev.ladder.internal.backend.sparse.FixedPivotFactors.
constexpr int SOUND = 0;
constexpr int UNSOUND = 1;
// Sound so far, but still to be probed. Screening.java mirrors it.
constexpr int DRIFTED = 2;

// The threads of a block in kernels that use Place, and those that share a row or column. Packs.java mirrors both.
constexpr int THREADS = 256;
constexpr int TEAM = 8;

// A value still to be computed has all bits set, which is a NaN. So a value is its own flag, and needs no fence.
INLINE bool isPending(float a) { return __float_as_int(a) == -1; }
INLINE bool isPending(double a) { return __double2hiint(a) == -1; }
template <class R> INLINE bool isPending(Complex<R> a) { return isPending(a.re) || isPending(a.im); }

INLINE void setPending(float& a) { a = __int_as_float(-1); }
INLINE void setPending(double& a) { a = __longlong_as_double(-1); }
template <class R> INLINE void setPending(Complex<R>& a) {
    setPending(a.re);
    setPending(a.im);
}

// Turns the NaN that means "pending" into another. Every value that a kernel may wait for passes through here.
INLINE float settled(float a) { return isPending(a) ? __int_as_float(0x7fffffff) : a; }
INLINE double settled(double a) { return isPending(a) ? __longlong_as_double(0x7ff8LL << 48) : a; }
template <class R> INLINE Complex<R> settled(Complex<R> a) { return {settled(a.re), settled(a.im)}; }

// Accesses that other multiprocessors see, or whose writes they see.
template <class R> INLINE R loadShared(const R* address) { return *static_cast<const volatile R*>(address); }
template <class R> INLINE Complex<R> loadShared(const Complex<R>* address) {
    return {loadShared(&address->re), loadShared(&address->im)};
}

template <class R> INLINE void storeShared(R* address, R a) { *static_cast<volatile R*>(address) = a; }
template <class R> INLINE void storeShared(Complex<R>* address, Complex<R> a) {
    storeShared(&address->re, a.re);
    storeShared(&address->im, a.im);
}

// A Cholesky pivot: zero unless the square is positive, and not finite if that is not.
template <class T> INLINE T root(T square) {
    return isFinite(square) ? T(sqrt(fmax(realPart(square), RealOf<T>(0)))) : square;
}

// Work is drawn in order, so whatever a piece waits for is done or running, however many blocks are resident. Each
// drawer stops at its first ticket beyond the work, and the last of those leaves the counter at zero.
INLINE unsigned drawTicket(unsigned* counter, unsigned pieces, unsigned drawers) {
    return atomicInc(counter, pieces + drawers - 1);
}

// Arrays of one length for each member of a batch, in groups whose members lie side by side.
template <class T> struct Packs {
    T* base;
    long long length, logWidth, groups;

    INLINE T& operator()(long long group, long long index, int lane) const {
        return base[((group * length + index) << logWidth) + lane];
    }
};

// The index and member that a thread works on, with LANES threads on each. Blocks walk along a band of up to
// four groups, which share the cache lines of an interleaved operand, before they turn to the next band.
template <int LANES> struct Place {
    int group, lane, part, logWidth;
    long long index;

    template <class T> INLINE Place(const Packs<T>& packs) : logWidth(packs.logWidth) {
        int logBand = min(__ffs(int(packs.groups)) - 1, 2);
        unsigned chunks = gridDim.x / unsigned(packs.groups);
        unsigned band = (blockIdx.x >> logBand) / chunks;
        unsigned chunk = (blockIdx.x >> logBand) - band * chunks;
        unsigned slot = threadIdx.x >> logWidth;
        group = (band << logBand) + (blockIdx.x & ((1 << logBand) - 1));
        lane = threadIdx.x & ((1 << logWidth) - 1);
        part = slot % LANES;
        index = (long long) chunk * (THREADS / LANES >> logWidth) + slot / LANES;
    }

    INLINE int member() const { return (group << logWidth) + lane; }

    // Combines the values of `threads` neighbours that work on this member. The whole warp must call it.
    template <class V, class Combine> INLINE V reduce(V value, int threads, Combine combine) const {
        for (int distance = 1 << logWidth; distance < threads << logWidth; distance *= 2) {
            value = combine(value, shuffle(value, (threadIdx.x % WARP) ^ distance));
        }
        return value;
    }

    template <class V> INLINE V sum(V value) const {
        return reduce(value, LANES, [](V a, V b) { return a + b; });
    }

    template <class V> INLINE V largest(V value, int threads = LANES) const {
        return reduce(value, threads, [](V a, V b) { return a > b ? a : b; });
    }
};
