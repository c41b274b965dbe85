// All that kernels know of a warp: its width, and how its lanes talk. Limits.WARP mirrors the width.
#pragma once

#define INLINE __device__ __forceinline__

constexpr int WARP = 32;

// A set of a warp's lanes, with a bit for each.
using Lanes = unsigned;
constexpr Lanes ALL_LANES = 0xffffffffu;

INLINE int ownLane() { return threadIdx.x % WARP; }

// The thread's team, where the warp is cut into teams of a width.
template <int WIDTH> INLINE Lanes teamLanes() {
    return (ALL_LANES >> (WARP - WIDTH)) << (threadIdx.x % WARP / WIDTH * WIDTH);
}

INLINE int firstLane(Lanes lanes) { return __ffs(lanes) - 1; }

// Each of the given lanes must make these calls.
INLINE void syncLanes(Lanes lanes = ALL_LANES) { __syncwarp(lanes); }
INLINE bool inAnyLane(int condition, Lanes lanes = ALL_LANES) { return __any_sync(lanes, condition); }
INLINE bool inEveryLane(int condition) { return __all_sync(ALL_LANES, condition); }
INLINE Lanes lanesWhere(int condition, Lanes lanes = ALL_LANES) { return __ballot_sync(lanes, condition); }

// Returns the value of a lane, which is counted within the thread's team of that width.
template <class R> INLINE R shuffle(R a, int lane, int width = WARP, Lanes lanes = ALL_LANES) {
    return __shfl_sync(lanes, a, lane, width);
}

// Returns the value of the lane whose number differs in these bits.
template <class R> INLINE R shuffleAcross(R a, int bits, Lanes lanes) { return __shfl_xor_sync(lanes, a, bits); }
