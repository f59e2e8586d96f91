/* The kernels of wide.h, with one code in each byte lane. They are plain loops for the compiler to
 * vectorise. */
#include "wide.h"

#define EACH_LANE for (int lane = 0; lane < LANES; lane++)
#define EACH_VECTOR for (int lane = 0; lane < LANES; lane += VEC_BYTES)

INLINE uint8_t smaller_byte(uint8_t a, uint8_t b) { return a < b ? a : b; }
INLINE uint8_t magnitude(uint8_t a) { return smaller_byte(a, (uint8_t)-a); }
INLINE uint8_t all_if(int condition) { return condition ? 0xFF : 0; }

KERNEL void wide_outcomes(const WideShape *shape, const WideCode *code, Lanes *blocks, size_t count,
                          uint16_t *outcomes) {
    int length = shape->length, kinds = 0;
    uint8_t symbols[WIDE_LETTERS + 1];
    for (int symbol = 0; symbol < shape->symbols; symbol++) {
        symbols[kinds] = (uint8_t)symbol;
        kinds += code->copies[symbol] > 0;
    }
    for (; count--; blocks += length + shape->symbols, outcomes += LANES) {
        Lanes placed = {0}, common = {0};
        for (int position = 0; position < length; position++) {
            const uint8_t *pegs = blocks[position], symbol = code->pegs[position];
            EACH_LANE placed[lane] -= all_if(pegs[lane] == symbol);
        }
        for (int kind = 0; kind < kinds; kind++) {
            const uint8_t *copies = blocks[length + symbols[kind]], most = code->copies[symbols[kind]];
            Lanes shared;
            EACH_LANE shared[lane] = smaller_byte(copies[lane], most);
            /* If this were a plain loop, gcc would fuse two passes of it and then fail to vectorise them. */
            EACH_VECTOR store(common + lane, add(load(common + lane), load(shared + lane)));
        }
        EACH_LANE outcomes[lane] = (uint16_t)(placed[lane] + WIDE_STEP * common[lane]);
    }
}

/* Adds to each lane's `rise` the change in its distance from one aim, when its number moves by `shifts`. */
INLINE void add_rise(const uint8_t *offsets, const uint8_t *shifts, uint8_t gap, uint8_t *rise) {
    if (!gap) {
        EACH_LANE rise[lane] += magnitude(offsets[lane] + shifts[lane]) - magnitude(offsets[lane]);
        return;
    }
    EACH_LANE {
        uint8_t before = offsets[lane], after = before + shifts[lane];
        rise[lane] += smaller_byte(magnitude(after), magnitude(after - gap))
                    - smaller_byte(magnitude(before), magnitude(before - gap));
    }
}

/* Keeps in `moving` only the lanes whose rise is within the tolerance, and adds the rise to their errors.
 * Returns whether any lane moves. */
INLINE int accept_moves(Walkers *walkers, const uint8_t *rise, int8_t tolerance, uint8_t *moving) {
    vec any = splat(0);
    EACH_LANE moving[lane] &= all_if((int8_t)rise[lane] <= tolerance);
    EACH_VECTOR any = either(any, load(moving + lane));
    if (is_zero(any)) return 0;
    EACH_LANE {
        int8_t taken = (int8_t)(rise[lane] & moving[lane]);
        walkers->error[lane] += taken;
        walkers->climbs[lane] += taken > 0;
    }
    return 1;
}

INLINE void apply_shifts(Lanes *offsets, Lanes *shifts, int aims, const uint8_t *moving) {
    for (int aim = 0; aim < aims; aim++) {
        Lanes moved;
        EACH_LANE moved[lane] = offsets[aim][lane] + (shifts[aim][lane] & moving[lane]);
        EACH_LANE offsets[aim][lane] = moved[lane];
    }
}

KERNEL void wide_swap(Walkers *walkers, int first, int second, int tolerance, const uint8_t *resting) {
    Lanes left, right, moving, rise = {0};
    uint8_t barred = first == 0 ? (uint8_t)walkers->barred_first : 0xFF;
    EACH_LANE left[lane] = walkers->pegs[first][lane];
    EACH_LANE right[lane] = walkers->pegs[second][lane];
    EACH_LANE moving[lane] = all_if(!resting[lane]) & all_if(right[lane] != barred);
    for (int index = 0; index < walkers->placed_count; index++) {
        const Aim *aim = &walkers->placed_aims[index];
        uint8_t one = aim->guess.pegs[first], other = aim->guess.pegs[second], *shifts = walkers->placed_shift[index];
        EACH_LANE shifts[lane] = all_if(left[lane] == one) + all_if(right[lane] == other)
                               - all_if(right[lane] == one) - all_if(left[lane] == other);
        add_rise(walkers->placed[index], shifts, aim->gap, rise);
    }
    if (!accept_moves(walkers, rise, (int8_t)tolerance, moving)) return;
    apply_shifts(walkers->placed, walkers->placed_shift, walkers->placed_count, moving);
    EACH_LANE walkers->pegs[first][lane] = moving[lane] ? right[lane] : left[lane];
    EACH_LANE walkers->pegs[second][lane] = moving[lane] ? left[lane] : right[lane];
}

