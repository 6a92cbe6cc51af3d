/* The kernels: what each instruction of a plan does to one vector. The list calls them in loops, and
 * specialised C inlines them with constant settings. Define LANES, and IDEAL as 0 or 1, before including it.
 *
 * A vector carries numbers, indices as whole numbers, or flags as masks. Lanes past the end of an axis, and
 * those of inactive elements, hold anything: trees and watches leave them out. */
#pragma once

#include "ops/adder.h"
#include "ops/comparator.h"
#include "ops/lut.h"
#include "ops/multiplier.h"
#include "rtl_model/engine/native/contract.h"

#if IDEAL
typedef double Element;
typedef Reals Vector;
typedef WideWords Mask;
#define EITHER(fixed, ideal) (ideal)
#else
typedef int32_t Element;
typedef Words Vector;
typedef Words Mask;
#define EITHER(fixed, ideal) (fixed)
#endif

#define UNUSED __attribute__((unused))

INLINE Vector vector_of(Element element)
{
    return EITHER(words_of, reals_of)(element);
}

INLINE Vector vector_choose(Mask mask, Vector yes, Vector no)
{
    return EITHER(words_choose, reals_choose)(mask, yes, no);
}

INLINE Mask lane_numbers(void)
{
    static const union {
        __typeof__(((Mask){0})[0]) each[16];
        Mask first;
    } numbers = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
    return numbers.first;
}

/* Lanes of `a` are numbered from 0, and those of `b` from LANES. */
INLINE Vector vector_shuffle(Vector a, Vector b, Mask lanes)
{
#ifdef __clang__
    Vector result = a;
    for (int lane = 0; lane < LANES; lane++)
        result[lane] = (lanes[lane] < LANES ? a : b)[lanes[lane] % LANES];
    return result;
#else
    return __builtin_shuffle(a, b, lanes);
#endif
}

/* ---- Watches. A kernel leaves in *seen its saturated lanes, or in `ideal` its largest values. ---- */

#if IDEAL
typedef Vector Watch;

INLINE void watch_lanes(UNUSED const Settings *s, Watch *watch, Vector seen, Vector active)
{
    *watch = reals_peak(*watch, (Vector)((Mask)seen & (Mask)active));
}

INLINE Vector shown(Vector result, Vector a, Vector b, Vector *seen)
{
    *seen = reals_peak(reals_peak(a, b), result);
    return result;
}
#elif defined(WRAP_AROUND)
typedef Vector Watch;

INLINE void watch_lanes(UNUSED const Settings *s, Watch *alarm, Vector seen, Vector active)
{
    *alarm |= seen & active;
}
#else
typedef uint64_t Watch;

INLINE void watch_lanes(const Settings *s, Watch *count, Vector seen, Vector active)
{
    unsigned saturated = words_signs(seen & active);
    if (__builtin_expect(saturated, 0))
        *count += s->uniform ? 1 : __builtin_popcount(saturated);
}
#endif

/* ---- Lanewise kernels ---- */

#define KERNEL(name)                                                                                         \
    INLINE Vector kernel_##name(UNUSED const Settings *s, UNUSED Vector a, UNUSED Vector b, UNUSED Vector c, \
                                UNUSED Vector *seen)

/* An operand at the result's binary point. A shift to the left may saturate. */
#define ALIGNED(operand, slot) EITHER(fixed_align(operand, s->shifts[slot], seen), operand)
#define COARSENED(operand, slot) EITHER(words_shift_right(operand, s->shifts[slot]), operand)

KERNEL(constant)
{
    return vector_of((Element)s->value);
}

KERNEL(align)
{
    return EITHER(ALIGNED(a, 0), *seen = a);
}

KERNEL(add)
{
    return EITHER(fixed_add(ALIGNED(a, 0), ALIGNED(b, 1), seen), shown(ideal_add(a, b), a, b, seen));
}

KERNEL(subtract)
{
    return EITHER(fixed_subtract(ALIGNED(a, 0), ALIGNED(b, 1), seen),
                  shown(ideal_subtract(a, b), a, b, seen));
}

KERNEL(operand)
{
    return EITHER(fixed_operand(a, s->shifts[0], s->bits, seen), *seen = a);
}

KERNEL(multiply)
{
    return EITHER(fixed_multiply(a, b, s->bits), ideal_multiply(a, b));
}

