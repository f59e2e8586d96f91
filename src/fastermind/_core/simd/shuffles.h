/* For back ends with no population count and only 16-byte look-ups. Bits are counted with `shuffle`. */

enum { NARROW_TABLE = 16 };
#define NIBBLES UINT64_C(0x0F0F0F0F0F0F0F0F)

INLINE vec count_by_byte(vec a) {
    static const uint8_t bits_in[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const vec low = both(a, splat(NIBBLES)), high = both(shift_down(a, 4), splat(NIBBLES));
    return add(shuffle(bits_in, low), shuffle(bits_in, high));
}
