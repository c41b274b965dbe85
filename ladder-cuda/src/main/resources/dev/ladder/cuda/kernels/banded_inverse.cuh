// The inverse of any regular tridiagonal matrix, in the registers of a crew. With rows (a, b, c), let t_i be the minor
// of the rows above row i, and h_i that of the rows below it over the determinant. Then A x = f is solved by
//
//     r_i = t_i f_i - a_i r_(i-1),   s_i = h_i f_i - c_i s_(i+1),   x_i = h_i r_i - t_i c_i s_(i+1)
//
// (Usmani, Linear Algebra Appl. 212/213, 1994). No pivot is chosen, and every recurrence is linear, so a scan joins the
// threads. The residual can be eps times the condition number, and each correction shrinks it by as much.
#pragma once

#include "banded_crew.cuh"
#include "banded_division.cuh"

INLINE int binaryExponent(float size) { return int(__float_as_uint(size) >> 23) - 127; }
INLINE int binaryExponent(double size) { return (__double2hiint(size) >> 20) - 1023; }

// For numbers of up to about 1, whose squares may underflow.
template <class R> INLINE R smallModulus(R a) { return fabs(a); }
template <class R> INLINE R smallModulus(Complex<R> a) { return sqrt(squaredModulus(a)); }

// Minors leave the type's range, so these stand for (p, q) 2^exponent. From above, p x_(i-1) + q x_i is what remains of
// the rows before i. The determinant is the dot product of that pair with the one from below.
template <class T> struct Minors {
    T p, q;
    int exponent;

    INLINE void passDown(T a, T b, T c) { *this = {minusProduct(b * p, a, q), c * p, exponent}; }
    INLINE void passUp(T a, T b, T c) { *this = {plusProduct(b * p, c, q), -a * p, exponent}; }
    INLINE T dot(T first, T second) const { return plusProduct(p * first, q, second); }

    INLINE void normalize() {
        RealOf<T> size = magnitude(p) + magnitude(q), scale = inversePowerOfTwo(size);
        *this = {p * scale, q * scale, exponent + binaryExponent(size)};
    }
};

// What a run of rows does to the minors from above: a 2 x 2 matrix times 2^exponent.
template <class T> struct Transfer {
    T pp, pq, qp, qq;
    int exponent;

    INLINE Minors<T> down(Minors<T> m) const { return {m.dot(pp, pq), m.dot(qp, qq), exponent + m.exponent}; }
    INLINE Minors<T> up(Minors<T> m) const { return {m.dot(pp, qp), m.dot(pq, qq), exponent + m.exponent}; }

    static INLINE Transfer ofColumns(Minors<T> first, Minors<T> second) {
        RealOf<T> size = (magnitude(first.p) + magnitude(first.q)) + (magnitude(second.p) + magnitude(second.q));
        RealOf<T> scale = inversePowerOfTwo(size);
        return {first.p * scale, second.p * scale, first.q * scale, second.q * scale,
                first.exponent + binaryExponent(size)};
    }

    INLINE Transfer after(Transfer earlier) const {
        return ofColumns(down({earlier.pp, earlier.qp, earlier.exponent}), down({earlier.pq, earlier.qq, 0}));
    }
};

template <class T> INLINE Transfer<T> shuffle(Transfer<T> m, int lane) {
    return {shuffle(m.pp, lane), shuffle(m.pq, lane), shuffle(m.qp, lane), shuffle(m.qq, lane), shuffle(m.exponent, lane)};
}

// What a run of rows does to r or s.
template <class V> struct Carry {
    V gain, sum;

    INLINE Carry after(Carry earlier) const { return {gain * earlier.gain, plusProduct(sum, gain, earlier.sum)}; }
};

template <class V> struct Carries {
    Carry<V> down, up;
};

template <class V> INLINE Carries<V> shuffle(Carries<V> c, int lane) {
    return {{shuffle(c.down.gain, lane), shuffle(c.down.sum, lane)}, {shuffle(c.up.gain, lane), shuffle(c.up.sum, lane)}};
}

