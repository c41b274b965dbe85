// What precedes and follows the triangular solves, and iterative refinement. A system is one column of one member. Its
// work space holds the vectors x, y and b of dev.ladder.cuda.schedule.SubstitutionSchedule, then the refined solution.
#include "sparse.cuh"

constexpr int B = 2;
constexpr int REFINED = 3;

// How a vector of the caller's maps to one of the factors': entry i is scales[i] times the caller's entry order[i], or
// the reverse. There may be no scales.
struct Mapping {
    const int* order;
    const double* scales;

    template <class T> INLINE T scaled(T value, long long i) const {
        return scales ? value * RealOf<T>(scales[i]) : value;
    }
};

// The caller's columns from `firstColumn` on. The work space has the groups of all members for each in turn.
template <class T> struct Sides {
    View<T> view;
    long long order, count, groups, columns, firstColumn, conjugated;

    template <int LANES> INLINE int member(const Place<LANES>& place) const {
        return (place.group % unsigned(groups) << place.logWidth) + place.lane;
    }

    template <int LANES> INLINE long long column(const Place<LANES>& place) const {
        return firstColumn + place.group / unsigned(groups);
    }

    // Spare lanes repeat the last member.
    template <int LANES> INLINE T read(const Place<LANES>& place, int row) const {
        T value = view[min(member(place), int(count) - 1)](row, column(place));
        return conjugated ? conjugate(value) : value;
    }
};

// How far refinement has come with one system. Sizes are bits of doubles, which order like the numbers themselves.
struct Progress {
    unsigned long long solutionSize, error;
    double lastError;
    int finished;
    // Whether some row's residual is large beside that row's own terms.
    int uneven;
};

template <class T, int LANES>
INLINE void setRightSide(Packs<T> work, const Place<LANES>& place, long long order, T value, bool marks) {
    work(place.group, B * order + place.index, place.lane) = settled(value);
    if (marks) {
        setPending(work(place.group, place.index, place.lane));
        setPending(work(place.group, order + place.index, place.lane));
    }
}

// Raises a system's maximum to the largest size among the warp's threads. NaN counts as infinite.
template <int LANES> INLINE void raise(unsigned long long* maximum, double size, const Place<LANES>& place) {
    unsigned long long bits = isfinite(size) ? __double_as_longlong(size) : 0x7ffULL << 52;
    bits = place.largest(bits, WARP >> place.logWidth);
    if (threadIdx.x % WARP == place.lane && bits > loadShared(maximum)) {
        atomicMax(maximum, bits);
    }
}

template <class T> __global__ void loadSides(Packs<T> work, Sides<T> sides, Mapping in, bool marks) {
    Place<1> place(work);
    if (place.index < sides.order) {
        setRightSide(work, place, sides.order, in.scaled(sides.read(place, in.order[place.index]), place.index), marks);
    }
}

// Writes x for the members that are sound; without verdicts, for all.
template <class T> __global__ void storeSolutions(Packs<T> work, Sides<T> sides, Mapping out, const int* verdicts) {
    Place<1> place(work);
    int member = sides.member(place);
    if (place.index < sides.order && member < sides.count && (!verdicts || verdicts[member] == SOUND)) {
        T x = out.scaled(work(place.group, place.index, place.lane), place.index);
        sides.view[member](out.order[place.index], sides.column(place)) = sides.conjugated ? conjugate(x) : x;
    }
}

// Adds x to the refined solution of each unfinished system, and measures the sum.
template <class T> __global__ void correct(Packs<T> work, int order, Mapping out, bool isFirst, Progress* progress) {
    Place<1> place(work);
    Progress& system = progress[place.member()];
    double size = 0;
    if (place.index < order && !system.finished) {
        T& refined = work(place.group, REFINED * (long long) order + place.index, place.lane);
        T x = out.scaled(work(place.group, place.index, place.lane), place.index);
        refined = isFirst ? x : refined + x;
        size = magnitude(refined);
    }
    raise(&system.solutionSize, size, place);
}

// The equations in the caller's numbering: each entry's index in the storage, and its unknown in the factors' order.
struct Equations {
    const int *starts, *entries, *unknowns;
};

