// Few long systems of small blocks. Cyclic reduction is stable if the rows are dominant, or the matrix is Hermitian
// and definite. A pivoted call tries it on every other matrix too, with exchanges within the diagonal blocks, and keeps
// only the solutions whose residuals are small. What it declines is left to sequential elimination.
#include "block_reduction.cuh"

// What vouches for a matrix's solutions besides its entries.
enum Checks { NO_CHECKS, PROBES_ALONE, PROBES_AND_RESIDUALS };

// Up to rounding, beside the diagonal entries.
template <class T, int NB> INLINE bool isHermitian(Gang& gang, Matrix<T> matrix) {
    return gang.all<1>((long long) matrix.blocks * NB, [&](long long row) {
        int i = row % NB;
        long long first = row - i;
        RealOf<T> tolerance = 64 * EPSILON<T> * magnitude(matrix.diagonal(i, row));
        bool mirrored = true;
        auto compare = [&](T entry, T image) { mirrored &= magnitude(entry - conjugate(image)) <= tolerance; };
        ROLLED for (int j = 0; j < NB; j++) {
            compare(matrix.diagonal(i, first + j), matrix.diagonal(j, row));
            if (first > 0) {
                compare(matrix.lower(i, first - NB + j), matrix.upper(j, row - NB));
            }
            if (first / NB < matrix.blocks - 1) {
                compare(matrix.upper(i, first + j), matrix.lower(j, row));
            }
        }
        return mirrored;
    });
}

// A gang factors each matrix.
template <class T, int NB>
__global__ __launch_bounds__(Crowd::MOST_THREADS, NB * sizeof(T) <= 64 ? 2 : 1)
void reduceBlocks(Call<T> call, Gangs gangs) {
    constexpr RealOf<T> ROOT_OF_EPSILON = IS_SINGLE<T> ? 0x1p-12 : 0x1p-26;
    unsigned member = gangs.task();
    Gang gang(gangs);
    Matrix<T> matrix = call.matrices[member];
    auto reduction = Reduction<T, NB>::of(gang, call, member, false);
    bool pivoted = call.findings != nullptr;
    Dominance dominance = reduction.copy(matrix, pivoted);
    Checks checks = !pivoted || dominance == STRICT ? NO_CHECKS
                    : dominance == WEAK             ? PROBES_ALONE
                                                    : PROBES_AND_RESIDUALS;
    bool declined = !pivoted && dominance == NONE && !isHermitian<T, NB>(gang, matrix);
    gang.forEach<1>(1, [&](int) {
        call.start(member, declined);
        call.extras.checks[member] = checks;
    });
    if (declined) {
        return;
    }
    if (checks == PROBES_AND_RESIDUALS) {
        reduction.equilibrate(call.rowScales(member));
        reduction.exchanges = call.exchanges(member);
    }
    // Without a check, a pivot that has cancelled leaves the verdict to sequential elimination.
    auto accepts = [&](T pivot, long long row) {
        RealOf<T> ofFirstSign = realPart(matrix.diagonal(0, 0)) < 0 ? -realPart(pivot) : realPart(pivot);
        RealOf<T> size = dominance == NONE ? ofFirstSign : magnitude(pivot);
        return checks == PROBES_AND_RESIDUALS || size > ROOT_OF_EPSILON * magnitude(matrix.diagonal(row % NB, row));
    };
    reduction.factor(sharedMemory<Desk<T, NB>>()[Team<NB>::number()], accepts, call.extras.declined[member]);
}

