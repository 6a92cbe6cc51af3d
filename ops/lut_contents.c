#include "ops/lut_contents.h"

#include <glib.h>
#include <math.h>

#include "ops/lut.h"
#include "ops/numbers.h"

/* The middle of an S-curve's entry, in its finest bins: the inverse of fixed_s_curve's addressing. */
static double s_curve_middle(int address, int entries)
{
    double middle = address + 0.5;
    return fmax(middle, fmax(2 * middle - entries / 2.0, 4 * middle - 2.0 * entries));
}

/* The finest bin is 2^-bin_point wide. */
static int bin_point(TableFunction function, int address_bits)
{
    switch (function) {
    case TABLE_SIGMOID:
        return address_bits - 2; /* which reaches 8 */
    case TABLE_TANH:
        return address_bits - 1; /* which reaches 4 */
    default:
        return address_bits;
    }
}

static double entry_argument(const Lut *lut, int address, int argument_point)
{
    int entries = 1 << lut->address_bits;
    switch (lut->function) {
    case TABLE_LOG:
        return ldexp(1 + (address + 0.5) / entries, -argument_point);
    case TABLE_HALVING:
        return (address + 0.5) / entries;
    default:
        return ldexp(s_curve_middle(address, entries), lut->shift - argument_point);
    }
}

Lut lut_make(Table table, int entries, int argument_point)
{
    Lut lut = {.function = table.function, .address_bits = ceiling_log2(entries), .point = UNIT_POINT};
    lut.shift = argument_point - bin_point(table.function, lut.address_bits);
    if (table.function == TABLE_LOG) {
        double octave = table.scale * G_LN2;
        double bound = fabs(table.offset) + fabs(octave) * (abs(argument_point) + WORD_BITS);
        lut.point = finest_point_for(fmax(bound, 1));
        lut.octave = word_from_real(octave, lut.point);
    }
    lut.entries = g_new(int32_t, entries);
    for (int address = 0; address < entries; address++) {
        double argument = entry_argument(&lut, address, argument_point);
        lut.entries[address] = word_from_real(ideal_look_up(table, reals_of(argument))[0], lut.point);
    }
    return lut;
}
