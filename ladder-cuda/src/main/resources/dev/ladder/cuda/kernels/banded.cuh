// What the banded kernels share: the problem, its lines, and the findings by which one method hands over to the next.
// K is the number of diagonals on each side of the main one. A line is one right-hand side with its matrix.
#pragma once

#include "checks.cuh"

// More findings about a matrix.
constexpr int NOT_PLAINLY_DOMINANT = 4;
constexpr int SCREENED_OUT = 8;  // found not plainly dominant before the first pass
constexpr int NOT_ROW_DOMINANT = 16;
constexpr int NOT_COLUMN_DOMINANT = 32;
constexpr int NOT_DEFINITE = 64;
constexpr int NEEDS_PIVOTS = NOT_ROW_DOMINANT | NOT_COLUMN_DOMINANT | NOT_DEFINITE;

// What banded_partitioned.cu finds about a line.
struct Doubts {
    int residuals;          // as bits
    unsigned probeSquares;  // a sum in fixed point, so that the order of its terms does not matter
};
constexpr int DRAFT_INEXACT = 1;
constexpr int STILL_INEXACT = 2;

struct Pair {
    unsigned member;
    long long side;
};

struct Line {
    unsigned matrix;
    long long side;  // which of the matrix's right-hand sides
    bool exists;
};

// Mirrors Packing. In the plain ones, each matrix has one right-hand side, and all operands share a layout with at most
// one batch axis.
enum Packing { ANY_LAYOUT, PLAIN_STRIDED, PLAIN_INTERLEAVED };

