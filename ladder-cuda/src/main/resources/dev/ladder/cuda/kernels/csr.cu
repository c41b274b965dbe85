// Factors in the caller's compressed rows. A team of threads takes each row.
#include "sparse.cuh"

// Moves values between L and U, and their sum L - I + U, whose row i starts at lowerPointers[i] + upperPointers[i] - i.
template <class T>
__global__ void moveTriangles(int order, const int* lowerPointers, T* lower, const int* upperPointers, T* upper, T* sum,
                              bool splits) {
    long long i = ((long long) blockIdx.x * THREADS + threadIdx.x) / TEAM;
    if (i >= order) {
        return;
    }
    T* left = lower + lowerPointers[i];
    T* right = upper + upperPointers[i];
    T* row = sum + (lowerPointers[i] - i + upperPointers[i]);
    int leftLength = lowerPointers[i + 1] - lowerPointers[i] - 1;
    int length = leftLength + upperPointers[i + 1] - upperPointers[i];
    for (int k = threadIdx.x % TEAM; k < length; k += TEAM) {
        T& entry = k < leftLength ? left[k] : right[k - leftLength];
        if (splits) {
            entry = row[k];
        } else {
            row[k] = entry;
        }
    }
    if (splits && threadIdx.x % TEAM == 0) {
        left[leftLength] = T(1);
    }
}