// Makes the residual the next right-hand side, and measures the error of dev.ladder.internal.backend.Refinement.
// A system is uneven if some |r(i)| exceeds `share` times (|A| |x| + |b|)(i).
template <class T>
__global__ void residual(Packs<T> work, Sides<T> sides, Mapping in, bool marks, Packs<T> storage, Equations equations,
                         double share, Progress* progress) {
    Place<TEAM> place(work);
    Progress& system = progress[place.member()];
    bool exists = place.index < sides.order;
    int row = exists ? in.order[place.index] : 0;
    T b = sides.read(place, row);
    T r = place.part == 0 ? b : T(0);
    double rowSize = 0;
    double terms = 0;
    for (int k = equations.starts[row] + place.part; exists && k < equations.starts[row + 1]; k += TEAM) {
        T a = storage(place.group % unsigned(storage.groups), equations.entries[k], place.lane);
        T x = work(place.group, REFINED * sides.order + equations.unknowns[k], place.lane);
        r = minusProduct(r, a, x);
        terms += double(magnitude(a)) * magnitude(x);
        rowSize += magnitude(a);
    }
    r = place.sum(r);
    double bound = fmin(place.sum(rowSize) * __longlong_as_double(system.solutionSize) + magnitude(b), 0x1p1023);
    terms = fmin(place.sum(terms) + magnitude(b), 0x1p1023);
    if (exists && place.part == 0) {
        setRightSide(work, place, sides.order, in.scaled(r, place.index), marks);
        if (magnitude(r) > share * terms) {
            system.uneven = 1;
        }
    }
    raise(&system.error, !exists || isZero(r) ? 0 : magnitude(r) / bound, place);
}

// Decides for each system whether another correction is worthwhile, and if one is, sets `wanted` to the next step.
// There may be no marks of rough members.
__global__ void judge(Progress* progress, int systems, const long long* rough, int members, double target, int step,
                      int* wanted) {
    int index = blockIdx.x * THREADS + threadIdx.x;
    if (index < systems && !progress[index].finished) {
        double error = __longlong_as_double(progress[index].error);
        bool continues = step == 0 ? error > target || progress[index].uneven || (rough && rough[index % members])
                                   : error > target && error <= progress[index].lastError / 2;
        continues &= isfinite(error);
        progress[index] = {0, 0, error, !continues, 0};
        if (continues) {
            *wanted = step + 1;
        }
    }
}

// Writes each system's verdict, and its refined solution if that is sound.
template <class T>
__global__ void storeRefined(Packs<T> work, Sides<T> sides, Mapping out, const int* memberVerdicts,
                             const Progress* progress, double acceptable, int* verdicts) {
    Place<1> place(work);
    int member = sides.member(place);
    if (place.index >= sides.order || member >= sides.count) {
        return;
    }
    bool sound = memberVerdicts[member] == SOUND && progress[place.member()].lastError <= acceptable;
    if (place.index == 0) {
        verdicts[member * sides.columns + sides.column(place)] = sound ? SOUND : UNSOUND;
    }
    if (sound) {
        T x = work(place.group, REFINED * sides.order + place.index, place.lane);
        sides.view[member](out.order[place.index], sides.column(place)) = sides.conjugated ? conjugate(x) : x;
    }
}

// Makes A z the right-hand side of each member, for dev.ladder.internal.backend.Probe. z is in the factors' order.
template <class T>
__global__ void loadProbe(Packs<T> work, int order, Mapping in, bool marks, Packs<T> storage, Equations equations,
                          const double* z) {
    Place<TEAM> place(work);
    bool exists = place.index < order;
    int row = exists ? in.order[place.index] : 0;
    T b = T(0);
    for (int k = equations.starts[row] + place.part; exists && k < equations.starts[row + 1]; k += TEAM) {
        b = b + storage(place.group, equations.entries[k], place.lane) * RealOf<T>(z[equations.unknowns[k]]);
    }
    b = place.sum(b);
    if (exists && place.part == 0) {
        setRightSide(work, place, order, in.scaled(b, place.index), marks);
    }
}

// Makes unsound each member that has drifted and whose x misses z.
template <class T> __global__ void judgeProbe(Packs<T> work, int order, const double* z, double limit, int* verdicts) {
    Place<1> place(work);
    if (place.index < order) {
        T known = T(RealOf<T>(z[place.index]));
        if (!(magnitude(work(place.group, place.index, place.lane) - known) < limit * magnitude(known))) {
            atomicCAS(verdicts + place.member(), DRIFTED, UNSOUND);
        }
    }
}
