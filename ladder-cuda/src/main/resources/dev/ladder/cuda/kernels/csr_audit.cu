// Judges factors with given pivots by the tests of dev.ladder.internal.backend.CsrAudit, and hands them to the caller.
// A team of threads takes each row, and blockIdx.y is the probe.
#include "sparse.cuh"

constexpr double TAME = 2;
constexpr double NOISE = 4;
constexpr double SINGULAR = 0.25;
constexpr int PROBES = 2;
constexpr int UNSTABLE = -3;  // Codes.INACCURATE
constexpr unsigned NO_ROW = ~0u;

// It starts as zeros, so rows are stored complemented and the first is the largest. Sizes are the bits of doubles.
struct Findings {
    unsigned long long largest[2][PROBES];
    unsigned notFinite, grown, untame, noisy, dependent, unused[3];
};

template <class T> struct Audit {
    long long order, cholesky;
    const int *pointers, *columns, *lowerEnds, *diagonal, *mirrors, *upperStarts, *upperColumns, *upperPositions;
    const T *factors, *matrix;
    T* probes;
    double* upperSums;
    Findings* findings;

    INLINE double size(int position) const { return position < 0 ? 0 : magnitude(factors[position]); }
    INLINE int rowEnd(long long i) const { return cholesky ? max(lowerEnds[i], diagonal[i] + 1) : pointers[i + 1]; }
    INLINE T matrixDiagonal(long long i) const { return diagonal[i] < 0 ? T(0) : matrix[diagonal[i]]; }
    INLINE double largest(int step) const { return __longlong_as_double(findings->largest[step][blockIdx.y]); }
    INLINE T* probe() const { return probes + blockIdx.y * order; }
};

INLINE long long teamsRow() { return ((long long) blockIdx.x * THREADS + threadIdx.x) / TEAM; }

// The whole team must call it.
INLINE double teamsSum(double value) {
    Lanes team = teamLanes<TEAM>();
    for (int distance = 1; distance < TEAM; distance *= 2) {
        value += shuffleAcross(value, distance, team);
    }
    return value;
}

INLINE void note(unsigned* finding, bool holds, long long row) {
    if (holds && ~unsigned(row) > loadShared(finding)) {
        atomicMax(finding, ~unsigned(row));
    }
}

INLINE double weight(unsigned row, unsigned probe, unsigned step) {
    unsigned hash = (4 * row + 2 * probe + step + 1) * 0x9E3779B1u;
    hash = (hash ^ hash >> 15) * 0x85EBCA6Bu;
    hash = (hash ^ hash >> 13) * 0xC2B2AE35u;
    return int(hash) * 0x1p-32 + (int(hash) < 0 ? -0.5 : 0.5);
}

template <class T> INLINE T direction(T a) { return isZero(a) ? T(1) : a / T(magnitude(a)); }

// Computes |U| |z| / max |z|, where z is 1 in step 0.
template <class T> __global__ void multiplyUpper(Audit<T> audit, int step) {
    long long i = teamsRow();
    if (i >= audit.order) {
        return;
    }
    auto bound = [&](long long j) { return step == 0 ? 1.0 : magnitude(audit.probe()[j]) / audit.largest(0); };
    double sum = threadIdx.x % TEAM == 0 ? audit.size(audit.diagonal[i]) * bound(i) : 0;
    for (int q = audit.upperStarts[i] + threadIdx.x % TEAM; q < audit.upperStarts[i + 1]; q += TEAM) {
        sum += audit.size(audit.upperPositions[q]) * bound(audit.upperColumns[q]);
    }
    sum = teamsSum(sum);
    if (threadIdx.x % TEAM == 0) {
        audit.upperSums[blockIdx.y * audit.order + i] = sum;
    }
}

