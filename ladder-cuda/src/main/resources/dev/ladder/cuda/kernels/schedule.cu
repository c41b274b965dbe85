// Runs a dev.ladder.cuda.schedule.WarpSchedule, which describes the table: a refactorization, or a solve.
#include "sparse.cuh"

// Mirrors dev.ladder.cuda.schedule.Tasks and Chains. Any other negative divisor is zero.
constexpr int NONE = -1;
constexpr int ROOT = -2;
constexpr int CONJUGATE = 1 << 30;
constexpr int LONGEST_CHAIN = 8;

struct alignas(8) Term {
    int coefficient, operand;
};

struct alignas(16) Slice {
    int firstPair, termRows, lanes, shape;
};

struct Schedule {
    const int* levelStarts;
    const Slice* slices;
    const Term* table;
    long long levels, sliceCount;
};

// One value of each member of a group.
template <class T, int WIDTH> struct alignas(sizeof(T) * WIDTH < 16 ? sizeof(T) * WIDTH : 16) Pack {
    T of[WIDTH];
};

#define EACH_MEMBER _Pragma("unroll") for (int m = 0; m < WIDTH; m++)

// A warp at work on one group. If it WAITS, values may still be pending when it needs them.
template <class T, int WIDTH, bool WAITS> struct Worker {
    using P = Pack<T, WIDTH>;
    // Wide packs leave fewer registers for loading ahead.
    static constexpr bool LOADS_AHEAD = WAITS || sizeof(P) <= 8;
    static constexpr int ROWS_AT_ONCE = sizeof(P) <= 16 ? 4 : 2;

    const P* factors;
    P* values;
    bool computesFactors;

    // Group g of the values goes with group g of the factors, and so on in a cycle for further right-hand sides.
    INLINE Worker(const Packs<T>& allFactors, const Packs<T>& allValues, unsigned group)
        : factors(reinterpret_cast<const P*>(&allFactors(group % unsigned(allFactors.groups), 0, 0))),
          values(reinterpret_cast<P*>(&allValues(group, 0, 0))),
          computesFactors(allFactors.base == allValues.base) {}

    static INLINE P filled(T value) {
        P pack;
        EACH_MEMBER pack.of[m] = value;
        return pack;
    }

    static INLINE P load(const P* address) {
        if constexpr (WAITS) {
            return filled(loadShared(address->of));
        } else {
            return *address;
        }
    }

    // A negative code is the high word of a constant.
    INLINE P coefficient(int code) const {
        return code < 0 ? filled(T(RealOf<T>(__hiloint2double(code, 0)))) : load(factors + (code & ~CONJUGATE));
    }

    static INLINE void subtract(P& sum, int code, const P& a, const P& b) {
        bool conjugated = code >= CONJUGATE;
        EACH_MEMBER sum.of[m] = minusProduct(sum.of[m], conjugated ? conjugate(a.of[m]) : a.of[m], b.of[m]);
    }

    static INLINE P finish(P sum, int code, const P& divisor) {
        if (code == ROOT) {
            EACH_MEMBER sum.of[m] = root(sum.of[m]);
        } else if (code != NONE) {
            EACH_MEMBER sum.of[m] = sum.of[m] / divisor.of[m];
        }
        return sum;
    }

    // One load for the whole warp, so that warps far ahead of the front leave the cache to those at it.
    INLINE void awaitGate(int gate) const {
        while (gate != NONE && isPending(loadShared(values[gate].of))) {
            __nanosleep(20);
        }
    }

    // Subtracts this lane's terms in the rows before `end`, of which there may be fewer than ROWS_AT_ONCE.
    INLINE void subtractRows(P& sum, const Term* rows, int end, int lanes, int lane) const {
        Term terms[ROWS_AT_ONCE];
        P a[ROWS_AT_ONCE];
        P b[ROWS_AT_ONCE];
        int gate = WAITS ? rows[(end - 1) * (lanes + 1) + lanes].operand : NONE;
#pragma unroll
        for (int k = 0; k < ROWS_AT_ONCE; k++) {
            int row = end - ROWS_AT_ONCE + k;
            terms[k] = row >= 0 && lane < lanes ? rows[row * (lanes + 1) + lane] : Term{NONE, NONE};
        }
#pragma unroll
        for (int k = 0; k < ROWS_AT_ONCE; k++) {
            a[k] = terms[k].operand == NONE ? filled(T(0)) : coefficient(terms[k].coefficient);
            b[k] = terms[k].operand == NONE ? filled(T(0)) : load(values + terms[k].operand);
        }
        while (WAITS) {
            bool pending = false;
#pragma unroll
            for (int k = 0; k < ROWS_AT_ONCE; k++) {
                pending |= isPending(b[k].of[0]) | (computesFactors & isPending(a[k].of[0]));
            }
            if (!inAnyLane(pending)) {
                break;
            }
            awaitGate(gate);
            gate = NONE;
#pragma unroll
            for (int k = 0; k < ROWS_AT_ONCE; k++) {
                if (computesFactors & isPending(a[k].of[0])) {
                    a[k] = load(factors + (terms[k].coefficient & ~CONJUGATE));
                }
                if (isPending(b[k].of[0])) {
                    b[k] = load(values + terms[k].operand);
                }
            }
        }
#pragma unroll
        for (int k = 0; k < ROWS_AT_ONCE; k++) {
            if (terms[k].operand != NONE) {
                subtract(sum, terms[k].coefficient, a[k], b[k]);
            }
        }
    }

    INLINE void run(const Schedule& schedule, int index) const {
        Slice slice = schedule.slices[index];
        int lane = ownLane();
        int tasksPerChain = 1 << (slice.shape / 8);
        int lanesPerTask = 1 << (slice.shape % 8);
        int stride = slice.lanes + 1;
        const Term* table = schedule.table + slice.firstPair;
        auto cell = [&](int row) { return lane < slice.lanes ? table[row * stride + lane] : Term{NONE, NONE}; };

        Term head = cell(0);
        int gate = WAITS ? table[slice.lanes].operand : NONE;
        auto loadDivisor = [&] { return head.coefficient >= 0 ? load(factors + head.coefficient) : filled(T(0)); };
        P divisor;
        Term links[LONGEST_CHAIN - 1];
        P linkCoefficients[LONGEST_CHAIN - 1];
        if constexpr (LOADS_AHEAD) {
#pragma unroll
            for (int k = 0; k < LONGEST_CHAIN - 1; k++) {
                links[k] = k + 1 < tasksPerChain ? cell(1 + k) : Term{NONE, NONE};
            }
#pragma unroll
            for (int k = 0; k < LONGEST_CHAIN - 1; k++) {
                linkCoefficients[k] = coefficient(links[k].coefficient);
            }
            divisor = loadDivisor();
        }

        P sum = filled(T(0));
        for (int end = (slice.termRows - 1) % ROWS_AT_ONCE + 1; end <= slice.termRows; end += ROWS_AT_ONCE) {
            subtractRows(sum, table + tasksPerChain * stride, end, slice.lanes, lane);
        }
        for (int distance = lanesPerTask / 2; distance > 0; distance /= 2) {
            EACH_MEMBER sum.of[m] = sum.of[m] + shuffle(sum.of[m], lane ^ distance);
        }

        if constexpr (!LOADS_AHEAD) {
            divisor = loadDivisor();
        }
        while (WAITS && inAnyLane(computesFactors & isPending(divisor.of[0]))) {
            awaitGate(gate);
            gate = NONE;
            divisor = loadDivisor();
        }
        auto passOn = [&](int k, Term link, const P& a) {
            P solved = finish(sum, head.coefficient, divisor);
            EACH_MEMBER solved.of[m] = shuffle(solved.of[m], k * lanesPerTask, tasksPerChain * lanesPerTask);
            if (link.operand != NONE) {
                subtract(sum, link.coefficient, a, solved);
            }
        };
        if constexpr (LOADS_AHEAD) {
#pragma unroll
            for (int k = 0; k < LONGEST_CHAIN - 1; k++) {
                if (k + 1 < tasksPerChain) {
                    passOn(k, links[k], linkCoefficients[k]);
                }
            }
        } else {
            for (int k = 0; k + 1 < tasksPerChain; k++) {
                Term link = cell(1 + k);
                passOn(k, link, coefficient(link.coefficient));
            }
        }
        if (head.operand != NONE) {
            P result = finish(sum, head.coefficient, divisor);
            if constexpr (WAITS) {
                storeShared(values[head.operand].of, settled(result.of[0]));
            } else {
                values[head.operand] = result;
            }
        }
    }
};

