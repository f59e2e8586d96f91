/* Bit-sliced numbers: bit[k] holds bit k of as many small numbers as a vector has bits. */

enum { NUMBER_BITS = 4, VEC_BYTES = sizeof(vec), VEC_WORDS = sizeof(vec) / 8 };

typedef struct {
    vec bit[NUMBER_BITS];
} Number;

/* Carry-save addition of `count` one-bit numbers. The carries of each column replace `in`. */
INLINE Number add_bits(vec *in, int count) {
    Number number;
    UNROLLED for (int column = 0; column < NUMBER_BITS; column++) {
        vec sum = count ? in[0] : splat(0);
        UNROLLED for (int i = 1; i < count; i += 2) {
            vec a = in[i];
            if (i + 1 < count) {
                in[i / 2] = majority(sum, a, in[i + 1]);
                sum = parity(sum, a, in[i + 1]);
            } else {
                in[i / 2] = both(sum, a);
                sum = differ(sum, a);
            }
        }
        number.bit[column] = sum;
        count /= 2;
    }
    return number;
}

/* Returns the bits of `among` whose number is `value`, given that none of those numbers exceeds `most`. With
 * constant arguments, calls for neighbouring values share the work on the high bits. */
INLINE vec where(vec among, const Number *number, int value, int most) {
    UNROLLED for (int k = NUMBER_BITS - 1; k >= 0; k--) {
        if (value >> k & 1)
            among = both(among, number->bit[k]);
        else if ((value >> k | 1) << k <= most)
            among = without(among, number->bit[k]);
    }
    return among;
}

/* Returns `value` at every bit position, for comparing with a value that is not a constant. */
INLINE Number everywhere(int value) {
    Number number;
    UNROLLED for (int k = 0; k < NUMBER_BITS; k++) number.bit[k] = splat(0 - (uint64_t)(value >> k & 1));
    return number;
}

INLINE vec unequal(const Number *a, const Number *b) {
    vec any = differ(a->bit[0], b->bit[0]);
    UNROLLED for (int k = 1; k < NUMBER_BITS; k++) any = either(any, differ(a->bit[k], b->bit[k]));
    return any;
}