// One thread's ROWS rows, which must have size 1.
template <class T, int ROWS, int SIZE> struct TridiagonalInverse {
    using R = RealOf<T>;
    T a[ROWS], c[ROWS];
    T t[ROWS], h[ROWS];  // over and times a power of two that is the thread's own
    R link;              // that power over the next thread's

    // Given a and c, finds the rest. Returns whether this thread finds the matrix far from singular.
    INLINE bool invert(const T* b) {
        // Rounding errors alone leave a singular matrix an inverse with a norm over 1 / (10 eps).
        constexpr R LARGEST_NORM = IS_SINGLE<T> ? 0x1p17 : 0x1p40;
        Minors<T> above{T(1), T(0), 0}, below = above;
        Transfer<T> whole = scan<1>(transfer(b), above, below);
        above.normalize();
        below.normalize();
        link = scalbn(R(1), above.exponent - Crew<SIZE>::neighbours(above.exponent, 0).after);
        link = Crew<SIZE>::rank() < SIZE - 1 ? link : 0;
        T factor = reciprocal(whole.pp) * scalbn(R(1), above.exponent + below.exponent - whole.exponent);
        below = {below.p * factor, below.q * factor};
        Minors<T> down = above, up = below;
#pragma unroll
        for (int i = 0, j = ROWS - 1; i < ROWS; i++, j--) {
            t[i] = down.p;
            h[j] = up.p;
            down.passDown(a[i], b[i], c[i]);
            up.passUp(a[j], b[j], c[j]);
        }
        // The scan rounds otherwise than the recurrences. If that matters, the threads disagree on the determinant.
        R disagreement = magnitude(down.dot(below.p, below.q) - T(1)) + magnitude(up.dot(above.p, above.q) - T(1));
        bool regular = (disagreement < R(0.125)) & isInRange(factor);
        R ones[ROWS], rowSums[ROWS] = {};
#pragma unroll
        for (R& one : ones) {
            one = 1;
        }
        addProduct(ones, rowSums, [](T entry) { return smallModulus(entry); }, [](T minor) { return magnitude(minor); });
#pragma unroll
        for (R sum : rowSums) {
            regular &= sum < LARGEST_NORM;
        }
        return regular;
    }

    // Adds A^-1 f to x.
    INLINE void addSolution(const T (&f)[ROWS], T (&x)[ROWS]) const {
        addProduct(f, x, [](T entry) { return -entry; }, [](T minor) { return minor; });
    }

  private:
    INLINE Transfer<T> transfer(const T* b) const {
        Minors<T> first{b[0], c[0], 0}, second{-a[0], T(0), 0};
#pragma unroll
        for (int i = 1; i < ROWS; i++) {
            first.passDown(a[i], b[i], c[i]);
            second.passDown(a[i], b[i], c[i]);
        }
        return Transfer<T>::ofColumns(first, second);
    }

    // Joins a run of BIT threads with the next. Returns the whole line's transfer, and gives the minors around the run.
    template <int BIT> static INLINE Transfer<T> scan(Transfer<T> run, Minors<T>& above, Minors<T>& below) {
        if constexpr (BIT < SIZE) {
            Transfer<T> other = Crew<SIZE>::across(run, BIT), first = run, second = other;
            bool later = (Crew<SIZE>::rank() & BIT) != 0;
            if (later) {
                first = other;
                second = run;
            }
            run = scan<2 * BIT>(second.after(first), above, below);
            if (later) {
                above = other.down(above);
            } else {
                below = other.up(below);
            }
        }
        return run;
    }

    // The recurrences above. With moduli for the negated entries and the minors, they add |A^-1| f.
    template <class V, class Negated, class OfMinor>
    INLINE void addProduct(const V (&f)[ROWS], V (&x)[ROWS], Negated negated, OfMinor ofMinor) const {
        Carries<V> run{{V(1), V(0)}, {V(link), V(0)}};
#pragma unroll
        for (int i = 0, j = ROWS - 1; i < ROWS; i++, j--) {
            run.down = Carry<V>{negated(a[i]), ofMinor(t[i]) * f[i]}.after(run.down);
            run.up = Carry<V>{negated(c[j]), ofMinor(h[j]) * f[j]}.after(run.up);
        }
        run.down = {run.down.gain * link, run.down.sum * link};
        Carries<V> outside{{V(1), V(0)}, {V(link), V(0)}};
#pragma unroll
        for (int bit = 1; bit < SIZE; bit *= 2) {
            Carries<V> other = Crew<SIZE>::across(run, bit);
            if ((Crew<SIZE>::rank() & bit) != 0) {
                outside.down = outside.down.after(other.down);
                run = {run.down.after(other.down), other.up.after(run.up)};
            } else {
                outside.up = outside.up.after(other.up);
                run = {other.down.after(run.down), run.up.after(other.up)};
            }
        }
        // This pass forms other products than the first, which the compiler would keep in too many registers.
        V r = outside.down.sum, s = outside.up.sum;
#pragma unroll
        for (int i = 0, j = ROWS - 1; i < ROWS; i++, j--) {
            r = plusProduct(negated(a[i]) * r, ofMinor(t[i]), f[i]);
            x[i] = plusProduct(x[i], ofMinor(h[i]), r);
            s = negated(c[j]) * s;
            x[j] = plusProduct(x[j], ofMinor(t[j]), s);
            s = plusProduct(s, ofMinor(h[j]), f[j]);
        }
    }
};