// For many groups: a block takes one through all levels, with a barrier after each.
template <class T, int WIDTH>
__global__ void __launch_bounds__(1024) runByLevels(Schedule schedule, Packs<T> factors, Packs<T> values) {
    Worker<T, WIDTH, false> worker(factors, values, blockIdx.x);
    int start = 0;
    for (int level = 1; level <= schedule.levels; level++) {
        int end = schedule.levelStarts[level];
        for (int slice = start + threadIdx.x / WARP; slice < end; slice += blockDim.x / WARP) {
            worker.run(schedule, slice);
        }
        start = end;
        __syncthreads();
    }
}

// For a few members: warps all over the card take slices in order, and wait for just the values that they need, as in
// the triangular solve of Liu, Li, Hogg, Duff and Vinter (Euro-Par 2016). All targets must start as pending.
template <class T>
__global__ void __launch_bounds__(THREADS, 2)
    runWhenReady(Schedule schedule, Packs<T> factors, Packs<T> values, unsigned* tickets) {
    unsigned groups = values.groups;
    unsigned pieces = groups * unsigned(schedule.sliceCount);
    while (true) {
        unsigned ticket = threadIdx.x % WARP == 0 ? drawTicket(tickets, pieces, gridDim.x * (blockDim.x / WARP)) : 0;
        ticket = shuffle(ticket, 0);
        if (ticket >= pieces) {
            return;
        }
        Worker<T, 1, true>(factors, values, ticket % groups).run(schedule, ticket / groups);
    }
}
