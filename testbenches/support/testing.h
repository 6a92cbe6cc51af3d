/* What every test includes: cmocka, scratch files and checks on errors. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "support/error.h"

#define TEST(name) static void name(void **state G_GNUC_UNUSED)

/* Declares `text`, made from a variadic function's `format` and the arguments after it. */
#define FORMATTED(text, format)                                               \
    va_list arguments;                                                        \
    va_start(arguments, format);                                              \
    g_autofree char *text = g_strdup_vprintf(format, arguments); /* NOLINT */ \
    va_end(arguments)

/* A path in a folder that is removed when the test program ends. The string lives as long. */
const char *scratch_path(const char *name);

/* The same, with `text` written to it. */
const char *scratch_file(const char *name, const char *text);

/* A file of the optional outside data in ../shared/data. Without it, the test says so and is skipped. */
const char *outside_data(const char *name);

/* A file's whole text. Release it with g_free. */
char *file_text(const char *path);

void assert_no_error(const GError *error);

/* Checks that *error is set and mentions `text`, and clears it. */
void assert_error_says(GError **error, const char *text);

void assert_contains(const char *text, const char *part);
void assert_between(double value, double low, double high);
void assert_near(double value, double expected, double tolerance);
