// A few long systems of any kind, with a thread for each chunk of rows. The interior unknowns of a chunk occur in no
// other rows, so they can be eliminated within it for every nonsingular matrix (Wright, SIAM J. Sci. Stat. Comput.
// 13(3), 1992). What remains of a chunk is a segment for banded_tree.cu. Later passes repeat the elimination with the
// separators known. A pivoted solve eliminates by rotations, because row exchanges would let the entries of the left
// separator grow like Fibonacci numbers.
#include "banded_division.cuh"
#include "banded_staging.cuh"

constexpr int CHUNK = 16;

// The last chunk borrows from its neighbour to have the 2K rows that a segment needs.
template <int K> INLINE Rows rowsOfChunk(unsigned index, unsigned order) {
    unsigned lastStart = min((order - 1) / CHUNK * CHUNK, order - 2 * K);
    unsigned start = min(index * CHUNK, lastStart);
    return {int(start), int(start == lastStart ? order - start : min(lastStart - start, unsigned(CHUNK)))};
}

// About 1 / size. Scaling by a power of two is exact.
INLINE float inversePowerOfTwo(float size) {
    return __uint_as_float(0x7f000000u - (__float_as_uint(size) & 0x7f800000u));
}
INLINE double inversePowerOfTwo(double size) {
    return __hiloint2double(0x7fe00000u - (__double2hiint(size) & 0x7ff00000u), 0);
}

// The probe must not be orthogonal to the null vectors that exact data tend to have: a few small integers, or, for
// constant stencils, waves whose period divides 12. These values are far from both kinds.
INLINE float probeEntry(unsigned row) {
    unsigned j = row % 12;
    return sqrtf(0.25f * ((84 * j + 33) * j % 101 + 1));
}

// A row in the left separator, and in the next 2K + 1 unknowns to be eliminated.
template <class T, int K> struct ChunkRow {
    T left[2 * K], band[2 * K + 1];
    T side, probe;

    template <class Action> INLINE void pairWith(ChunkRow& other, Action action) {
#pragma unroll
        for (int j = 0; j < 2 * K; j++) {
            action(left[j], other.left[j]);
        }
#pragma unroll
        for (int j = 0; j <= 2 * K; j++) {
            action(band[j], other.band[j]);
        }
        action(side, other.side);
        action(probe, other.probe);
    }

    // Rotates the other row's first entry into this one's. Rows have size 1, so squares too small to form are
    // negligible.
    INLINE void absorb(ChunkRow& other) {
        RealOf<T> squares = squaredModulus(band[0]) + squaredModulus(other.band[0]);
        bool negligible = squares < 1 / RANGE<T>;
        RealOf<T> scale = rsqrt(negligible ? RealOf<T>(1) : squares);
        T c = negligible ? T(1) : band[0] * scale;
        T s = other.band[0] * scale;
        pairWith(other, [&](T& a, T& b) {
            T old = a;
            a = plusProduct(conjugate(c) * a, conjugate(s), b);
            b = minusProduct(c * b, s, old);
        });
    }

    INLINE void subtract(ChunkRow& pivot, T multiplier) {
        pairWith(pivot, [&](T& a, T& b) { a = minusProduct(a, multiplier, b); });
    }

    INLINE void dropFirstUnknown() {
#pragma unroll
        for (int k = 0; k < 2 * K; k++) {
            band[k] = band[k + 1];
        }
        band[2 * K] = T(0);
    }
};

