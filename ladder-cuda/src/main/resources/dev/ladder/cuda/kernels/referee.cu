// The last kernel of every banded and block call. It rules on the matrices that the others could not vouch for, solves
// the lines that they left, and fills every line that has failed with NaN.
#include "referee_ruling.cuh"

// Mirrors Hearing.settle. A task is every `shares`-th line of one matrix, and a warp has one slot of memory.
struct Hearing {
    int* codes;
    const int* factorCodes;  // null unless the matrices have been ruled on before
    const int* findings;     // null if unpivoted
    const bool* pending;     // for each line of a matrix with LINES_PENDING
    long long allowsSingular;
    long long shares, warps;
    char* slots;
    long long slotBytes;
};

INLINE int severity(int code) { return code > 0 ? 3 : code == NOT_FINITE ? 2 : code == INACCURATE ? 1 : 0; }

INLINE void worsen(int& code, int found) {
    for (int seen = OK, expected = REPIVOTED; seen != expected && severity(found) > severity(seen);) {
        expected = seen;
        seen = atomicCAS(&code, expected, found);
    }
}

template <class T, bool PIVOTED>
INLINE void settle(const Docket<T>& docket, const Hearing& hearing, void* slot, long long task, int code, int found) {
    unsigned matrix = task % docket.matrices;
    Ruling<T> ruling = Ruling<T>::in(slot, docket, matrix);
    int verdict = hearing.factorCodes ? hearing.factorCodes[matrix] : OK;
    if constexpr (PIVOTED) {
        verdict = verdict == OK && found != 0 ? ruling.examine(hearing.allowsSingular) : verdict;
    } else {
        verdict = code > 0 ? code : verdict;
    }
    int worst = verdict;
    for (long long side = task / docket.matrices; side < docket.sides; side += hearing.shares) {
        long long line = matrix * docket.sides + side;
        int outcome = verdict;
        bool pending = (found & LINES_PENDING) != 0 && hearing.pending[line];
        if (outcome == OK && (pending || code == NOT_FINITE)) {
            bool finite = holdsForAll(docket.order, [&](int i) { return isFinite(docket.unknown(line, i)); });
            outcome = finite ? OK : NOT_FINITE;
        }
        if constexpr (PIVOTED) {
            outcome = outcome == OK && pending ? ruling.solve(line) : outcome;
        }
        if (outcome != OK) {
            forEach(0, docket.order, [&](int i) { docket.unknown(line, i) = notANumber<T>(); });
            worst = severity(outcome) > severity(worst) ? outcome : worst;
        }
    }
    forEach(0, 1, [&](int) { worsen(hearing.codes[matrix], worst); });
}

// Each lane looks at a task, and the warp settles those that need it. Neighbouring tasks fall to different warps.
template <class T, bool PIVOTED>
__global__ void __launch_bounds__(4 * WARP, 4) referee(const __grid_constant__ Docket<T> docket, Hearing hearing) {
    long long warp = (blockIdx.x * blockDim.x + threadIdx.x) / WARP;
    long long tasks = warp < hearing.warps ? docket.matrices * hearing.shares : 0;
    for (long long first = warp; first < tasks; first += WARP * hearing.warps) {
        long long task = first + ownLane() * hearing.warps;
        int code = OK, found = 0, factorCode = OK;
        if (task < tasks) {
            unsigned matrix = unsigned(task) % unsigned(docket.matrices);
            code = hearing.codes[matrix];
            factorCode = hearing.factorCodes ? hearing.factorCodes[matrix] : OK;
            found = PIVOTED ? hearing.findings[matrix] & (LINES_PENDING | (hearing.factorCodes ? 0 : SUSPECT)) : 0;
        }
        for (Lanes due = lanesWhere((code | factorCode | found) != 0); due != 0; due &= due - 1) {
            int lane = firstLane(due);
            settle<T, PIVOTED>(docket, hearing, hearing.slots + warp * hearing.slotBytes, shuffle(task, lane),
                               shuffle(code, lane), shuffle(found, lane));
        }
    }
}