KERNEL(divide)
{
    return EITHER(fixed_divide(a, b, s->bits), ideal_divide(a, b));
}

KERNEL(decay)
{
    return EITHER(fixed_decay, ideal_decay)(a, (Element)s->value);
}

KERNEL(table)
{
    return EITHER(fixed_look_up(&s->lut, a), ideal_look_up(s->table, a));
}

KERNEL(round)
{
    return EITHER(fixed_round(ALIGNED(a, 0), s->bits, seen), shown(ideal_round(a), a, a, seen));
}

KERNEL(clamp)
{
    return EITHER(fixed_clamp, ideal_clamp)(COARSENED(a, 0), (Element)s->value, (Element)s->high);
}

KERNEL(less)
{
    return (Vector)EITHER(fixed_less, ideal_less)(COARSENED(a, 0), COARSENED(b, 1));
}

KERNEL(equal)
{
    return (Vector)(a == b);
}

KERNEL(next)
{
    return (Vector)((Mask)(a + 1) & (a + 1 < (Element)s->size));
}

KERNEL(choose)
{
    return vector_choose((Mask)a, COARSENED(b, 1), COARSENED(c, 2));
}

KERNEL(and)
{
    return (Vector)((Mask)a & (Mask)b);
}

KERNEL(or)
{
    return (Vector)((Mask)a | (Mask)b);
}

KERNEL(not )
{
    return (Vector) ~(Mask)a;
}

KERNEL(extreme)
{
    return s->tree == TREE_MINIMUM ? EITHER(words_min, reals_min)(a, b) : EITHER(words_max, reals_max)(a, b);
}

/* ---- Sources ---- */

INLINE Vector kernel_position(size_t position)
{
    return __builtin_convertvector(lane_numbers(), Vector) + (Element)position;
}

/* The number at `position` in each copy's pattern. Copies' patterns have fewer than 2^31 numbers. */
INLINE Vector fetch_for_copies(const Port *port, const uint32_t *rows, size_t position)
{
    const Element *column = (const Element *)port->elements + position;
    Vector numbers = {0};
#if defined(WORDS_GATHER) && !IDEAL
    __builtin_memcpy(&numbers, rows, sizeof numbers);
    return WORDS_GATHER(column, numbers * (int32_t)port->width);
#else
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++)
        numbers[lane] = column[rows[lane] * port->width];
    return numbers;
#endif
}

/* A pattern's numbers from `position` on. */
INLINE Vector kernel_fetch(const Settings *s, const Port *port, const uint32_t *rows, size_t position)
{
    const Element *elements = port->elements;
    size_t first = rows[0] * port->width + position;
    Vector numbers = {0};
    if (s->uniform)
        return vector_of(elements[first]);
    if (!s->across)
        return fetch_for_copies(port, rows, position);
    __builtin_prefetch(&elements[(size_t)rows[1] * port->width + position]);
    if (__builtin_expect(!IDEAL || first + LANES <= port->count, 1)) {
        __builtin_memcpy(&numbers, &elements[first], sizeof numbers);
        return numbers;
    }
    for (size_t lane = 0; first + lane < port->count; lane++)
        numbers = vector_choose(lane_numbers() == (int)lane, vector_of(elements[first + lane]), numbers);
    return numbers;
}

/* ---- Trees. Along an axis that lies across the lanes, kernel_tree leaves a vector of branches for each
 * result, and kernel_fold finishes LANES of those at once. ---- */

INLINE Vector join(const Settings *s, Vector left, Vector right)
{
    if (s->tree == TREE_SUM)
        return EITHER(fixed_tree_add, ideal_add)(left, right);
    return kernel_extreme(s, left, right, right, NULL);
}

/* A leaf that changes nothing, not even the sign of a zero. */
INLINE Vector idle_leaf(const Settings *s)
{
    if (s->tree == TREE_SUM || s->tree == TREE_FIRST)
        return vector_of(EITHER(0, -0.0));
    return vector_of(s->tree == TREE_MINIMUM ? EITHER(INT32_MAX, __builtin_inf())
                                             : EITHER(INT32_MIN, -__builtin_inf()));
}

/* A tree's result so far, and in `ideal` the branch that waits at each level for its right neighbour. */
typedef struct {
    Vector *result, *waiting;
    size_t level_stride;
} Branches;

