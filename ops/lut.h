/* The look-up table: how each function addresses it in `fixed`, and the exact function of `ideal`. */
#pragma once

#include "ops/elementary.h"
#include "ops/lut_contents.h"
#include "ops/wiring.h"

INLINE Words lut_read(const Lut *lut, Words address)
{
#ifdef WORDS_PERMUTE
    if (lut->address_bits >= 5 && lut->address_bits <= 8)
        return WORDS_PERMUTE(lut->entries, lut->address_bits, address);
#endif
#ifdef WORDS_GATHER
    return WORDS_GATHER(lut->entries, address);
#else
    Words entry = address;
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++)
        entry[lane] = lut->entries[address[lane]];
    return entry;
#endif
}

/* A non-negative argument, counted in the table's finest bins and held at `last`, which is below 2^24. That
 * is no saturation, so it must hold under WRAP_AROUND too. */
INLINE Words lut_bin(const Lut *lut, Words a, int32_t last)
{
    if (lut->shift >= 0)
        return words_min(words_shift_right(a, lut->shift), words_of(last));
    int places = -lut->shift < 24 ? -lut->shift : 24;
    return words_min(words_min(a, words_of((last >> places) + 1)) << places, words_of(last));
}

/* The bits after the leading one address the table, and that one's place adds octaves. Conversion to float
 * finds both, once the bit that would round it up, 24 below the leading one, is cleared. */
INLINE Words fixed_log(const Lut *lut, Words a)
{
    Words exact = words_max(a & ~(Words)((UnsignedWords)a >> 24), words_of(1));
    Words normalised = (Words) __builtin_convertvector(exact, Floats);
    Words address = (normalised >> (23 - lut->address_bits)) & ((1 << lut->address_bits) - 1);
    return lut_read(lut, address) + ((normalised >> 23) - 127) * lut->octave;
}

/* The fraction addresses the table, and the whole part shifts the entry. */
INLINE Words fixed_halving(const Lut *lut, Words a)
{
    Words bin = lut_bin(lut, words_max(a, words_of(0)), 31 << lut->address_bits);
    return lut_read(lut, bin & ((1 << lut->address_bits) - 1)) >> (bin >> lut->address_bits);
}

/* The sigmoid and tanh store their positive side. Half of the entries cover its first quarter, where it is
 * steep, a quarter of them the next quarter, and the rest its second half. `ends` is f(a) + f(-a). */
INLINE Words fixed_s_curve(const Lut *lut, Words a, int32_t ends)
{
    int32_t entries = 1 << lut->address_bits;
    Words negative = a >> 31;
    Words bin = lut_bin(lut, a ^ negative, 2 * entries - 1);
    Words entry =
        lut_read(lut, words_min(bin, words_min((bin >> 1) + entries / 4, (bin >> 2) + entries / 2)));
    return words_choose(negative, ends - entry, entry);
}

INLINE Words fixed_look_up(const Lut *lut, Words a)
{
    switch (lut->function) {
    case TABLE_LOG:
        return fixed_log(lut, a);
    case TABLE_HALVING:
        return fixed_halving(lut, a);
    default:
        return fixed_s_curve(lut, a, lut->function == TABLE_SIGMOID ? 1 << UNIT_POINT : 0);
    }
}

INLINE Reals ideal_look_up(Table table, Reals a)
{
    switch (table.function) {
    case TABLE_LOG:
        return table.scale * reals_log(reals_max(reals_of(__DBL_MIN__), a)) + table.offset;
    case TABLE_HALVING:
        return reals_exp2(-reals_max(reals_of(0), a));
    case TABLE_SIGMOID: {
        Reals fall = reals_exp_plus(-reals_magnitude(a), 0);
        return reals_choose(a < 0, fall, reals_of(1)) / (1 + fall);
    }
    default: {
        Reals drop = reals_exp_plus(-2 * reals_magnitude(a), -1);
        return reals_with_sign(reals_magnitude(drop / (2 + drop)), a);
    }
    }
}
