// Sequential elimination in a window.
#pragma once
#include "block_window.cuh"

// LU with partial pivoting of rows that are scaled to size 1, in a window of 2 x 3 blocks. The factors' lower diagonal
// gets the multipliers. Where a pivot comes from the block row below, U gains a block (k, k + 2), which goes to `fill`.
// A pivot that fails shows in the probes.
template <class T, class Threads>
INLINE void factorPivoted(
    Threads threads, T* memory, Matrix<T> matrix, Matrix<T> factors, Member<T> fill, int* exchanges, T* scales) {
    int size = threads.blockSize(matrix.size);
    Window<T, Threads> window{threads, memory, size, 2 * size + 1};
    auto zero = [](int, int) { return T(0); };
    int ignored = OK;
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
        int widest = min(remaining, 3) * size;
        for (int i = threads.rank(); i < size; i += threads.width()) {
            if (k == 0) {
                scales[i] = T(window.equilibrate(i, rows));
            }
            if (remaining > 1) {
                scales[(k + 1) * size + i] = T(window.equilibrate(size + i, widest));
            }
        }
        threads.sync();
        bool filled = false;
        for (int start = 0; start < size; start += Threads::PANEL) {
            int end = min(start + Threads::PANEL, size);
            for (int p = start; p < end && threads.leads(); p++) {
                int chosen = window.pivot(p, rows, [&](int row) { return filled || row >= size ? widest : rows; });
                filled |= chosen >= size;
                window.eliminate(p, end, rows, k * size + p, ignored);
                if (threads.rank() == 0) {
                    exchanges[k * size + p] = chosen;
                }
            }
            filled = threads.syncAndShare(filled);
            window.update(start, end, rows, filled ? widest : rows);
        }
        window.store(0, 0, factors.diagonal, k);
        if (remaining > 1) {
            window.store(1, 0, factors.lower, k);
            window.store(0, 1, factors.upper, k);
            window.set(0, 0, [&](int i, int j) { return window(size + i, size + j); });
        }
        if (filled && remaining > 2) {
            window.store(0, 2, fill, k);
        }
        if (remaining > 2) {
            window.set(0, 1, [&](int i, int j) { return window(size + i, 2 * size + j); });
        }
    }
}

// E(k + 1) = B(k + 1) - A(k) F(k), into the window's first block from F(k) in its second.
template <class T> INLINE void nextDiagonal(const Window<T, Crowd>& window, Matrix<T> matrix, int k) {
    constexpr int BATCH = 8;
    int size = window.size;
    long long block = (long long) k * size;
    for (int i = window.firstRow(); i < size; i += WARP) {
        for (int left = window.firstColumn(); left < size; left += BATCH * window.columnThreads()) {
            int columns[BATCH];
            T e[BATCH];
            UNROLLED for (int v = 0; v < BATCH; v++) {
                int column = left + v * window.columnThreads();
                columns[v] = column < size ? column : left;
                e[v] = matrix.diagonal(i, block + size + columns[v]);
            }
#pragma unroll 4
            for (int p = 0; p < size; p++) {
                T a = matrix.lower(i, block + p);
                UNROLLED for (int v = 0; v < BATCH; v++) { e[v] = minusProduct(e[v], a, window(p, size + columns[v])); }
            }
            UNROLLED for (int v = 0; v < BATCH; v++) { window(i, columns[v]) = e[v]; }
        }
    }
    window.threads.sync();
}

// The block Thomas algorithm in a window of 1 x 2 blocks, which turns from [E C] into [LU F]. Returns the
// matrix's code to the leaders.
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
        for (int start = 0; start < size; start += Crowd::PANEL) {
            int end = min(start + Crowd::PANEL, size);
            for (int p = start; p < end && crowd.leads(); p++) {
                window.eliminate(p, end, size, k * size + p, code);
            }
            crowd.sync();
            window.update(start, end, size, last ? size : 2 * size);
        }
        window.store(0, 0, factors.diagonal, k);
        if (last) {
            return code;
        }
        for (int start = size - 1; start >= 0; start -= Crowd::PANEL) {
            int width = min(Crowd::PANEL, start + 1);
            window.template solveTriangle<-1>(start, width, size, 2 * size);
            window.template subtractPanel<-1>(start, width, 0, start + 1 - width, size, 2 * size);
        }
        window.store(0, 1, factors.upper, k);
        if (factors.lower.first != matrix.lower.first) {
            window.copy([&](int i, int j) { return matrix.lower(i, (long long) k * size + j); },
                        [&](int i, int j, T entry) { factors.lower(i, (long long) k * size + j) = entry; });
        }
        nextDiagonal(window, matrix, k);
    }
}
