// One thread's chunk of rows. Its interior unknowns occur in no other rows, so they can be eliminated within it for
// every nonsingular matrix (Wright, SIAM J. Sci. Stat. Comput. 13(3), 1992). A pivoted solve eliminates by rotations,
// because row exchanges would let the entries of the left separator grow like Fibonacci numbers.
#pragma once

#include "banded_division.cuh"
#include "banded_staging.cuh"

constexpr int CHUNK = 16;

// The last chunk borrows from its neighbour to have the 2K rows that a segment needs.
template <int K> INLINE Rows rowsOfChunk(unsigned index, unsigned order) {
    unsigned lastStart = min((order - 1) / CHUNK * CHUNK, order - 2 * K);
    unsigned start = min(index * CHUNK, lastStart);
    return {int(start), int(start == lastStart ? order - start : min(lastStart - start, unsigned(CHUNK)))};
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
    bool sideIsScaled;
    Row rows[2 * K + 1];

    static INLINE Stage<T, CHUNK> stage(int index) { return Stage<T, CHUNK>::number(index); }
    static INLINE Stage<T, CHUNK> sides() { return stage(SIDE); }

    static INLINE RealOf<T> scaleOf(int i) {
        RealOf<T> size = 0;
#pragma unroll
        for (int k = 0; k <= 2 * K; k++) {
            size = fmax(size, magnitude(stage(k)[i]));
        }
        return inversePowerOfTwo(size);
    }

    // Reads a row, scaled to size 1, whose first `inLeft` entries belong to the left separator.
    INLINE Row read(int i, int inLeft) const {
        RealOf<T> scale = scaleOf(i);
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
        row.side = sideIsScaled ? sides()[i] : sides()[i] * scale;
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
            sides()[i] = pivot.*KEPT;
        }
        return found;
    }

    // Slides a window over the unknowns, from the right separator up, and calls visit(i, x_i) for i = length - 1 to K.
    template <class Visit> INLINE void substitute(T (&window)[2 * K], Visit visit) const {
        for (int i = length - 1; i >= 2 * K; i--) {
            T sum = sides()[i];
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
        found &= pivoted ? SUSPECT : ~0;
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

    template <class Visit>
    INLINE void solveSide(bool pivoted, const Segment<T, K>& left, const Segment<T, K>& right, Visit visit) {
        solve<&Row::side, &SeparatorRow<T, K>::side>(pivoted, left, right, visit);
    }

    template <class Visit>
    INLINE void solveProbe(bool pivoted, const Segment<T, K>& left, const Segment<T, K>& right, Visit visit) {
        solve<&Row::probe, &SeparatorRow<T, K>::probe>(pivoted, left, right, visit);
    }

    // With A and b staged, calls visit(i, residual) for every row, and returns whether all residuals are small. The
    // unknowns start K before the chunk.
    template <class Visit> INLINE bool check(const T (&x)[CHUNK + 2 * K], Visit visit) const {
        bool small = true;
#pragma unroll
        for (int i = 0; i < CHUNK; i++) {
            if (i < length) {
                RowResidual<T> row(sides()[i], scaleOf(i));
#pragma unroll
                for (int k = 0; k <= 2 * K; k++) {
                    row.subtract(stage(k)[i], x[i + k]);
                }
                small &= row.isWithin(64);
                visit(i, row.scaled());
            }
        }
        return small;
    }
};
