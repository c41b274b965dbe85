// Gaussian elimination in the natural order, with a thread for each line: the method for large batches, and for what
// the parallel methods leave. Storing U would move more bytes than reading A again, so the way down keeps only
// checkpoints, and the way up recomputes U for one stretch of rows at a time.
#include "banded_lines.cuh"

// One thread's cells of the scratch memory, which lie side by side with the others'.
template <class T> struct Cells {
    T* first;
    long long lanes;

    INLINE T& operator[](long long index) const { return first[index * lanes]; }
    INLINE Cells after(long long count) const { return {first + count * lanes, lanes}; }
};

// Eliminates and substitutes. The job prepares each row, concludes the way down, and takes each unknown.
template <class T, int K, bool PIVOTED, class Matrix, class Job>
INLINE void solveLine(Matrix matrix, Cells<T> checkpoints, Job& job) {
    using Row = BandRow<T, K>;
    constexpr int STRETCH = Matrix::STRETCH;
    constexpr int GROUP = Matrix::GROUP;
    int order = matrix.problem.order;
    int last = (order - 1) / STRETCH * STRETCH;
    Line& line = matrix.line;
    Elimination<T, K, PIVOTED> elimination;
    auto checkpoint = [&](int first, int j) -> T& {
        return checkpoints[(first / STRETCH - 1LL) * elimination.CHECKPOINT + j];
    };
    elimination.restart();
    for (int first = 0; first < last; first += STRETCH) {
        if (first > 0 && line.exists) {
            elimination.forEachCarried([&](T& entry, int j) { checkpoint(first, j) = entry; });
        }
        matrix.forEachRow(first, STRETCH, first + STRETCH,
                          [&](int i, Row row) { elimination.takeIn(job.prepare(first + i, row, true), first + i); });
        if (job.givesUp(matrix)) {
            return;
        }
    }
    Window<T, K> window, probe;
    for (int first = last; first >= 0; first -= STRETCH) {
        int length = (min(order - first, STRETCH) + GROUP - 1) / GROUP * GROUP;
        T probeSides[STRETCH];
        matrix.forEachRow(first, length, first - STRETCH, [&](int i, Row row) {
            unsigned place = unsigned(first) + i;
            Row unit = elimination.takeIn(job.prepare(place, row, first == last), place);
            if constexpr (PIVOTED) {
                probeSides[i] = elimination.unitProbe;
            }
#pragma unroll
            for (int k = 1; k <= Row::SIDE; k++) {
                matrix.upper(i, k) = unit[k];
            }
        });
        if (first == last) {
            Row tail[K];
#pragma unroll
            for (int r = 0; r < K; r++) {
                tail[r] = elimination.takeIn(Row::identity(K), unsigned(first) + length + r);
                tail[r][0] = elimination.unitProbe;
            }
#pragma unroll
            for (int r = K - 1; r >= 0; r--) {
                window.advance(tail[r], tail[r][Row::SIDE]);
                probe.advance(tail[r], tail[r][0]);
            }
            job.conclude(matrix, elimination);
        }
        // The checkpoint arrives during back substitution.
        elimination.restart();
        if (first > STRETCH && line.exists) {
            elimination.forEachCarried([&](T& entry, int j) { entry = checkpoint(first - STRETCH, j); });
        }
#pragma unroll 4
        for (int i = length - 1; i >= 0; i--) {
            Row unit;
#pragma unroll
            for (int k = 1; k <= Row::SIDE; k++) {
                unit[k] = matrix.upper(i, k);
            }
            job.take(matrix, first, i, window.x[K - 1], probe.x[K - 1]);
            window.advance(unit, unit[Row::SIDE]);
            if constexpr (PIVOTED) {
                probe.advance(unit, probeSides[i]);
            }
        }
        if constexpr (!PIVOTED) {
            matrix.store(first);
        }
    }
}

// Solves in place, without exchanges. One that CERTIFIES does so only if all rows are strictly dominant.
template <class T, int K, bool CERTIFIES> struct InPlace {
    bool dominant = true;
    bool pivotsFinite = true, finite = true;

    INLINE BandRow<T, K> prepare(unsigned, BandRow<T, K> row, bool isNew) {
        if constexpr (CERTIFIES) {
            RealOf<T> scale = inversePowerOfTwo(magnitude(row[K]));
            dominant &= !isNew || row.isStrictlyDominant(scale);
            return row.times(scale);
        } else {
            return row;
        }
    }

    template <class Matrix> INLINE bool givesUp(Matrix& matrix) const {
        return CERTIFIES && !Matrix::any(matrix.line.exists && dominant);
    }

    template <class Matrix> INLINE void conclude(Matrix& matrix, const Elimination<T, K, false>& elimination) {
        bool broken = !CERTIFIES && elimination.firstZero != ~0u;
        if (broken && matrix.line.exists) {
            matrix.problem.codes[matrix.line.matrix] = matrix.rowAt(elimination.firstZero - K) + 1;
        }
        if (broken || !dominant) {
            matrix.line.exists = false;
            matrix.side = nullptr;
        }
        pivotsFinite = CERTIFIES || elimination.finite;
    }

    template <class Matrix> INLINE void take(Matrix& matrix, int first, int i, T x, T) {
        x = pivotsFinite ? x : notANumber<T>();
        matrix.put(first, i, x);
        finite &= isFinite(x) || !matrix.line.exists;
    }
};

