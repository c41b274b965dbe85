// Division without the guards and branches that extreme exponents need, for divisors between 1 / RANGE and RANGE.
#pragma once

#include "checks.cuh"

template <class T> constexpr RealOf<T> RANGE = IS_SINGLE<T> ? 0x1p90 : 0x1p900;

template <class T> INLINE bool isInRange(T a) { return 1 / RANGE<T> < magnitude(a) && magnitude(a) < RANGE<T>; }

// The hardware's estimate, refined by Newton's method.
INLINE float quickReciprocal(float a) {
    float estimate = __fdividef(1, a);
    return fma(estimate, fma(-a, estimate, 1.0f), estimate);
}

INLINE double quickReciprocal(double a) {
#ifdef __CUDA_ARCH__
    double estimate;
    asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(a));
#else
    double estimate = 1 / a;
#endif
    double error = fma(-a, estimate, 1.0);
    return fma(estimate, fma(error, error, error), estimate);
}

// Needs |a|^2 in range.
template <class R> INLINE Complex<R> quickReciprocal(Complex<R> a) {
    return conjugate(a) * quickReciprocal(squaredModulus(a));
}

// Gives the quotients of operator / from one reciprocal, by correcting each with its exact remainder (Markstein, IBM J.
// Res. Dev. 34(1), 1990).
template <class R> struct Divisor {
    R value, inverse;

    INLINE explicit Divisor(R value) : value(value), inverse(quickReciprocal(value)) {
        if (sizeof(R) == 8) {
            inverse = fma(inverse, fma(-value, inverse, R(1)), inverse);
        }
    }

    INLINE R into(R a) const {
        R estimate = a * inverse;
        return fma(fma(-estimate, value, a), inverse, estimate);
    }

    // Within two roundings.
    INLINE R nearlyInto(R a) const { return a * inverse; }
};

template <class R> struct Divisor<Complex<R>> {
    Divisor<R> scale;
    Complex<R> unit;
    R shrink;

    INLINE explicit Divisor(Complex<R> value)
        : scale(fmax(fabs(value.re), fabs(value.im))), unit(scale.into(value.re), scale.into(value.im)),
          shrink(Divisor<R>(squaredModulus(unit)).into(1)) {}

    INLINE Complex<R> into(Complex<R> a) const {
        return Complex<R>(scale.into(a.re * shrink), scale.into(a.im * shrink)) * conjugate(unit);
    }

    INLINE Complex<R> nearlyInto(Complex<R> a) const { return a * (conjugate(unit) * (shrink * scale.inverse)); }
};

template <class T> __device__ __noinline__ T guardedQuotient(T a, T b) { return a / b; }