// Stages 0 to 2K hold the diagonals, and the next one the side. Elimination overwrites each row with a pivot row.
template <class T, int K> struct Chunk {
    static constexpr int SIDE = 2 * K + 1;
    using Row = ChunkRow<T, K>;
    unsigned start;
    int length;
    Row rows[2 * K + 1];

    static INLINE Stage<T, CHUNK> stage(int index) { return Stage<T, CHUNK>::number(index); }

    // Reads a row, scaled to size 1, whose first `inLeft` entries belong to the left separator.
    INLINE Row read(int i, int inLeft) const {
        RealOf<T> size = 0;
#pragma unroll
        for (int k = 0; k <= 2 * K; k++) {
            size = fmax(size, magnitude(stage(k)[i]));
        }
        RealOf<T> scale = inversePowerOfTwo(size);
        Row row = {};
#pragma unroll
        for (int k = 0; k <= 2 * K; k++) {
            T entry = stage(k)[i] * scale;
            if (k < inLeft) {
                row.left[2 * K - inLeft + k] = entry;
            } else {
                row.band[k - inLeft] = entry;
            }
        }
        row.side = stage(SIDE)[i] * scale;
        row.probe = T(probeEntry(start + i));
        return row;
    }

    INLINE void readFirstRows() {
#pragma unroll
        for (int i = 0; i < 2 * K; i++) {
            rows[i] = read(i, 2 * K - i);
        }
    }

    // Leaves the segment in the first 2K rows, and stages the pivot rows with the chosen right-hand side.
    template <T Row::* KEPT> INLINE int eliminateInterior(bool pivoted) {
        int found = 0;
        for (int i = 2 * K; i < length; i++) {
            rows[2 * K] = read(i, 0);
            Row pivot = rows[K];  // has the diagonal entry
#pragma unroll
            for (int r = K; r < 2 * K; r++) {
                rows[r] = rows[r + 1];
            }
#pragma unroll
            for (int r = 0; r < 2 * K; r++) {
                if (pivoted) {
                    pivot.absorb(rows[r]);
                } else {
                    rows[r].subtract(pivot, rows[r].band[0] * quickReciprocal(pivot.band[0]));
                }
                rows[r].dropFirstUnknown();
            }
            found |= findingsOfPivot(pivot.band[0]);
            stage(0)[i] = quickReciprocal(pivot.band[0]);
#pragma unroll
            for (int k = 1; k <= 2 * K; k++) {
                stage(k)[i] = pivot.band[k];
            }
            stage(SIDE)[i] = pivot.*KEPT;
        }
        return found;
    }

    // Slides a window over the unknowns, from the right separator up, and calls visit(i, x_i) for i = length - 1 to K.
    template <class Visit> INLINE void substitute(T (&window)[2 * K], Visit visit) const {
        for (int i = length - 1; i >= 2 * K; i--) {
            T sum = stage(SIDE)[i];
#pragma unroll
            for (int k = 2 * K; k > 0; k--) {
                sum = minusProduct(sum, stage(k)[i], window[k - 1]);
            }
            visit(i, window[K - 1]);
#pragma unroll
            for (int k = 2 * K - 1; k > 0; k--) {
                window[k] = window[k - 1];
            }
            window[0] = sum * stage(0)[i];
        }
#pragma unroll
        for (int k = 0; k < K; k++) {
            visit(K + k, window[k]);
        }
    }

    // Returns findings.
    INLINE int reduce(bool pivoted, Segment<T, K>& segment) {
        readFirstRows();
        int found = eliminateInterior<&Row::probe>(pivoted);
        found &= pivoted ? NEARLY_SINGULAR : ~0;
#pragma unroll
        for (int r = 0; r < 2 * K; r++) {
            SeparatorRow<T, K> row = {};
#pragma unroll
            for (int j = 0; j < 2 * K; j++) {
                row.left[j] = rows[r].left[j];
                row.right[j] = rows[r].band[j];
            }
            row.side = rows[r].side;
            row.probe = rows[r].probe;
            segment.rows[r] = row;
        }
        return found;
    }

    // Solves for the side or the probe between two known separators, and calls visit(i, x_i) for every row.
    template <T Row::* KEPT, T SeparatorRow<T, K>::* KNOWN, class Visit>
    INLINE void solve(bool pivoted, const Segment<T, K>& left, const Segment<T, K>& right, Visit visit) {
        readFirstRows();
        T window[2 * K];
#pragma unroll
        for (int j = 0; j < 2 * K; j++) {
            T known = left.rows[j].*KNOWN;
            window[j] = right.rows[j].*KNOWN;
#pragma unroll
            for (int r = 0; r <= j; r++) {
                rows[r].*KEPT = minusProduct(rows[r].*KEPT, rows[r].left[j], known);
            }
            if (j >= K) {
                visit(j - K, known);
            }
        }
        eliminateInterior<KEPT>(pivoted);
        substitute(window, visit);
    }
};

// Blocks are single warps, and share out the chunks of the given lines. For those of the matrices that are wanted, they
// stage the rows and call action(chunk, line, its segment, the next segment, its run), with whole warps.
template <class T, int K, class Wanted, class Action>
INLINE void forEachChunk(const Problem<T, K>& problem, const Segments<T, K>& segments, bool sideBySide, Wanted wanted,
                         Action action) {
    unsigned lines = segments.lines;
    unsigned perLine = segments.perLine;
    for (unsigned task = blockIdx.x * WARP + threadIdx.x; task - threadIdx.x < lines * perLine;
         task += gridDim.x * WARP) {
        long long lineIndex = segments.firstLine + (sideBySide ? task % lines : task / perLine);
        unsigned index = sideBySide ? task / lines : task % perLine;
        Line line = problem.line(lineIndex);
        line.exists = task < lines * perLine && wanted(line.matrix);
        if (!__any_sync(ALL_LANES, line.exists)) {
            continue;
        }
        Rows rows = rowsOfChunk<K>(index, problem.order);
        Chunk<T, K> chunk{unsigned(rows.first), rows.count};
        Run<T> run = sideRun(problem, problem.rightHandSide(line), rows);
#pragma unroll
        for (int k = 0; k <= 2 * K; k++) {
            chunk.stage(k).load(diagonalRun(problem, line, k, rows));
        }
        chunk.stage(chunk.SIDE).load(run);
        finishLoads();
        if (problem.periodic && line.exists && index == 0) {
            chunk.stage(0)[0] = problem.entry(line.matrix, 0, 0);
        }
        if (problem.periodic && line.exists && index == perLine - 1) {
            chunk.stage(2)[rows.count - 1] = problem.entry(line.matrix, 2, problem.order - 1);
        }
        action(chunk, line, segments.at(lineIndex, index), segments.at(lineIndex, index + 1), run);
    }
}

