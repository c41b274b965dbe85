// Products with banded and block matrices. Each entry of y is summed by one thread, with the fused operations of the
// CPU in the same order, so both give the same bits.
#include "common.cuh"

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

    // Sets each entry of y to sum(member, row, column).
    template <class Sum> INLINE void fill(Sum sum) const {
        long long task = (long long)blockIdx.x * blockDim.x + threadIdx.x;
        for (; task < rows * columns * members; task += (long long)gridDim.x * blockDim.x) {
            unsigned member = sideBySide ? task % members : task / (rows * columns);
            long long place = sideBySide ? task / members : task % (rows * columns);
            long long row = place % rows, column = place / rows;
            y[member](row, column) = sum(member, row, column);
        }
    }
};

// Entry k, conjugated or not, is A(row + k, column + k).
template <class T> struct Strand {
    Input<T> entries;
    long long row, column, length, conjugated;
};

// Mirrors CudaProducts.multiply.
template <class T> struct Strands {
    static constexpr int MOST = 16;
    long long count;
    Strand<T> at[MOST];
};

// The addend may be y.
template <class T>
__global__ void multiplyStrands(Product<T> product, Input<T> addend, bool adds,
                                const __grid_constant__ Strands<T> strands) {
    product.fill([&](unsigned member, long long row, long long column) {
        Member<T> x = product.x[member];
        T sum = adds ? addend[member](row, column) : T(0);
        for (int s = 0; s < strands.count; s++) {
            const Strand<T>& strand = strands.at[s];
            long long k = row - strand.row;
            if (k >= 0 && k < strand.length) {
                T entry = strand.entries[member](k);
                sum = plusProduct(sum, strand.conjugated ? conjugate(entry) : entry, x(strand.column + k, column));
            }
        }
        return sum;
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
