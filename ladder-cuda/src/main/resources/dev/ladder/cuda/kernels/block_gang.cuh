// Thread blocks that share one task, which is a series of phases. Each phase is cut into parts, and the blocks draw
// tickets for them in order. So a block waits only for blocks that are running, however few the card holds at once.
#pragma once
#include "block_common.cuh"

// Zero at the launch. Mirrors CyclicReduction.LEDGER_BYTES.
struct Ledger {
    unsigned drawn, done;
    double folds[15];
};

// Mirrors CyclicReduction.byGangs. A gang of one block has no ledger.
struct Gangs {
    Ledger* ledgers;
    long long size;

    INLINE unsigned task() const { return blockIdx.x / unsigned(size); }
};

// All threads of all blocks must go through the same phases. A block may do so after the others have ended, so it must
// decide by the results of folds alone, and write only within a phase.
class Gang {
  public:
    INLINE explicit Gang(Gangs gangs) : ledger(gangs.ledgers + gangs.task()), size(gangs.size) {
        if (size > 1) {
            draw();
        }
    }

    // A phase that calls action(i) for each i below the count, by WIDTH adjacent threads.
    template <int WIDTH, class Action> INLINE void forEach(long long count, Action action) {
        phase<WIDTH>(count, action, [] {});
    }

    // These phases return the largest or the sum of one or more terms, none of them negative or NaN.
    template <int WIDTH, class Term> INLINE double largest(long long count, Term term) {
        return fold<WIDTH>(count, term, [](double a, double b) { return fmax(a, b); }, [](double* all, double own) {
            atomicMax(reinterpret_cast<unsigned long long*>(all), (unsigned long long) __double_as_longlong(own));
        });
    }

    template <int WIDTH, class Term> INLINE double sum(long long count, Term term) {
        return fold<WIDTH>(count, term, [](double a, double b) { return a + b; },
                           [](double* all, double own) { atomicAdd(all, own); });
    }

    template <int WIDTH, class Holds> INLINE bool all(long long count, Holds holds) {
        return largest<WIDTH>(count, [&](long long i) { return holds(i) ? 0.0 : 1.0; }) == 0;
    }

  private:
    Ledger* ledger;
    unsigned size;
    unsigned ticket = 0, earlierParts = 0, earlierFolds = 0;

    INLINE void draw() {
        __shared__ unsigned drawn;
        if (threadIdx.x == 0) {
            drawn = atomicAdd(&ledger->drawn, 1u);
        }
        __syncthreads();
        ticket = drawn;
    }

    INLINE void awaitEarlierParts() const {
        if (size > 1 && threadIdx.x == 0) {
            while (*static_cast<volatile unsigned*>(&ledger->done) < earlierParts) {
                __nanosleep(40);
            }
            __threadfence();
        }
        __syncthreads();
    }

    template <int WIDTH, class Action, class Finish> INLINE void phase(long long count, Action action, Finish finish) {
        constexpr int AT_ONCE = Crowd::MOST_THREADS / WIDTH;
        unsigned parts = min((count + AT_ONCE - 1) / AT_ONCE, (long long) size);
        while (ticket < earlierParts + parts) {
            awaitEarlierParts();
            long long first = (ticket - earlierParts) * AT_ONCE + threadIdx.x / WIDTH;
#pragma unroll 1
            for (long long i = first; i < count; i += parts * AT_ONCE) {
                action(i);
            }
            finish();
            if (size > 1) {
                __syncthreads();
                if (threadIdx.x == 0) {
                    __threadfence();
                    atomicAdd(&ledger->done, 1u);
                }
                draw();
            } else {
                ticket++;
            }
        }
        earlierParts += parts;
    }

    template <int WIDTH, class Term, class Combine, class Contribute>
    INLINE double fold(long long count, Term term, Combine combine, Contribute contribute) {
        double own = 0, ofPart = 0;
        double* ofAll = ledger->folds + earlierFolds++;
        phase<WIDTH>(count, [&](long long i) { own = combine(own, double(term(i))); }, [&] {
            ofPart = Crowd().combine(own, combine);
            own = 0;
            if (size > 1 && threadIdx.x == 0) {
                contribute(ofAll, ofPart);
            }
        });
        awaitEarlierParts();
        return size > 1 ? *static_cast<volatile double*>(ofAll) : ofPart;
    }
};
