/* Which back ends this CPU, and its operating system, can run. */
#include "kernels.h"

extern const Kernels avx512_kernels, avx512_skylake_kernels, avx2_kernels, neon_kernels, portable_kernels;

#ifdef FASTERMIND_X86
#ifdef _MSC_VER
#include <intrin.h>
static void cpuid(unsigned leaf, unsigned *r) { __cpuidex((int *)r, (int)leaf, 0); }
static uint64_t saved_state(void) { return _xgetbv(0); }
#else
#include <cpuid.h>
static void cpuid(unsigned leaf, unsigned *r) { __cpuid_count(leaf, 0, r[0], r[1], r[2], r[3]); }
static uint64_t saved_state(void) {
    unsigned low, high;
    __asm__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return (uint64_t)high << 32 | low;
}
#endif

enum { EAX, EBX, ECX, EDX };
enum { BASIC_LEAF = 1, EXTENDED_LEAF = 7 };
#define OSXSAVE_AVX (1u << 27 | 1u << 28)
#define AVX2 (1u << 5)
#define AVX512_F_BW_VL (1u << 16 | 1u << 30 | 1u << 31)
#define AVX512_VBMI_BITALG_VPOPCNTDQ (1u << 1 | 1u << 12 | 1u << 14)
#define YMM_STATE 0x06u
#define ZMM_STATE 0xE6u

static int has(uint64_t flags, uint64_t wanted) { return (flags & wanted) == wanted; }

#ifdef __APPLE__
#include <stdio.h>
#include <sys/sysctl.h>
/* macOS turns a thread's AVX-512 state on at its first use, so the state register does not show it: Apple's
 * way is to ask sysctl. Before Darwin 21.3 (macOS 12.2) a signal could corrupt the mask registers, as Go's
 * developers found. */
static int system_allows_avx512(void) {
    char release[64];
    int allowed = 0, major, minor;
    size_t allowed_size = sizeof allowed, release_size = sizeof release;
    if (sysctlbyname("hw.optional.avx512f", &allowed, &allowed_size, NULL, 0) != 0 || !allowed) return 0;
    if (sysctlbyname("kern.osrelease", release, &release_size, NULL, 0) != 0) return 0;
    return sscanf(release, "%d.%d", &major, &minor) == 2 && (major > 21 || (major == 21 && minor >= 3));
}
#else
static int system_allows_avx512(void) { return has(saved_state(), ZMM_STATE); }
#endif

static int list_vector_kernels(const Kernels **found) {
    unsigned highest[4], basic[4], extended[4];
    int count = 0;
    cpuid(0, highest);
    cpuid(BASIC_LEAF, basic);
    if (highest[EAX] < EXTENDED_LEAF || !has(basic[ECX], OSXSAVE_AVX)) return 0;
    cpuid(EXTENDED_LEAF, extended);
    if (has(extended[EBX], AVX512_F_BW_VL) && system_allows_avx512())
        found[count++] =
            has(extended[ECX], AVX512_VBMI_BITALG_VPOPCNTDQ) ? &avx512_kernels : &avx512_skylake_kernels;
    if (has(saved_state(), YMM_STATE) && has(extended[EBX], AVX2)) found[count++] = &avx2_kernels;
    return count;
}
#elif defined(FASTERMIND_ARM)
static int list_vector_kernels(const Kernels **found) {
    found[0] = &neon_kernels;
    return 1;
}
#else
static int list_vector_kernels(const Kernels **found) {
    (void)found;
    return 0;
}
#endif

const Kernels *usable_kernels(int rank) {
    const Kernels *found[8]; /* more than any one CPU can run */
    int count = list_vector_kernels(found);
    found[count++] = &portable_kernels;
    return rank < count ? found[rank] : NULL;
}
