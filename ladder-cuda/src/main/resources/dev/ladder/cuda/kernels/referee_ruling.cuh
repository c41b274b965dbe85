// A warp's verdict on one band, and its solves. The twin of BandRuling and Singularity on the host, which give the
// mathematics.
#pragma once

#include "referee_factors.cuh"

template <class T> struct Ruling {
    using D = Wide<T>;
    static constexpr int VECTORS = 4;
    BandFactors<T> factors;
    D* vectors;

    // Mirrors Docket.Band.slotBytes.
    static INLINE Ruling in(void* slot, const Docket<T>& docket, unsigned matrix) {
        int order = docket.order, half = min(docket.halfBandwidth, docket.order - 1);
        D* vectors = static_cast<D*>(slot);
        D* entries = vectors + VECTORS * docket.order;
        int* exchanges = reinterpret_cast<int*>(entries + (3 * half + 1) * docket.order);
        short* exponents = reinterpret_cast<short*>(exchanges + order);
        return {{{docket, matrix, order, half, exponents, exponents + order}, entries, exchanges}, vectors};
    }

    // Returns the matrix's code. If that is OK, the factors are ready.
    INLINE int examine(bool allowsSingular) {
        constexpr double CLEARLY_REGULAR = 0x1p-10;
        constexpr int MOST_SPREAD = 512;
        if (!factors.band.hasFiniteEntries()) {
            return NOT_FINITE;
        }
        Method best = PIVOTS_BY_ROW_SCALE;
        double least = SINGULAR;
        int dependent = -1;
        for (int method = best; method <= ROTATIONS && !(least < CLEARLY_REGULAR); method++) {
            factors.reduce(Method(method), 0);
            Singularity found = factors.firstMended < 0 ? singularity() : Singularity{SINGULAR, dependentColumn()};
            dependent = dependent < 0 ? found.column : dependent;
            // Where a scaling leaves units too far apart, the small entries of a scaled right-hand side underflow.
            double excess = max(factors.spread - MOST_SPREAD, 0);
            // One correction of a solution removes errors below ROOT_EPSILON.
            double errors = found.radius < 1 ? normOfErrors() : SINGULAR;
            bool stable = errors < ROOT_EPSILON;
            double doubt = stable || staysInRange(errors) ? found.radius + (stable ? 0 : 1) + excess : SINGULAR;
            if (doubt < least) {
                best = Method(method);
                least = doubt;
            }
        }
        if (least == SINGULAR && factors.band.isRegularTriangle()) {
            best = NO_EXCHANGES;
            least = 0;
        }
        if (least == SINGULAR && !allowsSingular) {
            return factors.band.docket.callersIndex(dependent) + 1;
        }
        if (factors.method != best) {
            factors.reduce(best, least == SINGULAR ? EPSILON<T> : 0);
        }
        return OK;
    }

    // Overwrites a finite line with its solution, and returns its code. The caller spoils a line that fails.
    OUTLINE int solve(long long line) const {
        constexpr int SIDE_EXPONENT = 256;
        const ScaledBand<T>& band = factors.band;
        D *b = vector(0), *x = vector(1);
        forEach(0, order(), [&](int i) { b[i] = widened(band.docket.unknown(line, i)); });
        auto scaledExponent = [&](int i) { return exponentOf(b[i]) + band.rowExponents[i]; };
        int exponent = largestOf(0, order(), NO_EXPONENT, scaledExponent);
        exponent = exponent < NO_EXPONENT / 2 ? 0 : exponent - SIDE_EXPONENT;
        forEach(0, order(), [&](int i) { x[i] = b[i] = timesPowerOfTwo(b[i], band.rowExponents[i] - exponent); });
        factors.solve(x, false);
        double error = refine(b, x, vector(2));
        bool finite = holdsForAll(order(), [&](int j) {
            T& unknown = band.docket.unknown(line, j);
            narrow(unknown, timesPowerOfTwo(x[j], band.columnExponents[j] + exponent));
            return isFinite(unknown);
        });
        return !finite ? NOT_FINITE : error <= fmax(16.0, sqrt(2.0 * band.half + 1)) * EPSILON<T> ? OK : INACCURATE;
    }

  private:
    static constexpr double SINGULAR = 0x1p1000, ROOT_EPSILON = 0x1p-26;

    struct Singularity {
        double radius;
        int column;
    };

    INLINE int order() const { return factors.band.order; }
    INLINE D* vector(int index) const { return vectors + (long long)index * order(); }

    OUTLINE double largest(const D* v) const {
        return largestOf(0, order(), 0.0, [&](int i) { return modulus(v[i]); });
    }

    // Brings the largest entry to about 1, and returns the exponent that it had.
    OUTLINE int normalize(D* v) const {
        double size = largest(v);
        int exponent = size > 0 && isFinite(size) ? exponentOf(size) : 0;
        forEach(0, order(), [&](int i) { v[i] = timesPowerOfTwo(v[i], -exponent); });
        return exponent;
    }

    // Returns the mended pivot's column, unless the null vector shows that an earlier pivot was mere noise.
    INLINE int dependentColumn() const {
        D* z = vector(0);
        forEach(0, order(), [&](int i) { z[i] = D(i == factors.firstMended ? 1 : 0); });
        factors.substituteBack(z);
        double noise = ROOT_EPSILON * largest(z);
        return largestOf(0, factors.firstMended + 1, 0, [&](int i) { return modulus(z[i]) < noise ? 0 : i; });
    }

    INLINE double normOfErrors() const {
        forEach(0, order(), [&](int i) { vector(0)[i] = D(1); });
        factors.timesErrors(vector(0), false, vector(1), nullptr);
        return largest(vector(1)) * EPSILON<D>;
    }

    // Otherwise the vectors that estimate the radius may underflow.
    INLINE bool staysInRange(double errors) const {
        constexpr double MOST_ERROR = 0x1p400, LEAST_UNSTABLE_PIVOT = 0x1p-300;
        return errors < MOST_ERROR
               && holdsForAll(order(), [&](int k) { return modulus(factors.at(k, k)) > LEAST_UNSTABLE_PIVOT; });
    }

    // Sets `product` to W |v| or W^T |v|, normalized. W is the errors or a rounding of G, whichever is more.
    OUTLINE int timesUncertainty(const D* v, bool transposed, D* product, D* spare) const {
        factors.timesErrors(v, transposed, product, spare);
        forEach(0, order(), [&](int i) {
            double rounding = EPSILON<T> * factors.band.timesModuli(v, i, transposed);
            product[i] = rounding > EPSILON<D> * realPart(product[i]) ? D(rounding) : product[i] * EPSILON<D>;
        });
        return normalize(product);
    }

    // Solves for the right-hand side that has the given phases and, within 1/32, moduli. Returns what normalize does.
    OUTLINE int solveFor(D* x, const D* phases, const D* moduli, bool adjoint, int step) const {
        forEach(0, order(), [&](int i) {
            double jitter = 1 + (fabs(probeEntry(i, 2 * step + adjoint + 3)) - 0.75) / 8;
            x[i] = phaseOf(phases[i]) * (realPart(moduli[i]) * jitter);
        });
        factors.solve(x, adjoint);
        return normalize(x);
    }

    // A badly scaled part of G can outweigh a singular part for many steps, but not from a start in that part alone.
    INLINE Singularity singularity() const {
        constexpr int MOST_LOCAL_STARTS = 8;
        Singularity found = iterate(-1);
        int column = order();
#pragma unroll 1
        for (int start = 0; start < MOST_LOCAL_STARTS && found.radius < 1; start++) {
            column = factors.lastCancelledColumn(column);
            if (column < 0) {
                break;
            }
            Singularity local = iterate(column);
            found = local.radius > found.radius ? local : found;
        }
        return found;
    }

    // Estimates the spectral radius of |G^-1| W by a power iteration from both sides, from one column or, for -1, all.
    OUTLINE Singularity iterate(int column) const {
        constexpr int MOST_STEPS = 8;
        constexpr double CLEAR = 1024, LARGE_SHARE = 0x1p-10;
        D *left = vector(0), *right = vector(1), *shares = vector(2), *load = vector(3);
        auto share = [&](int i) { return realPart(shares[i]) * modulus(right[i]); };
        forEach(0, order(), [&](int i) {
            right[i] = probeEntry(i, 1);
            left[i] = probeEntry(i, 2);
        });
        timesUncertainty(left, true, shares, load);
        forEach(0, column < 0 ? 0 : order(), [&](int i) { right[i] = shares[i] = D(i == column ? 1 : 0); });
        double radius = 0, last = 0, total = 0;
        for (int step = 0; step < MOST_STEPS; step++) {
            solveFor(left, right, shares, true, step);
            timesUncertainty(left, true, shares, load);
            double before = sumOf(0, order(), share);
            last = radius;
            int exponent = timesUncertainty(right, false, load, nullptr);
            exponent += solveFor(right, left, load, false, step);
            total = sumOf(0, order(), share);
            radius = scalbn(total / before, exponent);
            if (!isFinite(radius)) {
                return {SINGULAR, order() - 1};
            }
            if (step > 0 && (fmax(radius, last) * CLEAR < 1 || fabs(radius - last) < radius / 16)) {
                break;
            }
        }
        double least = LARGE_SHARE * total / order();
        // An iteration that has not settled may dip for one step.
        return {fmax(radius, last), largestOf(0, order(), 0, [&](int i) { return share(i) < least ? 0 : i; })};
    }

    // Returns the largest |r(i)| / (|G| |x| + |b|)(i); if `rowwise`, with every |x(j)| raised to the largest. Keeps r.
    OUTLINE double backwardError(const D* b, const D* x, D* r, bool rowwise) const {
        double size = rowwise ? largest(x) : 1;
        return largestOf(0, order(), 0.0, [&](int i) {
            r[i] = factors.band.residual(b, x, i);
            double bound = size * factors.band.timesModuli(rowwise ? nullptr : x, i, false) + modulus(b[i]);
            return isZero(r[i]) ? 0 : modulus(r[i]) / bound;
        });
    }

    // Corrects x while that halves the componentwise backward error or the correction, and returns the row-wise error.
    INLINE double refine(const D* b, D* x, D* correction) const {
        constexpr int MOST_CORRECTIONS = 30;
        double target = fmax(EPSILON<T> / 64.0, EPSILON<D>), lastError = 0, lastSize = 0;
        for (int step = 0;; step++) {
            double error = backwardError(b, x, correction, false);
            if (!(error > target)) {
                return error;
            }
            factors.solve(correction, false);
            double size = largest(correction);
            bool converging = size < lastSize / 2 && size > target * largest(x);
            if (step == MOST_CORRECTIONS || !(step == 0 || error < lastError / 2 || converging)) {
                return backwardError(b, x, correction, true);
            }
            forEach(0, order(), [&](int j) { x[j] = x[j] + correction[j]; });
            lastError = error;
            lastSize = size;
        }
    }
};
