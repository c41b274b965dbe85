// Dense algebra in a window of a few blocks, by a Team or a Crowd, for what does not fit registers. It goes by panels
// of a few columns, so that an entry is read and written once for each panel.
#pragma once
#include "block_rows.cuh"

// Column-major, in shared memory if it fits. An odd leading dimension spreads each row over the banks.
template <class T, class Threads> struct Window {
    static constexpr int ROW_THREADS = Threads::Leaders::WIDTH;
    static constexpr int PANEL = Threads::PANEL;

    Threads threads;
    T* first;
    int size, ld;

    INLINE T& operator()(int i, int j) const { return first[i + (long long) j * ld]; }
    INLINE int firstRow() const { return threads.rank() % ROW_THREADS; }
    INLINE int firstColumn() const { return threads.rank() / ROW_THREADS; }
    INLINE int columnThreads() const { return threads.width() / ROW_THREADS; }

    // Calls put(i, j, get(i, j)) over a block, with several gets in flight. An entry always falls to the same thread.
    template <class Get, class Put> INLINE void copy(Get get, Put put) const {
        for (int i = firstRow(); i < size; i += ROW_THREADS) {
            for (int left = firstColumn(); left < size; left += PANEL * columnThreads()) {
                T entries[PANEL];
                UNROLLED for (int v = 0; v < PANEL; v++) {
                    entries[v] = left + v * columnThreads() < size ? get(i, left + v * columnThreads()) : T(0);
                }
                UNROLLED for (int v = 0; v < PANEL; v++) {
                    if (left + v * columnThreads() < size) {
                        put(i, left + v * columnThreads(), entries[v]);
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

    // Scales a row to size 1, and returns the factor.
    INLINE RealOf<T> equilibrate(int i, int columns) const {
        RealOf<T> largest = 0;
        for (int j = 0; j < columns; j++) {
            largest = fmax(largest, magnitude((*this)(i, j)));
        }
        RealOf<T> scale = inversePowerOfTwo(largest);
        for (int j = 0; j < columns; j++) {
            (*this)(i, j) = (*this)(i, j) * scale;
        }
        return scale;
    }

    // Brings the row with the largest entry to row p and returns where it was. Rows are exchanged over
    // `columns(chosen)` columns.
    template <class Columns> INLINE int pivot(int p, int rows, Columns columns) const {
        auto team = threads.leaders();
        RealOf<T> largest = magnitude((*this)(p, p));
        int chosen = p;
        for (int i = p + 1 + team.rank(); i < rows; i += ROW_THREADS) {
            if (largest < magnitude((*this)(i, p))) {
                largest = magnitude((*this)(i, p));
                chosen = i;
            }
        }
        if (team.any(chosen != p)) {
            UNROLLED for (int distance = ROW_THREADS / 2; distance > 0; distance /= 2) {
                RealOf<T> candidate = team.from(team.rank() ^ distance, largest);
                int row = team.from(team.rank() ^ distance, chosen);
                if (largest < candidate || (largest == candidate && row < chosen)) {
                    largest = candidate;
                    chosen = row;
                }
            }
            team.sync();
            for (int j = team.rank(); j < columns(chosen) && chosen != p; j += ROW_THREADS) {
                T kept = (*this)(p, j);
                (*this)(p, j) = (*this)(chosen, j);
                (*this)(chosen, j) = kept;
            }
        }
        team.sync();
        return chosen;
    }

    // Makes the multipliers of column p, and updates the rest of its panel, which stops before column `end`.
    INLINE void eliminate(int p, int end, int rows, int index, int& code) const {
        T pivot = (*this)(p, p);
        T u[PANEL];
        UNROLLED for (int q = 1; q < PANEL; q++) { u[q] = p + q < end ? (*this)(p, p + q) : T(0); }
        T inverse = invertPivot(pivot, index, code);
        for (int i = p + 1 + firstRow(); i < rows; i += ROW_THREADS) {
            T row[PANEL];
            UNROLLED for (int q = 0; q < PANEL; q++) { row[q] = p + q < end ? (*this)(i, p + q) : T(0); }
            row[0] = quotient(row[0], pivot, inverse);
            UNROLLED for (int q = 0; q < PANEL; q++) {
                if (p + q < end) {
                    (*this)(i, p + q) = q == 0 ? row[0] : minusProduct(row[q], row[0], u[q]);
                }
            }
        }
        threads.leaders().sync();
    }

    // Solves with a panel's triangle, of L downwards or of U upwards, for columns `left` to `right`. A panel has
    // `width` columns, from `start` on in that direction.
    template <int DIRECTION> INLINE void solveTriangle(int start, int width, int left, int right) const {
        for (int j = left + threads.rank(); j < right; j += threads.width()) {
            T x[PANEL];
            UNROLLED for (int q = 0; q < PANEL; q++) {
                if (q < width) {
                    int i = start + DIRECTION * q;
                    x[q] = (*this)(i, j);
                    UNROLLED for (int r = 0; r < q; r++) {
                        x[q] = minusProduct(x[q], (*this)(i, start + DIRECTION * r), x[r]);
                    }
                    if (DIRECTION < 0) {
                        x[q] = quotient(x[q], (*this)(i, i), reciprocal((*this)(i, i)));
                    }
                }
            }
            UNROLLED for (int q = 0; q < PANEL; q++) {
                if (q < width) {
                    (*this)(start + DIRECTION * q, j) = x[q];
                }
            }
        }
        threads.sync();
    }

    // Takes the product of a panel's columns and rows from a rectangle. A thread has two rows at a time.
    template <int DIRECTION>
    INLINE void subtractPanel(int start, int width, int top, int bottom, int left, int right) const {
        for (int i = top + firstRow(); i < bottom; i += 2 * ROW_THREADS) {
            int twin = i + ROW_THREADS < bottom ? i + ROW_THREADS : i;
            T first[PANEL], second[PANEL];
            UNROLLED for (int q = 0; q < PANEL; q++) {
                first[q] = q < width ? (*this)(i, start + DIRECTION * q) : T(0);
                second[q] = q < width ? (*this)(twin, start + DIRECTION * q) : T(0);
            }
            for (int j = left + firstColumn(); j < right; j += columnThreads()) {
                T* column = &(*this)(0, j);
                T one = column[i];
                T other = column[twin];
                UNROLLED for (int q = 0; q < PANEL; q++) {
                    T factor = q < width ? column[start + DIRECTION * q] : T(0);
                    one = minusProduct(one, first[q], factor);
                    other = minusProduct(other, second[q], factor);
                }
                column[i] = one;
                column[twin] = other;
            }
        }
        threads.sync();
    }

    // Applies the multipliers of a factored panel to the columns after it.
    INLINE void update(int start, int end, int rows, int columns) const {
        solveTriangle<1>(start, end - start, end, columns);
        subtractPanel<1>(start, end - start, end, rows, end, columns);
    }
};
