// Gaussian elimination in the natural order, with a thread for each line: the method for large batches that are not
// plainly dominant, and the judge of every matrix that the parallel methods doubt. Storing U would move more bytes than
// reading A again, so the way down keeps only checkpoints, and the way up recomputes U for one stretch of rows at a
// time.
#include "banded_lines.cuh"

// Each thread has a column of `checkpoints`, which has `lanes` of them.
template <class T, int K, class Matrix> INLINE void solveLine(Matrix matrix, T* checkpoints, long long lanes) {
    using Row = BandRow<T, K>;
    constexpr int STRETCH = Matrix::STRETCH;
    constexpr int GROUP = Matrix::GROUP;
    const auto& problem = matrix.problem;
    int order = problem.order;
    int last = (order - 1) / STRETCH * STRETCH;
    Line& line = matrix.line;
    Elimination<T, K> elimination;
    auto checkpoint = [&](int first, int j) -> T& {
        return checkpoints[(first / STRETCH - 1) * (elimination.CHECKPOINT * lanes) + j * lanes];
    };
    elimination.restart();
    for (int first = 0; first < last; first += STRETCH) {
        if (first > 0 && line.exists) {
            elimination.forEachCarried([&](T& entry, int j) { checkpoint(first, j) = entry; });
        }
        matrix.forEachRow(first, STRETCH, first + STRETCH,
                          [&](int i, Row row) { elimination.takeIn(row, first + i, problem.pivoted); });
    }
    Window<T, K> window;
    for (int first = last; first >= 0; first -= STRETCH) {
        int length = (min(order - first, STRETCH) + GROUP - 1) / GROUP * GROUP;
        matrix.forEachRow(first, length, first - STRETCH, [&](int i, Row row) {
            Row unit = elimination.takeIn(row, first + i, problem.pivoted);
#pragma unroll
            for (int k = 1; k <= Row::SIDE; k++) {
                matrix.upper(i, k) = unit[k];
            }
        });
        if (first == last) {
            Row tail[K];
#pragma unroll
            for (int r = 0; r < K; r++) {
                tail[r] = elimination.takeIn(Row::identity(K), unsigned(first) + length + r, problem.pivoted);
            }
#pragma unroll
            for (int r = K - 1; r >= 0; r--) {
                window.advance(tail[r]);
            }
            if (line.exists && elimination.firstZero != ~0u) {
                problem.codes[line.matrix] = matrix.rowAt(elimination.firstZero - K) + 1;
                line.exists = false;
                matrix.side = nullptr;
            }
        }
        // The checkpoint arrives during back substitution.
        elimination.restart();
        if (first > STRETCH && line.exists) {
            elimination.forEachCarried([&](T& entry, int j) { entry = checkpoint(first - STRETCH, j); });
        }
#pragma unroll 4
        for (int i = length - 1; i >= 0; i--) {
            Row unit;
#pragma unroll
            for (int k = 1; k <= Row::SIDE; k++) {
                unit[k] = matrix.upper(i, k);
            }
            matrix.put(first, i, window.x[K - 1]);
            elimination.finite &= isFinite(window.x[K - 1]);
            window.advance(unit);
        }
        matrix.store(first);
    }
    if (line.exists && !elimination.finite) {
        problem.codes[line.matrix] = NOT_FINITE;
    }
}

// Mirrors SequentialSolver.Access.
enum Access { STAGED, FOLDED, STREAMED };

template <class T, int K, Access ACCESS, Packing PACKING>
__global__ void __launch_bounds__(4 * WARP, ACCESS == STAGED ? 3 : 2)
    solveSequentially(Problem<T, K> problem, T* checkpoints, long long lanes) {
    problem.template assume<PACKING>();
    int lane = blockIdx.x * blockDim.x + threadIdx.x;
    for (long long index = lane; index - threadIdx.x < problem.matrices * problem.sides();
         index += gridDim.x * blockDim.x) {
        Line line = problem.line(index);
        line.exists = line.exists && problem.leftByDominant(line.matrix) && problem.leftByPartitioned(line);
        if (ACCESS == STREAMED ? !line.exists : !__syncthreads_or(line.exists)) {
            continue;
        }
        T* side = problem.rightHandSide(line);
        if constexpr (ACCESS == STREAMED) {
            solveLine<T, K>(Streamed<T, K>(problem, line, side), checkpoints + lane, lanes);
        } else if constexpr (ACCESS == FOLDED) {
            solveLine<T, 2>(Staged<T, Folded<T>>{{problem, line, side}}, checkpoints + lane, lanes);
        } else {
            solveLine<T, K>(Staged<T, Natural<T, K>>{{problem, line, side}}, checkpoints + lane, lanes);
        }
    }
}
