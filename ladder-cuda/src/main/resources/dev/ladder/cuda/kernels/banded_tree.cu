// Solves for the separators of a ring of segments by cyclic reduction: two neighbours merge into one by eliminating the
// separator between them, with row exchanges if asked.
#include "banded.cuh"

constexpr int SEGMENTS_PER_BLOCK = 256;

enum Direction { UP = 1, DOWN = 2 };
enum Origin { DOMINANT, PARTITIONED, RESIDUALS };

// Mirrors SeparatorTree. One launch treats groups of `span` segments, `spacing` apart; going both ways, whole rings.
struct Level {
    long long spacing, span, directions;
    long long origin;
};

// Eliminates the middle separator from 4K rows, one in each lane of a team. Without exchanges, lane K + c has the
// pivot of column c. Returns the column whose pivot row this lane holds, or 2K plus its number among the rows left.
template <class T, int K> INLINE int eliminateMiddle(SeparatorRow<T, K>& row, bool pivoted, int& found) {
    constexpr int TEAM = 4 * K;
    int lane = threadIdx.x % TEAM;
    int role = -1;
    unsigned used = 0;
#pragma unroll
    for (int c = 0; c < 2 * K; c++) {
        int best = K + c;
        if (pivoted) {
            // A NaN counts as 0, so that the lanes agree.
            RealOf<T> size = role < 0 ? fmax(magnitude(row.middle[c]), RealOf<T>(0)) : -1;
            best = lane;
#pragma unroll
            for (int distance = 1; distance < TEAM; distance *= 2) {
                RealOf<T> rivalSize = shuffle(size, lane ^ distance, TEAM);
                int rival = shuffle(best, lane ^ distance, TEAM);
                if (rivalSize > size || (rivalSize == size && rival < best)) {
                    size = rivalSize;
                    best = rival;
                }
            }
        }
        used |= 1u << best;
        role = lane == best ? c : role;
        row.probe = lane == best ? pushed(row.probe, 0.5f) : row.probe;
        T pivot = shuffle(row.middle[c], best, TEAM);
        found |= findingsOfPivot(pivot);
        T multiplier = role < 0 ? row.middle[c] * reciprocal(pivot) : T(0);
        auto update = [&](T& entry) { entry = minusProduct(entry, multiplier, shuffle(entry, best, TEAM)); };
#pragma unroll
        for (int j = 0; j < 2 * K; j++) {
            update(row.left[j]);
            update(row.right[j]);
            if (j > c) {
                update(row.middle[j]);
            }
        }
        update(row.side);
        update(row.probe);
    }
    return role >= 0 ? role : 2 * K + __popc(~used & ((1u << lane) - 1));
}

// Turns the pivot rows of a separator into its values, given its neighbours.
template <class T, int K>
INLINE void substitute(Segment<T, K>& middle, const Segment<T, K>* left, const Segment<T, K>* right) {
    T side[2 * K];
    T probe[2 * K];
#pragma unroll
    for (int c = 2 * K - 1; c >= 0; c--) {
        SeparatorRow<T, K> row = middle.rows[c];
#pragma unroll
        for (int j = 0; j < 2 * K; j++) {
            if (left) {
                row.side = minusProduct(minusProduct(row.side, row.left[j], left->rows[j].side), row.right[j],
                                        right->rows[j].side);
                row.probe = minusProduct(minusProduct(row.probe, row.left[j], left->rows[j].probe), row.right[j],
                                         right->rows[j].probe);
            }
            if (j > c) {
                row.side = minusProduct(row.side, row.middle[j], side[j]);
                row.probe = minusProduct(row.probe, row.middle[j], probe[j]);
            }
        }
        T inverse = reciprocal(row.middle[c]);
        side[c] = row.side * inverse;
        probe[c] = row.probe * inverse;
    }
#pragma unroll
    for (int c = 0; c < 2 * K; c++) {
        middle.rows[c].side = side[c];
        middle.rows[c].probe = probe[c];
    }
}

