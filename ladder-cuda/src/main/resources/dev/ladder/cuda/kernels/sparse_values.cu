// What precedes and follows a refactorization. A member's storage holds its factors, and then its matrix.
#include "sparse.cuh"

// For each slot of the matrix, the caller's entries that it sums; -1 stands for none, and -2 - e for the conjugate of
// entry e. Without starts each slot has one, and without entries that is the slot's own number.
struct Summands {
    const int *starts, *entries;
};

// Fills the storage from index `first` on: the factors with the pending mark, and the matrix with the caller's values.
template <class T>
__global__ void assemble(Packs<T> storage, int first, int factorEntries, View<T> values, int count, Summands summands) {
    Place<1> place(storage);
    long long index = first + place.index;
    if (index >= storage.length) {
        return;
    }
    T& target = storage(place.group, index, place.lane);
    if (index < factorEntries) {
        setPending(target);
        return;
    }
    int slot = index - factorEntries;
    Member<T> given = values[min(place.member(), count - 1)];
    int end = summands.starts ? summands.starts[slot + 1] : slot + 1;
    T sum = T(0);
    for (int k = summands.starts ? summands.starts[slot] : slot; k < end; k++) {
        int entry = summands.entries ? summands.entries[k] : k;
        sum = entry == -1 ? sum : sum + (entry >= 0 ? given(entry) : conjugate(given(-2 - entry)));
    }
    target = settled(sum);
}

template <class T> __global__ void extract(Packs<T> storage, int first, int member, T* target) {
    long long index = (long long) blockIdx.x * THREADS + threadIdx.x;
    if (first + index < storage.length) {
        target[index] = storage(member >> storage.logWidth, first + index, member & ((1 << storage.logWidth) - 1));
    }
}

// The factors by columns, with the matrix's slot behind each entry, or -1.
struct Columns {
    const int *starts, *rows, *positions, *sources, *lastColumns;
    const double* scales;
    long long order, entries;
};

// The pivot guard of LU: in each column all is finite, the pivot is not zero, and neither the multipliers nor the
// growth of U over G exceed the limit. Entries above the column's block only have to be finite.
template <class T> __global__ void guardLu(Packs<T> storage, Columns columns, double limit, int* verdicts) {
    Place<TEAM> place(storage);
    long long j = place.index;
    bool sound = true;
    double largestOfU = 0;
    double largestOfG = 0;
    int end = j < columns.order ? columns.starts[j + 1] : 0;
    for (int q = j < columns.order ? columns.starts[j] + place.part : 0; q < end; q += TEAM) {
        int i = columns.rows[q];
        int source = columns.sources[q];
        T entry = storage(place.group, columns.positions[q], place.lane);
        T given = source < 0 ? T(0) : storage(place.group, columns.entries + source, place.lane);
        sound &= isFinite(entry) && !(i == j && isZero(entry)) && (i <= j || magnitude(entry) <= limit);
        if (j <= columns.lastColumns[i]) {
            largestOfU = fmax(largestOfU, i <= j ? double(magnitude(entry)) : 0);
            largestOfG = fmax(largestOfG, magnitude(given) * columns.scales[i]);
        }
    }
    largestOfU = place.largest(largestOfU);
    largestOfG = place.largest(largestOfG);
    if (!sound || largestOfU > limit * largestOfG) {
        verdicts[place.member()] = UNSOUND;
    }
}

// A Hermitian matrix's slots by columns, their mirror images, and the position in the factors of one pivot for each.
struct Mirrors {
    const int *starts, *rows, *mirrors, *diagonal, *pivots;
    long long order, entries;
};

// The guard of Cholesky: the matrix is Hermitian, and each pivot is positive and finite, which then holds for its row.
template <class T> __global__ void guardCholesky(Packs<T> storage, Mirrors matrix, double tolerance, int* verdicts) {
    Place<TEAM> place(storage);
    long long j = place.index;
    auto given = [&](int slot) { return storage(place.group, matrix.entries + slot, place.lane); };
    double columnSize = 0;
    int end = j < matrix.order ? matrix.starts[j + 1] : 0;
    for (int slot = j < matrix.order ? matrix.starts[j] + place.part : 0; slot < end; slot += TEAM) {
        columnSize += magnitude(given(slot));
    }
    columnSize = place.sum(columnSize);
    if (j >= matrix.order) {
        return;
    }
    T pivot = storage(place.group, matrix.pivots[j], place.lane);
    bool sound = isFinite(pivot) && !isZero(pivot);
    double allowed = tolerance * sqrt(double(magnitude(given(matrix.diagonal[j]))));
    for (int slot = matrix.starts[j] + place.part; slot < end; slot += TEAM) {
        double difference = magnitude(given(slot) - conjugate(given(matrix.mirrors[slot])));
        sound &= difference <= allowed * sqrt(double(magnitude(given(matrix.diagonal[matrix.rows[slot]]))));
        sound &= difference <= tolerance * columnSize;
    }
    if (!sound) {
        verdicts[place.member()] = UNSOUND;
    }
}

// The arrays of dev.ladder.internal.backend.Baseline, after the position of each pivot in the factors.
struct Baseline {
    const int *pivots, *slots;
    const double *scales, *inverses, *shares;
    long long order, entries, cholesky;
};

struct Roughness {
    double near, ratio;
    long long given;
    long long* marks;
};

// Marks the sound members whose factors have drifted. Drifts are summed as integers, so their order does not matter.
// Also marks rough factors: those of a rough baseline, and those with a pivot that has moved and far exceeds its entry.
template <class T>
__global__ void measureDrift(Packs<T> storage, Baseline baseline, double slack, double budget, double band,
                             Roughness roughness, unsigned long long* sums, int* verdicts) {
    constexpr double WHOLE_BUDGET = 0x1p30;
    Place<1> place(storage);
    long long k = place.index;
    if (k >= baseline.order) {
        return;
    }
    double pivot = magnitude(storage(place.group, baseline.pivots[k], place.lane));
    pivot *= baseline.cholesky ? pivot : 1;
    double entry = magnitude(storage(place.group, baseline.entries + baseline.slots[k], place.lane));
    double factor = (entry * baseline.scales[k] + pivot) * baseline.shares[k] / pivot;
    double change = pivot * baseline.inverses[k];
    bool grown = !(fabs(change - 1) < roughness.near) && entry * (roughness.ratio * baseline.scales[k]) < pivot;
    if (!baseline.cholesky && (grown || (roughness.given && k == 0))) {
        roughness.marks[place.member()] = 1;
    }
    double drift = change < band && change * band > 1 ? fabs(factor - 1) / sqrt(factor) - slack : budget;
    if (!(drift <= 0)) {
        unsigned long long spent = fmin(drift / budget, 1.0) * WHOLE_BUDGET;
        if (atomicAdd(sums + place.member(), spent) + spent >= WHOLE_BUDGET) {
            atomicCAS(verdicts + place.member(), SOUND, DRIFTED);
        }
    }
}
