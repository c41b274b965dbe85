// The vocabulary of every kernel: scalars, views of operands and status codes. NVRTC has no standard headers.
#pragma once

#include "warp.cuh"

// Mirrors dev.ladder.internal.backend.Codes. A positive code k means breakdown at pivot k - 1.
constexpr int OK = 0;
constexpr int REPIVOTED = -1;
constexpr int NOT_FINITE = -2;
constexpr int INACCURATE = -3;

template <class R> struct alignas(2 * sizeof(R)) Complex {
    R re, im;
    Complex() = default;
    INLINE Complex(R re, R im = 0) : re(re), im(im) {}
};

template <class T> struct Traits {
    using Real = T;
    static constexpr bool isComplex = false;
};
template <class R> struct Traits<Complex<R>> {
    using Real = R;
    static constexpr bool isComplex = true;
};
template <class T> using RealOf = typename Traits<T>::Real;

template <class R> INLINE R realPart(R a) { return a; }
template <class R> INLINE R imaginaryPart(R) { return 0; }
template <class R> INLINE R conjugate(R a) { return a; }
// |re| + |im|, the size by which LAPACK chooses pivots.
template <class R> INLINE R magnitude(R a) { return fabs(a); }
template <class R> INLINE bool isFinite(R a) { return isfinite(a); }
template <class R> INLINE R reciprocal(R a) { return R(1) / a; }
template <class R> INLINE R plusProduct(R c, R a, R b) { return fma(a, b, c); }
template <class R> INLINE R minusProduct(R c, R a, R b) { return fma(-a, b, c); }

template <class R> INLINE R realPart(Complex<R> a) { return a.re; }
template <class R> INLINE R imaginaryPart(Complex<R> a) { return a.im; }
template <class R> INLINE Complex<R> conjugate(Complex<R> a) { return {a.re, -a.im}; }
template <class R> INLINE R magnitude(Complex<R> a) { return fabs(a.re) + fabs(a.im); }
template <class R> INLINE bool isFinite(Complex<R> a) { return isfinite(a.re) && isfinite(a.im); }
template <class R> INLINE Complex<R> operator-(Complex<R> a) { return {-a.re, -a.im}; }
template <class R> INLINE Complex<R> operator+(Complex<R> a, Complex<R> b) { return {a.re + b.re, a.im + b.im}; }
template <class R> INLINE Complex<R> operator-(Complex<R> a, Complex<R> b) { return {a.re - b.re, a.im - b.im}; }
template <class R> INLINE Complex<R> operator*(Complex<R> a, R b) { return {a.re * b, a.im * b}; }

template <class R> INLINE Complex<R> operator*(Complex<R> a, Complex<R> b) {
    return {fma(a.re, b.re, -a.im * b.im), fma(a.re, b.im, a.im * b.re)};
}

template <class R> INLINE Complex<R> plusProduct(Complex<R> c, Complex<R> a, Complex<R> b) {
    return {fma(-a.im, b.im, fma(a.re, b.re, c.re)), fma(a.im, b.re, fma(a.re, b.im, c.im))};
}

template <class R> INLINE Complex<R> minusProduct(Complex<R> c, Complex<R> a, Complex<R> b) {
    return plusProduct(c, -a, b);
}

// With b = scale u and 1 <= |u|^2 <= 2, a / b = (a / |u|^2 / scale) conj(u), and no step exceeds |a / b|.
template <class R> INLINE Complex<R> operator/(Complex<R> a, Complex<R> b) {
    R scale = fmax(fabs(b.re), fabs(b.im));
    Complex<R> u(b.re / scale, b.im / scale);
    a = a * reciprocal(fma(u.re, u.re, u.im * u.im));
    return Complex<R>(a.re / scale, a.im / scale) * conjugate(u);
}

template <class R> INLINE Complex<R> reciprocal(Complex<R> a) {
    R inverseScale = reciprocal(fmax(fabs(a.re), fabs(a.im)));
    Complex<R> u = a * inverseScale;
    return conjugate(u) * (inverseScale / fma(u.re, u.re, u.im * u.im));
}

template <class T> INLINE bool isZero(T a) { return magnitude(a) == 0; }

template <class R> INLINE Complex<R> shuffle(Complex<R> a, int lane, int width = WARP, Lanes lanes = ALL_LANES) {
    return {shuffle(a.re, lane, width, lanes), shuffle(a.im, lane, width, lanes)};
}

// One member of an operand.
template <class T> struct Member {
    T* first;
    long long increment, leadingDimension;

    INLINE T& operator()(long long row, long long column = 0) const {
        return first[row * increment + column * leadingDimension];
    }
};

// An operand, as Launch.view passes it: up to two batch axes from a base, or else a table of members' addresses.
template <class T> struct View {
    T* base;
    T* const* table;
    long long increment, leadingDimension;
    long long stride;
    long long innerExtent, outerStride;  // 0 unless there are two axes

    INLINE T* first(unsigned member) const {
        if (table) {
            return table[member];
        }
        if (innerExtent == 0) {
            return base + member * stride;
        }
        unsigned outer = member / unsigned(innerExtent);
        return base + outer * outerStride + (member - outer * unsigned(innerExtent)) * stride;
    }

    INLINE Member<T> operator[](unsigned member) const { return {first(member), increment, leadingDimension}; }
};

// The block's dynamic shared memory, whose size Launch.shared sets.
template <class T> INLINE T* sharedMemory() {
    extern __shared__ __align__(16) unsigned char dynamicShared[];
    return reinterpret_cast<T*>(dynamicShared);
}
