// Generates plane rotations, a thread per member, with the conventions of Lawson, Hanson, Kincaid and Krogh
// (ACM TOMS 5(3), 1979). Every type computes in double, as on the CPU.
#include "common.cuh"

template <class R> INLINE void generate(R& a, R& b, R& c, R& s) {
    double first = a, second = b;
    if (first == 0 && second == 0) {
        c = 1;
        s = a = b = 0;
        return;
    }
    double scale = fmax(fabs(first), fabs(second));
    bool firstLarger = fabs(first) > fabs(second);
    double r = copysign(hypot(first / scale, second / scale), firstLarger ? first : second);
    double cosine = first / scale / r, sine = second / scale / r;
    c = cosine;
    s = sine;
    a = r * scale;
    b = firstLarger ? sine : c == 0 ? 1 : 1 / cosine;
}

// With rho^2 = |a|^2 + |b|^2 and u = a / |a|: c = |a| / rho, s = u conj(b) / rho, r = u rho.
template <class R> INLINE void generate(Complex<R>& a, Complex<R>& b, R& c, Complex<R>& s) {
    if (isZero(a)) {
        c = 0;
        s = R(1);
        a = b;
        return;
    }
    double aScale = fmax(fabs(a.re), fabs(a.im));
    double aLength = hypot(a.re / aScale, a.im / aScale);
    Complex<double> u(a.re / aScale / aLength, a.im / aScale / aLength);
    double scale = fmax(aScale, double(fmax(fabs(b.re), fabs(b.im))));
    Complex<double> v(b.re / scale, b.im / scale);
    double modulus = aScale / scale * aLength;
    double rho = hypot(modulus, hypot(v.re, v.im));
    Complex<double> sine = u * conjugate(v);
    c = modulus / rho;
    s = Complex<R>(sine.re / rho, sine.im / rho);
    a = Complex<R>(u.re * rho * scale, u.im * rho * scale);
}

template <class T> __global__ void rotg(int count, View<T> a, View<T> b, View<RealOf<T>> c, View<T> s) {
    unsigned member = blockIdx.x * blockDim.x + threadIdx.x;
    if (member < count) {
        generate(a[member](0), b[member](0), c[member](0), s[member](0));
    }
}

// A row of H and its weight.
struct Row {
    double weight, left, right;

    // The power of gamma that brings the weight between gamma^-2 and gamma^2, when the row takes it.
    INLINE double scale() const {
        constexpr double GAMMA = 4096;
        double scale = 1, size = fabs(weight);
        while (size != 0 && size <= 1 / (GAMMA * GAMMA)) {
            size *= GAMMA * GAMMA;
            scale /= GAMMA;
        }
        while (isfinite(size) && size >= GAMMA * GAMMA) {
            size /= GAMMA * GAMMA;
            scale *= GAMMA;
        }
        return scale;
    }
};

struct ModifiedRotation {
    int flag;
    Row top, bottom;
    double x;
};

INLINE ModifiedRotation modifiedRotation(double d1, double d2, double x, double y) {
    ModifiedRotation none = {-1, {0, 0, 0}, {0, 0, 0}, 0};
    double p1 = d1 * x, p2 = d2 * y;
    if (d1 < 0) {
        return none;
    }
    if (fabs(p1 * x) > fabs(p2 * y)) {
        // The product is rounded by itself, so that the test of u agrees with the CPU's.
        double h21 = -y / x, h12 = p2 / p1, u = 1 - fma(h12, h21, 0.0);
        return u <= 0 ? none : ModifiedRotation{0, {d1 / u, 1, h12}, {d2 / u, h21, 1}, x * u};
    }
    double h11 = p1 / p2, h22 = x / y, u = 1 + h11 * h22;
    return d2 < 0 ? none : ModifiedRotation{1, {d2 / u, h11, 1}, {d1 / u, -1, h22}, y * u};
}

template <class T> __global__ void rotmg(int count, View<T> d1s, View<T> d2s, View<T> xs, View<T> ys, View<T> params) {
    unsigned member = blockIdx.x * blockDim.x + threadIdx.x;
    if (member >= count) {
        return;
    }
    T &d1 = d1s[member](0), &d2 = d2s[member](0), &x = xs[member](0);
    double y = ys[member](0);
    Member<T> param = params[member];
    if (!(d1 < 0) && d2 * y == 0) {
        param(0) = -2;
        return;
    }
    ModifiedRotation h = modifiedRotation(d1, d2, x, y);
    double topScale = h.top.scale(), bottomScale = h.bottom.scale();
    int flag = topScale == 1 && bottomScale == 1 ? h.flag : -1;
    d1 = h.top.weight / topScale / topScale;
    d2 = h.bottom.weight / bottomScale / bottomScale;
    x = h.x * topScale;
    param(0) = flag;
    if (flag != 0) {
        param(1) = h.top.left * topScale;
        param(4) = h.bottom.right * bottomScale;
    }
    if (flag != 1) {
        param(2) = h.bottom.left * bottomScale;
        param(3) = h.top.right * topScale;
    }
}