// Mirrors BandedProblem.launch.
template <class T, int K> struct Problem {
    View<T> diagonals[2 * K + 1];  // of A, or in reverse order if transposed
    View<T> x;                     // null if only the codes are wanted
    long long order, matrices, members, columns;
    long long transposed, pivoted, periodic;
    long long membersAdjoin;  // whether x's members are closer together than its columns
    long long triedDominant, triedInverse, triedPartitioned;
    int *findings, *codes;  // for each matrix
    Doubts* lineDoubts;     // if triedPartitioned
    bool* pending;          // for each line, if pivoted
    long long packing;  // ANY_LAYOUT until assume says more

    // Restates as constants what the packing implies, so that the compiler drops the code for other layouts.
    template <Packing PACKING> INLINE void assume() {
        packing = PACKING;
        if constexpr (PACKING != ANY_LAYOUT) {
            columns = 1;
            x = {x.base, nullptr, PACKING == PLAIN_STRIDED ? 1 : x.increment, 0, x.stride, 0, 0};
#pragma unroll
            for (View<T>& diagonal : diagonals) {
                diagonal = {diagonal.base, nullptr, x.increment, 0, x.stride, 0, 0};
            }
        }
    }

    // Returns whether consecutive rows share a 32-byte sector of memory.
    INLINE bool rowsAdjoin(const View<T>& view) const {
        constexpr int SECTOR = 32 / sizeof(T);
        return packing != PLAIN_INTERLEAVED && -SECTOR < view.increment && view.increment < SECTOR;
    }

    INLINE long long sides() const { return packing == ANY_LAYOUT && matrices == 1 ? members * columns : columns; }

    // Numbers a grid of members by sides so that consecutive numbers are close in memory.
    INLINE Pair split(long long index, long long memberCount, long long sideCount) const {
        if (sideCount == 1) {
            return {unsigned(index), 0};
        }
        if (memberCount == 1) {
            return {0, index};
        }
        return membersAdjoin ? Pair{unsigned(index % memberCount), index / memberCount}
                             : Pair{unsigned(index / sideCount), index % sideCount};
    }

    INLINE Line line(long long index) const {
        Pair pair = split(index, matrices, sides());
        return {pair.member, pair.side, index < matrices * sides()};
    }

    INLINE long long indexOf(Line line) const {
        return membersAdjoin && sides() > 1 ? line.side * matrices + line.matrix : line.matrix * sides() + line.side;
    }

    // Returns a line's member and column of x.
    INLINE Pair placeOf(Line line) const {
        bool shared = packing == ANY_LAYOUT && matrices == 1;
        return shared ? split(line.side, members, columns) : Pair{line.matrix, line.side};
    }

    INLINE bool& isPending(Line line) const { return pending[placeOf(line).member * columns + placeOf(line).side]; }

    INLINE T* rightHandSide(Line line) const {
        if (!line.exists || !(x.base || x.table)) {
            return nullptr;
        }
        Pair place = placeOf(line);
        return x.first(place.member) + place.side * x.leadingDimension;
    }

    // Returns the column of the entry of diagonal k in a row, which may lie outside the matrix.
    INLINE unsigned column(int k, unsigned row) const {
        unsigned column = row + k - K;
        return K == 1 && periodic && column >= order ? (k == 0 ? unsigned(order) - 1 : 0) : column;
    }

    // Reads an entry of the matrix that is eliminated.
    INLINE T entry(unsigned matrix, int k, unsigned row) const {
        bool exists = row < order && column(k, row) < order;
        return exists ? diagonals[k][matrix](transposed ? column(k, row) : row) : T(0);
    }

    INLINE void record(unsigned matrix, int found) const { addBits(findings[matrix], found); }
    INLINE Doubts& doubts(Line line) const { return lineDoubts[indexOf(line)]; }

    INLINE bool leftByDominant(unsigned matrix) const {
        return !triedDominant || (findings[matrix] & NOT_PLAINLY_DOMINANT) != 0;
    }

    INLINE bool leftByInverse(Line line) const { return !triedInverse || isPending(line); }

    // Whether the partitioned method checks residuals. Mirrors PartitionedSolver.refines.
    INLINE bool isChecked(unsigned matrix) const { return pivoted || (order > 1 << 15 && needsPivots(matrix)); }
    INLINE bool needsPivots(unsigned matrix) const { return (findings[matrix] & NEEDS_PIVOTS) == NEEDS_PIVOTS; }

    // Without pivoting, a suspect matrix is left too, for sequential elimination might meet an exactly zero pivot.
    INLINE bool leftByPartitioned(Line line) const {
        if (!triedPartitioned || (!pivoted && (findings[line.matrix] & SUSPECT) != 0)) {
            return true;
        }
        return isChecked(line.matrix) ? (doubts(line).residuals & STILL_INEXACT) != 0 : needsPivots(line.matrix);
    }

    INLINE bool isRefined(Line line) const { return (doubts(line).residuals & DRAFT_INEXACT) != 0; }
};

// A row in the unknowns of three separators. A separator is the 2K unknowns around a cut between two rows.
template <class T, int K> struct alignas(2 * sizeof(T)) SeparatorRow {
    T left[2 * K], middle[2 * K], right[2 * K];
    T side, probe;
};

// What remains of a run of rows once its interior is eliminated: 2K rows in its left and right separators. The merge
// that eliminates the left separator overwrites them with its pivot rows, and then side and probe with the solution.
template <class T, int K> struct Segment {
    SeparatorRow<T, K> rows[2 * K];
};

// The segments of consecutive lines. They form a ring: the last one's right separator is the first one's left.
template <class T, int K> struct Segments {
    Segment<T, K>* storage;
    long long firstLine, lines, perLine;

    INLINE Segment<T, K>& at(long long line, long long index) const {
        return storage[(line - firstLine) * perLine + (index < perLine ? index : 0)];
    }
};

// For rows of size 1. A pivot below about eps^(2/3) may be all rounding error.
template <class T> INLINE int findingsOfPivot(T pivot) {
    constexpr RealOf<T> DOUBTFUL = IS_SINGLE<T> ? 0x1p-15 : 0x1p-35;
    return (realPart(pivot) > 0 ? 0 : NOT_DEFINITE) | (magnitude(pivot) > DOUBTFUL ? 0 : SUSPECT);
}
