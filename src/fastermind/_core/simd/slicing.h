/* Transposing packed codes into planes, which have one bit for each code. */

/* Transposes a square of 64 x 64 bits in each word of a vector, by swapping the off-diagonal quarters of ever
 * smaller squares. Only the first `wanted` rows come out right. */
INLINE void transpose(vec *rows, int wanted) {
    uint64_t left = UINT32_MAX;
    UNROLLED for (int half = 32; half; half /= 2, left ^= left << half)
        for (int top = 0; top < wanted; top += 2 * half)
            for (int row = top; row < top + half; row++) {
                vec moved = both(differ(shift_down(rows[row], half), rows[row + half]), splat(left));
                rows[row] = differ(rows[row], shift_up(moved, half));
                rows[row + half] = differ(rows[row + half], moved);
            }
}

INLINE void slice_symbol(const Shape *shape, const Number *symbols, int symbol, vec live, uint64_t *planes,
                         size_t row_stride) {
    const Number wanted = everywhere(symbol);
    vec at_least[MAX_LENGTH + 1];
    for (int copy = 0; copy <= shape->copies; copy++) at_least[copy] = copy ? splat(0) : live;
    for (int position = 0; position < shape->length; position++) {
        vec here = without(live, unequal(symbols + shape->length - 1 - position, &wanted));
        store(planes + position * row_stride, here);
        for (int copy = shape->copies; copy > 0; copy--)
            at_least[copy] = either(at_least[copy], both(at_least[copy - 1], here));
    }
    for (int copy = 0; copy < shape->copies; copy++)
        store(planes + (shape->length + copy) * row_stride, at_least[copy + 1]);
}

KERNEL void slice(const Shape *shape, const uint64_t *codes, const uint64_t *live, uint64_t *planes,
                  size_t stride) {
    for (int word = 0; word < LINE_WORDS; word += VEC_WORDS) {
        union {
            uint64_t words[64][VEC_WORDS];
            vec rows[64];
            Number symbols[MAX_LENGTH]; /* once transposed; the last position first */
        } square;
        for (int row = 0; row < 64; row++)
            UNROLLED for (int lane = 0; lane < VEC_WORDS; lane++)
                square.words[row][lane] = codes[64 * (word + lane) + row];
        transpose(square.rows, NUMBER_BITS * shape->length);
        for (int symbol = 0; symbol < shape->symbols; symbol++)
            slice_symbol(shape, square.symbols, symbol, load(live + word), planes + symbol * stride + word,
                         shape->symbols * stride);
    }
}
