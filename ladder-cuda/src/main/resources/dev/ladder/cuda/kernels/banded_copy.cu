#include "common.cuh"

// Copies rows [firstRow, firstRow + rows) of every member of a diagonal.
template <class T>
__global__ void copyDiagonal(View<T> source, View<T> target, int firstRow, int rows, int members, bool sideBySide) {
    long long task = (long long)blockIdx.x * blockDim.x + threadIdx.x;
    if (task < (long long)rows * members) {
        unsigned member = sideBySide ? task % members : task / rows;
        long long row = firstRow + (sideBySide ? task / members : task % rows);
        target[member](row) = source[member](row);
    }
}