template <class T, int K>
__global__ void __launch_bounds__(WARP) reduceChunks(Problem<T, K> problem, Segments<T, K> segments, bool sideBySide) {
    auto wanted = [&](unsigned matrix) { return problem.leftByDominant(matrix); };
    forEachChunk(problem, segments, sideBySide, wanted,
                 [&](Chunk<T, K>& chunk, Line line, Segment<T, K>& own, Segment<T, K>&, Run<T>) {
                     if (line.exists) {
                         problem.record(line.matrix, chunk.reduce(problem.pivoted, own));
                     }
                 });
}

// A null vector may be large only inside a chunk, so the probe is solved for in full before anything is written.
template <class T, int K>
__global__ void __launch_bounds__(WARP) probeChunks(Problem<T, K> problem, Segments<T, K> segments, bool sideBySide) {
    auto wanted = [&](unsigned matrix) { return problem.leftByDominant(matrix); };
    auto probe = [&](Chunk<T, K>& chunk, Line line, Segment<T, K>& own, Segment<T, K>& next, Run<T>) {
        if (line.exists) {
            bool large = false;
            chunk.template solve<&ChunkRow<T, K>::probe, &SeparatorRow<T, K>::probe>(
                problem.pivoted, own, next, [&](int, T z) { large |= betraysSingularity(z); });
            problem.record(line.matrix, large ? NEARLY_SINGULAR : 0);
        }
    };
    forEachChunk(problem, segments, sideBySide, wanted, probe);
}

template <class T, int K>
__global__ void __launch_bounds__(WARP) solveChunks(Problem<T, K> problem, Segments<T, K> segments, bool sideBySide) {
    auto wanted = [&](unsigned matrix) { return problem.leftByDominant(matrix) && !problem.leftByPartitioned(matrix); };
    auto solve = [&](Chunk<T, K>& chunk, Line line, Segment<T, K>& own, Segment<T, K>& next, Run<T> run) {
        bool finite = true;
        if (line.exists) {
            chunk.template solve<&ChunkRow<T, K>::side, &SeparatorRow<T, K>::side>(problem.pivoted, own, next,
                                                                                   [&](int i, T x) {
                                                                                       chunk.stage(chunk.SIDE)[i] = x;
                                                                                       finite &= isFinite(x);
                                                                                   });
        }
        chunk.stage(chunk.SIDE).store(run);
        if (!finite) {
            problem.codes[line.matrix] = NOT_FINITE;
        }
    };
    forEachChunk(problem, segments, sideBySide, wanted, solve);
}

// Without pivots, the partitioned order is sound for matrices that are dominant by rows or by columns, or Hermitian
// with positive pivots. In these classes, sequential elimination breaks down only if the matrix is singular.
template <class T, int K> __global__ void classifyMatrices(Problem<T, K> problem, bool sideBySide) {
    long long step = (long long)gridDim.x * blockDim.x;
    unsigned order = problem.order;
    if (problem.matrices == 1 && !problem.leftByDominant(0)) {
        return;
    }
    for (long long task = blockIdx.x * blockDim.x + threadIdx.x; task < problem.matrices * order; task += step) {
        unsigned matrix = sideBySide ? task % problem.matrices : task / order;
        unsigned row = sideBySide ? task / problem.matrices : task % order;
        if (!problem.leftByDominant(matrix)) {
            continue;
        }
        RealOf<T> rowSum = 0;
        RealOf<T> columnSum = 0;
        bool hermitian = true;
#pragma unroll
        for (int k = 0; k <= 2 * K; k++) {
            T inRow = problem.entry(matrix, k, row);
            T inColumn = problem.entry(matrix, 2 * K - k, problem.column(k, row));
            rowSum += k == K ? 0 : modulus(inRow);
            columnSum += k == K ? 0 : modulus(inColumn);
            hermitian &= isZero(inRow - conjugate(inColumn));
        }
        RealOf<T> size = modulus(problem.entry(matrix, K, row));
        problem.record(matrix, (rowSum <= size ? 0 : NOT_ROW_DOMINANT) | (columnSum <= size ? 0 : NOT_COLUMN_DOMINANT)
                                   | (hermitian ? 0 : NOT_DEFINITE));
    }
}
