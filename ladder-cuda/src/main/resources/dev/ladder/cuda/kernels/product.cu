// Products with banded and block matrices. Each entry of y is summed by one thread, with the fused operations of the
// CPU in the same order, so both give the same bits.
#include "checks.cuh"

// An operand with a member for each of y's, or one for all.
template <class T> struct Input {
    View<T> view;
    long long oneForAll;

    INLINE Member<T> operator[](unsigned member) const { return view[oneForAll ? 0 : member]; }
};

// Mirrors CudaProducts.launch.
template <class T> struct Product {
    View<T> x, y;
    long long rows, columns, members;
    long long sideBySide;  // whether consecutive threads take consecutive members, and not rows

    // Division takes most of a thread's time, and several times as long in 64 bits.
    template <class Visit> INLINE void forEach(Visit visit) const {
        long long tasks = rows * columns * members;
        long long task = (long long)blockIdx.x * blockDim.x + threadIdx.x;
        for (; task < tasks; task += (long long)gridDim.x * blockDim.x) {
            long long inner = sideBySide ? members : rows * columns;
            long long outer = tasks >> 32 == 0 ? unsigned(task) / unsigned(inner) : task / inner;
            long long within = task - outer * inner, place = sideBySide ? outer : within;
            long long column = columns == 1 ? 0 : place / rows;
            visit(unsigned(sideBySide ? within : outer), place - column * rows, column);
        }
    }

    // Sets each entry of y to sum(member, row, column).
    template <class Sum> INLINE void fill(Sum sum) const {
        forEach([&](unsigned member, long long row, long long column) {
            y[member](row, column) = sum(member, row, column);
        });
    }
};

// Entry k, conjugated or not, is A(row + k, column + k).
template <class T> struct Strand {
    Input<T> entries;
    long long row, column, length, offset, conjugated;
};

// Mirrors CudaProducts.words.
template <class T> struct Strands {
    static constexpr int MOST = 16;
    long long count;
    Strand<T> at[MOST];

    // Calls visit(entry, column, offset) for the entries of a row.
    template <class Visit> INLINE void inRow(unsigned member, long long row, Visit visit) const {
        for (int s = 0; s < count; s++) {
            const Strand<T>& strand = at[s];
            long long k = row - strand.row;
            if (k >= 0 && k < strand.length) {
                T entry = strand.entries[member](k);
                visit(strand.conjugated ? conjugate(entry) : entry, strand.column + k, int(strand.offset));
            }
        }
    }
};

template <class T> constexpr int LEAST_EXPONENT = IS_SINGLE<T> ? -126 : -1022;

// Takes the exponent of a normal number.
INLINE float twoTo(int exponent, float) { return __uint_as_float(unsigned(exponent + 127) << 23); }
INLINE double twoTo(int exponent, double) { return __hiloint2double((exponent + 1023) << 20, 0); }

template <class R> INLINE R timesTwoTo(R a, int exponent) {
    return exponent >= LEAST_EXPONENT<R> && exponent <= -LEAST_EXPONENT<R> ? a * twoTo(exponent, a) : scalbn(a, exponent);
}
template <class R> INLINE Complex<R> timesTwoTo(Complex<R> a, int exponent) {
    return {timesTwoTo(a.re, exponent), timesTwoTo(a.im, exponent)};
}

// Returns sum + 2^exponent a x. The factor is that power, if it is in range.
template <class T> INLINE T plusScaledProduct(T sum, T a, T x, int exponent, RealOf<T> factor) {
    T scaled = a * factor;
    if (isFinite(scaled) && largerPart(scaled) >= SMALLEST_NORMAL<T>) {
        return plusProduct(sum, scaled, x);
    }
    if (isZero(a) || !isFinite(a)) {
        return plusProduct(sum, a, x);
    }
    // Given a's own power of two, x leaves the range only if the product does.
    int own = ilogb(largerPart(a));
    return plusProduct(sum, timesTwoTo(a, -own), timesTwoTo(x, own + exponent));
}

// What a launch adds its products to. Mirrors CudaProducts.
constexpr int NOTHING = 0, ADDEND = 1, EARLIER_SUMS = 2;

template <class T>
__global__ void multiplyStrands(Product<T> product, Input<T> addend, int start, Input<T> exponents, bool scales,
                                const __grid_constant__ Strands<T> strands) {
    product.fill([&](unsigned member, long long row, long long column) {
        Member<T> x = product.x[member];
        int exponent = scales ? int(realPart(exponents[member](row))) : 0;
        RealOf<T> factor = timesTwoTo(RealOf<T>(1), exponent);
        T sum = start == NOTHING ? T(0) : addend[member](row, column);
        if (scales && start == ADDEND) {
            sum = timesTwoTo(sum, exponent);
        }
        strands.inRow(member, row, [&](T entry, long long unknown, int) {
            T value = x(unknown, column);
            sum = scales ? plusScaledProduct(sum, entry, value, exponent, factor) : plusProduct(sum, entry, value);
        });
        return sum;
    });
}

// The sizes of a row's entries, but for zeros and those that are not finite.
template <class T> struct Span {
    RealOf<T> largest = 0, least = 0;

    INLINE void add(T entry) {
        RealOf<T> size = largerPart(entry);
        if (isFinite(entry) && size > 0) {
            largest = fmax(largest, size);
            least = least == 0 ? size : fmin(least, size);
        }
    }

    INLINE int scalingExponent() const {
        return largest == 0 ? 0 : max(-2 - ilogb(largest), min(LEAST_EXPONENT<T> - ilogb(least), 0));
    }
};

// ProductKernels.scaleRows, into y. Where the strands take several launches, each copies its own and the last scales all.
template <class T>
__global__ void scaleRows(Product<T> product, int below, int diagonals, bool first, bool last,
                          const __grid_constant__ Strands<T> strands) {
    product.forEach([&](unsigned member, long long row, long long) {
        Member<T> y = product.y[member];
        bool nearEnd = row < below || row + (diagonals - below) > product.rows;
        for (int k = 0; first && nearEnd && k < diagonals; k++) {
            y(row, k) = T(0);
        }
        Span<T> span;
        if (first && last) {
            strands.inRow(member, row, [&](T entry, long long, int) { span.add(entry); });
        }
        int exponent = span.scalingExponent();
        strands.inRow(member, row, [&](T entry, long long, int offset) {
            y(row, below + offset) = timesTwoTo(entry, exponent);
        });
        if (last && !first) {
            for (int k = 0; k < diagonals; k++) {
                span.add(y(row, k));
            }
            exponent = span.scalingExponent();
            for (int k = 0; k < diagonals; k++) {
                y(row, k) = timesTwoTo(y(row, k), exponent);
            }
        }
        y(row, diagonals) = T(RealOf<T>(exponent));
    });
}

// Each diagonal holds its blocks side by side.
template <class T>
__global__ void multiplyBlocks(Product<T> product, Input<T> lower, Input<T> diagonal, Input<T> upper, int size) {
    product.fill([&](unsigned member, long long row, long long column) {
        Member<T> x = product.x[member];
        int i = int(row) % size;
        long long top = row - i;
        T sum = T(0);
        auto add = [&](Member<T> blocks, long long firstColumn, long long firstUnknown) {
            for (int j = 0; j < size; j++) {
                sum = plusProduct(sum, blocks(i, firstColumn + j), x(firstUnknown + j, column));
            }
        };
        if (top > 0) {
            add(lower[member], top - size, top - size);
        }
        add(diagonal[member], top, top);
        if (top + size < product.rows) {
            add(upper[member], top, top + size);
        }
        return sum;
    });
}
