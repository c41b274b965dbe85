// Factors in the caller's compressed rows. A team of threads takes each row.
#include "sparse.cuh"

constexpr unsigned NO_FAULT = ~0u;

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

// Copies the computed entries out, zeroes the others, and lowers `fault` to 2 i if row i is not finite, or to 2 i + 1
// if its pivot is zero.
template <class T>
__global__ void publishFactors(int order, const int* pointers, const int* rowEnds, const int* diagonal,
                               const T* computed, T* factors, unsigned* fault) {
    long long i = ((long long) blockIdx.x * THREADS + threadIdx.x) / TEAM;
    if (i >= order) {
        return;
    }
    unsigned found = diagonal[i] < 0 || isZero(computed[diagonal[i]]) ? 2 * i + 1 : NO_FAULT;
    for (int p = pointers[i] + threadIdx.x % TEAM; p < pointers[i + 1]; p += TEAM) {
        T entry = p < rowEnds[i] ? computed[p] : T(0);
        factors[p] = entry;
        found = isFinite(entry) ? found : 2 * i;
    }
    if (found != NO_FAULT) {
        atomicMin(fault, found);
    }
}

// Turns the first fault into a status code, and clears it for the next refactorization.
__global__ void reportFault(unsigned* fault, const int* columnOrder, int* code) {
    unsigned first = *fault;
    *code = first == NO_FAULT ? OK : first % 2 == 0 ? NOT_FINITE : columnOrder[first / 2] + 1;
    *fault = NO_FAULT;
}
