#include "testbenches/support/waves.h"

#include <math.h>
#include <string.h>

#include "support/program.h"

static char *output_of(const char *const *command)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) printed = program_filter(command, "gtkwave", "", &error);
    assert_no_error(error);
    return g_strndup(g_bytes_get_data(printed, NULL), g_bytes_get_size(printed));
}

static char *converted_text(const char *path)
{
    const char *fst = g_str_has_suffix(path, ".fst") ? path : scratch_path("converted.fst");
    if (fst != path)
        g_free(output_of((const char *[]){"vcd2fst", path, fst, NULL}));
    return output_of((const char *[]){"fst2vcd", fst, NULL});
}

static char *next_word(char **rest)
{
    return strtok_r(NULL, " \t\n", rest);
}

static void read_declarations(char **rest, Waves *waves, GHashTable *by_code)
{
    g_autoptr(GString) scope = g_string_new(NULL);
    for (char *word; (word = next_word(rest)) && !g_str_equal(word, "$enddefinitions");) {
        if (g_str_equal(word, "$timescale")) {
            assert_string_equal(next_word(rest), "100ps");
        } else if (g_str_equal(word, "$scope")) {
            assert_string_equal(next_word(rest), "module");
            g_string_append_printf(scope, ".%s", next_word(rest));
        } else if (g_str_equal(word, "$upscope")) {
            g_string_truncate(scope, strrchr(scope->str, '.') - scope->str);
        } else if (g_str_equal(word, "$var") && next_word(rest) && next_word(rest)) {
            GArray *changes = g_array_new(false, false, sizeof(Change));
            assert_true(g_hash_table_insert(by_code, next_word(rest), changes));
            assert_true(
                g_hash_table_insert(waves, g_strconcat(scope->str + 1, ".", next_word(rest), NULL), changes));
        }
    }
}

static double value_of(const char *word)
{
    if (*word == 's')
        return word[1] ? (double)g_quark_from_string(word + 1) : NAN;
    if (*word == 'r')
        return g_ascii_strtod(word + 1, NULL);
    if (*word == 'b')
        return word[1] == 'x' ? NAN : (double)g_ascii_strtoull(word + 1, NULL, 2);
    return *word == 'x' ? NAN : (double)(*word - '0');
}

Waves *waves_read(const char *path)
{
    Waves *waves = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) by_code = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *text = converted_text(path);
    char *rest = text;
    read_declarations(&rest, waves, by_code);
    double time = 0;
    for (char *word; (word = next_word(&rest));) {
        if (*word == '#')
            time = g_ascii_strtod(word + 1, NULL) / 10;
        if (*word == '#' || *word == '$')
            continue;
        GArray *changes = g_hash_table_lookup(by_code, strchr("brs", *word) ? next_word(&rest) : word + 1);
        assert_non_null(changes);
        Change change = {time, value_of(word)};
        if (changes->len || !isnan(change.value))
            g_array_append_val(changes, change);
    }
    return waves;
}

const GArray *waves_changes(Waves *waves, const char *name)
{
    const GArray *changes = g_hash_table_lookup(waves, name);
    if (!changes)
        fail_msg("the waveform has no signal %s", name);
    return changes;
}

double waves_value_at(Waves *waves, const char *name, double time)
{
    const GArray *changes = waves_changes(waves, name);
    double value = NAN;
    for (size_t i = 0; i < changes->len && g_array_index(changes, Change, i).time <= time; i++)
        value = g_array_index(changes, Change, i).value;
    return value;
}

double waves_last_value(Waves *waves, const char *name)
{
    return waves_value_at(waves, name, INFINITY);
}

size_t waves_count_between(Waves *waves, const char *name, double from, double to)
{
    const GArray *changes = waves_changes(waves, name);
    size_t count = 0;
    for (size_t i = 0; i < changes->len; i++)
        count += g_array_index(changes, Change, i).time > from && g_array_index(changes, Change, i).time < to;
    return count;
}

void assert_same_wave(Waves *a, Waves *b, const char *name)
{
    const GArray *one = waves_changes(a, name), *other = waves_changes(b, name);
    assert_int_equal(one->len, other->len);
    assert_memory_equal(one->data, other->data, one->len * sizeof(Change));
}
