// A few long systems of any kind, with a thread for each chunk of rows. The interior unknowns of a chunk occur in no
// other rows, so eliminating them within the chunk is Gaussian elimination with partial pivoting on reordered columns,
// and works for every nonsingular matrix (Wright, SIAM J. Sci. Stat. Comput. 12(4), 1991). What remains of a chunk is a
// segment for banded_tree.cu. A second pass repeats the elimination with the separators known.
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
INLINE float inversePowerOfTwo(float size) { return __uint_as_float(0x7f000000u - (__float_as_uint(size) & 0x7f800000u)); }
INLINE double inversePowerOfTwo(double size) { return __hiloint2double(0x7fe00000u - (__double2hiint(size) & 0x7ff00000u), 0); }

// Null vectors of constant stencils with rational entries have a period that divides 12. None is orthogonal to this.
INLINE float probeEntry(unsigned row) { return sqrtf(2.3f + 3.1f * (row % 12)); }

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
    template <T Row::*KEPT> INLINE int eliminateInterior(bool pivoted) {
        int found = 0;
        for (int i = 2 * K; i < length; i++) {
            rows[2 * K] = read(i, 0);
            // Row K holds the diagonal entry.
#pragma unroll
            for (int r = 0; r <= 2 * K; r++) {
                bool exchange = r != K && pivoted && magnitude(rows[r].band[0]) > magnitude(rows[K].band[0]);
                rows[r].pairWith(rows[K], [&](T& a, T& b) {
                    T old = a;
                    a = exchange ? b : a;
                    b = exchange ? old : b;
                });
            }
            Row pivot = rows[K];
            found |= findingsOfPivot(pivot.band[0]);
            T inverse = quickReciprocal(pivot.band[0]);  // a pivot out of its range fails the probe
#pragma unroll
            for (int k = 0; k <= 2 * K; k++) {
                stage(k)[i] = k == 0 ? inverse : pivot.band[k];
            }
            stage(SIDE)[i] = pivot.*KEPT;
#pragma unroll
            for (int r = 0; r < 2 * K; r++) {
                rows[r] = rows[r < K ? r : r + 1];
                T multiplier = rows[r].band[0] * inverse;
                rows[r].pairWith(pivot, [&](T& a, T& b) { a = minusProduct(a, multiplier, b); });
#pragma unroll
                for (int k = 0; k < 2 * K; k++) {
                    rows[r].band[k] = rows[r].band[k + 1];
                }
                rows[r].band[2 * K] = T(0);
            }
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

    // Returns findings. The probe is solved for zero separators, which shows a null vector inside the chunk.
    INLINE int reduce(bool pivoted, Segment<T, K>& segment) {
        readFirstRows();
        int found = eliminateInterior<&Row::probe>(pivoted);
        found = pivoted ? 0 : found;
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
        T window[2 * K] = {};
        substitute(window, [&](int, T probe) { found |= betraysSingularity(probe) ? NEARLY_SINGULAR : 0; });
        return found;
    }

    // Stages the solution, and returns whether it is finite.
    INLINE bool solve(bool pivoted, const Segment<T, K>& left, const Segment<T, K>& right) {
        readFirstRows();
        T window[2 * K];
        bool finite = true;
        auto keep = [&](int i, T x) {
            stage(SIDE)[i] = x;
            finite &= isFinite(x);
        };
#pragma unroll
        for (int j = 0; j < 2 * K; j++) {
            T known = left.rows[j].side;
            window[j] = right.rows[j].side;
#pragma unroll
            for (int r = 0; r <= j; r++) {
                rows[r].side = minusProduct(rows[r].side, rows[r].left[j], known);
            }
            if (j >= K) {
                keep(j - K, known);
            }
        }
        eliminateInterior<&Row::side>(pivoted);
        substitute(window, keep);
        return finite;
    }
};

// Blocks are single warps, and share out the chunks of the given lines. For those of the matrices that are wanted, they
// stage the rows and call action(chunk, line, its segment, the next segment, its run), with whole warps.
template <class T, int K, class Wanted, class Action>
INLINE void forEachChunk(const Problem<T, K>& problem, const Segments<T, K>& segments, bool sideBySide, Wanted wanted, Action action) {
    unsigned lines = segments.lines;
    unsigned perLine = segments.perLine;
    for (unsigned task = blockIdx.x * WARP + threadIdx.x; task - threadIdx.x < lines * perLine; task += gridDim.x * WARP) {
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
    forEachChunk(problem, segments, sideBySide, wanted, [&](Chunk<T, K>& chunk, Line line, Segment<T, K>& own, Segment<T, K>&, Run<T>) {
        if (line.exists) {
            problem.record(line.matrix, chunk.reduce(problem.pivoted, own));
        }
    });
}

template <class T, int K>
__global__ void __launch_bounds__(WARP) solveChunks(Problem<T, K> problem, Segments<T, K> segments, bool sideBySide) {
    auto wanted = [&](unsigned matrix) { return problem.leftByDominant(matrix) && !problem.leftByPartitioned(matrix); };
    forEachChunk(problem, segments, sideBySide, wanted, [&](Chunk<T, K>& chunk, Line line, Segment<T, K>& own, Segment<T, K>& next, Run<T> run) {
        if (line.exists && !chunk.solve(problem.pivoted, own, next)) {
            problem.codes[line.matrix] = NOT_FINITE;
        }
        chunk.stage(chunk.SIDE).store(run);
    });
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