/* Writes how many copies of a symbol in a guess a code can match: `without_it` if the code has `others`
 * copies of that symbol, and `with_it` if it has one more. */
INLINE void answered(const uint8_t *others, int answers_repeats, uint8_t *without_it, uint8_t *with_it) {
    uint8_t all = all_if(answers_repeats);
    EACH_LANE without_it[lane] = others[lane] | (all & all_if(others[lane] != 0));
    EACH_LANE with_it[lane] = (uint8_t)(others[lane] + 1) | all;
}

KERNEL void wide_change(Walkers *walkers, int position, const uint8_t *symbols, int tolerance,
                        const uint8_t *resting) {
    const WideShape shape = walkers->shape;
    Lanes going, coming, moving, going_count = {0}, coming_count = {0}, rise = {0};
    Lanes going_without, going_with, coming_without, coming_with;
    uint8_t barred = position == 0 ? (uint8_t)walkers->barred_first : 0xFF, most = walkers->distinct ? 0 : 0xFF;
    EACH_LANE going[lane] = walkers->pegs[position][lane];
    EACH_LANE coming[lane] = symbols[lane];
    for (int index = 0; index < shape.symbols; index++) {
        const uint8_t *counts = walkers->counts[index], symbol = (uint8_t)index;
        EACH_LANE going_count[lane] |= counts[lane] & all_if(going[lane] == symbol);
        EACH_LANE coming_count[lane] |= counts[lane] & all_if(coming[lane] == symbol);
    }
    EACH_LANE moving[lane] = all_if(!resting[lane]) & all_if(coming[lane] != barred)
                           & all_if(coming[lane] != going[lane]) & all_if(coming_count[lane] <= most);
    EACH_LANE going_count[lane]--;
    answered(going_count, shape.answers_repeats, going_without, going_with);
    answered(coming_count, shape.answers_repeats, coming_without, coming_with);

    for (int index = 0; index < walkers->placed_count; index++) {
        const Aim *aim = &walkers->placed_aims[index];
        uint8_t symbol = aim->guess.pegs[position], *shifts = walkers->placed_shift[index];
        EACH_LANE shifts[lane] = all_if(going[lane] == symbol) - all_if(coming[lane] == symbol);
        add_rise(walkers->placed[index], shifts, aim->gap, rise);
    }
    for (int index = 0; index < walkers->common_count; index++) {
        const Aim *aim = &walkers->common_aims[index];
        uint8_t *shifts = walkers->common_shift[index];
        Lanes lost, gained;
        EACH_VECTOR {
            store(lost + lane, look_up(aim->guess.copies, shape.symbols, load(going + lane)));
            store(gained + lane, look_up(aim->guess.copies, shape.symbols, load(coming + lane)));
        }
        EACH_LANE shifts[lane] = smaller_byte(gained[lane], coming_with[lane]) - smaller_byte(gained[lane], coming_without[lane])
                               - smaller_byte(lost[lane], going_with[lane]) + smaller_byte(lost[lane], going_without[lane]);
        add_rise(walkers->common[index], shifts, aim->gap, rise);
    }
    if (!accept_moves(walkers, rise, (int8_t)tolerance, moving)) return;
    apply_shifts(walkers->placed, walkers->placed_shift, walkers->placed_count, moving);
    apply_shifts(walkers->common, walkers->common_shift, walkers->common_count, moving);
    EACH_LANE coming[lane] = moving[lane] ? coming[lane] : going[lane];
    EACH_LANE walkers->pegs[position][lane] = coming[lane];
    for (int index = 0; index < shape.symbols; index++) {
        uint8_t *counts = walkers->counts[index], symbol = (uint8_t)index;
        EACH_LANE counts[lane] += all_if(going[lane] == symbol) - all_if(coming[lane] == symbol);
    }
}

static const WideKernels wide_kernels = {wide_outcomes, wide_swap, wide_change};