// Solves a periodic tridiagonal line without exchanges. Its pivots are those of the natural order, as on the CPU. With
// z for the last unknown, the rows above the last are solved by w + z v, and that leaves one equation for z.
template <class T> struct Bordered : InPlace<T, 1, false> {
    using Row = BandRow<T, 1>;
    unsigned last;
    T corner;  // the entry of z in row 0
    Row lastRow = {};
    T z;

    template <class Matrix> INLINE explicit Bordered(Matrix matrix) : last(matrix.problem.order - 1) {
        corner = matrix.problem.entry(matrix.line.exists ? matrix.line.matrix : 0, 0, 0);
        Elimination<T, 1, false> ofW, ofV;
        ofW.restart();
        ofV.restart();
        // x_0 = firstW + z firstV + gain x_i, and x_(i-1) = w + z v - c x_i.
        T firstW = T(0), firstV = T(0), gain = T(1), w = T(0), v = T(1), c = T(0);
        for (unsigned first = 0; first <= last; first += Matrix::STRETCH) {
            int length = min(last - first + 1, unsigned(Matrix::STRETCH));
            int following = last - first >= Matrix::STRETCH ? int(first + Matrix::STRETCH) : -1;
            matrix.forEachRow(first, length, following, [&](int i, Row row) {
                unsigned place = first + i;
                lastRow = place == last ? row : lastRow;
                Row unit = ofW.takeIn(row, place);
                row[Row::SIDE] = place == 0 ? -corner : T(0);
                T spike = ofV.takeIn(row, place)[Row::SIDE];
                if (place - 1 < last) {
                    w = unit[Row::SIDE], v = spike, c = unit[1];
                    firstW = plusProduct(firstW, gain, w);
                    firstV = plusProduct(firstV, gain, v);
                    gain = -gain * c;
                }
            });
        }
        T lower = last == 0 ? corner : lastRow[0];
        T upper = matrix.problem.entry(matrix.line.exists ? matrix.line.matrix : 0, 2, last);
        lastRow = {{T(0), plusProduct(plusProduct(lastRow[1], lower, v - c), upper, firstV + gain), T(0),
                    minusProduct(minusProduct(lastRow[Row::SIDE], lower, w), upper, firstW)}};
        z = lastRow[Row::SIDE] / lastRow[1];
    }

    INLINE Row prepare(unsigned place, Row row, bool) const {
        row[Row::SIDE] = place == 0 ? minusProduct(row[Row::SIDE], corner, z) : row[Row::SIDE];
        return place == last ? lastRow : row;
    }
};

// Solves with exchanges into a draft, and then for a correction, which takes the place of the residual.
template <class T, int K> struct Drafts {
    Cells<T> draft, residual;
    unsigned order;
    bool active, corrected = false;
    bool suspect = false, finite = true;

    INLINE BandRow<T, K> prepare(unsigned place, BandRow<T, K> row, bool) {
        finite &= isFinite(row[row.SIDE]);
        row = row.times(row.scale());
        if (active && corrected && place < order) {
            row[row.SIDE] = residual[place];
        }
        return row;
    }

    template <class Matrix> INLINE bool givesUp(Matrix&) const { return false; }
    template <class Matrix> INLINE void conclude(Matrix&, const Elimination<T, K, true>&) {}

    template <class Matrix> INLINE void take(Matrix&, int first, int i, T x, T probe) {
        if (active && unsigned(first) + i < order) {
            (corrected ? residual : draft)[first + i] = x;
            suspect |= !(magnitude(probe) < probeLimit<T, true>(order));
        }
    }

    // Loads consecutive unknowns together, which hides the latency.
    template <int COUNT> INLINE void read(int first, T (&x)[COUNT]) const {
#pragma unroll 18
        for (int i = 0; i < COUNT; i++) {
            unsigned place = unsigned(first) + i;
            bool exists = active && place < order;
            T correction = exists && corrected ? residual[place] : T(0);
            x[i] = (exists ? draft[place] : T(0)) + correction;
        }
    }

    // Returns whether the residuals are small, and keeps those of a draft.
    template <class Matrix> INLINE bool check(Matrix matrix) const {
        constexpr int STRETCH = Matrix::STRETCH;
        bool small = true;
        for (unsigned first = 0; first < order; first += STRETCH) {
            T x[STRETCH + 2 * K];
            read(first - K, x);
            int following = order - first > STRETCH ? int(first + STRETCH) : -1;
            matrix.forEachRow(first, min(order - first, unsigned(STRETCH)), following, [&](int i, BandRow<T, K> row) {
                RowResidual<T> sum(row[row.SIDE], row.scale());
#pragma unroll
                for (int k = 0; k <= 2 * K; k++) {
                    sum.subtract(row[k], x[i + k]);
                }
                small &= sum.isWithin(16);
                if (active && !corrected && first + i < order) {
                    residual[first + i] = sum.scaled();
                }
            });
        }
        return small;
    }

    template <class Matrix> INLINE void commit(Matrix matrix) const {
        for (unsigned first = 0; first < order; first += Matrix::STRETCH) {
            T x[Matrix::STRETCH];
            read(first, x);
#pragma unroll
            for (int i = 0; i < Matrix::STRETCH; i++) {
                matrix.put(first, i, x[i]);
            }
            matrix.store(first);
        }
    }
};