#if IDEAL
/* The next level above two vectors of branches. */
INLINE Vector join_vectors(const Settings *s, Vector left, Vector right)
{
    if (!s->across)
        return join(s, left, right);
    Mask even = 2 * lane_numbers();
    return join(s, vector_shuffle(left, right, even), vector_shuffle(left, right, even + 1));
}

/* Leaves pair up as a binary counter carries: `number` has a one for each level at which a branch waits. */
INLINE void add_leaf(const Settings *s, Branches branches, size_t number, Vector leaf)
{
    int level = 0;
#pragma GCC unroll 2
    for (; level < KNOWN_LEVELS; level++) {
        if (!(number >> level & 1)) {
            branches.waiting[level * branches.level_stride] = leaf;
            return;
        }
        leaf = join_vectors(s, branches.waiting[level * branches.level_stride], leaf);
    }
    for (; number >> level & 1; level++)
        leaf = join_vectors(s, branches.waiting[level * branches.level_stride], leaf);
    branches.waiting[level * branches.level_stride] = leaf;
}

INLINE void add_last_leaf(const Settings *s, Branches branches, size_t number, Vector leaf)
{
    int levels = number ? 64 - __builtin_clzll(number) : 0;
#pragma GCC unroll 4
    for (int level = 0; level < levels; level++) {
        if (number >> level & 1)
            leaf = join_vectors(s, branches.waiting[level * branches.level_stride], leaf);
        else if (s->across)
            leaf = join_vectors(s, leaf, idle_leaf(s));
    }
    *branches.result = leaf;
}
#endif

/* Takes in the leaves at `position`. Only `ideal` has its bias here, since only there does order matter. */
INLINE void kernel_tree(const Settings *s, Branches branches, size_t position, Vector leaf,
                        UNUSED Vector bias)
{
    size_t step = s->across ? LANES : 1;
    bool last = position + step >= s->size;
    int filled = (int)(s->size % step);
    leaf = COARSENED(leaf, 0);
    if (last && filled)
        leaf = vector_choose(lane_numbers() < filled, leaf, idle_leaf(s));
#if IDEAL
    size_t number = s->across ? position / LANES : position;
    if (last && s->biased) {
        if (!filled) {
            add_leaf(s, branches, number++, leaf);
            leaf = idle_leaf(s);
        }
        leaf = s->across ? vector_choose(lane_numbers() == filled, bias, leaf) : bias;
    }
    if (last)
        add_last_leaf(s, branches, number, leaf);
    else
        add_leaf(s, branches, number, leaf);
#else
    *branches.result = position ? join(s, *branches.result, leaf) : leaf;
#endif
}

/* Joins each lane with the one `distance` away, keeping half of the results from each vector. */
INLINE Vector join_lanes(const Settings *s, Vector a, Vector b, int distance)
{
    Mask left = lane_numbers() + (((lane_numbers() & distance) != 0) & (LANES - distance));
    return join(s, vector_shuffle(a, b, left), vector_shuffle(a, b, left + distance));
}

/* The same within one vector. In `fixed` the order of a pair does not matter, which saves a shuffle. */
INLINE Vector join_own_lanes(const Settings *s, Vector a, int distance)
{
    return EITHER(join(s, a, vector_shuffle(a, a, lane_numbers() ^ distance)), join_lanes(s, a, a, distance));
}

/* The results from `position` on, each from its vector of branches. */
INLINE Vector kernel_fold(const Settings *s, const Vector *branches, size_t position)
{
#if !IDEAL
    if (s->tree == TREE_FIRST)
        return vector_of(__builtin_ctz(words_signs(*branches)));
#endif
    Vector level[(LANES + 1) / 2];
    level[0] = branches[0];
    int count = s->uniform ? 1 : s->size - position < LANES ? (int)(s->size - position) : LANES;
#pragma GCC unroll 4
    for (int distance = 1; distance < LANES; distance *= 2) {
        const Vector *below = distance == 1 ? branches : level;
        int pairs = LANES / 2 / distance;
#pragma GCC unroll 8
        for (ptrdiff_t i = 0; i < pairs; i++) {
            if (2 * i + 1 < count)
                level[i] = join_lanes(s, below[2 * i], below[2 * i + 1], distance);
            else if (2 * i < count)
                level[i] = join_own_lanes(s, below[2 * i], distance);
        }
        count = (count + 1) / 2;
    }
    return level[0];
}