// Notes the first row with each kind of fault. The upper sums are those of step 0.
template <class T> __global__ void judgeRows(Audit<T> audit, double epsilon, double limit, double leastNormal) {
    long long i = teamsRow();
    if (i >= audit.order) {
        return;
    }
    int first = audit.pointers[i] + threadIdx.x % TEAM;
    double rowSize = 0;
    for (int p = first; p < audit.rowEnd(i); p += TEAM) {
        rowSize += magnitude(audit.matrix[p]);
        note(&audit.findings->notFinite, !isfinite(audit.size(p)), i);
    }
    double most = limit * teamsSum(rowSize);
    double products = 0;
    bool grown = false, underflowed = false;
    for (int p = first; p < audit.lowerEnds[i]; p += TEAM) {
        int k = audit.columns[p];
        products += audit.size(p) * audit.size(audit.mirrors[p]);
        grown |= audit.size(p) * audit.upperSums[k] > most;
        underflowed |= audit.size(p) < leastNormal && leastNormal * audit.size(audit.diagonal[k]) > most && most > 0;
    }
    products = teamsSum(products);
    double pivot = audit.size(audit.diagonal[i]);
    note(&audit.findings->grown, !audit.cholesky && (grown || underflowed), i);
    note(&audit.findings->untame, products > TAME * magnitude(audit.matrixDiagonal(i)) || underflowed, i);
    note(&audit.findings->noisy, (audit.cholesky ? pivot * pivot : pivot) <= NOISE * epsilon * products, i);
}

// Replaces z by the next right-hand side: |L| times the upper sums, weighted.
template <class T> __global__ void loadProbes(Audit<T> audit, int step) {
    long long i = teamsRow();
    if (i >= audit.order) {
        return;
    }
    const double* upperSums = audit.upperSums + blockIdx.y * audit.order;
    double sum = 0;
    for (int p = audit.pointers[i] + threadIdx.x % TEAM; p < audit.lowerEnds[i]; p += TEAM) {
        sum += audit.size(p) * upperSums[audit.columns[p]];
    }
    sum = teamsSum(sum) + upperSums[i] * (audit.cholesky ? audit.size(audit.diagonal[i]) : 1);
    if (threadIdx.x % TEAM == 0) {
        T& z = audit.probe()[i];
        z = blockIdx.y == 0 && step == 1 ? direction(z) * direction(audit.matrixDiagonal(i)) * RealOf<T>(sum)
                                         : T(RealOf<T>(sum * weight(i, blockIdx.y, step)));
    }
}

// Finds max |z|. A NaN's bits exceed those of any number.
template <class T> __global__ void measureProbes(Audit<T> audit, int step) {
    long long i = teamsRow();
    if (i < audit.order && threadIdx.x % TEAM == 0) {
        unsigned long long bits = __double_as_longlong(magnitude(audit.probe()[i]));
        unsigned long long* largest = &audit.findings->largest[step][blockIdx.y];
        if (bits > loadShared(largest)) {
            atomicMax(largest, bits);
        }
    }
}

template <class T> __global__ void judgeProbes(Audit<T> audit, double epsilon) {
    long long i = teamsRow();
    double largest = audit.largest(1);
    if (i < audit.order && isfinite(largest) && largest * epsilon >= SINGULAR) {
        note(&audit.findings->dependent, magnitude(audit.probe()[i]) == largest, i);
    }
}

// The code of the first row with a fault, or else of the probes.
INLINE int verdict(const Findings& found, const int* columnOrder) {
    unsigned notFinite = ~found.notFinite, unstable = max(~found.grown, ~found.untame), noisy = ~found.noisy;
    unsigned first = min(notFinite, min(unstable, noisy));
    if (first == NO_ROW) {
        return ~found.dependent == NO_ROW ? OK : columnOrder[~found.dependent] + 1;
    }
    return first == notFinite ? NOT_FINITE : first == unstable ? UNSTABLE : columnOrder[noisy] + 1;
}

// Copies sound factors out and zeroes the entries that play no part. Failed ones become NaN.
template <class T> __global__ void publishFactors(Audit<T> audit, const int* columnOrder, T* factors, int* code) {
    long long i = teamsRow();
    if (i >= audit.order) {
        return;
    }
    int found = verdict(*audit.findings, columnOrder);
    T spoilt;
    setPending(spoilt);
    for (int p = audit.pointers[i] + threadIdx.x % TEAM; p < audit.pointers[i + 1]; p += TEAM) {
        factors[p] = found != OK ? settled(spoilt) : p < audit.rowEnd(i) ? audit.factors[p] : T(0);
    }
    if (i == 0 && threadIdx.x == 0) {
        *code = found;
    }
}
