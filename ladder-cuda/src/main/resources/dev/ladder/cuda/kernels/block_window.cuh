// Sequential elimination in a window of a few blocks, by a Team or a Crowd, for what does not fit registers.
#pragma once
#include "block_rows.cuh"

// Column-major, in shared memory if it fits. An odd leading dimension spreads each row over the banks.
template <class T, class Threads> struct Window {
    static constexpr int COLUMN_THREADS = Threads::WIDTH / Threads::ROW_THREADS;
    static constexpr int BATCH = 4;

    Threads threads;
    T* first;
    int size, ld;

    INLINE T& operator()(int i, int j) const { return first[i + (long long) j * ld]; }
    INLINE int firstRow() const { return threads.rank() % Threads::ROW_THREADS; }
    INLINE int firstColumn() const { return threads.rank() / Threads::ROW_THREADS; }

    // Calls put(i, j, get(i, j)) over a block, with several gets in flight. An entry always falls to the same thread.
    template <class Get, class Put> INLINE void copy(Get get, Put put) const {
        for (int i = firstRow(); i < size; i += Threads::ROW_THREADS) {
            for (int left = firstColumn(); left < size; left += 2 * BATCH * COLUMN_THREADS) {
                T entries[2 * BATCH];
                UNROLLED for (int v = 0; v < 2 * BATCH; v++) {
                    entries[v] = left + v * COLUMN_THREADS < size ? get(i, left + v * COLUMN_THREADS) : T(0);
                }
                UNROLLED for (int v = 0; v < 2 * BATCH; v++) {
                    if (left + v * COLUMN_THREADS < size) {
                        put(i, left + v * COLUMN_THREADS, entries[v]);
                    }
                }
            }
        }
    }

    // Sets the window's block (row, column).
    template <class Get> INLINE void set(int row, int column, Get get) const {
        copy(get, [&](int i, int j, T entry) { (*this)(row * size + i, column * size + j) = entry; });
    }

    INLINE void load(int row, int column, Member<T> blocks, int k) const {
        set(row, column, [&](int i, int j) { return blocks(i, (long long) k * size + j); });
    }

    INLINE void store(int row, int column, Member<T> blocks, int k) const {
        copy([&](int i, int j) { return (*this)(row * size + i, column * size + j); },
             [&](int i, int j, T entry) { blocks(i, (long long) k * size + j) = entry; });
    }

    // Subtracts entry (i, p) times entry (p, j) from each entry (i, j) of a rectangle.
    INLINE void subtractOuterProduct(int p, int top, int bottom, int left, int right) const {
        for (int i = top + firstRow(); i < bottom; i += Threads::ROW_THREADS) {
            T multiplier = (*this)(i, p);
            for (int j = left + firstColumn(); j < right; j += BATCH * COLUMN_THREADS) {
                T updated[BATCH];
                UNROLLED for (int v = 0; v < BATCH; v++) {
                    int column = j + v * COLUMN_THREADS;
                    if (column < right) {
                        updated[v] = minusProduct((*this)(i, column), multiplier, (*this)(p, column));
                    }
                }
                UNROLLED for (int v = 0; v < BATCH; v++) {
                    if (j + v * COLUMN_THREADS < right) {
                        (*this)(i, j + v * COLUMN_THREADS) = updated[v];
                    }
                }
            }
        }
        threads.sync();
    }

    // Takes step p of LU on the first rows and columns.
    INLINE void eliminate(int p, int rows, int columns, int index, int& code) const {
        T pivot = (*this)(p, p);
        T inverse = invertPivot(pivot, index, code);
        for (int i = p + 1 + threads.rank(); i < rows; i += Threads::WIDTH) {
            (*this)(i, p) = quotient((*this)(i, p), pivot, inverse);
        }
        threads.sync();
        subtractOuterProduct(p, p + 1, rows, p + 1, columns);
    }

    // Returns the first of the rows from p on that is largest in column p. Each warp of a crowd finds it for itself.
    INLINE int largestRow(int p, int rows) const {
        int rank = threads.rank() % Threads::SEARCH_WIDTH;
        RealOf<T> largest = magnitude((*this)(p, p));
        int chosen = p;
        for (int i = p + 1 + rank; i < rows; i += Threads::SEARCH_WIDTH) {
            RealOf<T> candidate = magnitude((*this)(i, p));
            if (largest < candidate) {
                largest = candidate;
                chosen = i;
            }
        }
        if (threads.any(chosen != p)) {
            UNROLLED for (int distance = Threads::SEARCH_WIDTH / 2; distance > 0; distance /= 2) {
                RealOf<T> candidate = threads.from(rank ^ distance, largest);
                int row = threads.from(rank ^ distance, chosen);
                if (largest < candidate || (largest == candidate && row < chosen)) {
                    largest = candidate;
                    chosen = row;
                }
            }
        }
        threads.sync();
        return chosen;
    }

    INLINE void swapRows(int p, int chosen, int columns) const {
        if (threads.any(chosen != p)) {
            for (int j = threads.rank(); j < columns; j += Threads::WIDTH) {
                T kept = (*this)(p, j);
                (*this)(p, j) = (*this)(chosen, j);
                (*this)(chosen, j) = kept;
            }
            threads.sync();
        }
    }
};