// Returns whether the line is left to the referee. open(wanted) gives the matrix, or nothing, for one more pass.
template <class T, int K, class Open, class Problem>
INLINE bool solveChecked(const Problem& problem, Line line, Open open, Cells<T> scratch) {
    using Matrix = decltype(open(true));
    Drafts<T, K> job{scratch, scratch.after(problem.order), unsigned(problem.order), line.exists};
    bool solved = false;
#pragma unroll 1
    for (int round = 0; round < 2 && Matrix::any(job.active); round++) {
        job.corrected |= job.active && round > 0;
        solveLine<T, K, true>(open(job.active), scratch.after(2 * problem.order), job);
        job.active &= job.finite && problem.rightHandSide(line) != nullptr;
        if (Matrix::any(job.active) && job.check(open(job.active)) && job.active) {
            solved = true;
            job.active = false;
        }
    }
    bool pending = job.active;
    job.active = solved;
    if (Matrix::any(solved)) {
        job.commit(open(solved));
    }
    if (line.exists) {
        problem.record(line.matrix, (job.suspect ? SUSPECT : 0) | (pending ? LINES_PENDING : 0));
        if (!job.finite) {
            problem.codes[line.matrix] = NOT_FINITE;
        }
    }
    return pending;
}

// Mirrors SequentialSolver.Access.
enum Access { STAGED, FOLDED, STREAMED, BORDERED };

template <class T, int K, Access ACCESS> INLINE auto openLine(const Problem<T, K>& problem, Line line) {
    T* side = problem.rightHandSide(line);
    if constexpr (ACCESS == STREAMED) {
        return Streamed<T, K>(problem, line, side);
    } else if constexpr (ACCESS == FOLDED) {
        return Staged<T, Folded<T>>{{problem, line, side}};
    } else {
        return Staged<T, Natural<T, K>>{{problem, line, side}};
    }
}

template <class T, int K, bool PIVOTED, bool HAS_BORDER, class Open> INLINE auto jobInPlace(Open open, bool wanted) {
    if constexpr (HAS_BORDER) {
        return Bordered<T>(open(wanted));
    } else {
        return InPlace<T, K, PIVOTED>();
    }
}

template <class T, int K, Access ACCESS, Packing PACKING, bool PIVOTED>
__global__ void __launch_bounds__(4 * WARP, ACCESS == STAGED || ACCESS == BORDERED ? 3 : 2)
    solveSequentially(Problem<T, K> problem, T* cells, long long lanes) {
    constexpr int REACH = ACCESS == FOLDED ? 2 : K;
    problem.template assume<PACKING>();
    int lane = blockIdx.x * blockDim.x + threadIdx.x;
    Cells<T> scratch{cells + lane, lanes};
    for (long long index = lane; index - threadIdx.x < problem.matrices * problem.sides();
         index += gridDim.x * blockDim.x) {
        Line line = problem.line(index);
        bool inCall = line.exists;
        line.exists = inCall && problem.leftByDominant(line.matrix) && problem.leftByInverse(line) && problem.leftByPartitioned(line);
        auto open = [&](bool wanted) { return openLine<T, K, ACCESS>(problem, {line.matrix, line.side, wanted}); };
        using Matrix = decltype(open(true));
        // Dominant tridiagonal matrices have had their turn.
        if constexpr (!PIVOTED || REACH > 1) {
            if (Matrix::any(line.exists)) {
                auto job = jobInPlace<T, REACH, PIVOTED, ACCESS == BORDERED>(open, line.exists);
                solveLine<T, REACH, false>(open(line.exists), scratch, job);
                if (!job.finite) {
                    problem.codes[line.matrix] = NOT_FINITE;
                }
                line.exists &= !job.dominant;
            }
        }
        if constexpr (PIVOTED) {
            bool pending = solveChecked<T, REACH>(problem, line, open, scratch);
            if (inCall) {
                problem.isPending(line) = pending;
            }
        }
    }
}
