// What all kernels share. No thread talks to another, so a C++ compiler can run them in a loop.

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;

#ifdef __CUDACC__
#define KERNEL extern "C" __global__ void
#define INLINE __device__ __forceinline__
#define MEMBER INLINE
#define EACH_THREAD(thread) \
    for (int thread = blockIdx.x * blockDim.x + threadIdx.x; thread < threads; thread = threads)
#else
#include <algorithm>
#include <bit>
#include <cmath>
using std::max, std::min;
#define KERNEL extern "C" void
#define INLINE static inline
#define MEMBER
#define EACH_THREAD(thread) for (int thread = 0; thread < threads; thread++)
#define __ffsll __builtin_ffsll
#define __popcll __builtin_popcountll
#define __float_as_uint std::bit_cast<u32>
#define __uint_as_float std::bit_cast<float>
template <class Number> Number atomicAdd(Number* total, Number term) {
    Number before = *total;
    *total += term;
    return before;
}
INLINE u32 __vadd2(u32 one, u32 other) {
    return u16(one + other) | ((one >> 16) + (other >> 16)) << 16;
}
INLINE int __dp4a(int one, int other, int total) {
    for (int shift = 0; shift < 32; shift += 8)
        total += (signed char)(one >> shift) * (signed char)(other >> shift);
    return total;
}
#endif

#define UNROLLED _Pragma("unroll")

// The widest load that a thread can make.
struct alignas(16) Words {
    u32 word[4];
};

// As in a shard, with White to move.
struct Sample {
    u32 occupied[2];
    u32 pieces[4];
    u8 kings[2];
    short score;
};

enum Role { PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING };

INLINE u64 occupied(const Sample& sample) {
    return sample.occupied[0] | u64(sample.occupied[1]) << 32;
}

// Twice the role plus the colour, of the man that has `place` others on lower squares.
INLINE int piece(const Sample& sample, int place) {
    return sample.pieces[place / 8] >> place % 8 * 4 & 15;
}

INLINE int output_bucket(const Sample& sample) { return (__popcll(occupied(sample)) - 1) / 4; }

INLINE int pop_square(u64& squares) {
    int square = __ffsll(squares) - 1;
    squares &= squares - 1;
    return square;
}

template <class Number> INLINE Number bounded(Number number, Number least, Number most) {
    return min(max(number, least), most);
}

// Random numbers. Each use has a `stream` of its own.
struct Dice {
    u64 state;

    MEMBER Dice(int round, int thread, int stream) : state(u64(round) << 32 | u64(stream) << 28 | thread) {}

    MEMBER u32 below(u32 limit) {
        for (int pass = 0; pass < 3; pass++) state = (state ^ state >> 31) * 0x9e3779b97f4a7c15 + 1;
        return (state >> 32) * limit >> 32;
    }

    MEMBER float share() { return below(1 << 24) * (1.0f / (1 << 24)); }
};
