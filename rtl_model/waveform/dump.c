#include "rtl_model/waveform/dump.h"

#include <stdio.h>
#include <string.h>

#include "rtl_model/waveform/sink.h"

enum {
    BUFFER_SIZE = 1 << 17,
    LINE_ROOM = 256, /* for the longest line but a comment, and for copies that overshoot its end */
};

#define UNKNOWN UINT64_MAX /* as a double, a NaN that no arithmetic makes */

typedef struct {
    uint64_t shown; /* the bits of its value, or the address of its text */
    char code[6];   /* its identifier, and a line end */
    uint8_t code_length;
    int8_t bits;
} Variable;

struct Dump {
    Sink *sink;
    GArray *variables;
    char *end; /* of the text in the buffer */
    char digits_of_byte[256][8];
    char buffer[BUFFER_SIZE + LINE_ROOM];
};

static void flush(Dump *dump)
{
    sink_write(dump->sink, dump->buffer, dump->end - dump->buffer);
    dump->end = dump->buffer;
}

/* Takes in the text written up to `end`, and makes room for another line. */
static void advance(Dump *dump, char *end)
{
    dump->end = end;
    if (end >= dump->buffer + BUFFER_SIZE)
        flush(dump);
}

#define PRINT(dump, ...) advance(dump, (dump)->end + snprintf((dump)->end, LINE_ROOM, __VA_ARGS__))

Dump *dump_open(const char *path, const char *timescale, GError **error)
{
    Sink *sink = sink_open(path, error);
    if (!sink)
        return NULL;
    Dump *dump = g_new(Dump, 1);
    dump->sink = sink;
    dump->variables = g_array_new(false, false, sizeof(Variable));
    dump->end = dump->buffer;
    for (int byte = 0; byte < 256; byte++)
        for (int bit = 0; bit < 8; bit++)
            dump->digits_of_byte[byte][7 - bit] = '0' + (byte >> bit & 1);
    PRINT(dump, "$version\n\ttacsim " TACSIM_VERSION "\n$end\n$timescale\n\t%s\n$end\n", timescale);
    return dump;
}

void dump_comment(Dump *dump, const char *format, ...)
{
    g_autoptr(GString) text = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(text, format, arguments);
    va_end(arguments);
    /* Within a shell's single quotes this is the same word, so a command stays true. */
    g_string_replace(text, "$end", "$''end", 0);
    g_strdelimit(text->str, "\n\r", ' ');
    g_string_append(g_string_prepend(text, "$comment\n\t"), "\n$end\n");
    flush(dump);
    sink_write(dump->sink, text->str, text->len);
}

void dump_enter_scope(Dump *dump, const char *name)
{
    PRINT(dump, "$scope module %s $end\n", name);
}

void dump_leave_scope(Dump *dump)
{
    PRINT(dump, "$upscope $end\n");
}

size_t dump_declare(Dump *dump, const char *name, int bits)
{
    Variable variable = {.shown = UNKNOWN, .bits = bits};
    /* Viewers are fastest with dense identifiers: 1, 2, 3... in base 94 with no digit for 0. */
    for (size_t rest = dump->variables->len + 1; rest; rest = (rest - 1) / 94)
        variable.code[variable.code_length++] = '!' + (rest - 1) % 94;
    if (bits <= DUMP_REAL)
        PRINT(dump, "$var %s %s %s $end\n", bits == DUMP_TEXT ? "string 1" : "real 64", variable.code, name);
    else if (bits == 1)
        PRINT(dump, "$var wire 1 %s %s $end\n", variable.code, name);
    else
        PRINT(dump, "$var wire %d %s %s [%d:0] $end\n", bits, variable.code, name, bits - 1);
    variable.code[variable.code_length++] = '\n';
    return g_array_append_val(dump->variables, variable)->len - 1;
}

void dump_end_declarations(Dump *dump)
{
    PRINT(dump, "$enddefinitions $end\n");
}

void dump_time(Dump *dump, uint64_t time)
{
    char line[48] = {[23] = '\n'}, *first = line + 23;
    do
        *--first = '0' + time % 10;
    while (time /= 10);
    *--first = '#';
    memcpy(dump->end, first, 24);
    advance(dump, dump->end + (line + 24 - first));
}

/* Leading zeros are left out, as the format allows. Copies of a fixed size cost less than a loop would. */
static char *put_binary(const Dump *dump, char *text, uint64_t word)
{
    int zeros = __builtin_clzll(word | 1);
    word <<= zeros;
#pragma GCC unroll 8
    for (int byte = 0; byte < 8; byte++) {
        if (byte == 4 && zeros >= 32)
            break;
        memcpy(text + 8 * byte, dump->digits_of_byte[word >> (56 - 8 * byte) & 255], 8);
    }
    return text + 64 - zeros;
}

/* The variable, now showing `shown`, or NULL if it did already. */
static const Variable *change(Dump *dump, size_t number, uint64_t shown)
{
    Variable *variable = &g_array_index(dump->variables, Variable, number);
    if (variable->shown == shown)
        return NULL;
    variable->shown = shown;
    return variable;
}

static inline void end_change(Dump *dump, char *text, const Variable *variable)
{
    *text = ' ';
    text += variable->bits != 1;
    memcpy(text, variable->code, sizeof variable->code);
    advance(dump, text + variable->code_length);
}

bool dump_value(Dump *dump, size_t number, double value)
{
    uint64_t shown;
    memcpy(&shown, &value, sizeof shown);
    const Variable *variable = change(dump, number, shown);
    if (!variable)
        return false;
    char *text = dump->end;
    if (variable->bits > 1) {
        *text++ = 'b';
        text = put_binary(dump, text, (int64_t)value & UINT64_MAX >> (64 - variable->bits));
    } else if (variable->bits == 1) {
        *text++ = '0' + (value != 0);
    } else {
        *text++ = 'r';
        text += strlen(g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE,
                                       variable->bits == DUMP_REAL ? "%.17g" : "%.10g", value));
    }
    end_change(dump, text, variable);
    return true;
}

void dump_text(Dump *dump, size_t number, const char *text)
{
    const Variable *variable = change(dump, number, (uintptr_t)text);
    if (variable)
        end_change(dump, stpcpy(stpcpy(dump->end, "s"), text), variable);
}

void dump_unknown(Dump *dump, size_t number)
{
    const Variable *variable = change(dump, number, UNKNOWN);
    if (!variable)
        return;
    const char *text = variable->bits == DUMP_TEXT   ? "s-"
                       : variable->bits <= DUMP_REAL ? "rnan"
                       : variable->bits == 1         ? "x"
                                                     : "bx";
    end_change(dump, stpcpy(dump->end, text), variable);
}

void dump_all_unknown(Dump *dump)
{
    for (size_t number = 0; number < dump->variables->len; number++)
        dump_unknown(dump, number);
}

bool dump_check(const Dump *dump, GError **error)
{
    return sink_check(dump->sink, error);
}

bool dump_commit(Dump *dump, GError **error)
{
    flush(dump);
    return sink_commit(dump->sink, error);
}

void dump_free(Dump *dump)
{
    if (!dump)
        return;
    sink_free(dump->sink);
    g_array_unref(dump->variables);
    g_free(dump);
}