// A gang's task: a probe, or a line. Unless a line needs no check, the work is done on a draft.
template <class T, int NB> struct ReducedSolve {
    using R = RealOf<T>;

    Gang& gang;
    Matrix<T> matrix;
    const T* scales;  // null unless residuals are checked
    int probe;        // or -1 for a line
    Side<T> x, draft, residual;

    INLINE long long order() const { return (long long) matrix.blocks * NB; }
    INLINE bool isInPlace() const { return probe < 0 && !scales; }

    // Block rows lie one below the other.
    static INLINE T& at(Side<T> side, long long row) { return side.first[row * side.increment]; }

    // Sets the draft to the right-hand side of the rows as they were factored. Returns a line's largest entry.
    INLINE R prepare() const {
        return gang.largest<1>(order(), [&](long long row) {
            if (probe >= 0) {
                at(draft, row) = T(probeEntry(row, probe) * (scales ? 1 : magnitude(matrix.diagonal(row % NB, row))));
                return R(0);
            }
            T entry = at(x, row);
            if (scales) {
                at(draft, row) = entry * realPart(scales[row]);
            }
            return isFinite(entry) ? largerPart(entry) : R(__uint_as_float(0x7f800000u));
        });
    }

    INLINE bool hasSmallResidual(int epsilons) const {
        return gang.all<1>(order(), [&](long long row) {
            R scale = realPart(scales[row]);
            RowResidual<T> sum(probe >= 0 ? T(probeEntry(row, probe)) * reciprocal(scale) : at(x, row), scale);
            forEachInRow(matrix, row / NB, row % NB, [&](T entry, int k, int j) { sum.subtract(entry, draft(k, j)); });
            at(residual, row) = sum.scaled();
            return sum.isWithin(epsilons);
        });
    }

    // Returns whether the solution can be trusted. A probe gets fewer corrections, so that lines seldom fail.
    INLINE bool solve(const Reduction<T, NB>& reduction) const {
        ROLLED for (int round = 0; round < (probe >= 0 ? 4 : 8); round++) {
            reduction.solve(isInPlace() ? x : round == 0 ? draft : residual);
            if (round > 0) {
                gang.forEach<1>(order(), [&](long long row) { at(draft, row) = at(draft, row) + at(residual, row); });
            }
            // An early draft must pass by a margin, since a correction usually gains a few bits.
            if (!scales || hasSmallResidual(round < 2 ? 4 : 16)) {
                return true;
            }
        }
        return false;
    }

    INLINE bool isSuspect() const {
        return !(gang.sum<1>(order(), [&](long long row) {
            ProbeSizes<T> sizes(order());
            sizes.include(at(draft, row), scales ? at(residual, row) : T(0));
            return sizes.weight();
        }) < PROBE_SQUARES_LIMIT<T>);
    }

    INLINE void setLine(Side<T> from, R factor, int* code) const {
        gang.forEach<1>(order(), [&](long long row) {
            T entry = at(from, row) * factor;
            at(x, row) = entry;
            requireFinite(entry, code);
        });
    }
};

// A round has either probes or lines. A probe that the factors cannot solve declines their matrix.
template <class T, int NB>
__global__ __launch_bounds__(Crowd::MOST_THREADS, 2) void solveReduced(Call<T> call, Gangs gangs, Round<T> round) {
    long long task = round.firstTask + gangs.task(), perMatrix = round.probes + round.sides;
    unsigned member = task / perMatrix;
    int probe = round.probes > 0 ? task % perMatrix : -1;
    // Probes set `declined`, so they must not decide by it. They come to no harm from factors that have failed.
    int checks = call.extras.checks[member];
    if (probe >= 0 ? checks == NO_CHECKS : call.extras.declined[member] != 0) {
        return;
    }
    Gang gang(gangs);
    T* scratch = round.scratch + 2 * gangs.task() * call.order();
    const T* scales = checks == PROBES_AND_RESIDUALS ? call.rowScales(member) : nullptr;
    ReducedSolve<T, NB> job{gang, call.matrices[member], scales, probe,
                            probe >= 0 ? Side<T>{} : call.sides(task / call.sides.columns, task % call.sides.columns),
                            {scratch, 1, NB}, {scratch + call.order(), 1, NB}};
    job.matrix.size = NB;
    int* code = call.codes + member;
    RealOf<T> largest = job.prepare(), scale = job.isInPlace() ? sideScale<T>(largest) : 1;
    if (scale != 1) {
        job.setLine(job.x, scale, code);
    }
    bool finite = isFinite(largest);
    bool solved = finite && job.solve(Reduction<T, NB>::of(gang, call, member, scales != nullptr));
    bool suspect = solved && probe >= 0 && job.isSuspect();
    if (solved && probe < 0) {
        job.setLine(job.isInPlace() ? job.x : job.draft, 1 / scale, code);
    }
    gang.forEach<1>(1, [&](int) {
        if (probe >= 0) {
            addBits(call.extras.declined[member], !solved);
            addBits(call.findings[member], suspect ? SUSPECT : 0);
        } else if (job.scales) {
            round.pending[task] = finite && !solved;
            addBits(call.findings[member], finite && !solved ? LINES_PENDING : 0);
        }
        if (!finite) {
            *code = NOT_FINITE;
        }
    });
}
