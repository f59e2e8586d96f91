/* What gcc, clang and MSVC spell differently. A back end defines INSTRUCTIONS first, if it needs any. */
#include <string.h>

#include "kernels.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "fastermind needs a little-endian CPU"
#endif

#if defined(INSTRUCTIONS) && (defined(__GNUC__) || defined(__clang__))
#define TARGET __attribute__((target(INSTRUCTIONS)))
#else
#define TARGET
#endif

#if defined(__GNUC__) || defined(__clang__)
#define INLINE static inline __attribute__((always_inline)) TARGET
#else
#define INLINE static __forceinline
#endif

#define KERNEL static TARGET

/* Asks for the memory so many bytes past a pointer. The address need not be valid. */
#if defined(__GNUC__) || defined(__clang__)
#define PREFETCH(pointer, bytes) __builtin_prefetch((const void *)((uintptr_t)(pointer) + (bytes)))
#else
#define PREFETCH(pointer, bytes) ((void)0)
#endif

#if defined(__GNUC__) && !defined(__clang__)
#define UNROLLED _Pragma("GCC unroll 16")
#else
#define UNROLLED
#endif

/* Runs `statement` with N as a compile-time copy of `value`, from 0 to MAX_LENGTH, so that loops to N
 * unroll and their arrays live in registers. */
#define CASE_OF(n, statement) case n: { enum { N = n }; statement; } break;
#define WITH_CONSTANT(value, statement)                                                          \
    switch (value) {                                                                             \
    default:                                                                                     \
        CASE_OF(0, statement) CASE_OF(1, statement) CASE_OF(2, statement) CASE_OF(3, statement)  \
        CASE_OF(4, statement) CASE_OF(5, statement) CASE_OF(6, statement) CASE_OF(7, statement)  \
        CASE_OF(8, statement) CASE_OF(9, statement) CASE_OF(10, statement)                       \
    }