// LU with partial pivoting (Varah, 1972), in a window of 2 x 3 blocks. The factors' lower diagonal gets the multipliers.
// Where a pivot comes from the block row below, U gains a block (k, k + 2), which goes to `fill`.
template <class T, class Threads>
INLINE int factorPivoted(Threads threads, T* memory, Matrix<T> matrix, Matrix<T> factors, Member<T> fill, int* exchanges) {
    int size = threads.blockSize(matrix.size);
    Window<T, Threads> window{threads, memory, size, 2 * size + 1};
    auto zero = [](int, int) { return T(0); };
    int code = OK;
    window.load(0, 0, matrix.diagonal, 0);
    if (matrix.blocks > 1) {
        window.load(0, 1, matrix.upper, 0);
    }
    for (int k = 0; k < matrix.blocks; k++) {
        int remaining = matrix.blocks - k;
        if (remaining > 1) {
            window.load(1, 0, matrix.lower, k);
            window.load(1, 1, matrix.diagonal, k + 1);
        }
        if (remaining > 2) {
            window.load(1, 2, matrix.upper, k + 1);
            window.set(0, 2, zero);
        }
        threads.sync();
        int rows = min(remaining, 2) * size;
        int columns = rows;
        for (int p = 0; p < size; p++) {
            int chosen = window.largestRow(p, rows);
            columns = chosen >= size ? min(remaining, 3) * size : columns;
            window.swapRows(p, chosen, columns);
            window.eliminate(p, rows, columns, k * size + p, code);
            if (threads.rank() == 0) {
                exchanges[k * size + p] = chosen;
            }
        }
        window.store(0, 0, factors.diagonal, k);
        if (remaining > 1) {
            window.store(1, 0, factors.lower, k);
            window.store(0, 1, factors.upper, k);
            window.set(0, 0, [&](int i, int j) { return window(size + i, size + j); });
        }
        if (columns > rows) {
            window.store(0, 2, fill, k);
        }
        if (remaining > 2) {
            window.set(0, 1, [&](int i, int j) { return window(size + i, 2 * size + j); });
        }
    }
    return code;
}

// E(k + 1) = B(k + 1) - A(k) F(k), into the window's first block from F(k) in its second.
template <class T> INLINE void nextDiagonal(const Window<T, Crowd>& window, Matrix<T> matrix, int k) {
    constexpr int BATCH = 4;
    int size = window.size;
    long long block = (long long) k * size;
    for (int i = window.firstRow(); i < size; i += Crowd::ROW_THREADS) {
        for (int left = window.firstColumn(); left < size; left += BATCH * window.COLUMN_THREADS) {
            int columns[BATCH];
            T e[BATCH];
            UNROLLED for (int v = 0; v < BATCH; v++) {
                int column = left + v * window.COLUMN_THREADS;
                columns[v] = column < size ? column : left;
                e[v] = matrix.diagonal(i, block + size + columns[v]);
            }
#pragma unroll 8
            for (int p = 0; p < size; p++) {
                T a = matrix.lower(i, block + p);
                UNROLLED for (int v = 0; v < BATCH; v++) { e[v] = minusProduct(e[v], a, window(p, size + columns[v])); }
            }
            UNROLLED for (int v = 0; v < BATCH; v++) { window(i, columns[v]) = e[v]; }
        }
    }
    window.threads.sync();
}

// The block Thomas algorithm in a window of 1 x 2 blocks, which turns from [E C] into [LU F].
template <class T> INLINE int factorThomas(Crowd crowd, T* memory, Matrix<T> matrix, Matrix<T> factors) {
    int size = matrix.size;
    Window<T, Crowd> window{crowd, memory, size, size | 1};
    int code = OK;
    window.load(0, 0, matrix.diagonal, 0);
    for (int k = 0;; k++) {
        bool last = k == matrix.blocks - 1;
        if (!last) {
            window.load(0, 1, matrix.upper, k);
        }
        crowd.sync();
        for (int p = 0; p < size; p++) {
            window.eliminate(p, size, last ? size : 2 * size, k * size + p, code);
        }
        window.store(0, 0, factors.diagonal, k);
        if (last) {
            return code;
        }
        for (int p = size - 1; p >= 0; p--) {
            T pivot = window(p, p);
            for (int j = size + crowd.rank(); j < 2 * size; j += Crowd::WIDTH) {
                window(p, j) = quotient(window(p, j), pivot, reciprocal(pivot));
            }
            crowd.sync();
            window.subtractOuterProduct(p, 0, p, size, 2 * size);
        }
        window.store(0, 1, factors.upper, k);
        if (factors.lower.first != matrix.lower.first) {
            window.copy([&](int i, int j) { return matrix.lower(i, (long long) k * size + j); },
                        [&](int i, int j, T entry) { factors.lower(i, (long long) k * size + j) = entry; });
        }
        nextDiagonal(window, matrix, k);
    }
}