// The SEGMENTS_PER_BLOCK segments of one block.
template <class T, int K> struct Forest {
    static constexpr int TEAM = 4 * K;
    const Problem<T, K>& problem;
    const Segments<T, K>& segments;
    const Level& level;
    bool* wanted;  // for each place; the other segments were never written

    struct Node {
        long long line, index;
        bool exists;
    };

    INLINE Node locate(int place) const {
        unsigned span = level.span;
        unsigned groupsPerLine = unsigned(segments.perLine - 1) / unsigned(level.spacing) / span + 1;
        unsigned group = blockIdx.x * (SEGMENTS_PER_BLOCK / span) + place / span;
        long long index = (long long)(group % groupsPerLine * span + place % span) * level.spacing;
        unsigned line = group / groupsPerLine;
        return {segments.firstLine + line, index,
                place < SEGMENTS_PER_BLOCK && line < segments.lines && index < segments.perLine};
    }

    INLINE Node node(int place) const {
        Node node = locate(place);
        node.exists = node.exists && wanted[place];
        return node;
    }

    // Returns whether any segment of the block is wanted. Holds a barrier.
    INLINE bool findWanted() const {
        Node own = locate(threadIdx.x);
        Line line = problem.line(own.line);
        wanted[threadIdx.x] = own.exists && problem.leftByDominant(line.matrix) == (level.origin != DOMINANT)
                              && (level.origin != RESIDUALS || problem.isRefined(line));
        return __syncthreads_or(wanted[threadIdx.x]);
    }

    INLINE bool isPivoted() const { return level.origin == RESIDUALS || (problem.pivoted && level.origin != DOMINANT); }

    INLINE void record(Node node, int found) const {
        if (level.origin == DOMINANT) {
            found = (found & SUSPECT) != 0 ? NOT_PLAINLY_DOMINANT : 0;
        } else if (problem.pivoted) {
            found &= SUSPECT;
        }
        // Residuals meet the pivots that the draft met.
        if (found != 0 && level.origin != RESIDUALS) {
            problem.record(problem.line(node.line).matrix, found);
        }
    }

    // Calls action(place) for every multiple of step, with a team of lanes for each, and whole warps.
    template <class Action> INLINE void byTeams(int step, Action action) const {
        for (int team = threadIdx.x / TEAM; team / (WARP / TEAM) * (WARP / TEAM) * step < SEGMENTS_PER_BLOCK;
             team += blockDim.x / TEAM) {
            action(team * step);
        }
        __syncthreads();
    }

    INLINE void merge(int place, int half) const {
        Node left = node(place);
        long long rightIndex = left.index + half * level.spacing;
        bool exists = left.exists && rightIndex < segments.perLine;
        int lane = threadIdx.x % TEAM;
        bool isLeft = lane < 2 * K;
        SeparatorRow<T, K> row = {};
        if (exists) {
            row = segments.at(left.line, isLeft ? left.index : rightIndex).rows[lane % (2 * K)];
        }
#pragma unroll
        for (int j = 0; j < 2 * K; j++) {
            row.middle[j] = isLeft ? row.right[j] : row.left[j];
            row.left[j] = isLeft ? row.left[j] : T(0);
            row.right[j] = isLeft ? T(0) : row.right[j];
        }
        int found = 0;
        int role = eliminateMiddle(row, isPivoted(), found);
        syncLanes();
        if (exists) {
            segments.at(left.line, role < 2 * K ? rightIndex : left.index).rows[role % (2 * K)] = row;
            record(left, lane == 0 ? found : 0);
        }
    }

    // The last segment of a ring has the same separator on both sides, whose last K unknowns belong to its first rows.
    INLINE void closeRing(int place) const {
        Node root = node(place);
        int lane = threadIdx.x % TEAM;
        SeparatorRow<T, K> row = {};
        if (root.exists && K <= lane && lane < 3 * K) {
            row = segments.at(root.line, 0).rows[lane % (2 * K)];
        }
#pragma unroll
        for (int j = 0; j < 2 * K; j++) {
            row.middle[j] = row.left[j] + row.right[j];
        }
        int found = 0;
        int role = eliminateMiddle(row, isPivoted(), found);
        syncLanes();
        if (root.exists && role < 2 * K) {
            segments.at(root.line, 0).rows[role] = row;
        }
        syncLanes();
        if (root.exists && lane == 0) {
            substitute<T, K>(segments.at(root.line, 0), nullptr, nullptr);
            record(root, found);
        }
    }

    INLINE void split(int place, int half) const {
        Node left = node(place);
        long long distance = half * level.spacing;
        if (left.exists && left.index + distance < segments.perLine) {
            auto at = [&](int steps) { return &segments.at(left.line, left.index + steps * distance); };
            substitute(*at(1), at(0), at(2));
        }
    }
};

template <class T, int K>
__global__ void __launch_bounds__(SEGMENTS_PER_BLOCK)
    solveSeparators(Problem<T, K> problem, Segments<T, K> segments, Level level) {
    __shared__ bool wanted[SEGMENTS_PER_BLOCK];
    Forest<T, K> forest{problem, segments, level, wanted};
    if (!forest.findWanted()) {
        return;
    }
    int span = level.span;
    for (int half = 1; (level.directions & UP) != 0 && half < span; half *= 2) {
        forest.byTeams(2 * half, [&](int place) { forest.merge(place, half); });
    }
    if (level.directions == (UP | DOWN)) {
        forest.byTeams(span, [&](int place) { forest.closeRing(place); });
    }
    for (int half = span / 2; (level.directions & DOWN) != 0 && half > 0; half /= 2) {
        forest.split(threadIdx.x * 2 * half, half);
        __syncthreads();
    }
}
