#include "common.cuh"

// A thread for each scalar. Consecutive threads take consecutive members if `sideBySide`, and otherwise rows.
template <class T>
__global__ void copyScalars(View<T> source, View<T> target, long long rows, long long columns, long long members,
                            bool sideBySide, bool conjugated) {
    long long task = (long long)blockIdx.x * blockDim.x + threadIdx.x;
    if (task < rows * columns * members) {
        unsigned member = sideBySide ? task % members : task / (rows * columns);
        long long place = sideBySide ? task / members : task % (rows * columns);
        T value = source[member](place % rows, place / rows);
        target[member](place % rows, place / rows) = conjugated ? conjugate(value) : value;
    }
}
